// Work on the GPU: one task at a time, which Stop or the next task ends.

import { signal } from "@preact/signals";
import { deviceBytes, type Module, type Program, RunError, type Tensor } from "../../runtime.js";
import { byteSize } from "../figures.ts";
import { Feedback, type Link } from "../runtime/feedback.ts";
import type { Work } from "../storage/work.ts";
import { formatValue } from "../values/index.ts";
import { readArguments, shapeOf } from "./arguments.ts";
import { compiled, program, signature } from "./compilation.ts";
import { connect, moduleFor, unload } from "./device.ts";
import { messageOf } from "./notices.ts";
import { opening, work } from "./workspace.ts";

export interface Results {
  tensors: Tensor[];
  text: string;
  program: Program;
  work: Work;
  times: Module["times"];
  /** Counted from 1 in an animation. */
  step?: number;
}

export type Activity = "Running" | "Animating" | "Benchmarking" | "Inspecting" | "Searching";

export const activity = signal<Activity | null>(null);
export const results = signal<Results | null>(null);
export const failure = signal<{ message: string; line?: number } | null>(null);

export interface Job {
  program: Program;
  device: GPUDevice;
  signal: AbortSignal;
  /** The arguments as they now stand. */
  inputs(): Tensor[];
}

/** Refuses an argument that is too large before any time or memory goes into making it. */
function inputsFor(device: GPUDevice): Tensor[] {
  const called = signature.value;
  if (!called) throw new Error("The module has no function.");
  const limit = Math.min(device.limits.maxBufferSize, device.limits.maxStorageBufferBindingSize);
  for (const [k, input] of called.inputs.entries()) {
    const bytes = deviceBytes(shapeOf(input, k), input.dtype);
    if (bytes <= limit) continue;
    const excess = `too large for this adapter, whose limit is ${byteSize(limit)}`;
    throw new Error(`argument ${k + 1} (${input.name}): ${byteSize(bytes)} is ${excess}`);
  }
  return readArguments(called);
}

let controller = new AbortController();
let finished = Promise.resolve();

export function stop(): void {
  controller.abort();
  activity.value = null;
}

async function prepare(signal: AbortSignal): Promise<Job> {
  const stopped = new Promise<null>((resolve) =>
    signal.addEventListener("abort", () => resolve(null)),
  );
  const reply = await Promise.race([compiled(), stopped]);
  signal.throwIfAborted();
  if (!reply) throw new Error("Nothing ran, since the source has not been compiled.");
  if (!reply.program) {
    const first = reply.diagnostics.find(({ severity }) => severity === "error");
    const cause = reply.pattern?.error ? "Your pass failed" : "The source does not compile";
    throw Object.assign(new RunError("program", `${cause}: ${first?.message}`), {
      line: first?.line,
    });
  }
  const device = await connect();
  return { program: reply.program, device, signal, inputs: () => inputsFor(device) };
}

/** Compiles, then does `task`. What goes wrong ends in `failure`. */
export function perform(doing: Activity, task: (job: Job) => Promise<void>): Promise<void> {
  controller.abort();
  controller = new AbortController();
  const { signal } = controller;
  activity.value = doing;
  failure.value = null;
  finished = finished.then(async () => {
    try {
      signal.throwIfAborted();
      await task(await prepare(signal));
    } catch (error) {
      if (signal.aborted) return;
      const line = error instanceof RunError ? error.line : undefined;
      failure.value = { message: messageOf(error).replace(`line ${line}: `, ""), line };
      results.value = null;
    }
    if (!signal.aborted) activity.value = null;
  });
  return finished;
}

/** Makes one call, and shows its results. */
async function call(job: Job, module: Module, make: () => Promise<Tensor[]>, step?: number) {
  const called = work.value;
  const tensors = await make();
  job.signal.throwIfAborted();
  const text = tensors.map((tensor) => formatValue(tensor)).join("\n");
  results.value = { tensors, text, program: job.program, work: called, times: module.times, step };
}

/** Whether the arguments have moved on during the present run. */
let behind = false;

export function run(): Promise<void> {
  return perform("Running", async (job) => {
    const { program, device, signal, inputs } = job;
    inputs();
    const module = await moduleFor(program, device, signal);
    do {
      behind = false;
      await call(job, module, () => module.run(inputs(), { signal }));
    } while (behind);
  });
}

/** For a slider or the pad: runs with the newest arguments, however fast they come. */
export function follow(): void {
  if (activity.value === "Running") behind = true;
  else if (activity.value !== "Animating") run();
}

let animated: { links: Link[]; program?: Program } = { links: [] };

export function animate(links: Link[]): Promise<void> {
  animated = { links };
  return perform("Animating", async (job) => {
    const { program, device, signal, inputs } = job;
    if (links.some(({ result }) => result >= program.outputs.length)) {
      throw new Error("The function no longer has the results that this sample feeds back.");
    }
    animated = { links, program };
    const module = await moduleFor(program, device, signal);
    const feedback = new Feedback(module, links);
    try {
      for (let step = 1; ; step++) {
        await call(job, module, () => feedback.advance(inputs(), 1, signal), step);
        await new Promise(requestAnimationFrame);
      }
    } finally {
      feedback.reset();
    }
  });
}

export function followTheWork(): void {
  opening.subscribe(() => {
    stop();
    finished = finished.then(unload);
    results.value = failure.value = null;
  });
  // An edit reaches a running animation, and a switch reaches the results, without being asked.
  program.subscribe((fresh) => {
    if (!fresh) return;
    const shown = results.value?.work;
    if (activity.value === "Animating") {
      if (animated.program && animated.program !== fresh) animate(animated.links);
    } else if (activity.value === null) {
      failure.value = null;
      if (shown?.source === work.value.source && shown.options !== work.value.options) run();
    }
  });
}
