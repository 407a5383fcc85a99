// The Results tab: the results as text, then each as a picture.

import { type Tensor, typeName } from "../../runtime.js";
import { rounded } from "../figures.ts";
import { largestError } from "../pictures/statistics.ts";
import { activity, failure, results } from "../state/execution.ts";
import { attachments, calledSample, work } from "../state/workspace.ts";
import { formatElement } from "../values/index.ts";
import { lazy } from "./lazy.tsx";
import { TextBlock } from "./text-block.tsx";

const TensorView = lazy(() => import("./tensor-view.tsx"));

function Comparison({ actual, expected }: { actual: Tensor; expected: Tensor }) {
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
  const fields = ["source", "function", "arguments"] as const;
  const outdated =
    shown && !activity.value && fields.some((field) => shown.work[field] !== work.value[field]);
  return (
    <div class="scrolling">
      {outdated && <p class="outdated">These results are from before your last change.</p>}
      <TextBlock id="outputs">{shown?.text ?? ""}</TextBlock>
      {!shown && <Absence />}
      {shown?.tensors.length === 0 && <p class="empty">The function ran. It has no results.</p>}
      {shown?.tensors.map((tensor, k) => {
        const expected = attachments.value.expected.get(k);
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
