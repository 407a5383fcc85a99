// Heat maps and images: one canvas pixel for each element, scaled by the browser.

import { imageLayout } from "./image-layout.ts";
import { cellAt, type Painter, type Painting } from "./painter.ts";

const MOST_PIXELS_A_SIDE = 2048;
const LARGEST_CELL = 36;
const TALLEST = 440;
const THINNEST = 24;

type Colour = [red: number, green: number, blue: number];

const SEQUENTIAL: Colour[] = [
  [18, 20, 48],
  [52, 72, 138],
  [36, 140, 148],
  [120, 200, 104],
  [250, 236, 120],
];
const DIVERGING: Colour[] = [
  [28, 74, 150],
  [120, 168, 214],
  [244, 243, 238],
  [236, 160, 104],
  [168, 56, 28],
];

/** A pixel of ImageData as one little-endian word. */
const pack = (red: number, green: number, blue: number, alpha = 255) =>
  (alpha << 24) | (blue << 16) | (green << 8) | red;

const NON_FINITE = pack(230, 0, 200);

function palette(stops: Colour[]): Uint32Array {
  return Uint32Array.from({ length: 256 }, (_, level) => {
    const along = (level / 256) * (stops.length - 1);
    const [from, to] = stops.slice(Math.floor(along));
    const mix = (channel: number) => from[channel] + (to[channel] - from[channel]) * (along % 1);
    return pack(mix(0), mix(1), mix(2));
  });
}

/** Maps `low` to 0 and `high` to 255. */
function levels(low: number, high: number): (value: number) => number {
  const scale = high > low ? 255 / (high - low) : 0;
  return (value) => Math.round((value - low) * scale);
}

function paintPixels(
  canvas: HTMLCanvasElement,
  [rows, columns]: number[],
  room: number,
  colourOf: (pixel: number) => number,
): Painting {
  const [height, width] = [rows, columns].map((side) => Math.min(side, MOST_PIXELS_A_SIDE));
  const image = new ImageData(width, height);
  const words = new Uint32Array(image.data.buffer);
  const shown = Uint32Array.from({ length: width }, (_, x) => (x * columns) / width);
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y * rows) / height) * columns;
    for (let x = 0; x < width; x++) words[y * width + x] = colourOf(row + shown[x]);
  }
  Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  const fit = Math.min(LARGEST_CELL, room / columns, TALLEST / rows);
  const cell = fit > 2 ? Math.floor(fit) : fit;
  Object.assign(canvas.style, {
    width: `${Math.max(THINNEST, cell * columns)}px`,
    height: `${Math.max(THINNEST, cell * rows)}px`,
    imageRendering: cell >= 1 ? "pixelated" : "auto",
  });
  return {
    elementAt: ([x, y]) => cellAt(y, rows) * columns + cellAt(x, columns),
    placeOf: (i) => [((i % columns) + 0.5) / columns, (Math.floor(i / columns) + 0.5) / rows],
    steps: [1, columns],
  };
}

export const heatmap: Painter = {
  title: "Heat map",
  axes: (shape) => (shape.length >= 2 ? 2 : 0),
  paint(canvas, { values, shape, range: { min, max } }, room) {
    const signed = min < 0 && max > 0;
    const reach = Math.max(-min, max);
    const [low, high, stops] = signed ? [-reach, reach, DIVERGING] : [min, max, SEQUENTIAL];
    const [colours, level] = [palette(stops), levels(low, high)];
    const colourOf = (i: number) =>
      Number.isFinite(values[i]) ? colours[level(values[i])] : NON_FINITE;
    const gradient = `linear-gradient(to right, ${stops.map((stop) => `rgb(${stop})`)})`;
    return { ...paintPixels(canvas, shape, room, colourOf), legend: { gradient, low, high } };
  },
};

export const image: Painter = {
  title: "Image",
  axes: (shape) => (shape.length >= 2 ? imageLayout(shape).axes : 0),
  paint(canvas, { values, shape, dtype, range: { min, max } }, room) {
    const { height, width, channels, index } = imageLayout(shape);
    const white = /i8$/.test(dtype) ? 255 : 1;
    const level = min >= 0 && max <= white ? levels(0, white) : levels(min, max);
    const [green, blue] = channels === 1 ? [0, 0] : [1, 2];
    const pixels = paintPixels(canvas, [height, width], room, (pixel) => {
      const r = values[index(pixel, 0)];
      const g = values[index(pixel, green)];
      const b = values[index(pixel, blue)];
      const alpha = channels === 4 ? level(values[index(pixel, 3)]) : 255;
      return Number.isFinite(r + g + b) ? pack(level(r), level(g), level(b), alpha) : NON_FINITE;
    });
    const across = index(1, 0);
    return {
      elementAt: (place) => index(pixels.elementAt(place), 0),
      placeOf: (element) => pixels.placeOf(Math.floor(element / across) % (height * width)),
      steps: [1, across * width],
    };
  },
};
