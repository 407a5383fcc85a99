// Code that is fetched after the first view is up, or when it is first used, which keeps that view
// small.

import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { notify } from "../state/notices.ts";

type View<Props> = () => Promise<{ default: FunctionComponent<Props> }>;

const UNFETCHED =
  "could not be fetched. Reload the page once the server is back: your work is kept.";
const fetchers: (() => void)[] = [];

/** Fetches each `lazy` view, so that it still opens once the server is down. */
export function fetchLazyViews(): void {
  for (const fetchView of fetchers) fetchView();
}

/** A view that is fetched when it is first shown. */
export function onUse<Props extends object>(fetchCode: View<Props>) {
  const loaded = signal<FunctionComponent<Props> | "failed" | null>(null);
  const fetchView = () => {
    if (loaded.peek()) return;
    fetchCode().then(
      (code) => (loaded.value = code.default),
      () => (loaded.value = "failed"),
    );
  };
  const Shown: FunctionComponent<Props> = (props) => {
    fetchView();
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded && <Loaded {...props} />;
    return (
      <p class="failure" role="alert">
        This view {UNFETCHED}
      </p>
    );
  };
  return Object.assign(Shown, { fetchView });
}

/** A view that is fetched soon after the first. */
export function lazy<Props extends object>(fetchCode: View<Props>): FunctionComponent<Props> {
  const view = onUse(fetchCode);
  fetchers.push(view.fetchView);
  return view;
}

/** A module that a button needs. `code` is null until it has been used. */
export function usingCode<Code>(fetchCode: () => Promise<Code>) {
  const code = signal<Code | null>(null);
  const use = (act: (fetched: Code) => void) =>
    fetchCode().then(
      (fetched) => {
        code.value = fetched;
        act(fetched);
      },
      () => notify("file", "error", `This part of the page ${UNFETCHED}`),
    );
  return { code, use };
}
