// The WGSL tab: each kernel's code, schedule and bindings, and the source lines that it came from.

import { useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Editor, editorState, readOnly } from "../editor/editor.tsx";
import { wgsl } from "../editor/languages.ts";
import { counted } from "../figures.ts";
import type { Kernel } from "../runtime/program.ts";
import { program } from "../state/compilation.ts";
import { chosenKernel, cursorLine, isPointedAt, lighting, revealed } from "../state/pointing.ts";
import { CompilerView } from "./compiler-view.tsx";
import { scrollTo } from "./scrolling.ts";
import { linesText, useSelectedLines } from "./source-lines.ts";

function Facts({ kernel }: { kernel: Kernel }) {
  const setting = (value: unknown) =>
    Array.isArray(value)
      ? value.join("×")
      : typeof value === "object"
        ? JSON.stringify(value)
        : value;
  return (
    <dl class="facts">
      <dt>Schedule</dt>
      <dd>
        {Object.entries(kernel.schedule).map(([name, value]) => (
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

function KernelBrowser({ kernels }: { kernels: Kernel[] }) {
  const chosen = kernels[chosenKernel.value] ?? kernels[0];
  const code = useMemo(
    () => editorState(chosen.wgsl, "Kernel code", [readOnly, wgsl]),
    [chosen.wgsl],
  );
  useSelectedLines(chosen.lines);
  useSignalEffect(() => {
    const line = cursorLine.value ?? 0;
    const all = program.peek()?.kernels ?? [];
    const first = all.findIndex(({ lines }) => lines.includes(line));
    if (first >= 0 && !all[chosenKernel.peek()]?.lines.includes(line)) chosenKernel.value = first;
  });
  return (
    <div class="browser">
      <ul class="items" aria-label="Kernels">
        {kernels.map((kernel, index) => (
          <li key={kernel.name}>
            <button
              type="button"
              data-lit={isPointedAt(kernel.lines) || undefined}
              aria-current={kernel === chosen}
              ref={kernel === chosen ? scrollTo : undefined}
              {...lighting(kernel.lines)}
              onClick={() => {
                chosenKernel.value = index;
                revealed.value = { line: Math.min(...kernel.lines) };
              }}
            >
              <span class="name">{kernel.name}</span>
              <span class="muted">{linesText(kernel.lines)}</span>
            </button>
          </li>
        ))}
      </ul>
      <div class="column">
        <Facts kernel={chosen} />
        <Editor state={code} />
      </div>
    </div>
  );
}

export default function Kernels() {
  return (
    <CompilerView>
      {({ kernels }) =>
        kernels.length ? (
          <KernelBrowser kernels={kernels} />
        ) : (
          <p class="empty">
            This function needs no kernel: its results are arguments or constants.
          </p>
        )
      }
    </CompilerView>
  );
}
