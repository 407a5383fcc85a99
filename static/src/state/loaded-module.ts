// The one module that the page keeps loaded on the GPU.

import { signal } from "@preact/signals";
import { load, type Module } from "../../runtime.js";
import { type Job, loadOptions } from "./job.ts";
import type { Snapshot } from "./snapshot.ts";

/** Whether the driver is building shaders, which can take longer than any run. */
export const loading = signal(false);
let loaded: { module: Module; weights: Snapshot["weights"] } | undefined;

export function unload(): void {
  loaded?.module.destroy();
  loaded = undefined;
}

export async function moduleFor(job: Job): Promise<Module> {
  const { of, program, device } = job;
  const isLoaded = loaded?.module.program === program && loaded.module.device === device;
  if (loaded && isLoaded && loaded.weights === of.weights) return loaded.module;
  unload();
  loading.value = true;
  try {
    const module = await load(program, await loadOptions(job));
    loaded = { module, weights: of.weights };
    return module;
  } finally {
    loading.value = false;
  }
}
