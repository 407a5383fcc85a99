// C's printf, for one number. JavaScript's own methods round a tie away from zero, and C to even.

/** A magnitude as a whole number of units, each 10 to the power of `-places`. */
function rounded(magnitude: number, places: number): bigint {
  const [digits, exponent] = magnitude.toExponential(100).split("e");
  const shift = Number(exponent) - 100 + places;
  const exact = BigInt(digits.replace(".", ""));
  if (shift >= 0) return exact * 10n ** BigInt(shift);
  const unit = 10n ** BigInt(-shift);
  const [whole, twiceRest] = [exact / unit, 2n * (exact % unit)];
  return whole + BigInt(twiceRest > unit || (twiceRest === unit && whole % 2n === 1n));
}

function fixed(magnitude: number, places: number): string {
  const digits = `${rounded(magnitude, places)}`.padStart(places + 1, "0");
  return `${digits.slice(0, digits.length - places)}.${digits.slice(digits.length - places)}`;
}

/** The digits, with a point after the first, and the power of ten. */
function scientific(magnitude: number, places: number): [string, number] {
  const exponent = Number(magnitude.toExponential(100).split("e")[1]);
  const digits = `${rounded(magnitude, places - exponent)}`.padEnd(places + 1, "0");
  return [`${digits[0]}.${digits.slice(1, places + 1)}`, exponent + digits.length - places - 1];
}

function float(magnitude: number, letter: string, precision: number, keepsPoint: boolean): string {
  if (!Number.isFinite(magnitude)) return Number.isNaN(magnitude) ? "nan" : "inf";
  const spare = letter === "g" ? /\.?0*$/ : /\.$/;
  const trimmed = (text: string) => (keepsPoint ? text : text.replace(spare, ""));
  if (letter === "f") return trimmed(fixed(magnitude, precision));
  const places = letter === "g" ? Math.max(precision - 1, 0) : precision;
  const [digits, exponent] = scientific(magnitude, places);
  if (letter === "g" && exponent >= -4 && exponent <= places)
    return trimmed(fixed(magnitude, places - exponent));
  const power = `${Math.abs(exponent)}`.padStart(2, "0");
  return `${trimmed(digits)}e${exponent < 0 ? "-" : "+"}${power}`;
}

/** `%g` */
export function general(x: number): string {
  return Number.isInteger(x) && x && Math.abs(x) < 1e6 ? `${x}` : converted("%g", x);
}

const RADIXES: Record<string, number> = { u: 10, x: 16, o: 8 };

/** A conversion such as `%-8.3f`, without a length. */
export function converted(conversion: string, value: number | bigint): string {
  const [, flags, width, precision, written] =
    /^%([-+ #0]*)(\d*)(\.\d*)?(.)$/.exec(conversion) ?? [];
  const [letter, places] = [
    written.toLowerCase(),
    precision ? Number(precision.slice(1)) : undefined,
  ];
  const isAlternate = flags.includes("#");
  const isNegative = (value < 0 || Object.is(value, -0)) && !(letter in RADIXES) && letter !== "c";
  let prefix = isNegative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  let body: string;
  if (letter === "c") {
    [prefix, body] = ["", String.fromCharCode(Number(BigInt(value) & 255n))];
  } else if ("feg".includes(letter)) {
    body = float(Math.abs(Number(value)), letter, places ?? 6, isAlternate);
  } else {
    const bits = typeof value === "bigint" ? 64 : 32;
    const magnitude = isNegative ? -BigInt(value) : BigInt.asUintN(bits, BigInt(value));
    body = magnitude.toString(RADIXES[letter] ?? 10).padStart(places ?? 0, "0");
    if (isAlternate) prefix += { x: "0x", o: "0" }[letter] ?? "";
  }
  const padsZeros = flags.includes("0") && letter !== "c" && Number.isFinite(Number(value));
  const text = flags.includes("-")
    ? (prefix + body).padEnd(Number(width))
    : (prefix + body.padStart(padsZeros ? Number(width) - prefix.length : 0, "0")).padStart(
        Number(width),
      );
  return written === letter ? text : text.toUpperCase();
}
