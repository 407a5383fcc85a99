// The schedules that tuning has found best, by adapter and kernel. Every compile is given them.

import { computed, signal } from "@preact/signals";
import type { Tuning } from "../runtime/tuner.ts";
import { adapterName } from "./device.ts";
import { notify } from "./notices.ts";

const KEY = "mlir-webgpu-tuning";
const VERSION = 1;

type ByAdapter = Record<string, Tuning["kernels"]>;

function stored(): ByAdapter {
  try {
    const { version, adapters } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return version === VERSION ? { ...adapters } : {};
  } catch {
    return {};
  }
}

const byAdapter = signal(stored());

export const tuning = computed((): Tuning | undefined => {
  const kernels = byAdapter.value[adapterName.value ?? ""] ?? {};
  return Object.keys(kernels).length ? { version: VERSION, kernels } : undefined;
});

/** The kernels with the keys `tried` have these winners now, or none. */
export function keepWinners(tried: string[], winners: Tuning["kernels"]): void {
  const kernels = Object.entries(tuning.value?.kernels ?? {}).filter(
    ([key]) => !tried.includes(key),
  );
  byAdapter.value = {
    ...stored(),
    [adapterName.value ?? ""]: { ...Object.fromEntries(kernels), ...winners },
  };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, adapters: byAdapter.value }));
  } catch {
    notify("storage", "error", "The tuning could not be saved, so it lasts until this tab closes.");
  }
}
