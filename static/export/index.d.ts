// Exported by mlir-webgpu. `GPUDevice` is typed loosely, so that no other package is needed.

interface Arrays {
  i1: Uint8Array;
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

export type Inputs = Tensor[];
export type Outputs = Tensor[];

export interface Module {
  run(inputs: Inputs, options?: { signal?: AbortSignal }): Promise<Outputs>;
  /** Frees the module's GPU memory. */
  destroy(): void;
}

export interface LoadOptions {
  /** A GPUDevice to use in place of a shared one. */
  device?: object;
  signal?: AbortSignal;
  /** The absolute address of this folder, ending in a slash, where a bundler has moved index.js. */
  base?: string | URL;
}

export function load(options?: LoadOptions): Promise<Module>;

export class RunError extends Error {
  kind: string;
  /** The line of the MLIR source to blame, where there is one. */
  line?: number;
}
