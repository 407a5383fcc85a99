// Quantities as the page writes them.

/** To `digits` significant digits, with an exponent only where it is shorter. */
export function rounded(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "inf" : "-inf";
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return String(value);
  const short = Number(value.toPrecision(digits));
  return Math.abs(short) < 1e-3 || Math.abs(short) >= 1e7 ? short.toExponential() : String(short);
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${rounded(milliseconds / 1000, 3)} s`;
  if (milliseconds >= 1) return `${rounded(milliseconds, 3)} ms`;
  return `${rounded(milliseconds * 1000, 3)} µs`;
}

export function byteSize(bytes: number): string {
  if (bytes >= 1e6) return `${rounded(bytes / 1e6, 3)} MB`;
  return bytes >= 1e3 ? `${rounded(bytes / 1e3, 3)} kB` : `${bytes} B`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** As in `3, 7–9`. */
export function lineRanges(lines: readonly number[]): string {
  const sorted = [...new Set(lines)].sort((a, b) => a - b);
  const starts = sorted.filter((line, i) => sorted[i - 1] !== line - 1);
  const ends = sorted.filter((line, i) => sorted[i + 1] !== line + 1);
  return starts.map((start, i) => (start === ends[i] ? start : `${start}–${ends[i]}`)).join(", ");
}
