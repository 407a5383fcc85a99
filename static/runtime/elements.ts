// Elements as typed arrays hold them, and as a device buffer does.

import { fromFloat8, toFloat8 } from "./float8.ts";
import type { Storage } from "./program.ts";

export type NumberArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | Float16Array
  | Float32Array
  | Float64Array;
export type TensorData = NumberArray | BigInt64Array | BigUint64Array;

/** An argument or a result. Complex elements are interleaved. */
export interface Tensor {
  shape: number[];
  dtype: string;
  data: TensorData;
}

/** Element types that borrow another's typed array. */
const HELD_AS: Record<string, string> = {
  i1: "ui8",
  i4: "i8",
  ui4: "ui8",
  index: "i64",
  bf16: "f32",
};
const isFloat8 = (dtype: string) => dtype.startsWith("f8");

export const typeName = (shape: (number | null)[], dtype: string) =>
  [...shape.map((extent) => extent ?? "?"), dtype].join("x");
/** The length of a tensor's typed array. */
export const lengthOf = (shape: number[], dtype: string) =>
  shape.reduce((a, b) => a * b, dtype.startsWith("complex") ? 2 : 1);
/** Of one element, or of one part of a complex one. */
export const bitWidth = (dtype: string) => Number(/\d+/.exec(dtype)?.[0] ?? 64);
/** Whether packed storage differs from a word for each element. */
export const isNarrow = (dtype: string) => bitWidth(dtype) < 32;
/** The bytes of an element in a constant or a raw file. */
export const packedSize = (dtype: string) => lengthOf([], dtype) * Math.ceil(bitWidth(dtype) / 8);

/** The bytes of so many elements of a constant, where those of four bits come in pairs. */
export const rawBytes = (count: number, dtype: string) =>
  bitWidth(dtype) === 4 ? Math.ceil(count / 2) : count * packedSize(dtype);

// biome-ignore lint/suspicious/noExplicitAny: typed arrays share no constructor type
type ArrayClass = any;

/** The typed array of an element type. */
export function hostArray(dtype: string): ArrayClass {
  const held = isFloat8(dtype) ? "f32" : (HELD_AS[dtype] ?? dtype);
  const [, kind, bits] = /(ui|i|f)(\d+)/.exec(held) ?? [];
  const integer = (bits === "64" ? "Big" : "") + (kind === "i" ? "Int" : "Uint");
  return Reflect.get(globalThis, `${kind === "f" ? "Float" : integer}${bits}Array`);
}

const wordArray = (dtype: string): ArrayClass =>
  hostArray(/i64|index/.test(dtype) ? dtype : dtype.replace(/\d+(E\w+)?/, "32"));

export function deviceBytes(shape: number[], dtype: string, storage: Storage = "word"): number {
  const length = lengthOf(shape, dtype);
  if (storage === "word" || !isNarrow(dtype)) return length * wordArray(dtype).BYTES_PER_ELEMENT;
  return Math.ceil((length * Math.max(bitWidth(dtype), dtype === "i1" ? 8 : 4)) / 8);
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);

/** The bytes of an array in a buffer. They are the array's own wherever that is possible. */
export function toStored(data: TensorData, dtype: string, storage: Storage = "word") {
  const numbers = data as NumberArray;
  const truths = dtype === "i1" ? numbers.map((value) => Number(value !== 0)) : data;
  const isPacked = storage === "packed" && isNarrow(dtype);
  if (isPacked && isFloat8(dtype)) return bytesOf(toFloat8(numbers, dtype));
  if (isPacked && dtype === "bf16") return bytesOf(toBfloat16(numbers));
  if (isPacked && bitWidth(dtype) === 4) {
    const pair = (_: unknown, k: number) => (numbers[2 * k] & 15) | (numbers[2 * k + 1] << 4);
    return Uint8Array.from({ length: Math.ceil(data.length / 2) }, pair);
  }
  const Stored = isPacked ? hostArray(dtype) : wordArray(dtype);
  return bytesOf(truths instanceof Stored ? truths : new Stored(truths));
}

/** The inverse of `toStored`, for `length` entries. */
export function fromStored(
  bytes: ArrayBuffer,
  length: number,
  dtype: string,
  storage: Storage = "word",
): TensorData {
  const [Host, Words] = [hostArray(dtype), wordArray(dtype)];
  if (storage === "packed" && isNarrow(dtype)) {
    return fromPacked(new Uint8Array(bytes), dtype, length);
  }
  if (dtype === "i1") return new Uint8Array(new Int32Array(bytes).map((word) => word & 1));
  if (bitWidth(dtype) === 4) return fromPacked(new Uint8Array(new Words(bytes)), dtype);
  return Host === Words ? new Host(bytes) : new Host(new Words(bytes));
}

/** The elements that raw bytes hold. `count` tells whether 4-bit ones come in pairs. */
export function fromPacked(view: ArrayBufferView, dtype: string, count?: number): TensorData {
  const raw = bytesOf(view);
  if (isFloat8(dtype)) return fromFloat8(raw, dtype);
  if (bitWidth(dtype) === 4) {
    const length = count ?? raw.length;
    return hostArray(dtype).from({ length }, (_: unknown, k: number) => {
      const high = (length === raw.length ? raw[k] : raw[k >> 1] >> (4 * (k & 1))) << 28;
      return dtype === "i4" ? high >> 28 : high >>> 28;
    });
  }
  // The copy aligns the elements.
  const { buffer } = raw.slice();
  if (dtype !== "bf16") return new (hostArray(dtype))(buffer);
  const wide = new Uint32Array(new Uint16Array(buffer));
  for (let k = 0; k < wide.length; k++) wide[k] <<= 16;
  return new Float32Array(wide.buffer);
}

/** Ties go to even, and a NaN stays one. */
function toBfloat16(numbers: NumberArray): Uint16Array {
  const bits = new Uint32Array(new Float32Array(numbers).buffer);
  for (let k = 0; k < bits.length; k++) {
    const nearest = (bits[k] + 0x7fff + ((bits[k] >>> 16) & 1)) >>> 16;
    bits[k] = Number.isNaN(numbers[k]) ? 0x7fc0 : nearest;
  }
  return new Uint16Array(bits);
}
