// Turns a call's logs into the text that `mlir-runner` would have written.

import { converted, general } from "./printf.ts";
import type { Assertion, Field, Format } from "./program.ts";

const MOST_WORDS = 2 ** 21;
const CUT = "\n[the output is cut here: the program prints more than a call can hold]\n";

/** A memref that was printed whole, for a page to draw. */
export interface PrintedMemref {
  line: number;
  shape: number[];
  data: Float32Array;
}

export interface Printed {
  text: string;
  memrefs: PrintedMemref[];
  fault?: Assertion;
}

type Scalar = number | bigint;

/** A log, from its start. Its last word is not part of any record. */
class Words {
  position = 0;
  #end: number;

  constructor(
    readonly log: Int32Array,
    room: number,
  ) {
    this.#end = Math.min(log.length - 1, room);
  }

  get isCut(): boolean {
    return this.position > this.#end;
  }

  take(count: number): Int32Array<ArrayBuffer> {
    const start = this.position;
    this.position += count;
    return this.log.slice(Math.min(start, this.#end), Math.min(this.position, this.#end));
  }
}

export function readLogs(formats: Format[], logs: Int32Array[]): Printed {
  const printed: Printed = { text: "", memrefs: [] };
  let room = MOST_WORDS;
  for (const log of logs) {
    const words = new Words(log, room);
    while (!words.isCut && log[words.position]) {
      for (const number of words.take(1)) readRecord(formats[number - 1], words, printed);
    }
    if (words.isCut) return { ...printed, text: printed.text + CUT };
    room -= words.position;
  }
  return printed;
}

function readRecord({ pieces, line, is_fault }: Format, words: Words, printed: Printed): void {
  let text = "";
  for (const piece of pieces) {
    if (words.isCut) break;
    const keep = (shape: number[], data: Float32Array) =>
      printed.memrefs.push({ line, shape, data });
    text += typeof piece === "string" ? piece : readField(piece, words, keep);
  }
  if (is_fault) printed.fault = { message: text, line };
  else printed.text += text;
}

const isComplex = (dtype: string) => dtype.startsWith("complex");
const isFloat = (dtype: string) => /^b?f|^complex/.test(dtype);
const isWide = (dtype: string) => /^u?i64$|^index$/.test(dtype);

/** A complex number is two of them. */
function scalars(words: Int32Array<ArrayBuffer>, dtype: string): Scalar[] {
  const isUnsigned = dtype.startsWith("u") || dtype === "index";
  const { buffer } = words;
  if (isFloat(dtype)) return [...new Float32Array(buffer)];
  if (!isWide(dtype)) return [...(isUnsigned ? new Uint32Array(buffer) : words)];
  return [
    ...new (isUnsigned ? BigUint64Array : BigInt64Array)(
      buffer as ArrayBuffer,
      0,
      words.length >> 1,
    ),
  ];
}

function readField(
  { style, dtype, rank, conversion }: Field,
  words: Words,
  keep: (shape: number[], data: Float32Array) => void,
): string {
  const header = [...words.take(style === "memref" || style === "shape" ? 2 * rank + 1 : rank)];
  if (words.isCut) return "";
  const shape = header.slice(0, rank).map((extent) => Math.max(extent, 0));
  const count = style === "shape" ? 0 : shape.reduce((a, b) => a * b, 1);
  const width = isComplex(dtype) || isWide(dtype) ? 2 : 1;
  const values = scalars(words.take(count * width), dtype);
  if (style === "printf") return values.map((x) => converted(`${conversion}`, x)).join("");
  const texts = elementTexts(values, dtype, style === "memref");
  const gaps = (gap: (axis: number, isLast: boolean) => string) =>
    shape.map((_, axis) => gap(axis, axis === rank - 1));
  if (style === "vector")
    return nested(
      texts,
      shape,
      "( ",
      gaps(() => ", "),
      " )",
    );
  if (style === "array") {
    const between = gaps((k, isLast) =>
      isLast ? " " : "\n".repeat(rank - 1 - k) + " ".repeat(k + 1),
    );
    return nested(texts, shape, "[", between, "]");
  }
  const [sizes, strides] = [shape, header.slice(rank + 1)].map((list) => `[${list.join(", ")}]`);
  const described = `base@ = 0x0 rank = ${rank} offset = ${header[rank]} sizes = ${sizes} strides = ${strides}`;
  if (style === "shape") return described;
  if (!words.isCut && !isComplex(dtype)) keep(shape, Float32Array.from(values, Number));
  const between = gaps((k, isLast) => `, ${isLast ? "" : "\n"}${" ".repeat(k + 1)}`);
  return `${described} data = \n${nested(texts, rank ? shape : [1], "[", between, "]")}`;
}

function elementTexts(values: Scalar[], dtype: string, inMemref: boolean): string[] {
  // C++ prints an int8_t as a character.
  if (inMemref && dtype === "i8") return values.map((x) => String.fromCharCode(Number(x) & 255));
  const texts = values.map((x) => (isFloat(dtype) ? general(Number(x)) : `${x}`));
  if (!isComplex(dtype)) return texts;
  return Array.from(
    { length: texts.length >> 1 },
    (_, k) => `(${texts[2 * k]},${texts[2 * k + 1]})`,
  );
}

/** `gaps` has what stands between neighbours along each axis. */
function nested(texts: string[], shape: number[], opener: string, gaps: string[], closer: string) {
  if (shape.includes(0)) return opener + closer;
  const rows = shape.reduceRight(
    (items, extent, axis) =>
      Array.from(
        { length: Math.ceil(items.length / extent) },
        (_, k) => opener + items.slice(k * extent, (k + 1) * extent).join(gaps[axis]) + closer,
      ),
    texts,
  );
  return rows.join("");
}
