// A zip of the folder that `mlir-webgpu export` writes; server/cli/export.py is its twin.

import { strToU8, zipSync } from "fflate";
import example from "../export/example.js?text" with { type: "text" };
import types from "../export/index.d.ts?text" with { type: "text" };
import page from "../export/index.html?text" with { type: "text" };
import index from "../export/index.js?text" with { type: "text" };
import none from "../export/none.js?text" with { type: "text" };
import manifest from "../export/package.json?text" with { type: "text" };
import {
  functionsOf,
  type LoadOptions,
  type Program,
  type Resources,
  rawBytes,
  readWeights,
} from "../runtime.js";
import runtime from "../runtime.js?text" with { type: "text" };

const EXPORT_VERSION = 2;
const SHARD_BYTES = 2 ** 24;
const ALIGNMENT = 16;
const MOST_EMBEDDED_SHARDS = 4;

/** `resources` and `options` are what a load would be given, for the constants that are only named.
 * `extras` are more text files, by name. */
export async function exportZip(
  program: Program,
  resources: Resources = {},
  options: LoadOptions = {},
  extras: Record<string, string> = {},
) {
  const shards = await shardsOf(program, { ...options, resources });
  const listed = shards.map(([file, { length }]) => ({ file, bytes: length }));
  const constants = program.constants.map(({ shape, start, ...kept }, k) => ({
    ...kept,
    data: null,
    resource: String(k),
  }));
  const described = {
    export_version: EXPORT_VERSION,
    program: { ...program, constants },
    shards: listed,
  };
  const loaded = [["program.json", strToU8(JSON.stringify(described))] as const, ...shards];
  const embedded = shards.length <= MOST_EMBEDDED_SHARDS ? loaded : loaded.slice(0, 1);
  const modules = embedded.map(([, bytes], k) => [
    `embedded/${k}.js`,
    `export default "${bytes.toBase64()}";\n`,
  ]);
  const kernels = program.kernels.map(({ name, wgsl }, k) => [
    `kernels/${k}_${name.replace(/[^A-Za-z0-9]+/g, "_").slice(0, 60)}.wgsl`,
    wgsl,
  ]);
  const texts = Object.entries<string>({
    "index.d.ts": typesOf(program),
    "runtime.js": runtime,
    "index.js": index,
    "index.html": page,
    "example.js": example,
    "package.json": manifest,
    "embedded/none.js": none,
    "files.js": table(loaded, (name) => `new URL("./${name}", import.meta.url)`),
    "embedded/index.js": table(embedded, (_, k) => `import("./${k}.js")`),
    ...Object.fromEntries([...modules, ...kernels]),
    ...extras,
  });
  const files = [...texts.map(([name, text]) => [name, strToU8(text)] as const), ...loaded];
  // Weights hardly compress, and trying would freeze the page for seconds.
  const entries = files.map(([name, bytes]) => [
    name,
    [bytes, { level: bytes.length > 2 ** 20 ? 0 : 6 }],
  ]);
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}

async function shardsOf({ constants }: Program, weights: LoadOptions) {
  let total = 0;
  const starts = new Map();
  for (const constant of constants) {
    starts.set(constant, total);
    total += Math.ceil(rawBytes(constant.count, constant.dtype) / ALIGNMENT) * ALIGNMENT;
  }
  const joined = new Uint8Array(total);
  await readWeights(constants, weights, (constant, offset, bytes) => {
    joined.set(bytes, starts.get(constant) + offset);
  });
  return Array.from({ length: Math.ceil(total / SHARD_BYTES) }, (_, k) => {
    const shard = joined.subarray(k * SHARD_BYTES, (k + 1) * SHARD_BYTES);
    return [`weights/${k}-${crc32(shard).toString(16).padStart(8, "0")}.bin`, shard] as const;
  });
}

/** A zip file holds each member's CRC-32 at this place. */
function crc32(bytes: Uint8Array): number {
  return new DataView(zipSync({ bytes }, { level: 0 }).buffer).getUint32(14, true);
}

function table(
  files: (readonly [string, unknown])[],
  expression: (name: string, k: number) => string,
) {
  const rows = files.map(([name], k) => `  "${name}": () => ${expression(name, k)},\n`);
  return `export default {\n${rows.join("")}};\n`;
}

function typesOf(program: Program): string {
  const signatures = functionsOf(program).map(
    ({ function: name, inputs, outputs }) =>
      `  ${JSON.stringify(name)}: {\n    inputs: ${tupleType(inputs)};\n` +
      `    outputs: ${tupleType(outputs)};\n  };\n`,
  );
  return types
    .replace("  main: { inputs: Tensor[]; outputs: Tensor[] };\n", () => signatures.join(""))
    .replace('First = "main"', () => `First = ${JSON.stringify(program.function)}`);
}

function tupleType(tensors: { dtype: string; shape: unknown[] }[]): string {
  const members = tensors.map(({ dtype, shape }) => {
    const extents = shape.map((extent) => (typeof extent === "number" ? extent : "?"));
    return `      Tensor<"${dtype}">, // shape [${extents.join(", ")}]\n`;
  });
  return `[\n${members.join("")}    ]`;
}
