// Replays a compiled Program on WebGPU. compiler_bridge/runtime does the same natively.

export type { Argument } from "./arguments.ts";
// The rest serves the playground and exports, and may change.
export { asSignless } from "./arguments.ts";
export { dispatches, evaluate, functionsOf } from "./commands.ts";
export { defaultDevice, reserve, tooOld } from "./device.ts";
export type { NumberArray, Tensor, TensorData } from "./elements.ts";
export {
  bitWidth,
  deviceBytes,
  fromPacked,
  hostArray,
  lengthOf,
  packedSize,
  rawBytes,
  toStored,
  typeName,
} from "./elements.ts";
export type { FailureKind } from "./errors.ts";
// The API that docs/runtimes.md describes.
export { RunError } from "./errors.ts";
export { roundedToFloat8 } from "./float8.ts";
export type { LoadOptions } from "./load.ts";
export { load } from "./load.ts";
export type { RunOptions } from "./module.ts";
export { Module } from "./module.ts";
export type { Launch, Plan } from "./plan.ts";
export { type Printed, readLogs } from "./printing.ts";
export type * from "./program.ts";
export type { Observer } from "./recorder.ts";
export { Recorder } from "./recorder.ts";
export { readHeader, SAFETENSORS_TYPES } from "./safetensors.ts";
export { fetchCached } from "./shards.ts";
export { DeviceTensor, fromBuffer, toDevice } from "./tensor.ts";
export type { Resources, Weights } from "./weights.ts";
export { constantBytes, readWeights } from "./weights.ts";
