// Files of a model that are not MLIR text: a checkpoint, and the formats that need an import.

import { readHeader } from "../../runtime.js";
import { TOKENIZER } from "../state/checkpoint.ts";
import { attachments, edit } from "../state/workspace.ts";

/** An index of shards is taken too, and not needed: each shard's own header lists its tensors. */
export const isCheckpoint = ({ name }: File) =>
  /\.safetensors(\.index\.json)?$/i.test(name) || name === TOKENIZER;

/** New weights replace the old, and a new tokeniser the old one. */
export async function attachCheckpoint(given: File[]): Promise<void> {
  const held = attachments.value.checkpoint ?? { files: [], names: [] };
  const shards = given.filter(({ name }) => /\.safetensors$/i.test(name));
  const headers = await Promise.all(shards.map((shard) => readHeader(shard, shard.name)));
  const tokenizer = [...given, ...held.files].filter(({ name }) => name === TOKENIZER).slice(0, 1);
  const kept = shards.length ? shards : held.files.filter(({ name }) => name !== TOKENIZER);
  const names = shards.length ? headers.flat().map(({ name }) => name) : held.names;
  edit({}, { checkpoint: { files: [...kept, ...tokenizer], names } });
}

const HEAD_BYTES = 2 ** 20;

/** Throws for what `mlir-webgpu import` converts. compiler_bridge/importers/formats.py is its twin. */
export async function refuseOtherFormats(file: File): Promise<void> {
  const head = new TextDecoder("latin1").decode(await file.slice(0, HEAD_BYTES).arrayBuffer());
  const isBinary = head.slice(0, 1024).includes("\0");
  const format = Object.entries({
    "MLIR bytecode": head.startsWith("ML\xefR"),
    "a PyTorch export": /\.pt2$/i.test(file.name),
    "an ONNX model": /\.onnx$/i.test(file.name),
    "a jax.export artifact": isBinary && head.includes("ML\xefR") && head.includes("StableHLO"),
    "in the torch dialect": !isBinary && /^[ \t]*func\.func .*!torch\./m.test(head),
  }).find(([, is]) => is);
  if (!format) return;
  const name = /^[\w.-]+$/.test(file.name) ? file.name : `'${file.name.replaceAll("'", "'\\''")}'`;
  const command = `mlir-webgpu import ${name} -o model.mlir`;
  throw new Error(
    `it is ${format[0]}. Convert it with \`${command}\`, and open model.mlir and model.safetensors`,
  );
}
