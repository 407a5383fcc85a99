// The WGSL tab: each kernel's code, schedule and bindings, and the source lines that it came from.

import { useSignalEffect } from "@preact/signals";
import type { Kernel, Program } from "../../runtime.js";
import { counted } from "../figures.ts";
import { everyDispatch } from "../runtime/inspect.ts";
import { program } from "../state/compilation.ts";
import { editOf, editsWithNoKernel, kernelEdits } from "../state/kernel-edits.ts";
import { chosenKernel, cursorLine, isPointedAt, lighting, revealed } from "../state/pointing.ts";
import { CompilerView } from "./compiler-view.tsx";
import { KernelCode, StrandedEdit } from "./kernel-code.tsx";
import { scrollTo } from "./scrolling.ts";
import { linesText, useSelectedLines } from "./source-lines.ts";

function Facts({ kernel, grid }: { kernel: Kernel; grid: unknown[] }) {
  const setting = (value: unknown) =>
    Array.isArray(value)
      ? value.join("×")
      : typeof value === "object"
        ? JSON.stringify(value)
        : value;
  const workgroups = grid.map((count) => (typeof count === "number" ? count : "?"));
  return (
    <dl class="facts">
      <dt>Schedule</dt>
      <dd>
        {Object.entries({ ...kernel.schedule, workgroups }).map(([name, value]) => (
          <span class="chip" key={name}>
            <span class="muted">{name.replaceAll("_", " ")}</span> {`${setting(value)}`}
          </span>
        ))}
      </dd>
      <dt>Bindings</dt>
      <dd>
        {kernel.bindings.map(({ name, access }, index) => (
          <span class="chip" key={name}>
            <span class="muted">{index}</span> {name} <span class="muted">{access}</span>
          </span>
        ))}
        {kernel.push_constants > 0 && (
          <span class="chip">
            <span class="muted">group 3</span> {counted(kernel.push_constants, "push constant")}
          </span>
        )}
      </dd>
    </dl>
  );
}

interface ItemProps {
  /** Edits that have lost their kernel are listed after the kernels. */
  index: number;
  isChosen: boolean;
  name: string;
  lines: number[];
  mark?: string;
}

function Item({ index, isChosen, name, lines, mark }: ItemProps) {
  const choose = () => {
    chosenKernel.value = index;
    if (lines.length) revealed.value = { line: Math.min(...lines) };
  };
  return (
    <li>
      <button
        type="button"
        data-lit={isPointedAt(lines) || undefined}
        aria-current={isChosen}
        ref={isChosen ? scrollTo : undefined}
        {...lighting(lines)}
        onClick={choose}
      >
        <span class="name">{name}</span>
        {lines.length > 0 && <span class="muted">{linesText(lines)}</span>}
        {mark && <span class="mark">{mark}</span>}
      </button>
    </li>
  );
}

function KernelBrowser({ shown }: { shown: Program }) {
  const { kernels } = shown;
  const stranded = editsWithNoKernel(shown);
  const index = chosenKernel.value < kernels.length + stranded.length ? chosenKernel.value : 0;
  const chosen: Kernel | undefined = kernels[index];
  useSelectedLines(chosen?.lines);
  useSignalEffect(() => {
    const line = cursorLine.value ?? 0;
    const all = program.peek()?.kernels ?? [];
    const first = all.findIndex(({ lines }) => lines.includes(line));
    if (first >= 0 && !all[chosenKernel.peek()]?.lines.includes(line)) chosenKernel.value = first;
  });
  if (!kernels.length && !stranded.length) {
    return (
      <p class="empty">This function needs no kernel: its results are arguments or constants.</p>
    );
  }
  const items = [
    ...kernels.map((kernel) => {
      const edit = editOf(kernel, kernelEdits.value);
      return { ...kernel, mark: edit && (edit.enabled ? "edited" : "edit switched off") };
    }),
    ...stranded.map(({ name }) => ({ name, lines: [], mark: "edit of an earlier kernel" })),
  ];
  const grid = everyDispatch(shown).find(({ kernel }) => kernel === index)?.grid ?? [];
  return (
    <div class="browser">
      <ul class="items" aria-label="Kernels">
        {items.map(({ name, lines, mark }, k) => (
          <Item key={k} index={k} isChosen={k === index} {...{ name, lines, mark }} />
        ))}
      </ul>
      <div class="column">
        {chosen && <Facts kernel={chosen} grid={grid} />}
        {chosen ? (
          <KernelCode kernel={chosen} index={index} />
        ) : (
          <StrandedEdit edit={stranded[index - kernels.length]} kernels={kernels} />
        )}
      </div>
    </div>
  );
}

export default function Kernels() {
  return <CompilerView>{(shown) => <KernelBrowser shown={shown} />}</CompilerView>;
}
