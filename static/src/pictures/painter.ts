// What every kind of picture is given, and what it answers.

import type { Numbers, Statistics } from "./statistics.ts";

/** One slice of a tensor. `range` is that of the whole tensor, so that slices compare. */
export interface Slice {
  values: Numbers;
  shape: number[];
  dtype: string;
  range: Statistics;
}

/** A place on the canvas, from 0 to 1 both ways. */
export type Place = [x: number, y: number];

export interface Painting {
  /** The element nearest to a place. */
  elementAt(place: Place): number;
  placeOf(element: number): Place;
  /** How many elements the left or right arrow key moves by, and the up or down one. */
  steps: [across: number, down: number];
  /** A heat map's colours, as a CSS gradient, and the values at its ends. */
  legend?: { gradient: string; low: number; high: number };
}

export interface Painter {
  title: string;
  /** How many of the last axes it shows; 0 where it does not suit the shape. */
  axes(shape: number[]): number;
  /** Sizes the canvas to at most `width` CSS pixels, and paints it. */
  paint(canvas: HTMLCanvasElement, slice: Slice, width: number): Painting;
}

/** Which of `count` equal cells holds a fraction of their whole length. */
export function cellAt(fraction: number, count: number): number {
  return Math.min(count - 1, Math.max(0, Math.floor(fraction * count)));
}
