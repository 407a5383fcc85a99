// The one module that the page keeps loaded, on the GPU or in the CPU engine.

import { signal } from "@preact/signals";
import { load, type Module } from "../../runtime.js";
import type { CpuModule } from "../cpu/module.ts";
import { connect } from "./device.ts";
import { type Job, loadOptions, resourcesOf, unlessStopped } from "./job.ts";

export type LoadedModule = Module | CpuModule;

/** Whether the driver is building shaders, which can take longer than any run. */
export const loading = signal(false);
let loaded: { module: LoadedModule; from: unknown[] } | undefined;

export function unload(): void {
  loaded?.module.destroy();
  loaded = undefined;
}

export async function loadOnCpu({ of, goal, signal }: Job): Promise<CpuModule> {
  const request = { ...goal.request, values: false, tensor_ir: true };
  const asked = Promise.all([goal.compiler.compile(request, signal), import("../cpu/module.ts")]);
  const [{ tensor_ir: ir, diagnostics }, { CpuModule }] = await unlessStopped(asked, signal);
  if (!ir) throw new Error(`The CPU engine cannot run this: ${diagnostics[0].message}`);
  return new CpuModule(ir, await resourcesOf(ir, of.weights));
}

async function loadOnGpu(job: Job): Promise<Module> {
  loading.value = true;
  try {
    return await load(job.program, await loadOptions(job));
  } finally {
    loading.value = false;
  }
}

export function loadFor(job: Job): Promise<LoadedModule> {
  return job.of.engine === "cpu" ? loadOnCpu(job) : loadOnGpu(job);
}

export async function moduleFor(job: Job): Promise<LoadedModule> {
  const from = [job.program, job.of.weights, job.of.engine === "gpu" && (await connect())];
  if (loaded?.from.every((part, k) => part === from[k])) return loaded.module;
  unload();
  loaded = { module: await loadFor(job), from };
  return loaded.module;
}

/** Runs a job on a module of its own, and leaves the page's alone. */
export async function runOnce(job: Job) {
  const inputs = job.inputs();
  const module = await loadFor(job);
  return module.run(inputs, { signal: job.signal }).finally(() => module.destroy());
}
