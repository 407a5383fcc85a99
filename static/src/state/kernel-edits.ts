// The visitor's own WGSL. An edit belongs to the code that the compiler wrote, and stands in for
// whichever kernel has that code. Where none has any more, the edit is kept and not used.

import { computed } from "@preact/signals";
import type { Kernel, Program } from "../../runtime.js";
import type { KernelEdit } from "../storage/work.ts";
import { edit, work } from "./workspace.ts";

export const kernelEdits = computed(() => work.value.kernels ?? []);
export const enabledEdits = computed(() => kernelEdits.value.filter(({ enabled }) => enabled));

/** Comments name source lines, which move while the code stays the same. */
const codeOf = (wgsl: string) => wgsl.replace(/\/\/.*/g, "");

export function editOf(kernel: Kernel, edits: readonly KernelEdit[]): KernelEdit | undefined {
  const code = edits.length ? codeOf(kernel.wgsl) : "";
  return edits.find(({ original }) => codeOf(original) === code);
}

export function editsWithNoKernel({ kernels }: Program): KernelEdit[] {
  const used = kernels.map((kernel) => editOf(kernel, kernelEdits.value));
  return kernelEdits.value.filter((each) => !used.includes(each));
}

let last: { from: unknown[]; edited: Program } | undefined;

/** The same object for the same edits, so that a loaded module is kept. */
export function withEdits(program: Program, edits: readonly KernelEdit[]): Program {
  const found = program.kernels.map((kernel) => editOf(kernel, edits)?.wgsl);
  if (found.every((wgsl) => wgsl === undefined)) return program;
  const from = [program, ...found];
  if (!last?.from.every((part, k) => part === from[k])) {
    const kernels = program.kernels.map((each, k) => ({ ...each, wgsl: found[k] ?? each.wgsl }));
    last = { from, edited: { ...program, kernels } };
  }
  return last.edited;
}

/** Puts `changed` in the place of the edit of `original`, or with null removes that. */
export function replaceEdit(original: string, changed: KernelEdit | null): void {
  const others = kernelEdits.value.filter((each) => each.original !== original);
  edit({ kernels: changed ? [...others, changed] : others });
}

export function editKernel(name: string, original: string, wgsl: string): void {
  const enabled = kernelEdits.value.find((each) => each.original === original)?.enabled ?? true;
  replaceEdit(original, wgsl === original ? null : { name, original, wgsl, enabled });
}
