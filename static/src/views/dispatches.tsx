// The Dispatches tab: a call as a graph or a table, its times, and what each dispatch wrote.

import { signal } from "@preact/signals";
import type { Program } from "../../runtime.js";
import { duration, rounded } from "../figures.ts";
import { occasions } from "../pictures/dataflow.ts";
import { everyDispatch } from "../runtime/inspect.ts";
import { totalMicroseconds } from "../runtime/profile.ts";
import { isBuilt } from "../state/compilation.ts";
import { activity } from "../state/execution.ts";
import {
  benchmark,
  closeInspected,
  type Inspected,
  inspect,
  inspected,
  timings,
} from "../state/inspection.ts";
import { findNonFinite, findNonFiniteUnfused, verdict } from "../state/non-finite.ts";
import { chosenKernel, revealed, tab } from "../state/pointing.ts";
import { tune } from "../state/tuning.ts";
import { source } from "../state/workspace.ts";
import { CompilerView } from "./compiler-view.tsx";
import { dispatchButton, Graph } from "./graph.tsx";
import { linesText, useSelectedLines } from "./source-lines.ts";
import TensorView from "./tensor-view.tsx";
import { TuningProgress } from "./tuning.tsx";

const layout = signal<"Graph" | "Table">("Graph");

const clockName = () => (timings.value?.clock === "wall" ? "Wall time" : "GPU time");

const callMicroseconds = () => totalMicroseconds(timings.value?.times.values() ?? []);

function Table({ program }: { program: Program }) {
  const [when, total] = [occasions(program), callMicroseconds()];
  return (
    <table>
      <thead>
        <tr>
          <th class="number">#</th>
          <th>Kernel</th>
          <th class="number">Line</th>
          <th class="number">{clockName()}</th>
          <th class="number">GFLOP/s</th>
          <th class="number">GB/s</th>
          <th class="number" title="Of the samples about their median, which is the time shown">
            Spread
          </th>
          <th>Share of call</th>
        </tr>
      </thead>
      <tbody>
        {everyDispatch(program).map((dispatch, index) => {
          const time = timings.value?.times.get(index);
          const rate = (amount = 0) =>
            time?.microseconds && amount ? rounded(amount / time.microseconds / 1000, 3) : "–";
          return (
            <tr key={index}>
              <td class="number muted">{index}</td>
              <td>
                <button class="link" {...dispatchButton(dispatch)}>
                  {program.kernels[dispatch.kernel].name}
                </button>{" "}
                <span class="muted">
                  {time && time.runs > 1 ? `×${time.runs}` : when.get(dispatch)}
                </span>
              </td>
              <td class="number">{dispatch.line}</td>
              <td class="number">{time ? duration(time.microseconds / 1000) : "–"}</td>
              <td class="number">{rate(time?.flops)}</td>
              <td class="number">{rate(time?.bytes)}</td>
              <td class="number muted">{time ? `±${Math.round(100 * time.spread)}%` : "–"}</td>
              <td>
                {time && (
                  <i
                    class="share"
                    style={{ width: `${(100 * time.runs * time.microseconds) / total}%` }}
                  />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Verdict() {
  if (!verdict.value) return null;
  const { text, line, fused, kinds, passed, isFound } = verdict.value;
  return (
    <p class={isFound ? "failure" : "outdated"} id="verdict" role="status">
      {text}{" "}
      {line && (
        <>
          <button type="button" class="link" onClick={() => (revealed.value = { line, column: 1 })}>
            Line {line}
          </button>
          <code class="quoted">{source.value.split("\n")[line - 1]?.trim()}</code>
        </>
      )}
      {fused && (
        <>
          Other lines are fused into it.{" "}
          <button type="button" class="link" onClick={() => findNonFiniteUnfused(kinds)}>
            Search op by op, with optimisation 0
          </button>{" "}
        </>
      )}
      {isFound && (
        <button type="button" onClick={() => findNonFinite(kinds, passed)}>
          Continue
        </button>
      )}
    </p>
  );
}

function Written({ program, number, run, tensors }: Inspected & { program: Program }) {
  const dispatch = everyDispatch(program)[number];
  const showCode = () => {
    chosenKernel.value = dispatch.kernel;
    tab.value = "WGSL";
  };
  return (
    <div class="column written" id="written">
      <div class="toolbar">
        <b>{program.kernels[dispatch.kernel].name}</b>
        <span class="muted name">{linesText(dispatch.lines)}</span>
        {occasions(program).get(dispatch) === "in a loop" && (
          <label title="Which of the times that the loop runs this dispatch">
            Time round
            <input
              type="number"
              class="count"
              min={1}
              value={run}
              onChange={(e) => inspect(number, Math.max(Math.floor(+e.currentTarget.value), 1))}
            />
          </label>
        )}
        <button type="button" class="link end" onClick={showCode}>
          See its WGSL
        </button>
        <button type="button" class="close" aria-label="Close" onClick={closeInspected}>
          ×
        </button>
      </div>
      <div class="scrolling">
        {tensors === undefined && activity.value && <p class="empty">Reading…</p>}
        {tensors === null && <p class="empty">With these arguments the call does not reach it.</p>}
        {tensors?.map((tensor, k) => (
          <TensorView key={k} name={`Tensor ${k}`} tensor={tensor} />
        ))}
      </div>
    </div>
  );
}

function Dispatches({ program }: { program: Program }) {
  useSelectedLines(everyDispatch(program)[inspected.value?.number ?? -1]?.lines);
  const measure = () => {
    layout.value = "Table";
    benchmark();
  };
  return (
    <>
      <div class="toolbar">
        <span class="segments">
          {(["Graph", "Table"] as const).map((name) => (
            <button
              type="button"
              key={name}
              aria-pressed={layout.value === name}
              onClick={() => (layout.value = name)}
            >
              {name}
            </button>
          ))}
        </span>
        <button type="button" onClick={measure}>
          Benchmark
        </button>
        <button
          type="button"
          title="Time each heavy kernel's other schedules, and keep the best"
          onClick={tune}
        >
          Tune
        </button>
        <button type="button" onClick={() => findNonFinite(["NaN"])}>
          Find first NaN
        </button>
        <button type="button" onClick={() => findNonFinite(["NaN", "infinity"])}>
          Find first NaN or infinity
        </button>
        <span class="muted end" id="total" role="status">
          {timings.value
            ? `${clockName()} of a call: ${duration(callMicroseconds() / 1000)}`
            : "Click a dispatch to see what it wrote"}
        </span>
      </div>
      {timings.value?.clock === "wall" && (
        <p class="outdated">
          This adapter has no timestamps, so these are wall times of many repeats.
        </p>
      )}
      <TuningProgress />
      <Verdict />
      <div class="scrolling">
        {layout.value === "Graph" ? <Graph program={program} /> : <Table program={program} />}
      </div>
      {inspected.value && isBuilt.value && <Written program={program} {...inspected.value} />}
    </>
  );
}

export default function DispatchesTab() {
  return <CompilerView>{(program) => <Dispatches program={program} />}</CompilerView>;
}
