// Whether two computations of one tensor agree.

import { bitWidth, type Tensor } from "../../runtime.js";
import { largestError } from "../pictures/statistics.ts";
import { isFloat } from "./numbers.ts";

export interface Agreement {
  /** The largest absolute error, and the element that has it. */
  error: number;
  index: number;
  /** Whether rounding explains it. */
  agrees: boolean;
}

/** The GPU computes f64 in f32, so that has the tolerance of f32. */
const toleranceOf = (dtype: string) =>
  bitWidth(dtype) >= 32 ? 1e-4 : dtype === "f16" ? 1e-2 : dtype === "bf16" ? 5e-2 : 0.25;

/**
 * Integers must be equal. A float may be off by a part of its own size and of the tensor's mean
 * size, since a sum that nearly cancels keeps the errors of its larger terms.
 */
export function agreement(actual: Tensor, expected: Tensor): Agreement {
  if (actual.data.length !== expected.data.length)
    return { error: Infinity, index: 0, agrees: false };
  const largest = largestError(actual, expected);
  if (!largest.error || !isFloat(expected.dtype)) return { ...largest, agrees: !largest.error };
  const [found, wanted] = [actual.data, expected.data] as Float64Array[];
  const total = wanted.reduce((sum, x) => sum + (Number.isFinite(x) ? Math.abs(x) : 0), 0);
  const [mean, tolerance] = [total / wanted.length, toleranceOf(expected.dtype)];
  const agrees = wanted.every((x, k) =>
    Number.isFinite(x)
      ? Math.abs(found[k] - x) <= tolerance * (Math.abs(x) + mean)
      : Object.is(found[k], x),
  );
  return { ...largest, agrees };
}
