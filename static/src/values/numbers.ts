// One number of one element type: read from text, written as text, or made up.
// compiler_bridge/values/numbers.py is its twin.

import { bitWidth, roundedToFloat8 } from "../../runtime.js";

export class ValueError extends Error {
  name = "ValueError";
  /** The argument's position, where the value was one. */
  argument?: number;
}

const INTEGER = /^[+-]?\d{1,40}$/;
const HEXADECIMAL = /^[+-]?0x[\da-f]{1,16}$/i;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NON_FINITE = /^[+-]?(inf|infinity|nan)$/i;
const TRUTHS = new Map([
  ...["0", "00", "false"].map((word) => [word, 0] as const),
  ...["1", "01", "true"].map((word) => [word, 1] as const),
]);

export const isComplex = (dtype: string) => dtype.startsWith("complex");
export const isFloat = (dtype: string) => /f\d/.test(dtype);
const isWide = (dtype: string) => /i64|index/.test(dtype);

/** Text as an error message shows it. */
export const quoted = (text: string) => `'${text.length > 40 ? `${text.slice(0, 40)}...` : text}'`;

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** The nearest value of a float type, ties to even. */
export function rounded(value: number, dtype: string): number {
  if (dtype === "f16") return Math.f16round(value);
  if (dtype.startsWith("f8")) return roundedToFloat8(value, dtype);
  if (dtype.includes("f64") || Number.isNaN(value)) return value;
  single[0] = value;
  if (dtype === "bf16") {
    singleBits[0] = (singleBits[0] + 0x7fff + ((singleBits[0] >>> 16) & 1)) & 0xffff0000;
  }
  return single[0];
}

/** A number as the type's typed array stores it. */
export function stored(value: number, dtype: string): number | bigint {
  if (isFloat(dtype)) return rounded(value, dtype);
  if (dtype === "i1") return value % 2;
  if (bitWidth(dtype) === 4) return dtype === "i4" ? (value << 28) >> 28 : value & 15;
  return isWide(dtype) ? BigInt(value) : value;
}

function integerOf(word: string): bigint {
  const magnitude = BigInt(word.replace(/^[+-]/, ""));
  return word.startsWith("-") ? -magnitude : magnitude;
}

export function parseNumber(word: string, dtype: string): number | bigint {
  if (isFloat(dtype)) return parseReal(word, dtype);
  if (dtype === "i1") {
    const truth = TRUTHS.get(word.toLowerCase());
    if (truth === undefined) throw new ValueError(`${quoted(word)} is not 0, 1, true or false`);
    return truth;
  }
  const isHexadecimal = HEXADECIMAL.test(word);
  if (!isHexadecimal && !INTEGER.test(word)) {
    throw new ValueError(`${quoted(word)} is not an integer`);
  }
  const span = 1n << BigInt(bitWidth(dtype));
  const low = dtype.startsWith("u") ? 0n : -span / 2n;
  let value = integerOf(word);
  // Hexadecimal may spell a negative number's bits.
  if (isHexadecimal && value >= low + span && value < span) value -= span;
  if (value < low || value >= low + span) {
    const range = `${low} to ${low + span - 1n}`;
    throw new ValueError(`${quoted(word)} is out of range for ${dtype} (${range})`);
  }
  return isWide(dtype) ? value : Number(value);
}

function parseReal(word: string, dtype: string): number {
  if (NON_FINITE.test(word)) {
    return /nan/i.test(word) ? Number.NaN : word.startsWith("-") ? -Infinity : Infinity;
  }
  const isHexadecimal = HEXADECIMAL.test(word);
  if (!isHexadecimal && !DECIMAL.test(word)) {
    throw new ValueError(`${quoted(word)} is not a number`);
  }
  const value = rounded(Number(isHexadecimal ? integerOf(word) : word), dtype);
  if (Number.isFinite(value)) return value;
  throw new ValueError(`${quoted(word)} is out of range for ${dtype}`);
}

/** A float comes in the fewest digits that read back as the same value of its type. */
export function formatNumber(value: number | bigint, dtype: string): string {
  if (typeof value === "bigint" || !isFloat(dtype)) return String(value);
  if (Number.isNaN(value)) return "nan";
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  let shortest = value;
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (rounded(candidate, dtype) === value) {
      shortest = candidate;
      break;
    }
  }
  if (Math.abs(shortest) >= 1e-4 && Math.abs(shortest) < 1e16) return String(shortest);
  return shortest.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
}

/** MurmurHash3's finalizer. */
function mix(word: number): number {
  let bits = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Uniform: a float in [-1, 1), or an integer from 0 to 99. */
export function randomNumber(seed: number, position: number, dtype: string): number {
  const bits = mix(mix(seed) + Math.imul(position + 1, 0x9e3779b9));
  return isFloat(dtype) ? (bits >>> 8) / 2 ** 23 - 1 : bits % 100;
}
