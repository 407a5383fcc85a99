// The ops on integers of any width, as bigints. The caller wraps each result to its type.
// Where MLIR leaves a result undefined, it is that of compiler_bridge/ir/folding.py.

type Operation = (a: bigint, b: bigint, bits: bigint) => bigint;

const quotient = (a: bigint, b: bigint) => (b ? a / b : a);
const remainder = (a: bigint, b: bigint) => (b ? a % b : a);
const floored = (a: bigint, b: bigint) =>
  quotient(a, b) - BigInt(b !== 0n && a % b !== 0n && a < 0n !== b < 0n);
const lesser = (a: bigint, b: bigint) => (a < b ? a : b);
const greater = (a: bigint, b: bigint) => (a > b ? a : b);
const digits = (a: bigint) => (a ? a.toString(2) : "");

function power(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n) return base * base === 1n ? power(base, -exponent) : 0n;
  if (exponent === 0n) return 1n;
  const root = power(base, exponent / 2n);
  return BigInt.asIntN(64, root * root * (exponent % 2n ? base : 1n));
}

/** One operation for each result. These take their operands as signed. */
export const SIGNED_OPS: Record<string, Operation[]> = {
  "arith.addi": [(a, b) => a + b],
  "arith.subi": [(a, b) => a - b],
  "arith.muli": [(a, b) => a * b],
  "arith.andi": [(a, b) => a & b],
  "arith.ori": [(a, b) => a | b],
  "arith.xori": [(a, b) => a ^ b],
  "arith.divsi": [quotient],
  "arith.remsi": [remainder],
  "arith.floordivsi": [floored],
  "arith.ceildivsi": [(a, b) => -floored(-a, b)],
  "arith.minsi": [lesser],
  "arith.maxsi": [greater],
  "arith.shrsi": [(a, b) => a >> (b < 0n ? 64n : lesser(b, 64n))],
  "arith.extsi": [(a) => a],
  "arith.trunci": [(a) => a],
  "arith.mulsi_extended": [(a, b) => a * b, (a, b, bits) => (a * b) >> bits],
  "math.absi": [(a) => (a < 0n ? -a : a)],
  "math.ipowi": [power],
};

export const UNSIGNED_OPS: Record<string, Operation[]> = {
  "arith.divui": [quotient],
  "arith.remui": [remainder],
  "arith.ceildivui": [(a, b) => -floored(-a, b)],
  "arith.minui": [lesser],
  "arith.maxui": [greater],
  "arith.shli": [(a, b) => a << lesser(b, 64n)],
  "arith.shrui": [(a, b) => a >> lesser(b, 64n)],
  "arith.extui": [(a) => a],
  "arith.addui_extended": [(a, b) => a + b, (a, b, bits) => (a + b) >> bits],
  "arith.mului_extended": [(a, b) => a * b, (a, b, bits) => (a * b) >> bits],
  "math.ctpop": [(a) => BigInt(digits(a).replaceAll("0", "").length)],
  "math.ctlz": [(a, _, bits) => bits - BigInt(digits(a).length)],
  "math.cttz": [(a, _, bits) => (a ? BigInt(digits(a & -a).length - 1) : bits)],
};

/** A double that rounds to a narrower float as the integer itself would: lost bits stick. */
export function toDouble(value: bigint, isFinal: boolean): number {
  const size = value < 0n ? -value : value;
  if (isFinal || size < 1n << 53n) return Number(value);
  const sticky = (size >> 11n) | BigInt(size % 2048n !== 0n);
  return Number(value < 0n ? -sticky : sticky) * 2048;
}

/** Saturates, with 0 for a NaN. */
export function toInteger(x: number, low: bigint, high: bigint): bigint {
  if (Number.isNaN(x)) return 0n;
  return x <= low ? low : x >= high ? high : BigInt(Math.trunc(x));
}
