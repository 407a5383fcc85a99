// A snapshot holds all that an answer depends on. Every answer that the page shows (results, a
// failure, timings, a verdict, a tensor) is computed from one snapshot and keeps it, and is
// outdated exactly where that differs from the present one. No view has a flag of its own.

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Attachments, ValueFile } from "../storage/attachments.ts";
import type { KernelEdit, Options, Pattern } from "../storage/work.ts";
import { appliedPattern } from "./approval.ts";
import { argumentLines, fileOf } from "./arguments.ts";
import { type Engine, engine } from "./engine.ts";
import { enabledEdits } from "./kernel-edits.ts";
import { tuning } from "./winners.ts";
import { attachments, work } from "./workspace.ts";

/** A new thing that answers depend on is a field here and a line in `snapshot`, and no more. */
export type Snapshot = Readonly<{
  source: string;
  function: string;
  /** One line for each argument, and the file that each line names. */
  arguments: readonly string[];
  files: readonly (ValueFile | undefined)[];
  weights: Attachments["weights"];
  checkpoint: Attachments["checkpoint"];
  options: Options;
  pattern: Pattern | null;
  kernels: readonly KernelEdit[];
  tuning: typeof tuning.value;
  engine: Engine;
}>;

export interface Answer {
  of: Snapshot;
}

export const snapshot = computed(
  (): Snapshot => ({
    source: work.value.source,
    function: work.value.function,
    arguments: argumentLines.value,
    files: argumentLines.value.map(fileOf),
    weights: attachments.value.weights,
    checkpoint: attachments.value.checkpoint,
    options: work.value.options,
    pattern: appliedPattern.value,
    kernels: enabledEdits.value,
    tuning: tuning.value,
    engine: engine.value,
  }),
);

/** Lists and records are compared member by member; tensors and weights are never changed. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object) || a instanceof Map) return false;
  const members = Object.entries(a);
  return (
    members.length === Object.keys(b).length &&
    members.every(([name, member]) => member === Reflect.get(b, name))
  );
}

export function changesSince({ of }: Answer): (keyof Snapshot)[] {
  const fields = Object.keys(of) as (keyof Snapshot)[];
  return fields.filter((field) => !isSame(of[field], snapshot.value[field]));
}

export const isOutdated = (answer: Answer) => changesSince(answer).length > 0;

/** An answer for as long as it is that of what is on the screen, and null otherwise. */
export function whileCurrent<T extends Answer>(latest: ReadonlySignal<T | null>) {
  return computed(() => (latest.value && !isOutdated(latest.value) ? latest.value : null));
}
