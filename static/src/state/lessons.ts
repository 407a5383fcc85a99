// The course: the samples that have a `lesson`, in order, and whether a lesson's task is done.

import { computed } from "@preact/signals";
import { dispatches, type Tensor, typeName } from "../../runtime.js";
import type { ExpectedResult, Lesson, Sample } from "../compiler/index.ts";
import { counted } from "../figures.ts";
import { parseValue } from "../values/index.ts";
import { program } from "./compilation.ts";
import { drafts } from "./drafts.ts";
import { type Results, results } from "./execution.ts";
import { choose, draftEntry, samples } from "./navigation.ts";
import { isOutdated } from "./snapshot.ts";
import { sample } from "./workspace.ts";

export const COURSE = "Course";
export const lessons = computed(() => samples.value.filter(({ group }) => group === COURSE));

/** Goes back to the visitor's own attempt, where there is one. */
export function openLesson(name: string): void {
  const attempt = drafts.value.find(({ work }) => work.sample === name);
  choose(attempt ? draftEntry(attempt.id) : name);
}

function mismatch(tensor: Tensor, expected: ExpectedResult): string | undefined {
  const type = expected.type ?? expected.value?.split("=")[0];
  const found = typeName(tensor.shape, tensor.dtype);
  if (found !== type) return `should be a ${type}, but is a ${found}`;
  const elements = Object.entries(
    expected.value ? parseValue(expected.value).data : (expected.elements ?? {}),
  );
  for (const [position, wanted] of elements) {
    const actual = Number(tensor.data[Number(position)]);
    if (Math.abs(actual - Number(wanted)) <= 1e-4 * (1 + Math.abs(Number(wanted)))) continue;
    const short = (x: unknown) => Number(Number(x).toPrecision(6));
    const place = tensor.shape.length ? ` at element ${position}` : "";
    return `should be ${short(wanted)}${place}, but is ${short(actual)}`;
  }
  return undefined;
}

/** What is still wrong, or undefined where the task is done. */
function shortfall({ of, tensors }: Results, given: Sample, lesson: Lesson): string | undefined {
  if (`${of.arguments}` !== `${given.arguments}`) return "Put the lesson's own arguments back.";
  if (lesson.keeps_source && of.source !== given.source) return "Leave the source as it was.";
  if (tensors.length !== lesson.results.length) {
    return `The function should have ${counted(lesson.results.length, "result")}.`;
  }
  for (const [k, expected] of lesson.results.entries()) {
    const fault = mismatch(tensors[k], expected);
    if (fault) return `${tensors.length > 1 ? `Result ${k}` : "The result"} ${fault}.`;
  }
  const count = dispatches(program.value?.commands ?? []).length;
  if (count > (lesson.most_dispatches ?? Infinity)) {
    return `The result is right, but it takes ${count} dispatches.`;
  }
  const code = of.source.replace(/\/\/.*/g, "");
  const { text = "", times = 0, advice } = lesson.uses ?? {};
  return code.split(text).length > times || !times ? undefined : advice;
}

/** Null until what is on the screen has been run. */
export const marking = computed(() => {
  const [shown, given] = [results.value, sample.value];
  if (!shown || !given?.lesson || isOutdated(shown)) return null;
  return { shortfall: shortfall(shown, given, given.lesson) };
});
