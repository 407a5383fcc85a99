// The CPU engine's evaluator, for a test to call on tensors whose elements are in base64.

import { constantBytes, fromPacked, hostArray } from "../../static/runtime.js";
import { Evaluator } from "../../static/src/cpu/evaluator.ts";
import type { TensorIR } from "../../static/src/cpu/ir.ts";

interface Encoded {
  shape: number[];
  dtype: string;
  base64: string;
}

function evaluate(ir: TensorIR, inputs: Encoded[]): Encoded[] {
  const constants = ir.constants.map((x) => fromPacked(constantBytes(x, {}), x.dtype, x.count));
  const tensors = inputs.map(({ shape, dtype, base64 }) => {
    return { shape, dtype, data: new (hostArray(dtype))(Uint8Array.fromBase64(base64).buffer) };
  });
  const results = new Evaluator(ir, constants).run(tensors).slice(0, ir.outputs.length);
  return results.map(({ shape, dtype, data: { buffer, byteOffset, byteLength } }) => {
    return { shape, dtype, base64: new Uint8Array(buffer, byteOffset, byteLength).toBase64() };
  });
}

Object.assign(globalThis, { evaluate });
