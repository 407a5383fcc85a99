// What passes between module.ts and cpu-worker.ts.

import type { FailureKind, Tensor } from "../../runtime.js";
import type { TensorIR } from "./ir.ts";

export type NamedTensor = Tensor & { name?: string };

/** One run of one op on tensors. */
export interface Traced {
  line: number;
  inputs: NamedTensor[];
  results: NamedTensor[];
}

export interface CpuRequest {
  /** With a worker's first request: the IR, and the raw bytes of each of its constants. */
  load?: { ir: TensorIR; bytes: Uint8Array[] };
  inputs: Tensor[];
  /** The source lines whose ops are to be traced. */
  traceLines?: number[];
}

export type CpuReply =
  | { yielded: Tensor[]; trace: Traced[]; milliseconds: number }
  | { failure: { kind: FailureKind; message: string; line?: number } };
