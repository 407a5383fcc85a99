// The GPU.

import { signal } from "@preact/signals";
import { defaultDevice, RunError, tooOld } from "../../runtime.js";
import { dismiss, notify } from "./notices.ts";

export const adapterName = signal<string | null>(null);
export const largestBuffer = signal(Infinity);
/** What the compiler can make use of, in this adapter. */
export const adapterTarget = signal({
  features: [] as string[],
  limits: {} as Record<string, number>,
  profile: "discrete",
});
/** Taken to be so until the browser has answered. */
export const hasAdapter = signal(true);

/** The compiler takes no limit below those of compatibility mode. */
const LEAST_LIMITS = {
  maxStorageBuffersPerShaderStage: 8,
  maxComputeWorkgroupStorageSize: 16384,
  maxComputeInvocationsPerWorkgroup: 128,
  maxComputeWorkgroupsPerDimension: 65535,
  maxStorageBufferBindingSize: 2 ** 27,
};

/** WebGPU does not say what kind of device it has, and most that hide their maker are laptops'. */
function profileOf({
  vendor,
  architecture,
  description,
  isFallbackAdapter,
}: GPUAdapterInfo): string {
  const name = `${vendor} ${architecture} ${description}`;
  if (isFallbackAdapter || /swiftshader|llvmpipe|warp/i.test(name)) return "software";
  return /nvidia|amd|radeon/i.test(name) ? "discrete" : "integrated";
}

interface MatrixConfig {
  componentType: string;
  resultComponentType: string;
  M: number;
  N: number;
  K: number;
}
const MATRIX_DTYPES: Record<string, string> = { "f16 f32": "f16", "i8 i32": "i8", "u8 u32": "ui8" };

/** Their kernels are written for one size of subgroup, so the adapter must have no other. */
function matrixUnits({ features, adapterInfo }: GPUDevice) {
  const size = adapterInfo.subgroupMaxSize;
  const isFit =
    features.has("chromium-experimental-subgroup-matrix") && adapterInfo.subgroupMinSize === size;
  const configs: MatrixConfig[] =
    (isFit && Reflect.get(adapterInfo, "subgroupMatrixConfigs")) || [];
  const shapes = configs.flatMap(({ componentType, resultComponentType, M, N, K }) => {
    const dtype = MATRIX_DTYPES[`${componentType} ${resultComponentType}`];
    const isKnown = [M, N, K, size].every((side) => [4, 8, 16, 32, 64, 128].includes(side ?? 0));
    return dtype && isKnown ? [[dtype, M, N, K]] : [];
  });
  return shapes.length ? { matrix_shapes: shapes, subgroup_size: size } : {};
}

function noteTarget(device: GPUDevice): void {
  const { features, limits, adapterInfo } = device;
  const own = Object.entries(LEAST_LIMITS).flatMap(([name, least]) => {
    const value = name.endsWith("BindingSize") ? largestBuffer.value : Reflect.get(limits, name);
    return value >= least ? [[name, value]] : [];
  });
  const target = {
    features: ["shader-f16", "subgroups"].filter((name) => features.has(name)),
    limits: Object.fromEntries(own),
    profile: profileOf(adapterInfo),
    ...matrixUnits(device),
  };
  // An equal target must not start another compile.
  if (JSON.stringify(target) !== JSON.stringify(adapterTarget.peek())) adapterTarget.value = target;
}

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
  noteTarget(device);
  dismiss("device");
  const { vendor, architecture, description } = device.adapterInfo;
  adapterName.value = description || `${vendor} ${architecture}`.trim() || "WebGPU";
  device.lost.then(() => {
    const text = "The GPU device was lost. Your work is kept, and the next run asks for a new one.";
    if (device === watched) notify("device", "error", text);
  });
  return device;
}

const age = tooOld();
if (age) notify("browser", "error", `Nothing can run here, since ${age}.`);

/** Settles once it is known whether there is an adapter. `connect` says so where there is none. */
export const adapterKnown = connect().catch(() => {});
