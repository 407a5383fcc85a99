// Starts the page. state/ holds what it knows, views/ shows that, and storage/ keeps it.

import { render } from "preact";
import { keepOffline, loadBrowserCompiler } from "./compiler/index.ts";
import { openFiles } from "./files/opening.ts";
import { compileContinuously, compiled } from "./state/compilation.ts";
import { followOtherTabs, loadDrafts, unfinishedWrites } from "./state/drafts.ts";
import { followTheWork } from "./state/execution.ts";
import { runCheapSamples } from "./state/first-run.ts";
import { loadSamples, openAddress, openLink } from "./state/navigation.ts";
import { place } from "./state/place.ts";
import { tab } from "./state/pointing.ts";
import { opening } from "./state/workspace.ts";
import { App } from "./views/app.tsx";
import { runAndShow } from "./views/call-pane.tsx";
import { fetchLazyViews } from "./views/lazy.tsx";

function acceptDrops(): void {
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    openFiles([...(event.dataTransfer?.files ?? [])]);
  });
}

async function start(): Promise<void> {
  loadDrafts();
  await loadSamples();
  await openAddress();
  compileContinuously();
  followTheWork();
  runCheapSamples();
  opening.subscribe(({ from, work }) => {
    if (work.pattern && from !== "draft") tab.value = "Your pass";
  });
  render(<App />, document.getElementById("app") as HTMLElement);

  acceptDrops();
  addEventListener("hashchange", openLink);
  addEventListener("storage", followOtherTabs);
  addEventListener("beforeunload", (event) => {
    if (unfinishedWrites.value) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    runAndShow();
  });

  await compiled();
  fetchLazyViews();
  if (place.value === "browser") loadBrowserCompiler();
  keepOffline();
}

start();
