// Work on an engine: one task at a time, which Stop or the next task ends.

import { signal } from "@preact/signals";
import { type Module, type Printed, RunError, type Tensor } from "../../runtime.js";
import { formatValue } from "../values/index.ts";
import { cancelCompile, program } from "./compilation.ts";
import { engine } from "./engine.ts";
import { asJob, type Call, type Job, prepare } from "./job.ts";
import { type LoadedModule, moduleFor, unload } from "./loaded-module.ts";
import { messageOf } from "./notices.ts";
import { type Answer, changesSince, type Snapshot, snapshot, whileCurrent } from "./snapshot.ts";
import { opening } from "./workspace.ts";

export interface Results extends Answer {
  tensors: Tensor[];
  /** What was printed, and then the results. */
  text: string;
  memrefs: Printed["memrefs"];
  times: Module["times"];
  /** Counted from 1 in an animation. */
  step?: number;
  /** How many of the visitor's own kernels ran. */
  editedKernels: number;
}

export type Activity =
  | "Running"
  | "Animating"
  | "Benchmarking"
  | "Inspecting"
  | "Searching"
  | "Checking"
  | "Comparing"
  | "Generating"
  | "Training"
  | "Tuning";

export const activity = signal<Activity | null>(null);
export const results = signal<Results | null>(null);
const lastFailure = signal<(Answer & { message: string; line?: number }) | null>(null);
export const failure = whileCurrent(lastFailure);

export interface Turn {
  signal: AbortSignal;
  /** Compiles the work as it now stands. */
  nextJob(): Promise<Job>;
  nextCall(): Promise<Call>;
  /** Shows an error as the failure of the last job. */
  report(error: unknown): void;
}

let controller = new AbortController();
let finished = Promise.resolve();

function endTask(): void {
  controller.abort();
  activity.value = null;
}

export function stop(): void {
  endTask();
  cancelCompile();
}

function newTurn(signal: AbortSignal): Turn {
  let of: Snapshot = snapshot.peek();
  const nextCall = () => prepare(signal, (taken) => (of = taken));
  return {
    signal,
    nextCall,
    nextJob: () => nextCall().then(asJob),
    report(error) {
      const line = error instanceof RunError ? error.line : undefined;
      lastFailure.value = { of, message: messageOf(error).replace(`line ${line}: `, ""), line };
    },
  };
}

/** Does `task` once the one before it has ended. What goes wrong ends in `failure`. */
export function perform(doing: Activity, task: (turn: Turn) => Promise<void>): Promise<void> {
  controller.abort();
  controller = new AbortController();
  const turn = newTurn(controller.signal);
  activity.value = doing;
  lastFailure.value = null;
  finished = finished.then(async () => {
    const before = results.value;
    try {
      turn.signal.throwIfAborted();
      await task(turn);
    } catch (error) {
      if (turn.signal.aborted) return;
      turn.report(error);
      if (doing === "Running" && results.value === before) results.value = null;
    }
    if (!turn.signal.aborted) activity.value = null;
  });
  return finished;
}

export function showResults(
  job: Call,
  module: LoadedModule,
  tensors: Tensor[],
  step?: number,
): void {
  job.signal.throwIfAborted();
  const { text: printed, memrefs } = module.printout;
  const lines = tensors.map((tensor) => formatValue(tensor));
  const text = [...(printed ? [printed.replace(/\n$/, "")] : []), ...lines].join("\n");
  const { of, program, unedited } = job;
  const edited = program?.kernels.filter(({ wgsl }, k) => wgsl !== unedited?.kernels[k].wgsl) ?? [];
  const editedKernels = of.engine === "gpu" ? edited.length : 0;
  results.value = { of, tensors, text, memrefs, times: module.times, step, editedKernels };
  lastFailure.value = null;
}

/** Whether the arguments have moved on during the present run. */
let behind = false;

export function run(): Promise<void> {
  return perform("Running", async ({ nextCall, signal }) => {
    do {
      behind = false;
      const job = await nextCall();
      // A wrong argument is told at once, but not ahead of a source that does not compile.
      if (job.program) job.inputs();
      const module = await moduleFor(job.of.engine === "gpu" ? asJob(job) : job);
      const inputs = job.inputs();
      const tensors = await module.run(inputs, { signal }).catch((error) => {
        // What was printed before an assertion failed tells why it did.
        const isAssertion = error instanceof RunError && error.kind === "assertion";
        if (isAssertion && module.printout.text) showResults(job, module, []);
        throw error;
      });
      showResults(job, module, tensors);
    } while (behind);
  });
}

/** For a slider or the pad: runs with the newest arguments, however fast they come. */
export function follow(): void {
  if (activity.value === "Running") behind = true;
  else if (activity.value !== "Animating" && activity.value !== "Training") run();
}

/** Gives mutable globals their first values again, by loading afresh, and runs. */
export function resetState(): void {
  endTask();
  finished = finished.then(unload);
  run();
}

export function followTheWork(): void {
  opening.subscribe(() => {
    endTask();
    finished = finished.then(unload);
    results.value = lastFailure.value = null;
  });
  // A switch reaches the results without being asked.
  const rerunAfter = (change: keyof Snapshot) => () => {
    if (!activity.value && results.value && `${changesSince(results.value)}` === change) run();
  };
  program.subscribe(rerunAfter("options"));
  engine.subscribe(rerunAfter("engine"));
}
