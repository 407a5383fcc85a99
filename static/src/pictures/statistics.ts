// A tensor's elements as plain numbers, and what the page says about them.

import type { Tensor } from "../../runtime.js";
import { isComplex } from "../values/numbers.ts";

export type Numbers = Float32Array | Float64Array;

/** Complex elements give their magnitude. */
export function numbersOf({ dtype, data }: Tensor): Numbers {
  if (isComplex(dtype)) {
    const parts = data as Numbers;
    const magnitudes = new Float64Array(parts.length / 2);
    return magnitudes.map((_, i) => Math.hypot(parts[2 * i], parts[2 * i + 1]));
  }
  if (data instanceof Float32Array || data instanceof Float64Array) return data;
  const numbers = new Float64Array(data.length);
  for (let i = 0; i < data.length; i++) numbers[i] = Number(data[i]);
  return numbers;
}

/** `min`, `max` and `mean` are over the finite elements, and NaN where there is none. */
export interface Statistics {
  min: number;
  max: number;
  mean: number;
  nans: number;
  infinities: number;
}

export function statisticsOf(numbers: Numbers): Statistics {
  let [min, max, sum, nans, infinities] = [Infinity, -Infinity, 0, 0, 0];
  for (let i = 0; i < numbers.length; i++) {
    const value = numbers[i];
    if (Number.isFinite(value)) {
      if (value < min) min = value;
      if (value > max) max = value;
      sum += value;
    } else if (Number.isNaN(value)) nans++;
    else infinities++;
  }
  const finite = numbers.length - nans - infinities;
  if (finite === 0) min = max = Number.NaN;
  return { min, max, mean: sum / finite, nans, infinities };
}

/** Of two tensors of one shape. NaN equals NaN, and is infinitely far from all else. */
export function largestError(actual: Tensor, expected: Tensor): { error: number; index: number } {
  let [error, index] = [0, 0];
  for (let i = 0; i < actual.data.length; i++) {
    const [a, b] = [actual.data[i], expected.data[i]];
    if (Object.is(a, b)) continue;
    const exact = typeof a === "bigint" && typeof b === "bigint";
    const difference = Math.abs(exact ? Number(a - b) : Number(a) - Number(b));
    const distance = Number.isNaN(difference) ? Infinity : difference;
    if (distance > error) [error, index] = [distance, i];
  }
  return { error, index: isComplex(actual.dtype) ? index >> 1 : index };
}
