// The page: what goes in on the left, what comes out on the right.

import { appliedPattern } from "../state/approval.ts";
import { type Tab, tab } from "../state/pointing.ts";
import { CallPane } from "./call-pane.tsx";
import { Header } from "./header.tsx";
import { lazy, onUse } from "./lazy.tsx";
import { ResultsView } from "./results.tsx";
import { SourcePane } from "./source-pane.tsx";
import { Splitter, split } from "./splitter.tsx";
import { Notices, StatusBar } from "./status.tsx";

const VIEWS = {
  Results: () => null,
  Passes: lazy(() => import("./passes.tsx")),
  WGSL: lazy(() => import("./kernels.tsx")),
  Dispatches: lazy(() => import("./dispatches.tsx")),
  Value: onUse(() => import("./value.tsx")),
  Compare: onUse(() => import("./compare.tsx")),
  "Your pass": lazy(() => import("./pattern.tsx")),
};
const TABS = Object.keys(VIEWS) as Tab[];

function moveBetweenTabs(event: KeyboardEvent): void {
  const at = TABS.indexOf(tab.value);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[
    event.key
  ];
  if (next === undefined) return;
  event.preventDefault();
  tab.value = TABS.at(next) as Tab;
  [...(event.currentTarget as Element).querySelectorAll("button")].at(next)?.focus();
}

function Views() {
  const View = VIEWS[tab.value];
  return (
    <div class="views">
      <div role="tablist" onKeyDown={moveBetweenTabs}>
        {TABS.map((name) => (
          <button
            type="button"
            role="tab"
            key={name}
            aria-selected={name === tab.value}
            aria-controls="view"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {name}
            {name === "Your pass" && appliedPattern.value && <span class="badge">on</span>}
          </button>
        ))}
      </div>
      <div role="tabpanel" id="view" aria-label={tab.value}>
        {/* Always there, so that scripts find #outputs whichever tab is open. */}
        <div class="column" hidden={tab.value !== "Results"}>
          <ResultsView />
        </div>
        <View />
      </div>
    </div>
  );
}

export function App() {
  return (
    <>
      <Header />
      <main>
        <Notices />
        <div class="panes">
          <div class="inputs" style={{ "--split": `${split.value}%` }}>
            <SourcePane />
            <CallPane />
          </div>
          <Splitter />
          <Views />
        </div>
      </main>
      <StatusBar />
    </>
  );
}
