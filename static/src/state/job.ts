// A job is one snapshot, compiled and ready to run. A task reads the work through it alone, so
// what the task shows belongs to that snapshot whatever the visitor does meanwhile.

import { deviceBytes, type Program, RunError, type Tensor } from "../../runtime.js";
import type { CompileReply, Signature } from "../compiler/index.ts";
import { byteSize, counted } from "../figures.ts";
import type { Resources } from "../runtime/program.ts";
import type { Attachments, ValueFile } from "../storage/attachments.ts";
import { parseArguments } from "../values/index.ts";
import { fileNameIn, writtenType } from "./arguments.ts";
import { compiled, signature } from "./compilation.ts";
import { connect } from "./device.ts";
import { type Answer, type Snapshot, snapshot } from "./snapshot.ts";

export interface Job extends Answer {
  program: Program;
  reply: CompileReply;
  device: GPUDevice;
  signal: AbortSignal;
  /** Throws where an argument is wrong. */
  inputs(): Tensor[];
  resources(): Promise<Resources>;
}

/** The names of the weights that a program needs and its source does not hold. */
export function neededWeights(program: Program): string[] {
  const holes = program.constants.filter(({ data }) => data === null);
  return [...new Set(holes.flatMap(({ resource }) => resource ?? []))];
}

export async function resourcesOf(program: Program, weights: Attachments["weights"]) {
  const needed = neededWeights(program);
  const missing = needed.filter((name) => !weights.has(name));
  if (missing.length) {
    const which = `${counted(missing.length, "weight tensor")}, first dense_resource<${missing[0]}>`;
    const advice = "Open the model's whole file: a link holds no weights, nor does elided text";
    throw new RunError("program", `The weights are missing (${which}). ${advice}`);
  }
  const reads = needed.map(async (name) => {
    return [name, new Uint8Array(await (weights.get(name) as Blob).arrayBuffer())];
  });
  return Object.fromEntries(await Promise.all(reads)) as Resources;
}

let parsed: { of: Snapshot; called: Signature; tensors: Tensor[] } | undefined;

/** Throws a ValueError. A line is read again only where it changed: sliders rerun many times. */
function readArguments(of: Snapshot, called: Signature): Tensor[] {
  const files = new Map<string, ValueFile>();
  const texts = of.arguments.map((line, k) => {
    const file = of.files[k];
    if (
      parsed?.called === called &&
      line === parsed.of.arguments[k] &&
      file === parsed.of.files[k]
    ) {
      // No file's name holds a slash.
      files.set(`parsed/${k}`, parsed.tensors[k]);
      return `@parsed/${k}`;
    }
    if (file) files.set(fileNameIn(line) as string, file);
    return line;
  });
  parsed = { of, called, tensors: parseArguments(texts, called, files) };
  return parsed.tensors;
}

/** Refuses an argument that is too large before any time or memory goes into making it. */
function checkSizes(of: Snapshot, { inputs }: Signature, { limits }: GPUDevice): void {
  const limit = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  for (const [k, { name, shape, dtype }] of inputs.entries()) {
    const written = writtenType(of.arguments[k] ?? "", of.files[k]);
    const bytes = deviceBytes(written?.shape ?? shape.map((extent) => extent ?? 0), dtype);
    if (bytes <= limit) continue;
    const excess = `too large for this adapter, whose limit is ${byteSize(limit)}`;
    throw new Error(`argument ${k + 1} (${name}): ${byteSize(bytes)} is ${excess}`);
  }
}

/** Rejects once `signal` is aborted. */
export function unlessStopped<T>(waiting: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    waiting.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function refusalOf({ diagnostics, pattern }: CompileReply): RunError {
  const first = diagnostics.find(({ severity }) => severity === "error");
  const isPatterns = pattern?.error || first?.message.startsWith("your pattern");
  const cause = isPatterns ? "Your pass failed" : "The source does not compile";
  return new RunError("program", `${cause}: ${first?.message}`, first?.line);
}

/** `taken` is told the snapshot first, since a failure to prepare belongs to it too. */
export async function prepare(signal: AbortSignal, taken: (of: Snapshot) => void): Promise<Job> {
  const reply = await unlessStopped(compiled(), signal);
  const [of, called] = [snapshot.value, signature.value];
  taken(of);
  if (!reply) throw new Error("Nothing ran, since the source has not been compiled.");
  const { program } = reply;
  if (!program || !called) throw refusalOf(reply);
  const device = await connect();
  const inputs = () => {
    checkSizes(of, called, device);
    return readArguments(of, called);
  };
  const resources = () => resourcesOf(program, of.weights);
  return { of, program, reply, device, signal, inputs, resources };
}

/** What `load` takes to load a program for this job. */
export async function loadOptions({ device, signal, resources }: Job) {
  return { device, signal, resources: await resources() };
}
