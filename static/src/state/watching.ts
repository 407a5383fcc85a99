// The tensor of any value of the source. The source is compiled once more, with a `core.watch` of
// that value, so the value is seen even where fusion or a loop would have left nothing of it.

import { computed, signal } from "@preact/signals";
import { RunError, type Tensor } from "../../runtime.js";
import type { LineAndColumn, SourceValue } from "../compiler/index.ts";
import { currentReply } from "./compilation.ts";
import { perform } from "./execution.ts";
import { type Job, unlessStopped } from "./job.ts";
import { runOnce } from "./loaded-module.ts";
import { messageOf } from "./notices.ts";
import { cursorColumn, cursorLine } from "./pointing.ts";
import { type Answer, snapshot, whileCurrent } from "./snapshot.ts";

export interface Watched extends Answer {
  /** The `keyOf` what was seen. */
  key: string;
  /** Counted from 0, among `turns`. */
  turn: number;
  turns?: number;
  tensor?: Tensor;
  refusal?: string;
}

const lastWatched = signal<Watched | null>(null);
export const watched = whileCurrent(lastWatched);

/** A value, and the place where it is looked at. */
export interface Sighting {
  value: SourceValue;
  /** A memref changes, so it is seen as it stands before one of its uses, by its number. */
  use: number;
}

export const isMemref = ({ type }: SourceValue) => type.startsWith("memref<");

/** Of the value whose name the cursor is in. A memref's definition stands for its last use. */
export const sightingAtCursor = computed((): Sighting | undefined => {
  for (const value of currentReply.value?.values ?? []) {
    const isAtCursor = ([line, column]: LineAndColumn) =>
      line === cursorLine.value &&
      column <= cursorColumn.value &&
      cursorColumn.value <= column + value.name.length;
    const use = value.uses.findIndex(isAtCursor);
    if (use >= 0 || isAtCursor(value.at)) return { value, use };
  }
  return undefined;
});

/** Where the watch goes. */
export function placeOf({ value, use }: Sighting): LineAndColumn {
  const used = isMemref(value) && (value.uses[use] ?? value.uses.at(-1));
  return used ? [used[0], 1] : value.since;
}

/** Within a line, so that every op keeps its own. */
function withWatch(source: string, sighting: Sighting, turn: number): string {
  const [{ name, type }, since] = [sighting.value, placeOf(sighting)];
  const lines = source.split("\n");
  const characters = [...lines[since[0] - 1]];
  characters.splice(since[1] - 1, 0, `"core.watch"(${name}) {turn = ${turn}} : (${type}) -> () `);
  return lines.with(since[0] - 1, characters.join("")).join("\n");
}

async function see(job: Job, sighting: Sighting, turn: number): Promise<Partial<Watched>> {
  const source = withWatch(job.of.source, sighting, turn);
  const goal = { ...job.goal, request: { ...job.goal.request, source, values: false } };
  const asked = goal.compiler.compile(goal.request, job.signal);
  const { program, diagnostics } = await unlessStopped(asked, job.signal);
  if (!program) {
    const cause = diagnostics.find(({ severity }) => severity === "error")?.message;
    return { refusal: cause?.replace("core.watch: ", "") };
  }
  if (program.outputs.length === job.program.outputs.length) return { turns: 0 };
  try {
    const [tensor, turns] = (await runOnce({ ...job, goal, program })).slice(-2);
    return { tensor, turns: Number(turns.data[0]) };
  } catch (error) {
    if (error instanceof RunError && error.kind === "assertion")
      return { refusal: messageOf(error) };
    throw error;
  }
}

export const keyOf = (sighting: Sighting) => `${sighting.value.name} ${placeOf(sighting)}`;

export function watch(sighting: Sighting, turn: number): void {
  const { source } = snapshot.value;
  perform("Inspecting", async ({ nextJob }) => {
    const job = await nextJob();
    // Its places are those of the text that it was seen in.
    if (job.of.source !== source) return;
    const seen = await see(job, sighting, turn);
    lastWatched.value = { of: job.of, key: keyOf(sighting), turn, ...seen };
  });
}
