// The Results tab: the results as text, and each as a picture.

import { type Tensor, typeName } from "../../runtime.js";
import { counted, rounded } from "../figures.ts";
import { largestError } from "../pictures/statistics.ts";
import { expectationsHold } from "../state/attached.ts";
import { hasAdapter } from "../state/device.ts";
import { engine } from "../state/engine.ts";
import { activity, failure, type Results, results } from "../state/execution.ts";
import { samples } from "../state/navigation.ts";
import { isOutdated } from "../state/snapshot.ts";
import { attachments, calledSample, work } from "../state/workspace.ts";
import { formatElement } from "../values/index.ts";
import { lazy, onUse, usingCode } from "./lazy.tsx";
import { isLong, TextBlock } from "./text-block.tsx";

const MOST_PRINTED_PICTURES = 8;

const TensorView = lazy(() => import("./tensor-view.tsx"));
const Welcome = onUse(() => import("./welcome.tsx"));
const checking = usingCode(() => import("./check.tsx"));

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
      Press <b>Run</b>, or <kbd>Ctrl</kbd> <kbd>Enter</kbd>, to run the function on your{" "}
      {engine.value.toUpperCase()}.
    </p>
  );
}

function Standing({ shown }: { shown: Results }) {
  if (isOutdated(shown)) {
    return <span class="late">These results are from before your last change.</span>;
  }
  const { of, step, editedKernels } = shown;
  const isLate = of.pattern && !["read", "lower-to-core"].includes(of.pattern.after);
  const lacksChanges = of.engine === "cpu" && (isLate || of.kernels.length > 0);
  return (
    <span class="muted">
      {step ? "Animated" : "Ran"} on the {of.engine.toUpperCase()}
      {editedKernels > 0 && <b>, with {counted(editedKernels, "edited kernel")}</b>}
      {lacksChanges && <b>, which has no edited kernels and no pattern after lower-to-core</b>}.
    </span>
  );
}

export function ResultsView() {
  const shown = results.value;
  const outdated = shown !== null && isOutdated(shown);
  const text = shown?.text ?? "";
  const outputs = (
    <TextBlock id="outputs" key="outputs">
      {text}
    </TextBlock>
  );
  const pictures = (
    <div key="pictures">
      {shown?.tensors.map((tensor, k) => {
        const expected = !outdated && attachments.value.expected.get(k);
        const picture = calledSample.value?.pictures?.[k];
        return (
          <TensorView key={k} name={`Result ${k}`} {...{ tensor, picture }}>
            {expected && <Comparison actual={tensor} expected={expected} />}
          </TensorView>
        );
      })}
      {shown?.memrefs.slice(0, MOST_PRINTED_PICTURES).map(({ line, ...memref }, k) => (
        <TensorView
          key={`printed ${k}`}
          name={`Print ${k}, line ${line}`}
          tensor={{ ...memref, dtype: "f32" }}
        />
      ))}
    </div>
  );
  const Report = checking.code.value?.CheckReport;
  return (
    <div class="column" id="results" data-outdated={outdated || undefined}>
      <div class="toolbar standing">
        <span role="status" class="name">
          {shown && <Standing shown={shown} />}
        </span>
        {hasAdapter.value && (
          <button
            type="button"
            title="Run on both engines, and find the first op on which they differ"
            onClick={() => checking.use(({ checkAgainstCpu }) => checkAgainstCpu())}
          >
            Check against the CPU
          </button>
        )}
      </div>
      <div class="scrolling">
        {Report && <Report />}
        {isLong(text) && shown?.tensors.length ? [pictures, outputs] : [outputs, pictures]}
        {!shown && <Absence />}
        {shown && !text && <p class="empty">The function ran. It has no results.</p>}
        {work.value.sample === samples.value[0]?.name && <Welcome />}
      </div>
    </div>
  );
}
