// The frame of every view of a Program: the compiler's switches, and the case of having none.

import type { ComponentChildren } from "preact";
import { dispatches, type Program } from "../../runtime.js";
import { counted } from "../figures.ts";
import {
  compiled,
  compiling,
  featureOptions,
  isAbandoned,
  isBuilt,
  program,
  reply,
  usesFeature,
} from "../state/compilation.ts";
import { edit, work } from "../state/workspace.ts";
import type { Options } from "../storage/work.ts";

interface SwitchProps {
  label: string;
  hint?: string;
  checked: boolean;
  set(checked: boolean): void;
}

export function Switch({ label, hint, checked, set }: SwitchProps) {
  return (
    <label title={hint}>
      <input type="checkbox" checked={checked} onChange={(e) => set(e.currentTarget.checked)} />
      {label}
    </label>
  );
}

const SWITCHES = [
  ["assumeFinite", "assume_finite", "Take every test for NaN or infinity to be false"],
  ["f16", "f16", "Use shader-f16. It starts on where this adapter has it"],
  ["subgroups", "subgroups", "Use subgroups. It starts on where this adapter has them"],
] as const;

function Switches() {
  const { options } = work.value;
  const atLoad = dispatches(program.value?.setup ?? []).length;
  const set = (changes: Partial<Options>) => edit({ options: { ...options, ...changes } });
  return (
    <div class="toolbar switches">
      <label>
        Optimisation
        <select
          value={options.optLevel}
          onChange={(e) => set({ optLevel: +e.currentTarget.value })}
        >
          <option value="0">0: plain</option>
          <option value="1">1: fast</option>
        </select>
      </label>
      {SWITCHES.map(([name, label, hint]) => (
        <Switch
          key={name}
          {...{ label, hint }}
          checked={name === "assumeFinite" ? options[name] : usesFeature(name)}
          set={(on) => set(name === "assumeFinite" ? { [name]: on } : featureOptions(name, on))}
        />
      ))}
      {program.value && (
        <span class="muted end" id="counts">
          {!isBuilt.value && <span class="late">Outdated: </span>}
          {counted(program.value.kernels.length, "kernel")},{" "}
          {counted(dispatches(program.value.commands).length, "dispatch", "dispatches")}
          {atLoad > 0 && `, ${atLoad} more at load`}
        </span>
      )}
    </div>
  );
}

export function Abandoned() {
  return (
    <p class="outdated">
      The work as it stands has not been compiled.{" "}
      <button type="button" class="link" onClick={compiled}>
        Compile it
      </button>
    </p>
  );
}

export function CompilerView({ children }: { children: (program: Program) => ComponentChildren }) {
  const absence = compiling.value ? "Compiling…" : "Nothing to show until the source compiles.";
  return (
    <>
      <Switches />
      {isAbandoned.value && <Abandoned />}
      {program.value && !reply.value?.program && (
        <p class="outdated">The source has errors. This is the last version that compiled.</p>
      )}
      {program.value ? children(program.value) : <p class="empty">{absence}</p>}
    </>
  );
}
