// The ops on complex numbers, in doubles. The sign of a zero chooses the side of a branch cut.

import { withSign } from "./floats.ts";
import type { Complex } from "./machine.ts";

const { abs, atan2, cos, cosh, hypot, sin, sinh } = Math;
const ONE: Complex = [1, 0];

const add = ([a, b]: Complex, [c, d]: Complex): Complex => [a + c, b + d];
const mul = ([a, b]: Complex, [c, d]: Complex): Complex => [a * c - b * d, a * d + b * c];
const timesI = ([a, b]: Complex): Complex => [-b, a];
const overI = ([a, b]: Complex): Complex => [b, -a];
/** A product in which an exact zero outweighs an overflow. */
const scaled = (size: number, part: number) =>
  part === 0 ? withSign(1, size) * part : size * part;

/** Smith's method, which overflows only where the quotient does. */
function div([a, b]: Complex, [c, d]: Complex): Complex {
  if (c === 0 && d === 0) return [a / c, b / c];
  if (abs(c) < abs(d)) return div([b, -a], [d, -c]);
  const [ratio, divisor] = [d / c, c + d * (d / c)];
  return [(a + b * ratio) / divisor, (b - a * ratio) / divisor];
}

function sqrt([a, b]: Complex): Complex {
  if (abs(b) === Infinity) return [Infinity, b];
  const larger = Math.sqrt(abs(a) / 2 + hypot(a / 2, b / 2));
  const smaller = larger && abs(b) / (2 * larger);
  return a >= 0 ? [larger, withSign(smaller, b)] : [smaller, withSign(larger, b)];
}

const exp = ([a, b]: Complex): Complex => [Math.exp(a) * cos(b), scaled(Math.exp(a), sin(b))];
const log = ([a, b]: Complex): Complex => [Math.log(hypot(a, b)), atan2(b, a)];

function log1p([a, b]: Complex): Complex {
  if (!(hypot(a, b) < 0.5)) return log([1 + a, b]);
  return [Math.log1p(a * (2 + a) + b * b) / 2, atan2(b, 1 + a)];
}

function pow(z: Complex, w: Complex): Complex {
  if (w[0] === 0 && w[1] === 0) return ONE;
  return z[0] === 0 && z[1] === 0 && w[0] > 0 ? [0, 0] : exp(mul(w, log(z)));
}

const sinhOf = ([a, b]: Complex): Complex => [sinh(a) * cos(b), scaled(cosh(a), sin(b))];
const coshOf = ([a, b]: Complex): Complex => [cosh(a) * cos(b), scaled(sinh(a), sin(b))];

function tanh([a, b]: Complex): Complex {
  if (abs(a) > 40) return [Math.sign(a), 4 * sin(b) * cos(b) * Math.exp(-2 * abs(a))];
  const divisor = sinh(a) ** 2 + cos(b) ** 2;
  return [(sinh(a) * cosh(a)) / divisor, (sin(b) * cos(b)) / divisor];
}

// The inverse functions are by Kahan's formulas, from two square roots.
function asin([a, b]: Complex): Complex {
  const [[p, q], [r, s]] = [sqrt([1 - a, -b]), sqrt([1 + a, b])];
  return [atan2(a, p * r - q * s), Math.asinh(p * s - q * r)];
}

function acos([a, b]: Complex): Complex {
  const [[p, q], [r, s]] = [sqrt([1 - a, -b]), sqrt([1 + a, b])];
  return [2 * atan2(p, r), Math.asinh(r * q - s * p)];
}

function acosh([a, b]: Complex): Complex {
  const [[p, q], [r, s]] = [sqrt([a - 1, b]), sqrt([a + 1, b])];
  return [Math.asinh(p * r + q * s), 2 * atan2(q, r)];
}

function atanh([a, b]: Complex): Complex {
  const [[p, q], [r, s]] = [log1p([a, b]), log1p([-a, -b])];
  return [(p - r) / 2, (q - s) / 2];
}

export const COMPLEX_OPS: Record<string, (z: Complex, w: Complex) => Complex | number> = {
  ...{ add, mul, div, sqrt, exp, log, log1p, pow, tanh, asin, acos, acosh, atanh },
  sub: ([a, b], [c, d]) => [a - c, b - d],
  neg: ([a, b]) => [-a, -b],
  conj: ([a, b]) => [a, -b],
  sign: ([a, b]) => (a === 0 && b === 0 ? [a, b] : [a / hypot(a, b), b / hypot(a, b)]),
  rsqrt: (z) => div(ONE, sqrt(z)),
  cbrt: (z) => pow(z, [1 / 3, 0]),
  expm1: ([a, b]) => [Math.expm1(a) * cos(b) - 2 * sin(b / 2) ** 2, scaled(Math.exp(a), sin(b))],
  sinh: sinhOf,
  cosh: coshOf,
  sin: (z) => overI(sinhOf(timesI(z))),
  cos: (z) => coshOf(timesI(z)),
  tan: (z) => overI(tanh(timesI(z))),
  asinh: (z) => overI(asin(timesI(z))),
  atan: (z) => overI(atanh(timesI(z))),
  atan2: (y, x) => overI(log(div(add(x, timesI(y)), sqrt(add(mul(x, x), mul(y, y)))))),
  re: ([a]) => a,
  im: ([, b]) => b,
  abs: ([a, b]) => hypot(a, b),
  angle: ([a, b]) => atan2(b, a),
  eq: ([a, b], [c, d]) => Number(a === c && b === d),
  neq: ([a, b], [c, d]) => Number(a !== c || b !== d),
};
