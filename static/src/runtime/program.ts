// The Program's JSON, as docs/program.md describes it, and the values that runtime.js trades in.

import type { Recorder } from "../../runtime.js";

export type Size = number | ["size", number] | ["+" | "*" | "min" | "max" | "//" | "%", Size, Size];

export interface Input {
  name: string;
  dtype: string;
  shape: (number | null)[];
  buffer: number | null;
}

/** A row-major tensor at the start of a buffer. */
export interface StoredTensor {
  dtype: string;
  shape: Size[];
  buffer: number;
}

export interface Constant {
  dtype: string;
  count: number;
  data: string | null;
  resource: string | null;
}

export interface Kernel {
  name: string;
  wgsl: string;
  bindings: { name: string; access: "read" | "read_write" }[];
  push_constants: number;
  schedule: Record<string, unknown>;
  lines: number[];
}

export interface Dispatch {
  op: "dispatch";
  kernel: number;
  buffers: number[];
  grid: Size[];
  push_constants: ({ size: Size } | { input: number; word: number })[];
  results: StoredTensor[];
  line: number;
  lines: number[];
  flops: Size;
  bytes: Size;
}

export type Command =
  | Dispatch
  | { op: "copy"; source: number; target: number; bytes: Size }
  | { op: "repeat"; count: Size; body: Command[] }
  | { op: "while"; test: Command[]; condition: number; body: Command[] }
  | { op: "branch"; condition: number; then: Command[]; otherwise: Command[] };

export interface Program {
  version: number;
  function: string;
  features: string[];
  inputs: Input[];
  outputs: StoredTensor[];
  sizes: { input: number; axis: number | null }[];
  requirements: { size: Size; message: string; line: number }[];
  assertions: { message: string; line: number }[];
  status: number | null;
  buffers: { bytes: Size; role: "constant" | "setup" | "call"; constant?: number }[];
  constants: Constant[];
  kernels: Kernel[];
  setup: Command[];
  commands: Command[];
}

export type NumberArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | Float16Array
  | Float32Array
  | Float64Array;
export type TensorData = NumberArray | BigInt64Array | BigUint64Array;

/** An argument or a result. Complex elements are interleaved. */
export interface Tensor {
  shape: number[];
  dtype: string;
  data: TensorData;
}

/** A tensor, or with `buffer` in place of `data` one that is already on the device. */
export interface Argument extends Omit<Tensor, "data"> {
  data?: TensorData;
  buffer?: GPUBuffer;
}

/** The bytes of each `dense_resource` that the source only named, without the alignment word. */
export type Resources = Record<string, ArrayBufferView>;

/** Called in place of recording each dispatch. */
export type Observer = (launch: Launch, plan: Plan, recorder: Recorder) => Promise<void>;
export type Work = (recorder: Recorder) => Promise<Plan>;

export interface LoadOptions {
  device?: GPUDevice;
  resources?: Resources;
  signal?: AbortSignal;
  observe?: Observer;
}

export interface RunOptions {
  signal?: AbortSignal;
  observe?: Observer;
  work?: Work;
}

export type FailureKind =
  | "unavailable"
  | "device-lost"
  | "program"
  | "shader"
  | "too-large"
  | "argument"
  | "assertion"
  | "gpu";

/** A dispatch that is ready to be recorded. */
export interface Launch {
  dispatch: Dispatch;
  pipeline: GPUComputePipeline;
  groups: GPUBindGroup[];
  grid: number[];
  /** Where its push constants lie in the module's uniform buffer. */
  offset: number;
}

/** Commands at one set of sizes. `words` is the host's copy of all their push constants. */
export interface Plan {
  sizes: number[];
  buffers: GPUBuffer[];
  launches: Map<Dispatch, Launch>;
  words: Uint32Array;
}
