// Where a program runs: on the GPU through WebGPU, or in the CPU engine.

import { computed, signal } from "@preact/signals";
import { hasAdapter } from "./device.ts";

export type Engine = "gpu" | "cpu";

const asked = new URLSearchParams(location.search).get("engine");
const chosen = signal<Engine>(asked === "cpu" ? "cpu" : "gpu");

export const engine = computed(() => (hasAdapter.value ? chosen.value : "cpu"));

export function runOn(wanted: Engine): void {
  const address = new URL(location.href);
  address.searchParams.set("engine", wanted);
  history.replaceState(history.state, "", address);
  chosen.value = wanted;
}
