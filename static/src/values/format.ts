// Writes values in the syntax that parse.ts reads.
// compiler_bridge/values/format.py is its twin.

import { lengthOf, typeName } from "../../runtime.js";
import type { Tensor } from "../runtime/program.ts";
import { formatNumber, isComplex } from "./numbers.ts";

/** The element at a row-major position. */
export function formatElement({ dtype, data }: Tensor, position: number): string {
  if (!isComplex(dtype)) return formatNumber(data[position], dtype);
  const parts = [0, 1].map((part) => formatNumber(data[2 * position + part], dtype));
  return `(${parts.join(",")})`;
}

/** Such as `2x2xf32=[1 2][3 4]`. Elements after the first `limit` become `...`. */
export function formatValue(tensor: Tensor, limit = 1024): string {
  const { shape, dtype } = tensor;
  const count = lengthOf(shape, "i1");
  const strides = shape.slice(1).map((_, axis) => lengthOf(shape.slice(axis + 1), "i1"));
  let text = `${typeName(shape, dtype)}=`;
  for (let position = 0; position < Math.min(count, limit + 1); position++) {
    const opened = strides.filter((stride) => position % stride === 0).length;
    if (position > 0) text += "]".repeat(opened) || " ";
    text += "[".repeat(opened) + (position < limit ? formatElement(tensor, position) : "...");
  }
  return count ? text + "]".repeat(strides.length) : text;
}
