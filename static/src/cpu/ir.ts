// The tensor-level IR as JSON: what the CPU engine evaluates. docs/ir.md defines its ops, and
// compiler_bridge/program/tensor_ir.py writes it.

import type { Constant, Format, Input } from "../../runtime.js";

/** A value's position in `values`. Loops' variables and `?` sizes are values too. */
export type Id = number;

export type Atom = Id | { operator: "//" | "%" | "min" | "max"; left: Index; right: Index };
/** An integer, or a constant plus some products. */
export type Index = number | [constant: number, ...terms: [factor: number, ...atoms: Atom[]][]];

export interface Value {
  dtype: string;
  /** Null for a scalar. */
  shape: Index[] | null;
  name?: string;
}

export interface Block {
  arguments: Id[];
  ops: Op[];
  yields: Id[];
}

export interface Op {
  name: string;
  operands: Id[];
  results: Id[];
  line: number;
  blocks: Block[];
  /** The variables that it counts through. */
  vars?: { id: Id; extent: Index }[];
  /** A row-major position, a count or a size. */
  index?: Index;
  /** A position in `constants`. */
  constant?: number;
  predicate?: string;
  kind?: string;
  space?: string;
  message?: string;
  global?: string;
  globals?: string[];
  exponent_bits?: number;
  mantissa_bits?: number;
}

export interface TensorIR {
  version: 1;
  inputs: Pick<Input, "name" | "dtype">[];
  outputs: { dtype: string }[];
  /** Of the logs of what is printed, which the body yields after the outputs. */
  formats: Format[];
  sizes: { id: Id; input: number; axis: number | null }[];
  /** One with a single element fills its tensor. */
  constants: Constant[];
  values: Value[];
  body: Block;
}

export function* opsIn(block: Block): Generator<Op> {
  for (const op of block.ops) {
    yield op;
    for (const inner of op.blocks) yield* opsIn(inner);
  }
}
