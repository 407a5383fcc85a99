// Two programs side by side: a pinned compile and the present one, or a kernel and its edit.

import { signal } from "@preact/signals";
import type { Tensor } from "../../runtime.js";
import { everyDispatch } from "../runtime/inspect.ts";
import { type Profile, profile } from "../runtime/profile.ts";
import { type Agreement, agreement } from "../values/agreement.ts";
import { compileTime } from "./compilation.ts";
import { perform } from "./execution.ts";
import { type Compiled, currentCompile, type Job, loadOptions } from "./job.ts";
import { runOnce } from "./loaded-module.ts";
import { type Answer, whileCurrent } from "./snapshot.ts";
import { opening } from "./workspace.ts";

export interface Contest extends Answer {
  /** For each result, how far the second program's is from the first's. */
  results: Agreement[] | null;
  profiles: [Profile, Profile];
}

const typesOf = (tensors: Tensor[]) => tensors.map(({ shape, dtype }) => `${shape}${dtype}`).join();

/** Both run on the GPU, whichever engine is chosen. `only` picks the dispatches to time. */
async function contest(first: Job, second: Job, only?: Set<number>): Promise<Contest> {
  const measure = async (job: Job) => ({
    tensors: await runOnce({ ...job, of: { ...job.of, engine: "gpu" } }),
    times: await profile(job.program, job.inputs(), await loadOptions(job), only),
  });
  const [a, b] = [await measure(first), await measure(second)];
  const isAlike = typesOf(a.tensors) === typesOf(b.tensors);
  const results = isAlike ? b.tensors.map((tensor, k) => agreement(tensor, a.tensors[k])) : null;
  return { of: second.of, results, profiles: [a.times, b.times] };
}

const lastEditContest = signal<Contest | null>(null);
export const editContest = whileCurrent(lastEditContest);

export function compareEdits(): void {
  lastEditContest.value = null;
  perform("Comparing", async ({ nextJob }) => {
    const job = await nextJob();
    const { program, unedited } = job;
    const isEdited = (k: number) => program.kernels[k].wgsl !== unedited.kernels[k].wgsl;
    const numbers = everyDispatch(program).flatMap(({ kernel }, k) => (isEdited(kernel) ? k : []));
    lastEditContest.value = await contest({ ...job, program: unedited }, job, new Set(numbers));
  });
}

export interface Pinned extends Compiled {
  title: string;
  compileTime: number | null;
}

export const pinned = signal<Pinned | null>(null);
const lastPinContest = signal<Contest | null>(null);
export const pinContest = whileCurrent(lastPinContest);

export function pin(): void {
  const compiled = currentCompile.value;
  if (!compiled) return;
  pinned.value = { ...compiled, title: opening.value.title, compileTime: compileTime.value };
  lastPinContest.value = null;
}

export function timeBoth(): void {
  const earlier = pinned.value as Pinned;
  perform("Comparing", async ({ nextJob, signal }) => {
    const job = await nextJob();
    const outcome = await contest({ ...earlier, signal }, job);
    if (pinned.value === earlier) lastPinContest.value = outcome;
  });
}
