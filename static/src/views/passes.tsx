// The Passes tab: what each pass did to the IR.

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Stage } from "../compiler/index.ts";
import { counted } from "../figures.ts";
import { openStage } from "../state/navigation.ts";
import { CompilerView, Switch } from "./compiler-view.tsx";
import { occurrences, StageDiff } from "./stage-diff.tsx";
import { useStages } from "./use-stages.ts";

const chosenName = signal<string | null>(null);
const showUnchanged = signal(false);
const showDiff = signal(true);
const query = signal("");
const current = signal(0);

function select(name: string): void {
  chosenName.value = name;
  current.value = 0;
}

const HEADING = /^core\.module after "[^"]*"/;

/** A stage's first line names its pass, which is no change that the pass has made. */
const withHeadingOf = (stage: Stage, earlier: Stage) =>
  earlier.ir.replace(HEADING, (own) => HEADING.exec(stage.ir)?.[0] ?? own);

function StageBrowser({ stages }: { stages: Stage[] }) {
  const all = useMemo(
    () =>
      stages.map((stage, i) => ({
        ...stage,
        before: i ? withHeadingOf(stage, stages[i - 1]) : undefined,
        matches: occurrences(stage.ir.trimEnd(), query.value).length,
      })),
    [stages, query.value],
  );
  const changed = all.filter(({ ir, before }) => ir !== before);
  const listed = showUnchanged.value ? all : changed;
  // The first pass replaces every line, so the second has the first diff worth opening on.
  const opening = changed[2] ?? changed[0];
  const chosen = listed.find(({ name }) => name === chosenName.value) ?? opening;

  const nextMatch = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    const at = listed.indexOf(chosen) + 1;
    const next = [...listed.slice(at), ...listed.slice(0, at)].find(({ matches }) => matches);
    if (current.value + 1 < chosen.matches) current.value++;
    else if (next) select(next.name);
  };
  return (
    <>
      <div class="toolbar">
        <input
          type="search"
          aria-label="Search the IR"
          placeholder="Search the IR"
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
            current.value = 0;
          }}
          onKeyDown={nextMatch}
        />
        {query.value && (
          <span class="muted" role="status">
            {chosen.matches ? `${current.value + 1} of ${chosen.matches}` : "None in this pass"}
          </span>
        )}
        <Switch label="Diff" checked={showDiff.value} set={(on) => (showDiff.value = on)} />
        <Switch
          label={`Show ${all.length - changed.length} unchanged`}
          checked={showUnchanged.value}
          set={(on) => (showUnchanged.value = on)}
        />
        <button
          type="button"
          class="end"
          title="Open this IR as a new draft, and compile on from here"
          onClick={() => openStage(chosen)}
        >
          Edit this stage
        </button>
      </div>
      <div class="browser">
        <ul class="items" aria-label="Pipeline">
          {listed.map((stage) => (
            <li key={stage.name}>
              <button
                type="button"
                aria-current={stage === chosen}
                onClick={() => select(stage.name)}
              >
                <span class="name">{stage.name}</span>
                <span class="muted">
                  {query.value
                    ? counted(stage.matches, "match", "matches")
                    : stage.ir === stage.before
                      ? "unchanged"
                      : counted(stage.ir.trimEnd().split("\n").length, "line")}
                </span>
              </button>
            </li>
          ))}
        </ul>
        <StageDiff
          before={showDiff.value ? chosen.before : undefined}
          after={chosen.ir}
          query={query.value}
          current={current.value}
        />
      </div>
    </>
  );
}

export default function Passes() {
  const stages = useStages();
  return (
    <CompilerView>
      {() =>
        Array.isArray(stages) ? (
          <StageBrowser stages={stages} />
        ) : (
          <p class="empty">{stages ?? "Printing the IR…"}</p>
        )
      }
    </CompilerView>
  );
}
