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
import { type Answer, whileCurrent } from "./snapshot.ts";

export interface Watched extends Answer {
  /** Where the value is defined. */
  at: LineAndColumn;
  /** Counted from 0, among `turns`. */
  turn: number;
  turns?: number;
  tensor?: Tensor;
  refusal?: string;
}

const lastWatched = signal<Watched | null>(null);
export const watched = whileCurrent(lastWatched);

/** The value whose name the cursor is in. Of `%a#1`, the use comes before the shared `%a`. */
export const valueAtCursor = computed(() => {
  const isAt = ({ name }: SourceValue, [line, column]: LineAndColumn) =>
    line === cursorLine.value &&
    column <= cursorColumn.value &&
    cursorColumn.value <= column + name.length;
  return currentReply.value?.values?.find((x) => [x.at, ...x.uses].some((place) => isAt(x, place)));
});

/** On the line where the value's scope starts, so that every op keeps its line. */
function withWatch(source: string, { name, type, since }: SourceValue, turn: number): string {
  const lines = source.split("\n");
  const characters = [...lines[since[0] - 1]];
  characters.splice(since[1] - 1, 0, `"core.watch"(${name}) {turn = ${turn}} : (${type}) -> () `);
  return lines.with(since[0] - 1, characters.join("")).join("\n");
}

async function see(job: Job, value: SourceValue, turn: number): Promise<Partial<Watched>> {
  const source = withWatch(job.of.source, value, turn);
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

export function watch({ name, at }: SourceValue, turn: number): void {
  perform("Inspecting", async ({ nextJob }) => {
    const job = await nextJob();
    const value = job.reply.values?.find((x) => x.name === name && `${x.at}` === `${at}`);
    if (value) lastWatched.value = { of: job.of, at, turn, ...(await see(job, value, turn)) };
  });
}
