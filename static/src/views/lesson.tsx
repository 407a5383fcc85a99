// A lesson's task, whether it is done, and the way to the lessons on either side.

import type { Lesson } from "../compiler/index.ts";
import { lessons, marking, openLesson } from "../state/lessons.ts";
import { Prose } from "./prose.tsx";

export default function LessonPanel({ name, lesson }: { name: string; lesson: Lesson }) {
  const at = lessons.value.findIndex((each) => each.name === name);
  const isDone = marking.value !== null && !marking.value.shortfall;
  const step = (label: string, to: number) => (
    <button
      type="button"
      class={isDone && to > at && to < lessons.value.length ? "primary" : undefined}
      disabled={!lessons.value[to]}
      onClick={() => openLesson(lessons.value[to].name)}
    >
      {label}
    </button>
  );
  const done = at + 1 < lessons.value.length ? "✓ Done." : "✓ Done, and that was the last lesson.";
  return (
    <section class={isDone ? "lesson passed" : "lesson"} aria-label="Lesson">
      <p>
        <b>Task.</b> <Prose text={lesson.task} />
      </p>
      <details key={name}>
        <summary>Hint</summary>
        <Prose text={lesson.hint} />
      </details>
      <div class="row">
        <span id="marking" role="status" class={isDone ? undefined : "muted"}>
          {isDone ? (
            <b>{done}</b>
          ) : marking.value ? (
            `Not yet. ${marking.value.shortfall}`
          ) : (
            "Run to have it checked."
          )}
        </span>
        <span class="end buttons">
          <span class="muted">
            {at + 1} of {lessons.value.length}
          </span>
          {step("Back", at - 1)}
          {step("Next", at + 1)}
        </span>
      </div>
    </section>
  );
}
