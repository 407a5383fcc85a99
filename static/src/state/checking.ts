// Runs a function on both engines, and where they differ, finds the first op that does.

import { signal } from "@preact/signals";
import type { Dispatch, Tensor } from "../../runtime.js";
import type { NamedTensor, Traced } from "../cpu/messages.ts";
import { everyDispatch, search } from "../runtime/inspect.ts";
import { type Agreement, agreement } from "../values/agreement.ts";
import { perform, showResults } from "./execution.ts";
import { type Job, loadOptions } from "./job.ts";
import { loadFor, loadOnCpu } from "./loaded-module.ts";
import { revealed } from "./pointing.ts";
import { type Answer, whileCurrent } from "./snapshot.ts";
import { edit, work } from "./workspace.ts";

/** A loop's body has two copies on the GPU, and the CPU's trace keeps 32 runs of an op. */
const MOST_RUNS = 16;

export interface Divergence {
  dispatch: Dispatch;
  inputs: NamedTensor[];
  gpu: Tensor;
  cpu: Tensor;
}

export interface Check extends Answer {
  results: Agreement[];
  divergence?: Divergence;
  /** The name of the kernel that diverges. */
  kernel?: string;
}

const lastCheck = signal<Check | null>(null);
export const check = whileCurrent(lastCheck);

const signless = (dtype: string) => dtype.replace(/^u/, "").replace("index", "i64");

/** Undefined where the CPU makes nothing like it on that line, and null where they agree. */
function compare(dispatch: Dispatch, gpu: Tensor, traced: Traced[]) {
  const alike = traced.flatMap(({ inputs, results }) =>
    results
      .filter((x) => x.data.length === gpu.data.length && signless(x.dtype) === signless(gpu.dtype))
      .map((cpu) => ({ inputs, cpu, ...agreement(gpu, cpu) })),
  );
  if (alike.some(({ agrees }) => agrees)) return null;
  const [nearest] = alike.reverse().sort((a, b) => a.error - b.error || 0);
  if (!nearest) return undefined;
  return {
    dispatch,
    inputs: nearest.inputs,
    cpu: nearest.cpu,
    gpu: { ...gpu, shape: nearest.cpu.shape },
  };
}

/**
 * Each dispatch's results are sought among the tensors that the CPU made on the same line. One that
 * only prepares an op's operand is not among them, so it is excused where the op then comes right.
 */
async function firstDivergence(job: Job, trace: Traced[]): Promise<Divergence | undefined> {
  const byLine = Map.groupBy(trace, ({ line }) => line);
  const suspects = new Map<number, Divergence>();
  await search(job.program, job.inputs(), await loadOptions(job), async (moment) => {
    const { dispatch, number, runs } = moment;
    if (runs[number] > MOST_RUNS || !byLine.has(dispatch.line)) return;
    const traced = byLine.get(dispatch.line) ?? [];
    const outcomes = (await moment.written()).map((tensor) => compare(dispatch, tensor, traced));
    const [differing, suspect] = [outcomes.find(Boolean), suspects.get(dispatch.line)];
    if (differing) suspects.set(dispatch.line, suspect ?? differing);
    else if (outcomes.includes(null) && suspect?.dispatch.kernel !== dispatch.kernel) {
      suspects.delete(dispatch.line);
    }
  });
  return [...suspects.values()][0];
}

export function checkAgainstCpu(): void {
  lastCheck.value = null;
  perform("Checking", async ({ nextJob, signal }) => {
    const job = await nextJob();
    const inputs = job.inputs();
    const gpu = await loadFor({ ...job, of: { ...job.of, engine: "gpu" } });
    const found = await gpu.run(inputs, { signal }).finally(() => gpu.destroy());
    const cpu = await loadOnCpu(job);
    try {
      const wanted = await cpu.run(inputs, { signal });
      if (job.of.engine === "gpu") showResults(job, gpu, found);
      else showResults(job, cpu, wanted);
      const results = found.map((tensor, k) => agreement(tensor, wanted[k]));
      let divergence: Divergence | undefined;
      if (!results.every(({ agrees }) => agrees)) {
        const traceLines = everyDispatch(job.program).map(({ line }) => line);
        // From a new worker, so that mutable globals start again too.
        cpu.destroy();
        await cpu.run(inputs, { signal, traceLines });
        divergence = await firstDivergence(job, cpu.trace);
      }
      const kernel = divergence && job.program.kernels[divergence.dispatch.kernel].name;
      lastCheck.value = { of: job.of, results, divergence, kernel };
      if (divergence && check.value) revealed.value = { line: divergence.dispatch.line };
    } finally {
      cpu.destroy();
    }
  });
}

/** Unfused, each op is a dispatch of its own. */
export function checkUnfused(): void {
  edit({ options: { ...work.value.options, optLevel: 0 } });
  checkAgainstCpu();
}
