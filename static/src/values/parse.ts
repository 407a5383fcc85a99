// Reads values such as `2x2xf32=1 2 3 4`; docs/cli.md has the syntax.
// compiler_bridge/values/parse.py is its twin.

import {
  asSignless,
  fromPacked,
  hostArray,
  lengthOf,
  packedSize,
  typeName,
} from "../../runtime.js";
import type { Tensor } from "../runtime/program.ts";
import { readNpy } from "./npy.ts";
import { isComplex, parseNumber, quoted, randomNumber, stored, ValueError } from "./numbers.ts";

/** A type of a signature. A `?` extent is null. */
export interface Declared {
  dtype: string;
  shape: (number | null)[];
}

/** The files that `@name` may mean: each its bytes, or a tensor already read from it. */
export type Files = ReadonlyMap<string, Uint8Array | Tensor>;

type Type = Omit<Tensor, "data">;

const TYPE =
  /^((?:\d{1,18}x){0,32})(i1|[su]?i(?:4|8|16|32|64)|index|bf16|f8E(?:3M4|4M3(?:FN|FNUZ|B11FNUZ)?|5M2(?:FNUZ)?|8M0FNU)|f(?:16|32|64)|complex<f(?:32|64)>)$/;
const RANDOM = /^random(?:\((\d{1,9})\))?$/;
const SEPARATORS = /[ \t\r\n,[\]()]+/;
const MOST_ELEMENTS = 2 ** 30;

/** One value for each of a function's arguments. `random` takes its position as its seed. */
export function parseArguments(
  texts: string[],
  signature: { name: string; inputs: (Declared & { name: string })[] },
  files: Files = new Map(),
): Tensor[] {
  const { name, inputs } = signature;
  if (texts.length !== inputs.length) {
    const types = inputs.map(({ shape, dtype }) => typeName(shape, dtype)).join(", ");
    const count = `${inputs.length} argument${inputs.length === 1 ? "" : "s"}`;
    throw new ValueError(`@${name} takes ${count} (${types}), but got ${texts.length}`);
  }
  return inputs.map((declared, argument) => {
    try {
      return parseValue(texts[argument], declared, files, argument);
    } catch (error) {
      if (!(error instanceof ValueError || error instanceof RangeError)) throw error;
      const message = `argument ${argument + 1} (${declared.name}): ${error.message}`;
      throw Object.assign(new ValueError(message), { argument });
    }
  });
}

/** The value must fit `declared`, and takes that type where it names none. */
export function parseValue(
  text: string,
  declared?: Declared,
  files: Files = new Map(),
  seed = 0,
): Tensor {
  const whole = text.trim();
  if (whole.startsWith("@")) return fromFile(whole.slice(1), declared, files);
  const [head, ...rest] = whole.split("=");
  const written = parseType(head.trim());
  if (!written && rest.length) {
    throw new ValueError(`${quoted(head.trim())} is not a type such as 2x3xf32`);
  }
  const type = written ? matched(written, declared) : exactly(declared);
  if (type.shape.reduce((count, extent) => count * Math.max(extent, 1), 1) > MOST_ELEMENTS) {
    throw new ValueError(`a value may have at most ${MOST_ELEMENTS} elements`);
  }
  if (written && !rest.length) return filled(type, () => stored(0, type.dtype));
  const body = written ? rest.join("=").trim() : whole;
  if (body.startsWith("@")) return fromFile(body.slice(1), type, files);
  const random = RANDOM.exec(body);
  if (random) {
    const chosen = Number(random[1] ?? seed);
    return filled(type, (k) => stored(randomNumber(chosen, k, type.dtype), type.dtype));
  }
  if (body === "iota") {
    const counted = (k: number) => (!isComplex(type.dtype) ? k : k % 2 ? 0 : k / 2);
    return filled(type, (k) => stored(counted(k), type.dtype));
  }
  return fromElements(body, type);
}

function parseType(text: string): Type | undefined {
  const match = TYPE.exec(text);
  if (!match) return undefined;
  return { shape: match[1].split("x").slice(0, -1).map(Number), dtype: match[2].replace(/^s/, "") };
}

/** `type` under the signature's name for its elements: i64 may stand for index. */
function matched(type: Type, declared: Declared | undefined): Type {
  if (!declared) return type;
  const { shape, dtype } = declared;
  const fits =
    shape.length === type.shape.length && shape.every((n, k) => n === null || n === type.shape[k]);
  if (fits && (type.dtype === dtype || (type.dtype === "i64" && dtype === "index"))) {
    return { shape: type.shape, dtype };
  }
  const given = typeName(type.shape, type.dtype);
  throw new ValueError(`expected ${typeName(shape, dtype)}, but got ${given}`);
}

function exactly(declared: Declared | undefined): Type {
  if (!declared) throw new ValueError("write the type too, as in 2x3xf32=1");
  const shape = declared.shape.map((extent) => extent ?? 4);
  if (!declared.shape.includes(null)) return { shape, dtype: declared.dtype };
  const [expected, example] = [declared.shape, shape].map((s) => typeName(s, declared.dtype));
  throw new ValueError(`expected ${expected}: write its sizes too, as in ${example}=1`);
}

function filled({ shape, dtype }: Type, at: (position: number) => number | bigint): Tensor {
  const data = new (hostArray(dtype))(lengthOf(shape, dtype));
  for (let k = 0; k < data.length; k++) data[k] = at(k);
  return { shape, dtype, data };
}

function fromElements(body: string, type: Type): Tensor {
  const { shape, dtype } = type;
  const words = body.split(SEPARATORS).filter(Boolean);
  if (isComplex(dtype) && words.length === 1) words.push("0");
  const numbers = words.map((word) => parseNumber(word, dtype));
  const length = lengthOf(shape, dtype);
  if (numbers.length !== length && numbers.length !== lengthOf([], dtype)) {
    const wanted = `${length} number${length === 1 ? "" : "s"} for ${typeName(shape, dtype)}`;
    throw new ValueError(`expected ${wanted}, but got ${numbers.length}`);
  }
  return filled(type, (k) => numbers[k % numbers.length]);
}

function fromFile(name: string, declared: Declared | undefined, files: Files): Tensor {
  const file = files.get(name);
  if (!file) throw new ValueError(`there is no file named ${quoted(name)}`);
  if (file instanceof Uint8Array && !name.toLowerCase().endsWith(".npy")) {
    const { shape, dtype } = exactly(declared);
    const wanted = lengthOf(shape, "i1") * packedSize(dtype);
    if (file.length === wanted) return { shape, dtype, data: fromPacked(file, dtype) };
    const takes = `${typeName(shape, dtype)} takes ${wanted}`;
    throw new ValueError(`${quoted(name)} has ${file.length} bytes, but ${takes}`);
  }
  const tensor = asSignless(file instanceof Uint8Array ? readNpy(file) : file, declared?.dtype);
  if (tensor.dtype === "f32" && declared?.dtype === "bf16") {
    const type = matched({ shape: tensor.shape, dtype: "bf16" }, declared);
    return filled(type, (k) => stored(Number(tensor.data[k]), "bf16"));
  }
  return { ...tensor, ...matched(tensor, declared) };
}
