// What the page and a compiler say to each other. docs/http-api.md describes the fields.

import type { Program } from "../../runtime.js";
import type { TensorIR } from "../cpu/ir.ts";
import type { Tuning } from "../runtime/tuner.ts";

export interface Diagnostic {
  severity: "error" | "warning" | "remark";
  message: string;
  line: number;
  column: number;
}

/** A `?` extent is null. `scalar` tells `f32` from `tensor<f32>`. */
export interface Parameter {
  name: string;
  dtype: string;
  shape: (number | null)[];
  scalar: boolean;
}

export interface Signature {
  name: string;
  public: boolean;
  inputs: Parameter[];
  outputs: Parameter[];
}

export interface Stage {
  name: string;
  ir: string;
}

export type LineAndColumn = [line: number, column: number];

/** A `%name` of the source: where it is defined, where its scope starts and ends, and where it is used. */
export interface SourceValue {
  name: string;
  type: string;
  at: LineAndColumn;
  since: LineAndColumn;
  until: LineAndColumn;
  uses: LineAndColumn[];
  /** What a small constant holds. */
  non_finite: ("NaN" | "infinity")[];
}

/** Python that defines one subclass of xDSL's RewritePattern, to run after the pass `after`. */
export interface Pattern {
  after: string;
  code: string;
}

export interface CompileRequest {
  source: string;
  function?: string | null;
  input_types?: string[] | null;
  parameters?: string[] | null;
  tuning?: Tuning;
  program_version?: number;
  target?: { features?: string[]; limits?: Record<string, number>; profile?: string };
  opt_level?: number;
  assume_finite?: boolean;
  stages?: boolean;
  values?: boolean;
  tensor_ir?: boolean;
  /** Only the in-browser compiler takes it. */
  pattern?: Pattern;
}

/** A refusal has no `program`. `functions` is missing where the module could not be read. */
export interface CompileReply {
  program?: Program;
  diagnostics: Diagnostic[];
  functions?: Signature[];
  stages?: Stage[];
  values?: SourceValue[];
  tensor_ir?: TensorIR;
  /** What the request's pattern printed, and what it raised at which of its own lines. */
  pattern?: { output: string; error: { message: string; line: number } | null };
}

export interface Compiler {
  /**
   * Resolves for a refused program too. Rejects with the signal's reason once it is aborted, and
   * with `CompilerUnavailable` where the same request may succeed later or elsewhere.
   */
  compile(request: CompileRequest, signal?: AbortSignal): Promise<CompileReply>;
}

/** The message is written for the visitor. */
export class CompilerUnavailable extends Error {
  constructor(
    readonly reason: "unreachable" | "busy" | "failed",
    message: string,
  ) {
    super(message);
  }
}
