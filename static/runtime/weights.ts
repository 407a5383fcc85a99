// Finds the elements of a Program's constants: in itself, in `resources`, or in a checkpoint.
// compiler_bridge/runtime/weights.py does the same natively.

import {
  bitWidth,
  bytesOf,
  fromPacked,
  packedSize,
  rawBytes,
  type Tensor,
  toStored,
  typeName,
} from "./elements.ts";
import { RunError } from "./errors.ts";
import type { Constant } from "./program.ts";
import type { SafetensorsReader } from "./safetensors.ts";
import { type FetchOptions, listShards, type Shard, withShard } from "./shards.ts";
import { malformed } from "./tensor.ts";

/** The bytes of each `dense_resource` that the source only named, without the alignment word. */
export type Resources = Record<string, ArrayBufferView>;
export type Weights =
  Shard | Shard[] | Record<string, Tensor | ArrayBufferView> | AsyncIterable<Part>;
/** How an export gives its weights: the raw bytes of the constant of this name, from `offset` on. */
type Part = { resource: string; offset: number; bytes: Uint8Array };

export interface WeightOptions extends FetchOptions {
  resources?: Resources;
  weights?: Weights;
}

/** Is given a constant's raw bytes in parts, each with the number of bytes before it. */
export type Receiver = (
  constant: Constant,
  offset: number,
  bytes: Uint8Array,
) => void | Promise<void>;

interface Described {
  name: string;
  dtype: string;
  shape: number[];
}

const CHUNK_ELEMENTS = 2 ** 20;
const CONVERTIBLE = ["f16", "bf16", "f32"];
const product = (shape: number[]) => shape.reduce((a, b) => a * b, 1);
const shapeOf = ({ shape, count }: Constant) => shape ?? [count];

/** The raw bytes of a constant that needs no checkpoint. */
export function constantBytes(constant: Constant, resources: Resources): Uint8Array {
  const { dtype, count, data, resource, start = 0 } = constant;
  const name = `dense_resource<${resource}>`;
  if (data === null && (resource === null || !Object.hasOwn(resources, resource))) {
    const advice = "give them as `weights`, or export the model with its dialect_resources block";
    throw new RunError("program", `the weights of ${name} are missing: ${advice}`);
  }
  let bytes: Uint8Array =
    data === null ? bytesOf(resources[resource as string]) : Uint8Array.fromBase64(data);
  const whole = data === null ? product(shapeOf(constant)) : count;
  if (bytes.length === whole) bytes = converted(bytes, "i8", dtype);
  const wanted = rawBytes(whole, dtype);
  if (bytes.length === wanted)
    return bytes.subarray(rawBytes(start, dtype), rawBytes(start + count, dtype));
  throw new RunError("program", `${name} has ${bytes.length} bytes, but its type takes ${wanted}`);
}

function serves({ dtype, shape }: Described, constant: Constant): boolean {
  const signless = (name: string) => name.replace(/^u/, "").replace("index", "i64");
  const isTyped =
    [dtype, constant.dtype].every((name) => CONVERTIBLE.includes(name)) ||
    signless(dtype) === signless(constant.dtype) ||
    // A checkpoint has no type of four bits, so it holds one such element in each byte.
    (signless(constant.dtype) === "i4" && signless(dtype) === "i8");
  return (
    isTyped &&
    (constant.shape ? `${shape}` === `${constant.shape}` : product(shape) === constant.count)
  );
}

/** By the number of single characters that must change. */
function nearest(name: string, known: Described[]): string | undefined {
  const distance = (other: string) => {
    let row = Array.from({ length: other.length + 1 }, (_, k) => k);
    for (const letter of name) {
      const next = [row[0] + 1];
      for (let k = 1; k < row.length; k++) {
        next[k] = Math.min(
          row[k] + 1,
          next[k - 1] + 1,
          row[k - 1] + Number(letter !== other[k - 1]),
        );
      }
      row = next;
    }
    return row[other.length];
  };
  const ranked = known.map((each) => [distance(each.name.slice(0, 256)), each.name] as const);
  return ranked.sort(([a], [b]) => a - b)[0]?.[1];
}

function checkType(found: Described, constant: Constant, known: Described[]): void {
  if (serves(found, constant)) return;
  const [has, needs] = [
    typeName(found.shape, found.dtype),
    typeName(shapeOf(constant), constant.dtype),
  ];
  const other = nearest(
    found.name,
    known.filter((each) => serves(each, constant)),
  );
  const hint = other ? `; the nearest name of that type is '${other}'` : "";
  throw new RunError(
    "program",
    `the weight '${found.name}' is ${has}, but the program needs ${needs}${hint}`,
  );
}

function checkPresent(names: string[], known: Described[]): void {
  const present = new Set(known.map(({ name }) => name));
  const missing = names.find((name) => !present.has(name));
  if (missing === undefined) return;
  const hint = known.length ? `; the nearest name is '${nearest(missing, known)}'` : "";
  throw new RunError("program", `the weights have no tensor named '${missing}'${hint}`);
}

function converted(bytes: Uint8Array, from: string, to: string): Uint8Array {
  if (bitWidth(to) === 4) return toStored(bytes, to, "packed");
  const isSame = from === to || !CONVERTIBLE.includes(from);
  return isSame ? bytes : toStored(fromPacked(bytes, from), to, "packed");
}

const isShard = (weights: Weights): weights is Shard =>
  typeof weights === "string" ||
  [URL, Blob, ArrayBuffer, Uint8Array].some((kind) => weights instanceof kind);

export async function readWeights(
  constants: Constant[],
  options: WeightOptions,
  receive: Receiver,
) {
  const { resources = {}, weights } = options;
  const isHole = ({ data, resource }: Constant) =>
    weights !== undefined && data === null && !Object.hasOwn(resources, `${resource}`);
  for (const constant of constants) {
    if (!isHole(constant)) await receive(constant, 0, constantBytes(constant, resources));
  }
  const holes = Map.groupBy(constants.filter(isHole), ({ resource }) => `${resource}`);
  if (weights === undefined || !holes.size) return;
  if (typeof weights === "object" && Symbol.asyncIterator in weights) {
    for await (const { resource, offset, bytes } of weights) {
      for (const constant of holes.get(resource) ?? []) await receive(constant, offset, bytes);
    }
    return;
  }
  if (!isShard(weights) && !Array.isArray(weights)) return readMapping(holes, weights, receive);
  const shards = await listShards([weights].flat(), options);
  const known: Described[] = [];
  if (!shards.length) checkPresent([...holes.keys()], known);
  for (const shard of shards) {
    await withShard(shard, options, async (reader) => {
      const entries = await reader.header();
      for (const entry of entries) known.push(entry);
      if (shard === shards.at(-1)) checkPresent([...holes.keys()], known);
      for (const entry of entries) {
        for (const constant of holes.get(entry.name) ?? []) checkType(entry, constant, known);
      }
      for (const entry of entries) {
        const users = holes.get(entry.name);
        if (users) await readEntry(reader, entry, users, receive);
      }
    });
  }
}

/** Several constants may each take a part of one tensor. */
async function readEntry(
  reader: SafetensorsReader,
  { dtype, shape, start }: Described & { start: number },
  users: Constant[],
  receive: Receiver,
): Promise<void> {
  const [size, total] = [packedSize(dtype), product(shape)];
  for (let first = 0; first < total; first += CHUNK_ELEMENTS) {
    const last = Math.min(first + CHUNK_ELEMENTS, total);
    const chunk = await reader.bytes(start + first * size, start + last * size);
    for (const constant of users) {
      const begin = constant.start ?? 0;
      const [from, to] = [Math.max(first, begin), Math.min(last, begin + constant.count)];
      if (from >= to) continue;
      const part = chunk.subarray((from - first) * size, (to - first) * size);
      await receive(
        constant,
        rawBytes(from - begin, constant.dtype),
        converted(part, dtype, constant.dtype),
      );
    }
  }
}

async function readMapping(
  holes: Map<string, Constant[]>,
  weights: Record<string, Tensor | ArrayBufferView>,
  receive: Receiver,
): Promise<void> {
  const known = Object.entries(weights).map(([name, given]) => ({
    dtype: "",
    shape: [],
    ...(ArrayBuffer.isView(given) ? {} : given),
    name,
  }));
  checkPresent([...holes.keys()], known);
  for (const [name, users] of holes) {
    const given = weights[name];
    for (const constant of users) {
      let bytes = given as ArrayBufferView;
      if (!ArrayBuffer.isView(given)) {
        const problem = malformed(given);
        if (problem) throw new RunError("program", `expected the weight '${name}' ${problem}`);
        checkType({ ...given, name }, constant, known);
        bytes = constant.dtype.includes("f64")
          ? given.data
          : toStored(given.data, constant.dtype, "packed");
      }
      await receive(constant, 0, constantBytes(constant, { [name]: bytes }));
    }
  }
}
