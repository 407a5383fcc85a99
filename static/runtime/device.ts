// The WebGPU device: getting one, losing it, and its buffers.

import { nothing, RunError } from "./errors.ts";

const FEATURES = [
  "chromium-experimental-subgroup-matrix",
  "core-features-and-limits",
  "shader-f16",
  "subgroups",
  "timestamp-query",
] as GPUFeatureName[];
const LIMITS = /^max(BufferSize|StorageBuffer(Binding|sPer)|Compute)/;

let shared: Promise<GPUDevice> | undefined;
/** The devices that are known to be gone. */
export const lost = new WeakSet<GPUDevice>();

/** What to tell the user of a browser that has WebGPU, but lacks newer JavaScript that we use. */
export function tooOld(): string | undefined {
  if ("Float16Array" in globalThis && "fromBase64" in Uint8Array) return undefined;
  return "this browser is too old: use Chrome or Edge 140, Firefox 141, Safari 26, or a later one";
}

const watched = new WeakSet<GPUDevice>();

/** Firefox crashes where a lost device is asked for a pipeline, so a load asks this first. */
export async function isLost(device: GPUDevice): Promise<boolean> {
  if (!watched.has(device)) device.lost.then(() => lost.add(device));
  watched.add(device);
  // News of a loss comes no later than the answer to this.
  device.pushErrorScope("validation");
  await device.popErrorScope().catch(nothing);
  return lost.has(device);
}

/** The device that modules share, with all that its adapter offers. A lost one is replaced. */
export async function defaultDevice(): Promise<GPUDevice> {
  const known = shared;
  const device = await known?.catch(nothing);
  if (device && !(await isLost(device))) return device;
  if (shared === known || !shared) shared = requestDevice();
  return shared;
}

async function requestDevice(): Promise<GPUDevice> {
  const ask = (featureLevel?: string) =>
    navigator.gpu?.requestAdapter({ powerPreference: "high-performance", featureLevel });
  const adapter = (await ask()) ?? (await ask("compatibility"));
  const needs = "it needs a browser that supports it, a GPU driver, and HTTPS or localhost";
  if (!adapter) throw new RunError("unavailable", `WebGPU is not available: ${needs}`);
  const limits = Object.keys(GPUSupportedLimits.prototype)
    .filter((name) => LIMITS.test(name))
    .map((name) => [name, Reflect.get(adapter.limits, name)]);
  return adapter.requestDevice({
    requiredFeatures: FEATURES.filter((name) => adapter.features.has(name)),
    requiredLimits: Object.fromEntries(limits),
  });
}

export const roundUp = (value: number, multiple: number) => Math.ceil(value / multiple) * multiple;

export const largestBuffer = ({ limits }: GPUDevice) =>
  16 * Math.floor(Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize) / 16);

/** A new storage buffer that holds `bytes`. */
export function reserve(device: GPUDevice, bytes: number): GPUBuffer {
  const [size, limit] = [Math.max(roundUp(bytes, 16), 16), largestBuffer(device)];
  if (size > limit) {
    const message = `a tensor of ${size} bytes is too large for this adapter`;
    throw new RunError("too-large", `${message}, whose limit is ${limit} bytes`);
  }
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  return device.createBuffer({ size, usage });
}

/** WebGPU takes whole words, so the last is padded. Deno crashes on a write of no bytes. */
export function write(device: GPUDevice, buffer: GPUBuffer, offset: number, bytes: Uint8Array) {
  const whole = bytes.length - (bytes.length % 4);
  if (whole) device.queue.writeBuffer(buffer, offset, bytes as Uint8Array<ArrayBuffer>, 0, whole);
  if (whole === bytes.length) return;
  const last = new Uint8Array(4);
  last.set(bytes.subarray(whole));
  device.queue.writeBuffer(buffer, offset + whole, last);
}

/** Firefox looks for finished work only every 100 ms, or when it is given more. */
export async function promptly<T>(device: GPUDevice, waiting: Promise<T>): Promise<T> {
  if (!navigator.userAgent.includes("Firefox")) return waiting;
  const timer = setInterval(() => device.queue.submit([]), 1);
  return waiting.finally(() => clearInterval(timer));
}
