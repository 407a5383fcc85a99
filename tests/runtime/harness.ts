// Puts the browser's half of the runtime on `window`, for the tests to call.

import * as runtime from "../../static/runtime.js";
import { exportZip } from "../../static/src/export.ts";
import { Feedback } from "../../static/src/runtime/feedback.ts";
import * as inspect from "../../static/src/runtime/inspect.ts";
import type { Tensor } from "../../static/src/runtime/program.ts";
import * as values from "../../static/src/values/index.ts";

const liveBuffers = new Set<GPUBuffer>();
const calls: Record<string, number> = {};

function watch(prototype: object, name: string, note?: (self: never, result: never) => void) {
  const original = Reflect.get(prototype, name);
  Reflect.set(prototype, name, function (this: never, ...rest: unknown[]) {
    calls[name] = (calls[name] ?? 0) + 1;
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

Object.assign(window, runtime, inspect, values, { exportZip, Feedback });
Object.assign(window, { liveBuffers, calls, encode, decode, given, shown });
