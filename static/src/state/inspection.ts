// Looking inside a run: each dispatch's time, and what it wrote.

import { computed, signal } from "@preact/signals";
import type { Tensor } from "../../runtime.js";
import { everyDispatch, search } from "../runtime/inspect.ts";
import { type Profile, profile } from "../runtime/profile.ts";
import type { Dispatch } from "../runtime/program.ts";
import { isBuilt, program } from "./compilation.ts";
import { perform } from "./execution.ts";
import { loadOptions } from "./job.ts";
import { revealed } from "./pointing.ts";
import { type Answer, snapshot, whileCurrent } from "./snapshot.ts";

export interface Inspected extends Answer {
  number: number;
  /** Which of the dispatch's runs, counted from 1. */
  run: number;
  /** Undefined until they are read; null where the call does not reach that run. */
  tensors?: Tensor[] | null;
  /** Where a search stopped, how often each dispatch had run. Others are then seen as of there. */
  runs?: number[];
}

const lastTimings = signal<(Profile & Answer) | null>(null);
export const timings = whileCurrent(lastTimings);
export const lastInspected = signal<Inspected | null>(null);
export const inspected = whileCurrent(lastInspected);

const listed = computed(() => (program.value ? everyDispatch(program.value) : []));
const numbers = computed(() => new Map(listed.value.map((dispatch, k) => [dispatch, k])));
export const numberOf = (dispatch: Dispatch) => numbers.value.get(dispatch) ?? -1;

export function benchmark(): void {
  perform("Benchmarking", async ({ nextJob }) => {
    const job = await nextJob();
    const measured = await profile(job.program, job.inputs(), await loadOptions(job));
    lastTimings.value = { ...measured, of: job.of };
  });
}

export function closeInspected(): void {
  lastInspected.value = null;
}

export function inspect(number: number, chosenRun?: number): void {
  revealed.value = { line: listed.value[number].line };
  // The graph may be that of an earlier source, whose numbers mean other dispatches.
  if (!isBuilt.value) return;
  const runs = inspected.value?.runs;
  const run = chosenRun ?? (runs?.[number] || 1);
  const asked = { of: snapshot.value, number, run, runs };
  lastInspected.value = asked;
  perform("Inspecting", async ({ nextJob }) => {
    const job = await nextJob();
    const outcome = await search(job.program, job.inputs(), await loadOptions(job), async (at) =>
      at.number === number && at.runs[number] === run ? at.written() : undefined,
    );
    const tensors = "found" in outcome ? outcome.found : null;
    if (inspected.value === asked) lastInspected.value = { ...asked, of: job.of, tensors };
  });
}
