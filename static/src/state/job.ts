// A job is one snapshot, compiled and ready to run. A task reads the work through it alone, so
// what the task shows belongs to that snapshot whatever the visitor does meanwhile.

import { computed } from "@preact/signals";
import { deviceBytes, type Program, RunError, type Tensor } from "../../runtime.js";
import type { CompileReply, Signature } from "../compiler/index.ts";
import { byteSize } from "../figures.ts";
import type { ValueFile } from "../storage/attachments.ts";
import { parseArguments } from "../values/index.ts";
import { fileNameIn, writtenType } from "./arguments.ts";
import { weightOptions } from "./checkpoint.ts";
import { compiled, currentReply, type Goal, goal, signature } from "./compilation.ts";
import { connect, largestBuffer } from "./device.ts";
import { withEdits } from "./kernel-edits.ts";
import { type Answer, type Snapshot, snapshot } from "./snapshot.ts";

interface Invocation extends Answer {
  goal: Goal;
  reply: CompileReply;
  /** Throws where an argument is wrong. */
  inputs(): Tensor[];
}

/** A snapshot that compiles. */
export interface Compiled extends Invocation {
  /** With the visitor's own kernels, and without them. */
  program: Program;
  unedited: Program;
}

export interface Job extends Compiled {
  signal: AbortSignal;
}

/** A job that may have no Program: the CPU engine runs some functions that the GPU is refused. */
export type Call = Invocation & Partial<Compiled> & Pick<Job, "signal">;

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

const MOST_BYTES_ON_CPU = 2 ** 30;

/** Refuses an argument that is too large before any time or memory goes into making it. */
function checkSizes(of: Snapshot, { inputs }: Signature): void {
  const limit = of.engine === "cpu" ? MOST_BYTES_ON_CPU : largestBuffer.value;
  for (const [k, { name, shape, dtype }] of inputs.entries()) {
    const written = writtenType(of.arguments[k] ?? "", of.files[k]);
    const bytes = deviceBytes(written?.shape ?? shape.map((extent) => extent ?? 0), dtype);
    if (bytes <= limit) continue;
    const excess = `too large for ${of.engine === "cpu" ? "the CPU engine" : "this adapter"}, whose limit is ${byteSize(limit)}`;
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

export function refusalOf({ diagnostics, pattern }: CompileReply): RunError {
  const first = diagnostics.find(({ severity }) => severity === "error");
  const isPatterns = pattern?.error || first?.message.startsWith("your pattern");
  const cause = isPatterns ? "Your pass failed" : "The source does not compile";
  return new RunError("program", `${cause}: ${first?.message}`, first?.line);
}

const invocation = computed((): Invocation | null => {
  const [of, reply, called] = [snapshot.value, currentReply.value, signature.value];
  if (!reply?.functions || !called) return null;
  const inputs = () => {
    checkSizes(of, called);
    return readArguments(of, called);
  };
  return { of, goal: goal.value, reply, inputs };
});

/** Null until the work as it stands has compiled. */
export const currentCompile = computed((): Compiled | null => {
  const unedited = invocation.value?.reply.program;
  if (!invocation.value || !unedited) return null;
  return {
    ...invocation.value,
    unedited,
    program: withEdits(unedited, invocation.value.of.kernels),
  };
});

/** `taken` is told the snapshot first, since a failure to prepare belongs to it too. */
export async function prepare(signal: AbortSignal, taken: (of: Snapshot) => void): Promise<Call> {
  const reply = await unlessStopped(compiled(), signal);
  taken(snapshot.value);
  if (!reply) throw new Error("Nothing ran, since the source has not been compiled.");
  if (!invocation.value) throw refusalOf(reply);
  return { ...invocation.value, ...currentCompile.value, signal };
}

export function asJob(call: Call): Job {
  if (!call.program) throw refusalOf(call.reply);
  return call as Job;
}

/** What `load` takes to put this job's program on the GPU. */
export async function loadOptions({ of, program, signal }: Job) {
  return { device: await connect(), signal, ...(await weightOptions(program, of)) };
}
