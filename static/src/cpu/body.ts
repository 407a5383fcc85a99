// The steps of the ops that stand in a body: loads, loops, reductions and a thread's memory.

import { RunError } from "../../runtime.js";
import { isComplex } from "../values/numbers.ts";
import { dotProductStep } from "./dot-product.ts";
import type { Block, Index, Op } from "./ir.ts";
import { arrayOf, type Complex, inOrder, type Machine, type Step, slot } from "./machine.ts";
import { scalarStep } from "./scalar-ops.ts";

/** A longer reduction is joined from parts, or a sum of floats would lose its low bits. */
const SHORTEST_PART = 64;

const ATOMICS: Record<string, (old: number, value: number) => number> = {
  add: (a, b) => (a + b) | 0,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  maxsi: Math.max,
  minsi: Math.min,
  exchange: (_, b) => b,
};

export const blockStep = (m: Machine, { ops }: Block, ...after: Step[]): Step =>
  inOrder([...ops.flatMap((op) => bodyStep(m, op) ?? []), ...after]);

/** A loop, in terms of its blocks' steps, whether those are plain or can wait at a barrier. */
export function loopParts(m: Machine, { name, operands, results, blocks, vars }: Op) {
  const [R, body] = [m.numbers, blocks[blocks.length - 1]];
  const finish = m.moves(body.arguments, results);
  const carry = m.moves(body.yields, body.arguments);
  if (name === "core.while") {
    const [test] = blocks;
    const holds = slot(test.yields[0]);
    const [start, enterTest] = [
      m.moves(operands, body.arguments),
      m.moves(body.arguments, test.arguments),
    ];
    return { start, enterTest, test, goesOn: () => R[holds] !== 0, body, carry, finish };
  }
  const [count, turn] = [slot(operands[0]), slot((vars ?? [])[0].id)];
  const start = inOrder([m.moves(operands.slice(1), body.arguments), () => (R[turn] = -1)]);
  return { start, goesOn: () => ++R[turn] < R[count], body, carry, finish };
}

function loopStep(m: Machine, op: Op): Step {
  const { start, enterTest, test, goesOn, body, carry, finish } = loopParts(m, op);
  const [tested, turn] = [
    test && inOrder([enterTest, blockStep(m, test)]),
    blockStep(m, body, carry),
  ];
  return () => {
    start();
    for (tested?.(); goesOn(); tested?.()) turn();
    finish();
  };
}

function reduceStep(m: Machine, { operands, results, blocks: [step, join], vars = [] }: Op): Step {
  const restart = m.moves(operands, step.arguments);
  const take = blockStep(m, step, m.moves(step.yields, step.arguments));
  const keep = m.moves(step.arguments, results);
  const joinPart = inOrder([
    m.moves([...results, ...step.arguments], join.arguments),
    blockStep(m, join, m.moves(join.yields, results)),
  ]);
  const extents = vars.map(({ extent }) => m.index(extent));
  const whole = inOrder([restart, m.overPoints(vars, take), keep]);
  let [part, left, isFirst] = [0, 0, true];
  const endPart = () => {
    (isFirst ? keep : joinPart)();
    restart();
    [left, isFirst] = [part, false];
  };
  const inParts = m.overPoints(vars, () => {
    if (left === 0) endPart();
    left--;
    take();
  });
  return () => {
    let count = 1;
    for (const extent of extents) count *= extent();
    if (count <= 8 * SHORTEST_PART) return whole();
    left = part = Math.max(SHORTEST_PART, Math.ceil(Math.sqrt(count)));
    isFirst = true;
    restart();
    inParts();
    endPart();
  };
}

function memoryStep(m: Machine, op: Op, position: () => number): Step {
  const { name, results, blocks } = op;
  const [memory, ...values] = op.operands;
  if (name === "kernel.store") {
    const stores = values.map((value) => m.store(value, memory));
    return inOrder(stores.map((store, k) => () => store(position() + k)));
  }
  const old = m.load(memory, position, results[0]);
  if (name === "kernel.update") {
    const [body] = blocks;
    const store = m.store(body.yields[0], memory);
    const change = blockStep(m, body, () => store(position()));
    return inOrder([old, m.moves(results, body.arguments), change]);
  }
  const [R, combine] = [m.numbers, ATOMICS[op.kind as string]];
  return () => {
    old();
    m.tensors[memory][position()] = combine(R[slot(results[0])], R[slot(values[0])]);
  };
}

/** Undefined for an op that has nothing to do when it is reached. */
export function bodyStep(m: Machine, op: Op): Step | undefined {
  const { name, operands, results, blocks } = op;
  const R = m.numbers;
  const index = () => m.index(op.index as Index);
  switch (name) {
    case "arith.constant": {
      const dtype = m.dtype(results[0]);
      const parts = new (arrayOf(dtype))(m.constants[op.constant as number] as never);
      m.writer(results[0])(isComplex(dtype) ? ([...parts] as Complex) : parts[0]);
      return undefined;
    }
    case "core.load":
    case "kernel.load":
      return m.load(operands[0], index(), results[0]);
    case "core.index": {
      const [r, value] = [slot(results[0]), index()];
      return () => (R[r] = value() | 0);
    }
    case "core.reduce":
      return dotProductStep(m, op) ?? reduceStep(m, op);
    case "core.for":
    case "core.while":
      return loopStep(m, op);
    case "core.if": {
      const [then, otherwise] = blocks.map((b) => blockStep(m, b, m.moves(b.yields, results)));
      const condition = slot(operands[0]);
      return () => (R[condition] ? then() : otherwise());
    }
    case "core.assert":
      return () => {
        if (R[slot(operands[0])]) return;
        throw new RunError("assertion", `assertion failed: ${op.message}`, op.line);
      };
    case "kernel.store":
    case "kernel.atomic":
    case "kernel.update":
      return memoryStep(m, op, index());
    // A launch makes the memories.
    case "kernel.alloc":
    case "kernel.comment":
      return undefined;
    default:
      return scalarStep(m, op);
  }
}
