// The Results tab: the results as text, then each as a picture.

import { type Tensor, typeName } from "../../runtime.js";
import { rounded } from "../figures.ts";
import { largestError } from "../pictures/statistics.ts";
import { expectationsHold } from "../state/attached.ts";
import { activity, failure, results } from "../state/execution.ts";
import { isOutdated } from "../state/snapshot.ts";
import { attachments, calledSample } from "../state/workspace.ts";
import { formatElement } from "../values/index.ts";
import { lazy } from "./lazy.tsx";
import { TextBlock } from "./text-block.tsx";

const TensorView = lazy(() => import("./tensor-view.tsx"));

function Comparison({ actual, expected }: { actual: Tensor; expected: Tensor }) {
  if (!expectationsHold.value) {
    return <p class="comparison muted">Not compared: the .npz expects a result of other values.</p>;
  }
  if (
    String(actual.shape) !== String(expected.shape) ||
    actual.data.length !== expected.data.length
  ) {
    return (
      <p class="comparison alarming">
        The .npz expects {typeName(expected.shape, expected.dtype)}.
      </p>
    );
  }
  const { error, index } = largestError(actual, expected);
  return (
    <p class="comparison">
      Largest error against the .npz: <b>{rounded(error, 3)}</b>
      {error > 0 && (
        <span class="muted">
          , at element {index}: {formatElement(actual, index)} for {formatElement(expected, index)}
        </span>
      )}
    </p>
  );
}

function Absence() {
  if (activity.value === "Running") return <p class="empty">Running…</p>;
  if (failure.value) return <p class="empty">No results: see the message below the arguments.</p>;
  return (
    <p class="empty">
      Press <b>Run</b>, or <kbd>Ctrl</kbd> <kbd>Enter</kbd>, to run the function on your GPU.
    </p>
  );
}

export function ResultsView() {
  const shown = results.value;
  const outdated = shown !== null && isOutdated(shown);
  return (
    <div class="scrolling" id="results" data-outdated={outdated || undefined}>
      {shown && (
        <p class="standing" role="status">
          {outdated ? (
            <span class="late">These results are from before your last change.</span>
          ) : (
            <span class="muted">{shown.step ? "A step of the animation." : "Up to date."}</span>
          )}
        </p>
      )}
      <TextBlock id="outputs">{shown?.text ?? ""}</TextBlock>
      {!shown && <Absence />}
      {shown?.tensors.length === 0 && <p class="empty">The function ran. It has no results.</p>}
      {shown?.tensors.map((tensor, k) => {
        const expected = !outdated && attachments.value.expected.get(k);
        return (
          <TensorView
            key={k}
            name={`Result ${k}`}
            tensor={tensor}
            picture={calledSample.value?.pictures?.[k]}
          >
            {expected && <Comparison actual={tensor} expected={expected} />}
          </TensorView>
        );
      })}
    </div>
  );
}
