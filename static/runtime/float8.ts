// Floats of eight bits. Each type's name gives its layout: f8E4M3 has four bits of exponent and
// three of mantissa. FN has no infinity, UZ no negative zero, and U no sign.

interface Format {
  /** The value of each of the 256 codes. */
  values: Float32Array;
  /** The magnitude that each code below the sign bit would have, were none special. */
  ladder: number[];
  nan: number;
  overflow: number;
}

const formats = new Map<string, Format>();

function describe(dtype: string): Format {
  const [, e, m, ownBias, suffix] = /E(\d)M(\d)(?:B(\d+))?(\w*)/.exec(dtype) as string[];
  const steps = 2 ** Number(m);
  const bias = Number(ownBias ?? 2 ** (Number(e) - 1) - Number(suffix !== "FNUZ"));
  const signBit = suffix === "FNU" ? 256 : 128;
  const ladder = Array.from({ length: signBit + 1 }, (_, code) => {
    const [exponent, fraction] = [Math.floor(code / steps), (code % steps) / steps];
    if (exponent === 0 && steps > 1) return fraction * 2 ** (1 - bias);
    return (1 + fraction) * 2 ** (exponent - bias);
  });
  const nan = suffix === "FNUZ" ? 128 : signBit - 1;
  const overflow = suffix ? nan : signBit - steps;
  const values = Float32Array.from({ length: 256 }, (_, code) => {
    const low = code % signBit;
    if (code === nan || low > overflow || (suffix && low === overflow)) return Number.NaN;
    return (low === overflow ? Infinity : ladder[low]) * (code === low ? 1 : -1);
  });
  return { values, ladder, nan, overflow };
}

function formatOf(dtype: string): Format {
  if (!formats.has(dtype)) formats.set(dtype, describe(dtype));
  return formats.get(dtype) as Format;
}

/** The nearest code, ties to even. */
function encode(value: number, { ladder, nan, overflow }: Format): number {
  const [magnitude, isNegative] = [Math.abs(value), value < 0 || Object.is(value, -0)];
  const isSigned = ladder.length < 256;
  if (Number.isNaN(value) || (!isSigned && value <= 0)) return nan;
  let code = 0;
  for (let step = (ladder.length - 1) / 2; step >= 1; step /= 2) {
    if (ladder[code + step] <= magnitude) code += step;
  }
  const middle = (ladder[code] + ladder[code + 1]) / 2;
  if (magnitude > middle || (magnitude === middle && (code % 2 || !isSigned))) code++;
  code = Math.min(code, overflow);
  return isNegative && (code | 128) !== nan ? code | 128 : code;
}

export function toFloat8(numbers: ArrayLike<number>, dtype: string): Uint8Array {
  const format = formatOf(dtype);
  return Uint8Array.from(numbers, (value) => encode(value, format));
}

export function fromFloat8(codes: Uint8Array, dtype: string): Float32Array {
  const { values } = formatOf(dtype);
  return Float32Array.from(codes, (code) => values[code]);
}

export const roundedToFloat8 = (value: number, dtype: string) =>
  fromFloat8(toFloat8([Math.fround(value)], dtype), dtype)[0];
