// A zip of the folder that `mlir-webgpu export` writes; server/cli/export.py is its twin.

import { strToU8, zipSync } from "fflate";
import example from "../export/example.js?text" with { type: "text" };
import types from "../export/index.d.ts?text" with { type: "text" };
import page from "../export/index.html?text" with { type: "text" };
import index from "../export/index.js?text" with { type: "text" };
import { constantBytes } from "../runtime.js";
import runtime from "../runtime.js?text" with { type: "text" };
import type { Program, Resources } from "./runtime/program.ts";

const EXPORT_VERSION = 1;

export function exportZip(program: Program, resources: Resources = {}): Uint8Array<ArrayBuffer> {
  const texts = Object.entries(textFiles(program)).map(([name, text]) => [name, strToU8(text)]);
  // Weights hardly compress, and trying would freeze the page for seconds.
  const weights = [joinedWeights(program, resources), { level: 0 }];
  const zip = zipSync({ ...Object.fromEntries(texts), "weights.bin": weights });
  return zip as Uint8Array<ArrayBuffer>;
}

function joinedWeights(program: Program, resources: Resources): Uint8Array {
  const parts = program.constants.map((constant) => constantBytes(constant, resources));
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    joined.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += byteLength;
  }
  return joined;
}

function textFiles(program: Program): Record<string, string> {
  const names = program.kernels.map(
    ({ name }, k) => `kernels/${k}_${name.replace(/[^A-Za-z0-9]+/g, "_").slice(0, 60)}.wgsl`,
  );
  const stripped = {
    ...program,
    kernels: program.kernels.map((kernel, k) => ({ ...kernel, wgsl: names[k] })),
    constants: program.constants.map((each, k) => ({ ...each, data: null, resource: String(k) })),
  };
  return {
    "program.json": JSON.stringify({ export_version: EXPORT_VERSION, program: stripped }),
    "index.d.ts": types
      .replace("Inputs = Tensor[]", `Inputs = ${tupleType(program.inputs)}`)
      .replace("Outputs = Tensor[]", `Outputs = ${tupleType(program.outputs)}`),
    "runtime.js": runtime,
    "index.js": index,
    "index.html": page,
    "example.js": example,
    ...Object.fromEntries(program.kernels.map(({ wgsl }, k) => [names[k], wgsl])),
  };
}

function tupleType(tensors: { dtype: string; shape: unknown[] }[]): string {
  const members = tensors.map(({ dtype, shape }) => {
    const extents = shape.map((extent) => (typeof extent === "number" ? extent : "?"));
    return `  Tensor<"${dtype}">, // shape [${extents.join(", ")}]\n`;
  });
  return `[\n${members.join("")}]`;
}
