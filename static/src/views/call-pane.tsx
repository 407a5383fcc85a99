// The function to call, its arguments, and the buttons that call it.

import { useLayoutEffect, useRef } from "preact/hooks";
import { animate } from "../state/animation.ts";
import {
  argumentLines,
  blurArguments,
  chooseFunction,
  focusArguments,
  replacedArguments,
  typeArguments,
} from "../state/arguments.ts";
import { compiling, functions, program, signature } from "../state/compilation.ts";
import { activity, failure, resetState, run, stop } from "../state/execution.ts";
import { fetching } from "../state/navigation.ts";
import { revealed, show } from "../state/pointing.ts";
import { attachments, calledSample, work } from "../state/workspace.ts";
import { lazy } from "./lazy.tsx";
import { Parameters, Sliders } from "./parameters.tsx";

const Attached = lazy(() => import("./attached.tsx"));
const ChatPanel = lazy(() => import("./chat.tsx"));
const TrainingPanel = lazy(() => import("./training.tsx"));
const Pad = lazy(() => import("./pad.tsx"));
const [FEWEST_ROWS, MOST_ROWS] = [2, 6];

export function runAndShow(): void {
  show("Results");
  run();
}

function FunctionMenu() {
  const chosen = work.value.function || signature.value?.name || "";
  const listed = functions.value.toSorted((a, b) => Number(b.public) - Number(a.public));
  const names = new Set([...listed.map(({ name }) => name), chosen]);
  return (
    <select id="function" value={chosen} onChange={(e) => chooseFunction(e.currentTarget.value)}>
      {[...names].map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

function ArgumentsBox() {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = work.value.arguments;
  const isWrittenByPage = box.current?.value !== text;
  // What the page writes under the cursor is selected, so that typing does not join on to it.
  useLayoutEffect(() => {
    if (isWrittenByPage && box.current === document.activeElement) box.current?.select();
  }, [text]);
  return (
    <textarea
      id="arguments"
      ref={box}
      rows={Math.max(FEWEST_ROWS, Math.min(argumentLines.value.length, MOST_ROWS))}
      wrap="off"
      spellcheck={false}
      autocapitalize="off"
      placeholder="One value a line, such as 2x2xf32=1 2 3 4"
      value={text}
      onFocus={focusArguments}
      onBlur={blurArguments}
      onInput={(event) => typeArguments(event.currentTarget.value)}
    />
  );
}

function Buttons() {
  const feedback = calledSample.value?.feedback;
  const hasState = program.value?.buffers.some(({ role }) => role === "state");
  return (
    <span class="end buttons">
      <button type="button" disabled={!activity.value && !compiling.value} onClick={stop}>
        Stop
      </button>
      {hasState && !calledSample.value?.training && !calledSample.value?.chat && (
        <button type="button" title="Give mutable globals their first values" onClick={resetState}>
          Reset
        </button>
      )}
      {feedback && (
        <button
          type="button"
          onClick={() => {
            show("Results");
            animate(feedback);
          }}
        >
          Animate
        </button>
      )}
      <button type="button" class="primary" title="Ctrl+Enter" onClick={runAndShow}>
        Run
      </button>
    </span>
  );
}

function Failure() {
  if (!failure.value) return null;
  const { message, line } = failure.value;
  return (
    <p class="failure" id="failure" role="alert">
      {line !== undefined && (
        <button type="button" class="link" onClick={() => (revealed.value = { line, column: 1 })}>
          Line {line}
        </button>
      )}{" "}
      {message}
    </p>
  );
}

function Replacement() {
  const before = replacedArguments.value;
  if (before === null) return null;
  return (
    <p class="muted aside">
      Values that were written out have been replaced.{" "}
      <button type="button" class="link" onClick={() => typeArguments(before)}>
        Undo
      </button>
    </p>
  );
}

export function CallPane() {
  const { pad, chat, training } = calledSample.value ?? {};
  const { weights, checkpoint, files, expected } = attachments.value;
  const inputs = signature.value?.inputs ?? [];
  return (
    <fieldset class="call" disabled={fetching.value !== null}>
      <div class="values">
        <div class="column">
          <div class="labelled">
            <label for="function">Function</label>
            <span class="row wrapping">
              <FunctionMenu />
              <Parameters inputs={inputs} />
            </span>
          </div>
          <div class="labelled">
            <label for="arguments">Arguments</label>
            <ArgumentsBox />
          </div>
          <Replacement />
          {chat ? <ChatPanel chat={chat} /> : <Sliders inputs={inputs} />}
          {training && <TrainingPanel training={training} />}
          {(weights.size || files.size || expected.size || checkpoint) && <Attached />}
        </div>
        {pad && inputs[pad.argument] && <Pad pad={pad} inputs={inputs} />}
      </div>
      <Failure />
      <Buttons />
    </fieldset>
  );
}
