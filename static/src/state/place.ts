// Where the source is compiled.

import { signal } from "@preact/signals";
import { isStaticSite, loadBrowserCompiler } from "../compiler/index.ts";

export type Place = "server" | "browser";

const asked = new URLSearchParams(location.search).get("compiler");

export const place = signal<Place>(isStaticSite || asked === "browser" ? "browser" : "server");

export function compileIn(chosen: Place): void {
  const address = new URL(location.href);
  address.searchParams.set("compiler", chosen);
  if (!isStaticSite) history.replaceState(history.state, "", address);
  place.value = chosen;
  if (chosen === "browser") loadBrowserCompiler();
}
