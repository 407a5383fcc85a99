// Looking inside a run: each dispatch's time, what it wrote, and where a NaN was first made.

import { signal } from "@preact/signals";
import { dispatches, type Program, type Tensor } from "../../runtime.js";
import { firstNonFinite, type Profile, profile, writtenBy } from "../runtime/inspect.ts";
import type { Dispatch } from "../runtime/program.ts";
import { program } from "./compilation.ts";
import { resourcesOf } from "./device.ts";
import { type Job, perform } from "./execution.ts";
import { revealed } from "./pointing.ts";
import { edit, work } from "./workspace.ts";

export interface Inspected {
  dispatch: Dispatch;
  /** Undefined until they are read; null where the call does not reach the dispatch. */
  tensors?: Tensor[] | null;
}

export const timings = signal<Profile | null>(null);
export const inspected = signal<Inspected | null>(null);
export const verdict = signal<{ text: string; line?: number; fused?: boolean } | null>(null);

program.subscribe(() => {
  timings.value = inspected.value = verdict.value = null;
});

export const everyDispatch = ({ setup, commands }: Program) => dispatches([...setup, ...commands]);

async function loadOptions({ program, device, signal }: Job) {
  return { device, signal, resources: await resourcesOf(program) };
}

export function benchmark(): void {
  perform("Benchmarking", async (job) => {
    const measured = await profile(job.program, job.inputs(), await loadOptions(job));
    if (job.program === program.value) timings.value = measured;
  });
}

export function inspect(dispatch: Dispatch): void {
  inspected.value = { dispatch };
  verdict.value = null;
  revealed.value = { line: dispatch.line };
  perform("Inspecting", async (job) => {
    if (!everyDispatch(job.program).includes(dispatch)) return;
    const tensors = await writtenBy(job.program, job.inputs(), dispatch, await loadOptions(job));
    if (inspected.value?.dispatch === dispatch)
      inspected.value = { dispatch, tensors: tensors ?? null };
  });
}

/** Unfused, each op is a dispatch of its own, so the search ends at the very line. */
export function findNonFiniteUnfused(): void {
  edit({ options: { ...work.value.options, optLevel: 0 } });
  findNonFinite();
}

export function findNonFinite(): void {
  verdict.value = inspected.value = null;
  perform("Searching", async (job) => {
    const found = await firstNonFinite(job.program, job.inputs(), await loadOptions(job));
    if (job.program !== program.value) return;
    if (!found) {
      verdict.value = { text: "No dispatch writes a NaN or an infinity with these arguments." };
      return;
    }
    const { dispatch, tensor, value } = found;
    const { name } = job.program.kernels[dispatch.kernel];
    const what = Number.isNaN(value) ? "NaN" : "infinity";
    const number = everyDispatch(job.program).indexOf(dispatch);
    verdict.value = {
      text: `The first ${what} is written by dispatch ${number}, ${name}.`,
      line: dispatch.line,
      fused: dispatch.lines.length > 1 && work.value.options.optLevel > 0,
    };
    inspected.value = { dispatch, tensors: [tensor] };
    revealed.value = { line: dispatch.line };
  });
}
