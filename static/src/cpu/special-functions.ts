// The functions of MLIR and CHLO that JavaScript lacks, in double precision.

const { abs, exp, floor, log, PI, sqrt } = Math;
const ROOT_PI = sqrt(PI);
/** B2, B4, ..., the coefficients of every asymptotic series here. */
const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510];
/** From here on, those series are good to a double's last bit. */
const ASYMPTOTIC = 15;

/** exp(-x²), without the rounding of x², which the exponential would magnify. */
function gaussian(x: number): number {
  const coarse = Math.fround(x);
  return exp(-coarse * coarse) * exp((coarse - x) * (coarse + x));
}

export function erf(x: number): number {
  if (!(abs(x) < 1.5)) return Math.sign(x) * (1 - erfc(abs(x)));
  // A series whose terms all have one sign.
  let sum = x;
  for (let n = 1, term = x; abs(term) > 1e-17 * abs(sum); n++) {
    term *= (2 * x * x) / (2 * n + 1);
    sum += term;
  }
  return (2 / ROOT_PI) * gaussian(x) * sum;
}

export function erfc(x: number): number {
  if (Number.isNaN(x)) return x;
  if (x < 1.5) return x > -1.5 ? 1 - erf(x) : 2 - erfc(-x);
  if (x > 28) return 0;
  // Laplace's continued fraction, from its tail.
  let tail = x;
  for (let n = Math.ceil(8 + 260 / (x * x)); n > 0; n--) tail = x + n / 2 / tail;
  return gaussian(x) / ROOT_PI / tail;
}

export function erfInv(y: number): number {
  const size = abs(y);
  if (!(size < 1)) return size === 1 ? y * Infinity : Number.NaN;
  if (size === 0) return y;
  // Halley's method.
  let x = size < 0.7 ? (ROOT_PI / 2) * size : sqrt(-log(1 - size)) * 0.9;
  for (let step = 0; step < 8; step++) {
    const excess = size < 0.7 ? erf(x) - size : 1 - size - erfc(x);
    x -= excess / ((2 / ROOT_PI) * gaussian(x) + x * excess);
  }
  return Math.sign(y) * x;
}

const isPole = (x: number) => x <= 0 && x === floor(x);
const nearestFraction = (x: number) => x - Math.round(x);

export function lgamma(x: number): number {
  if (isPole(x) || x === Infinity) return Infinity;
  if (x === 1 || x === 2) return 0;
  if (x < 0) return log(PI) - log(abs(Math.sin(PI * nearestFraction(x)))) - lgamma(1 - x);
  let [z, product] = [x, 1];
  for (; z < ASYMPTOTIC; z++) product *= z;
  const series = BERNOULLI.reduce(
    (sum, b, k) => sum + b / ((2 * k + 2) * (2 * k + 1) * z ** (2 * k + 1)),
    0,
  );
  return (z - 0.5) * log(z) - z + log(2 * PI) / 2 + series - log(product);
}

export function digamma(x: number): number {
  if (isPole(x)) return Number.NaN;
  if (x < 0) return digamma(1 - x) - PI / Math.tan(PI * nearestFraction(x));
  let [z, steps] = [x, 0];
  for (; z < ASYMPTOTIC; z++) steps += 1 / z;
  const series = BERNOULLI.reduce((sum, b, k) => sum + b / ((2 * k + 2) * z ** (2 * k + 2)), 0);
  return log(z) - 1 / (2 * z) - series - steps;
}

/** Hurwitz's, by the Euler-Maclaurin formula. */
export function zeta(s: number, q: number): number {
  if (s === 1) return Infinity;
  if (!(s > 1) || (q <= 0 && s !== floor(s))) return Number.NaN;
  if (isPole(q)) return s % 2 === 0 ? Infinity : Number.NaN;
  let [sum, z] = [0, q];
  for (let n = 0; z < ASYMPTOTIC + s && n < 1e5; n++, z++) sum += z ** -s;
  sum += z ** (1 - s) / (s - 1) + z ** -s / 2;
  let term = (s / 2) * z ** (-s - 1);
  for (const [k, b] of BERNOULLI.entries()) {
    sum += b * term;
    term *= ((s + 2 * k + 1) * (s + 2 * k + 2)) / ((2 * k + 3) * (2 * k + 4) * z * z);
  }
  return sum;
}

export function polygamma(n: number, x: number): number {
  if (n === 0) return digamma(x);
  if (n < 0 || n !== floor(n)) return Number.NaN;
  return (n % 2 ? 1 : -1) * exp(lgamma(n + 1)) * zeta(n + 1, x);
}

export function besselI1e(x: number): number {
  const size = abs(x);
  const isSmall = size < 25;
  let [sum, term] = [1, 1];
  for (let k = 1; abs(term) > 1e-17 * abs(sum); k++) {
    term *= isSmall ? (x * x) / (4 * k * (k + 1)) : ((2 * k - 1) ** 2 - 4) / (8 * k * size);
    sum += term;
  }
  return isSmall ? (x / 2) * exp(-size) * sum : (Math.sign(x) * sum) / sqrt(2 * PI * size);
}
