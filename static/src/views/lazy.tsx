// Components whose code is fetched after the first view is up, which keeps that view small.

import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

const fetchers: (() => void)[] = [];

/** Fetches every view, so that each still opens once the server is down. */
export function fetchLazyViews(): void {
  for (const fetchView of fetchers) fetchView();
}

export function lazy<Props extends object>(
  fetchCode: () => Promise<{ default: FunctionComponent<Props> }>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | "failed" | null>(null);
  const fetchView = () => {
    if (loaded.peek()) return;
    fetchCode().then(
      (code) => (loaded.value = code.default),
      () => (loaded.value = "failed"),
    );
  };
  fetchers.push(fetchView);
  return (props) => {
    fetchView();
    const Loaded = loaded.value;
    if (Loaded !== "failed") return Loaded && <Loaded {...props} />;
    return (
      <p class="failure" role="alert">
        This view could not be fetched. Reload the page once the server is back: your work is kept.
      </p>
    );
  };
}
