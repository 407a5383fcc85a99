// The GPU, and the one module that the page keeps loaded on it.

import { signal } from "@preact/signals";
import { defaultDevice, load, type Module, type Program, RunError } from "../../runtime.js";
import type { Resources } from "../runtime/program.ts";
import { dismiss, notify } from "./notices.ts";
import { attachments } from "./workspace.ts";

export const adapterName = signal<string | null>(null);

function adviceWithoutWebGPU(): string {
  if (!isSecureContext) {
    return "WebGPU works only on HTTPS or localhost. Open this page by one of those.";
  }
  const cause = navigator.gpu
    ? "This browser has WebGPU but found no adapter."
    : "This browser has no WebGPU.";
  return (
    `${cause} Use a current Chrome, Edge, Firefox or Safari with hardware acceleration on, over ` +
    "HTTPS or localhost. On Linux, turn on the flag chrome://flags/#enable-unsafe-webgpu."
  );
}

let watched: GPUDevice | undefined;

/** Rejects with a RunError that says what to do, where there is no device to be had. */
export async function connect(): Promise<GPUDevice> {
  const device: GPUDevice = await defaultDevice().catch((error: Error) => {
    const advice = error instanceof RunError ? adviceWithoutWebGPU() : error.message;
    notify("device", "error", `Programs compile here, but cannot run. ${advice}`);
    throw new RunError("unavailable", `WebGPU is not available, so nothing can run. ${advice}`);
  });
  if (device === watched) return device;
  watched = device;
  dismiss("device");
  const { vendor, architecture, description } = device.adapterInfo;
  adapterName.value = description || `${vendor} ${architecture}`.trim() || "WebGPU";
  device.lost.then(() => {
    const text = "The GPU device was lost. Your work is kept, and the next run asks for a new one.";
    if (device === watched) notify("device", "error", text);
  });
  return device;
}

/** The bytes of the weights that a program names. */
export async function resourcesOf(program: Program): Promise<Resources> {
  const { weights } = attachments.value;
  const named = new Set(program.constants.map(({ resource }) => resource));
  const reads = [...weights]
    .filter(([name]) => named.has(name))
    .map(async ([name, blob]) => [name, new Uint8Array(await blob.arrayBuffer())]);
  return Object.fromEntries(await Promise.all(reads));
}

/** Whether the driver is building shaders, which can take longer than any run. */
export const loading = signal(false);
let loaded: Module | undefined;

export function unload(): void {
  loaded?.destroy();
  loaded = undefined;
}

export async function moduleFor(program: Program, device: GPUDevice, stop: AbortSignal) {
  if (loaded?.program === program && loaded.device === device) return loaded;
  unload();
  loading.value = true;
  try {
    loaded = await load(program, { device, resources: await resourcesOf(program), signal: stop });
    return loaded;
  } finally {
    loading.value = false;
  }
}
