// Puts the browser's half of the runtime on `window`, for the tests to call.

import * as runtime from "../../static/runtime.js";
import { exportZip } from "../../static/src/export.ts";
import { Feedback } from "../../static/src/runtime/feedback.ts";
import * as inspect from "../../static/src/runtime/inspect.ts";
import { profile } from "../../static/src/runtime/profile.ts";
import type { Tensor } from "../../static/src/runtime/program.ts";
import * as values from "../../static/src/values/index.ts";

const liveBuffers = new Set<GPUBuffer>();
const calls: Record<string, number> = {};

function watch(prototype: object, name: string, note?: (self: never, result: never) => void) {
  const original = Reflect.get(prototype, name);
  Reflect.set(prototype, name, function (this: never, ...rest: unknown[]) {
    // An empty submit only wakes Firefox.
    const isEmpty = Array.isArray(rest[0]) && !rest[0].length;
    calls[name] = (calls[name] ?? 0) + Number(!isEmpty);
    const result = original.apply(this, rest) as never;
    note?.(this, result);
    return result;
  });
}

watch(GPUDevice.prototype, "createBuffer", (_, buffer) => liveBuffers.add(buffer));
watch(GPUBuffer.prototype, "destroy", (buffer) => liveBuffers.delete(buffer));
watch(GPUDevice.prototype, "createBindGroup");
watch(GPUCommandEncoder.prototype, "beginComputePass");
watch(GPUQueue.prototype, "submit");
watch(GPUBuffer.prototype, "mapAsync");

const encode = ({ shape, dtype, data }: Tensor) => ({
  shape,
  dtype,
  base64: new Uint8Array(data.buffer, data.byteOffset, data.byteLength).toBase64(),
});
const decode = ({ shape, dtype, base64 }: ReturnType<typeof encode>) => ({
  shape,
  dtype,
  data: new (runtime.hostArray(dtype))(Uint8Array.fromBase64(base64).buffer),
});
const given = (...texts: string[]) => texts.map((text) => values.parseValue(text));
const shown = (tensors: Tensor[]) => tensors.map((tensor) => values.formatValue(tensor));

/** Modules and tensors on the device, which a test knows by their position. */
const held: unknown[] = [];
const hold = (value: unknown) => held.push(value) - 1;

async function attempt(work: () => unknown) {
  try {
    return { value: (await work()) ?? null };
  } catch (error) {
    if (error instanceof runtime.RunError) return { kind: error.kind, message: error.message };
    throw error;
  }
}

const mapValues = <T, R>(record: Record<string, T>, change: (value: T) => R) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

async function loadGiven(
  program: runtime.Program,
  bytes: Record<string, string>,
  given: [string, string][] | Record<string, ReturnType<typeof encode>> | null,
) {
  const weights = Array.isArray(given)
    ? given.map(([name, text]) => new File([Uint8Array.fromBase64(text)], name))
    : (given ?? undefined) && mapValues(given ?? {}, decode);
  const resources = mapValues(bytes, (text) => Uint8Array.fromBase64(text));
  return hold(await runtime.load(program, { resources, weights }));
}

Object.assign(window, { held, hold, attempt, loadGiven });
Object.assign(window, runtime, inspect, values, { exportZip, Feedback, profile });
Object.assign(window, { liveBuffers, calls, encode, decode, given, shown });
