// The Dispatches tab: a call as a graph or a table, its times, and what each dispatch wrote.

import { signal } from "@preact/signals";
import type { Program } from "../../runtime.js";
import { duration, rounded } from "../figures.ts";
import { occasions } from "../pictures/dataflow.ts";
import { activity } from "../state/execution.ts";
import {
  benchmark,
  everyDispatch,
  findNonFinite,
  findNonFiniteUnfused,
  type Inspected,
  inspected,
  timings,
  verdict,
} from "../state/inspection.ts";
import { chosenKernel, revealed, tab } from "../state/pointing.ts";
import { source } from "../state/workspace.ts";
import { CompilerView } from "./compiler-view.tsx";
import { dispatchButton, Graph } from "./graph.tsx";
import { linesText, useSelectedLines } from "./source-lines.ts";
import TensorView from "./tensor-view.tsx";

const layout = signal<"Graph" | "Table">("Graph");

const clockName = () => (timings.value?.clock === "wall" ? "Wall time" : "GPU time");

function totalMicroseconds(): number {
  return (
    timings.value?.dispatches.reduce(
      (sum, { runs, microseconds }) => sum + runs * microseconds,
      0,
    ) ?? 0
  );
}

function Table({ program }: { program: Program }) {
  const times = new Map(timings.value?.dispatches.map((time) => [time.dispatch, time]));
  const [when, total] = [occasions(program), totalMicroseconds()];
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
          <th>Share of call</th>
        </tr>
      </thead>
      <tbody>
        {everyDispatch(program).map((dispatch, index) => {
          const time = times.get(dispatch);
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
  const { text, line, fused } = verdict.value;
  return (
    <p class={line ? "failure" : "outdated"} id="verdict" role="status">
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
          <button type="button" class="link" onClick={findNonFiniteUnfused}>
            Search op by op, with optimisation 0
          </button>
        </>
      )}
    </p>
  );
}

function Written({ program, dispatch, tensors }: Inspected & { program: Program }) {
  const showCode = () => {
    chosenKernel.value = dispatch.kernel;
    tab.value = "WGSL";
  };
  return (
    <div class="column written" id="written">
      <div class="toolbar">
        <b>{program.kernels[dispatch.kernel].name}</b>
        <span class="muted name">{linesText(dispatch.lines)}</span>
        <button type="button" class="link end" onClick={showCode}>
          See its WGSL
        </button>
        <button
          type="button"
          class="close"
          aria-label="Close"
          onClick={() => (inspected.value = null)}
        >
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
  useSelectedLines(inspected.value?.dispatch.lines);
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
        <button type="button" onClick={findNonFinite}>
          Find first NaN or infinity
        </button>
        <span class="muted end" id="total" role="status">
          {timings.value
            ? `${clockName()} of a call: ${duration(totalMicroseconds() / 1000)}`
            : "Click a dispatch to see what it wrote"}
        </span>
      </div>
      {timings.value?.clock === "wall" && (
        <p class="outdated">
          This adapter has no timestamps, so these are wall times of many repeats.
        </p>
      )}
      <Verdict />
      <div class="scrolling">
        {layout.value === "Graph" ? <Graph program={program} /> : <Table program={program} />}
      </div>
      {inspected.value && <Written program={program} {...inspected.value} />}
    </>
  );
}

export default function DispatchesTab() {
  return <CompilerView>{(program) => <Dispatches program={program} />}</CompilerView>;
}
