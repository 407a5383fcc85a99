// The one module that the page keeps loaded, on the GPU or in the CPU engine.

import { signal } from "@preact/signals";
import { load, Module, rawBytes, readWeights } from "../../runtime.js";
import type { CpuModule } from "../cpu/module.ts";
import { progress, weightOptions } from "./checkpoint.ts";
import { connect } from "./device.ts";
import { asJob, type Call, type Job, loadOptions, refusalOf, unlessStopped } from "./job.ts";

export type LoadedModule = Module | CpuModule;

/** Whether the driver is building shaders, which can take longer than any run. */
export const loading = signal(false);
export const loadedModule = signal<LoadedModule | null>(null);
let loadedFrom: unknown[] = [];

export function unload(): void {
  loadedModule.peek()?.destroy();
  loadedModule.value = null;
}

export async function loadOnCpu({ of, goal, program, signal }: Call): Promise<CpuModule> {
  const request = { ...goal.request, values: false, tensor_ir: true };
  const asked = Promise.all([goal.compiler.compile(request, signal), import("../cpu/module.ts")]);
  const [reply, { CpuModule }] = await unlessStopped(asked, signal);
  const { tensor_ir: ir, diagnostics } = reply;
  if (!ir) throw program ? new Error(`Nothing ran: ${diagnostics[0].message}.`) : refusalOf(reply);
  const holes = ir.constants.filter(({ data }) => data === null);
  const resources = Object.fromEntries(
    holes.map(({ resource, count, dtype }) => [resource, new Uint8Array(rawBytes(count, dtype))]),
  );
  await readWeights(holes, { ...(await weightOptions(ir, of)), signal }, (hole, offset, bytes) => {
    resources[hole.resource as string].set(bytes, offset);
  });
  return new CpuModule(ir, resources);
}

async function loadOnGpu(job: Job): Promise<Module> {
  loading.value = true;
  try {
    const report = (done: number, total: number) => {
      if (!job.signal.aborted) progress.value = { done, total };
    };
    return await load(job.program, { ...(await loadOptions(job)), progress: report });
  } finally {
    progress.value = null;
    loading.value = false;
  }
}

export function loadFor(job: Call): Promise<LoadedModule> {
  return job.of.engine === "cpu" ? loadOnCpu(job) : loadOnGpu(asJob(job));
}

export async function moduleFor(job: Call): Promise<LoadedModule> {
  const { weights, checkpoint, engine } = job.of;
  const from = [
    job.program ?? job.goal,
    weights,
    checkpoint,
    engine === "gpu" && (await connect()),
  ];
  const loaded = loadedModule.peek();
  if (loaded && loadedFrom.every((part, k) => part === from[k])) return loaded;
  unload();
  const module = await loadFor(job);
  [loadedModule.value, loadedFrom] = [module, from];
  return module;
}

/** For work that calls several functions, or leaves tensors on the device. */
export async function gpuModuleFor(job: Job): Promise<Module> {
  const module = job.of.engine === "gpu" && (await moduleFor(job));
  if (module instanceof Module) return module;
  throw new Error("This needs a GPU: the CPU engine runs one function at a time.");
}

/** Runs a job on a module of its own, and leaves the page's alone. */
export async function runOnce(job: Job) {
  const inputs = job.inputs();
  const module = await loadFor(job);
  return module.run(inputs, { signal: job.signal }).finally(() => module.destroy());
}
