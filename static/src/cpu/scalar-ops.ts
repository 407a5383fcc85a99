// The step of each op on scalars.

import { bitWidth, RunError } from "../../runtime.js";
import { isComplex, isFloat, rounded } from "../values/numbers.ts";
import { COMPLEX_OPS } from "./complex.ts";
import {
  bitsOf,
  exponentBits,
  FLOAT_OPS,
  floatOutcomes,
  fromBits,
  leastNormal,
  nextAfter,
  RELATIONS,
  reducePrecision,
} from "./floats.ts";
import { SIGNED_OPS, toDouble, toInteger, UNSIGNED_OPS } from "./integers.ts";
import type { Id, Op } from "./ir.ts";
import { type Complex, inOrder, isWide, type Machine, type Step, slot } from "./machine.ts";

const { fround, imul } = Math;

type Direct = (R: Float64Array, r: number, a: number, b: number) => Step;

/** What the tables would give, for the ops that inner loops are made of, ten times as fast. */
const DIRECT: Record<string, Direct> = {
  "arith.addf f32": (R, r, a, b) => () => (R[r] = fround(R[a] + R[b])),
  "arith.subf f32": (R, r, a, b) => () => (R[r] = fround(R[a] - R[b])),
  "arith.mulf f32": (R, r, a, b) => () => (R[r] = fround(R[a] * R[b])),
  "arith.divf f32": (R, r, a, b) => () => (R[r] = fround(R[a] / R[b])),
  "arith.addf f64": (R, r, a, b) => () => (R[r] = R[a] + R[b]),
  "arith.mulf f64": (R, r, a, b) => () => (R[r] = R[a] * R[b]),
  "arith.addi i32": (R, r, a, b) => () => (R[r] = (R[a] + R[b]) | 0),
  "arith.subi i32": (R, r, a, b) => () => (R[r] = (R[a] - R[b]) | 0),
  "arith.muli i32": (R, r, a, b) => () => (R[r] = imul(R[a], R[b])),
  "arith.shli i32": (R, r, a, b) => () => (R[r] = R[b] >>> 0 < 32 ? R[a] << R[b] : 0),
  "arith.shrui i32": (R, r, a, b) => () => (R[r] = R[b] >>> 0 < 32 ? (R[a] >>> R[b]) | 0 : 0),
  "arith.minsi i32": (R, r, a, b) => () => (R[r] = Math.min(R[a], R[b])),
  "arith.maxsi i32": (R, r, a, b) => () => (R[r] = Math.max(R[a], R[b])),
  "arith.andi": (R, r, a, b) => () => (R[r] = R[a] & R[b]),
  "arith.ori": (R, r, a, b) => () => (R[r] = R[a] | R[b]),
  "arith.xori": (R, r, a, b) => () => (R[r] = R[a] ^ R[b]),
};

function integerReader(m: Machine, id: Id, isSigned: boolean): () => bigint {
  const [read, bits] = [m.reader(id), bitWidth(m.dtype(id))];
  const interpret = isSigned ? BigInt.asIntN : BigInt.asUintN;
  return () => interpret(bits, BigInt(read() as number | bigint));
}

function integerWriter(m: Machine, id: Id): (value: bigint) => void {
  const [write, bits] = [m.writer(id), bitWidth(m.dtype(id))];
  if (bits === 64) return write;
  return (value) => write(Number(bits === 1 ? value & 1n : BigInt.asIntN(bits, value)));
}

/** Rounds to the result's type. A truth value is written as it is. */
function floatWriter(m: Machine, id: Id): (value: number | Complex) => void {
  const [write, dtype] = [m.writer(id), m.dtype(id)];
  if (!isFloat(dtype) || dtype.includes("f64")) return write;
  if (isComplex(dtype)) return (value) => write((value as Complex).map(fround) as Complex);
  if (dtype === "f32") return (value) => write(fround(value as number));
  return (value) => write(rounded(value as number, dtype));
}

function comparison(m: Machine, { name, operands: [a, b], results, predicate = "" }: Op): Step {
  const [R, r] = [m.numbers, slot(results[0])];
  const [less, equal, greater, unordered] =
    name === "arith.cmpf"
      ? floatOutcomes(predicate)
      : [..."<=>"].map((order) => Number(RELATIONS[predicate.slice(-2)].includes(order)));
  if (name === "arith.cmpf" || (m.dtype(a) === "i32" && predicate[0] !== "u")) {
    const [x, y] = [slot(a), slot(b)];
    return () =>
      (R[r] = R[x] < R[y] ? less : R[x] > R[y] ? greater : R[x] === R[y] ? equal : unordered);
  }
  const [x, y] = [a, b].map((id) => integerReader(m, id, predicate[0] !== "u"));
  return () => {
    const difference = x() - y();
    R[r] = difference < 0n ? less : difference ? greater : equal;
  };
}

function conversion(m: Machine, { name, operands: [a], results: [r] }: Op): Step | undefined {
  const [from, to] = [m.dtype(a), m.dtype(r)];
  const read = m.reader(a) as () => number;
  if (name === "arith.bitcast") {
    const bits = isFloat(from) ? () => bitsOf(read(), from) : integerReader(m, a, false);
    const [float, integer] = [m.writer(r), integerWriter(m, r)];
    return isFloat(to) ? () => float(fromBits(bits(), to)) : () => integer(bits());
  }
  if (name === "arith.sitofp" || name === "arith.uitofp") {
    const [integer, write] = [integerReader(m, a, name === "arith.sitofp"), floatWriter(m, r)];
    return () => write(toDouble(integer(), to === "f64"));
  }
  if (name !== "arith.fptosi" && name !== "arith.fptoui") return undefined;
  // As on the GPU, a narrow signed result wraps: PyTorch's uint8 needs that.
  const isSigned = name === "arith.fptosi";
  const count = 1n << BigInt(Math.max(bitWidth(to), isSigned ? 32 : 1));
  const [low, write] = [isSigned ? -count / 2n : 0n, integerWriter(m, r)];
  return () => write(toInteger(read(), low, low + count - 1n));
}

/** The ops on floats that depend on the type. */
function typedFunction(op: Op, dtype: string): ((a: number, b: number) => number) | undefined {
  const { name, exponent_bits = 0, mantissa_bits = 0 } = op;
  if (name === "core.next_after") return (x, toward) => nextAfter(x, toward, dtype);
  if (name === "core.reduce_precision") {
    return (x) => reducePrecision(x, dtype, exponent_bits, mantissa_bits);
  }
  if (name !== "math.isnormal") return undefined;
  return (x) => Number(Number.isFinite(x) && Math.abs(x) >= leastNormal(exponentBits(dtype)));
}

export function scalarStep(m: Machine, op: Op): Step {
  const { name, operands, results } = op;
  const dtype = m.dtype(operands[0]);
  const direct = DIRECT[`${name} ${dtype}`] ?? (isWide(dtype) ? undefined : DIRECT[name]);
  if (direct) return direct(m.numbers, slot(results[0]), slot(operands[0]), slot(operands[1]));
  if (name === "core.opaque") return m.moves(operands, results);
  if (name === "arith.cmpf" || name === "arith.cmpi") return comparison(m, op);
  if (name === "arith.select") {
    const [R, condition] = [m.numbers, slot(operands[0])];
    const [then, otherwise] = [1, 2].map((k) => m.moves([operands[k]], results));
    return () => (R[condition] ? then() : otherwise());
  }
  const operations = SIGNED_OPS[name] ?? UNSIGNED_OPS[name];
  if (operations) {
    const [a, b = () => 0n] = operands.map((id) => integerReader(m, id, name in SIGNED_OPS));
    const bits = BigInt(bitWidth(dtype));
    const writes = results.map((id) => integerWriter(m, id));
    return inOrder(operations.map((operate, k) => () => writes[k](operate(a(), b(), bits))));
  }
  const converting = conversion(m, op);
  if (converting) return converting;

  const compute = (
    name === "complex.create"
      ? (re: number, im: number) => [re, im]
      : (FLOAT_OPS[name] ?? COMPLEX_OPS[name.replace("complex.", "")] ?? typedFunction(op, dtype))
  ) as ((...operands: unknown[]) => number | Complex) | undefined;
  if (!compute) throw new RunError("program", `the CPU engine cannot run ${name}`, op.line);
  const [[a, b, c], write] = [operands.map((id) => m.reader(id)), floatWriter(m, results[0])];
  if (c) return () => write(compute(a(), b(), c()));
  return b ? () => write(compute(a(), b())) : () => write(compute(a()));
}
