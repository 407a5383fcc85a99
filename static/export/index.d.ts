// Exported by mlir-webgpu. WebGPU's objects are typed loosely, so that no other package is needed.

interface Arrays extends Record<`f8E${string}`, Float32Array> {
  i1: Uint8Array;
  i4: Int8Array;
  ui4: Uint8Array;
  i8: Int8Array;
  i16: Int16Array;
  i32: Int32Array;
  i64: BigInt64Array;
  index: BigInt64Array;
  ui8: Uint8Array;
  ui16: Uint16Array;
  ui32: Uint32Array;
  ui64: BigUint64Array;
  f16: typeof globalThis extends { Float16Array: { prototype: infer Array } } ? Array : never;
  bf16: Float32Array;
  f32: Float32Array;
  f64: Float64Array;
  "complex<f32>": Float32Array;
  "complex<f64>": Float64Array;
}

/** Row-major elements. Complex ones are interleaved. */
export interface Tensor<Dtype extends keyof Arrays = keyof Arrays> {
  shape: number[];
  dtype: Dtype;
  data: Arrays[Dtype];
}

/** A tensor that stays on the GPU. */
export interface DeviceTensor<Dtype extends keyof Arrays = keyof Arrays> {
  readonly shape: number[];
  readonly dtype: Dtype;
  /** A GPUBuffer. */
  readonly buffer: object;
  read(options?: { signal?: AbortSignal }): Promise<Tensor<Dtype>>;
  destroy(): void;
}

export interface Functions {
  main: { inputs: Tensor[]; outputs: Tensor[] };
}
type First = "main";
export type Inputs = Functions[First]["inputs"];
export type Outputs = Functions[First]["outputs"];

type OnDevice<T> = T extends Tensor<infer Dtype> ? DeviceTensor<Dtype> : never;
type Anywhere<List> = { [K in keyof List]: List[K] | OnDevice<List[K]> };
type AllOnDevice<List> = { [K in keyof List]: OnDevice<List[K]> };

export interface Module {
  /** Waits for the results, and reads them all back. */
  run<Name extends keyof Functions = First>(
    inputs: Anywhere<Functions[Name]["inputs"]>,
    options?: { function?: Name; signal?: AbortSignal },
  ): Promise<Functions[Name]["outputs"]>;
  /** Starts a call, and leaves its results on the GPU. */
  call<Name extends keyof Functions = First>(
    inputs: Anywhere<Functions[Name]["inputs"]>,
    options?: { function?: Name; signal?: AbortSignal },
  ): Promise<AllOnDevice<Functions[Name]["outputs"]>>;
  /** What the last call printed. */
  readonly printed: string;
  /** Gives each mutable global its first value again. */
  reset(): Promise<void>;
  /** Frees the module's GPU memory. */
  destroy(): void;
}

export interface LoadOptions {
  /** A GPUDevice to use in place of a shared one. */
  device?: object;
  signal?: AbortSignal;
  /** Where this folder is served, if not beside the code: "/model/", or a whole address. */
  base?: string | URL;
  /** Is given the bytes of weights that are on the GPU so far, and their total. */
  progress?: (done: number, total: number) => void;
  /** Reads each shader from kernels/, so that an edit there takes effect. */
  editedKernels?: boolean;
  /** The name of the Cache that keeps the weights, or false for none. */
  cache?: string | false;
}

export function load(options?: LoadOptions): Promise<Module>;

export function toDevice<Dtype extends keyof Arrays>(
  tensor: Tensor<Dtype>,
  options?: { device?: object },
): Promise<DeviceTensor<Dtype>>;

export function fromBuffer<Dtype extends keyof Arrays>(
  buffer: object,
  type: { shape: number[]; dtype: Dtype; device?: object },
): DeviceTensor<Dtype>;

export class RunError extends Error {
  kind: string;
  /** The line of the MLIR source to blame, where there is one. */
  line?: number;
}
