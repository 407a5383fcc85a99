// The GPU.

import { signal } from "@preact/signals";
import { defaultDevice, RunError } from "../../runtime.js";
import { dismiss, notify } from "./notices.ts";

export const adapterName = signal<string | null>(null);
export const largestBuffer = signal(Infinity);
/** Taken to be so until the browser has answered. */
export const hasAdapter = signal(true);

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
    const outcome = "There is no GPU to run on, so programs run on your CPU, which is slower.";
    if (hasAdapter.value) notify("device", "info", `${outcome} ${advice}`);
    hasAdapter.value = false;
    throw new RunError("unavailable", `WebGPU is not available, and this needs it. ${advice}`);
  });
  if (device === watched) return device;
  watched = device;
  hasAdapter.value = true;
  const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
  largestBuffer.value = Math.min(maxBufferSize, maxStorageBufferBindingSize);
  dismiss("device");
  const { vendor, architecture, description } = device.adapterInfo;
  adapterName.value = description || `${vendor} ${architecture}`.trim() || "WebGPU";
  device.lost.then(() => {
    const text = "The GPU device was lost. Your work is kept, and the next run asks for a new one.";
    if (device === watched) notify("device", "error", text);
  });
  return device;
}

/** Settles once it is known whether there is an adapter. `connect` says so where there is none. */
export const adapterKnown = connect().catch(() => {});
