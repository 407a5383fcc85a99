// The ops on floats. Each is computed in a double, and its caller rounds it to the result's type.

import { bitWidth, fromPacked, hostArray, toStored } from "../../runtime.js";
import { rounded } from "../values/numbers.ts";
import {
  besselI1e,
  digamma,
  erf,
  erfc,
  erfInv,
  lgamma,
  polygamma,
  zeta,
} from "./special-functions.ts";

export const isNegative = (x: number) => x < 0 || Object.is(x, -0);
export const withSign = (x: number, sign: number) =>
  isNegative(sign) ? -Math.abs(x) : Math.abs(x);

function roundEven(x: number): number {
  const up = Math.round(x);
  return withSign(up - x === 0.5 && up % 2 ? up - 1 : up, x);
}

/** C's, in which 1 to any power is 1. */
const power = (x: number, y: number) => (x === 1 || (x === -1 && y * y === Infinity) ? 1 : x ** y);

/** With the product's rounding error, found by Dekker's splitting, added back. */
function fusedMultiplyAdd(a: number, b: number, c: number): number {
  const high = (x: number) => 134217729 * x - (134217729 * x - x);
  const [p, ah, bh] = [a * b, high(a), high(b)];
  const lost = ah * bh - p + ah * (b - bh) + (a - ah) * bh + (a - ah) * (b - bh);
  const sum = p + c;
  const correction = p - (sum - (sum - p)) + (c - (sum - p)) + lost;
  return correction && Number.isFinite(correction) ? sum + correction : sum;
}

const numberOr = (pick: (a: number, b: number) => number) => (a: number, b: number) =>
  Number.isNaN(a) ? b : Number.isNaN(b) ? a : pick(a, b);

const IN_MATH =
  `ceil floor trunc sqrt cbrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan
  sinh cosh tanh asinh acosh atanh atan2`.split(/\s+/);

export const FLOAT_OPS: Record<string, (...operands: number[]) => number> = {
  ...Object.fromEntries(IN_MATH.map((name) => [`math.${name}`, Reflect.get(Math, name)])),
  "arith.addf": (a, b) => a + b,
  "arith.subf": (a, b) => a - b,
  "arith.mulf": (a, b) => a * b,
  "arith.divf": (a, b) => a / b,
  "arith.remf": (a, b) => a % b,
  "arith.negf": (a) => -a,
  "arith.extf": (a) => a,
  "arith.truncf": (a) => a,
  "arith.maximumf": Math.max,
  "arith.minimumf": Math.min,
  "arith.maxnumf": numberOr(Math.max),
  "arith.minnumf": numberOr(Math.min),
  "math.absf": Math.abs,
  "math.copysign": withSign,
  "math.round": (x) => withSign(Math.round(Math.abs(x)), x),
  "math.roundeven": roundEven,
  "math.rsqrt": (x) => 1 / Math.sqrt(x),
  "math.exp2": (x) => 2 ** x,
  "math.powf": power,
  "math.fpowi": (x, n) => power(x, Number(n)),
  "math.fma": fusedMultiplyAdd,
  "math.erf": erf,
  "math.erfc": erfc,
  "math.isnan": (x) => Number(Number.isNaN(x)),
  "math.isinf": (x) => Number(Math.abs(x) === Infinity),
  "math.isfinite": (x) => Number(Number.isFinite(x)),
  "core.lgamma": lgamma,
  "core.digamma": digamma,
  "core.erf_inv": erfInv,
  "core.bessel_i1e": besselI1e,
  "core.zeta": zeta,
  "core.polygamma": polygamma,
  "core.quantize_to_f16": (x) => rounded(x, "f16"),
};

const scratch = new DataView(new ArrayBuffer(8));

/** A float's bits, as an unsigned integer. */
export function bitsOf(x: number, dtype: string): bigint {
  if (dtype === "f64") {
    scratch.setFloat64(0, x);
    return scratch.getBigUint64(0);
  }
  if (dtype === "f32") {
    scratch.setFloat32(0, x);
    return BigInt(scratch.getUint32(0));
  }
  const [low, high = 0] = toStored(hostArray(dtype).of(x), dtype, "packed");
  return BigInt(low + 256 * high);
}

export function fromBits(bits: bigint, dtype: string): number {
  scratch.setBigInt64(0, bits, true);
  if (dtype === "f64") return scratch.getFloat64(0, true);
  if (dtype === "f32") return scratch.getFloat32(0, true);
  return Number(fromPacked(new Uint8Array(scratch.buffer, 0, bitWidth(dtype) / 8), dtype)[0]);
}

export function nextAfter(x: number, toward: number, dtype: string): number {
  if (Number.isNaN(x) || Number.isNaN(toward)) return Number.NaN;
  if (x === toward) return toward;
  if (x === 0) return withSign(fromBits(1n, dtype), toward);
  return fromBits(bitsOf(x, dtype) + (toward > x === x > 0 ? 1n : -1n), dtype);
}

const EXPONENT_BITS: Record<string, number> = { f16: 5, bf16: 8, f32: 8, f64: 11 };
export const exponentBits = (dtype: string) => EXPONENT_BITS[dtype] ?? Number(dtype[3]);
export const leastNormal = (bits: number) => 2 ** (2 - 2 ** (bits - 1));

/** Rounds the mantissa to even. With fewer bits of exponent, there are no subnormals either. */
export function reducePrecision(x: number, dtype: string, exponent: number, mantissa: number) {
  if (!Number.isFinite(x)) return x;
  const dropped = BigInt(Math.max(bitWidth(dtype) - 1 - exponentBits(dtype) - mantissa, 0));
  const bits = bitsOf(x, dtype);
  const bias = dropped ? (1n << (dropped - 1n)) - 1n + ((bits >> dropped) & 1n) : 0n;
  const near = fromBits(((bits + bias) >> dropped) << dropped, dtype);
  if (exponent >= exponentBits(dtype)) return near;
  if (Math.abs(near) >= 2 ** (2 ** (exponent - 1))) return withSign(Infinity, x);
  return Math.abs(near) < leastNormal(exponent) ? withSign(0, x) : near;
}

/** For a predicate of arith.cmpf: its outcome where a is less, equal, greater, and unordered. */
export function floatOutcomes(predicate: string): number[] {
  const relation = { true: "<=>", ord: "<=>", false: "", uno: "" }[predicate];
  const holds = relation ?? RELATIONS[predicate.slice(1)];
  const unordered = predicate === "true" || predicate.startsWith("u");
  return [...[..."<=>"].map((order) => Number(holds.includes(order))), Number(unordered)];
}

export const RELATIONS: Record<string, string> = {
  eq: "=",
  ne: "<>",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: "=>",
};
