// A launch of explicit threads. A workgroup's threads take turns: each runs until a barrier, and
// its registers are put away until all the others have come there too.

import { RunError } from "../../runtime.js";
import { blockStep, loopParts } from "./body.ts";
import { type Block, type Op, opsIn } from "./ir.ts";
import { type Machine, type Step, slot } from "./machine.ts";

/** Yields at each barrier. */
type Thread = () => Generator<Op>;

const isBarrier = ({ name }: Op) => name === "kernel.barrier";
const waits = (op: Op): boolean => isBarrier(op) || op.blocks.some(({ ops }) => ops.some(waits));

function waitingOp(m: Machine, op: Op): Thread {
  if (isBarrier(op)) {
    return function* () {
      yield op;
    };
  }
  if (op.name === "core.if") {
    const arms = op.blocks.map((block) => thread(m, block, m.moves(block.yields, op.results)));
    return () => arms[m.numbers[slot(op.operands[0])] ? 0 : 1]();
  }
  const { start, enterTest, test, goesOn, body, carry, finish } = loopParts(m, op);
  const [tested, turn] = [test && thread(m, test), thread(m, body, carry)];
  return function* () {
    for (start(); ; yield* turn()) {
      enterTest?.();
      if (tested) yield* tested();
      if (!goesOn()) return finish();
    }
  };
}

function thread(m: Machine, block: Block, after?: Step): Thread {
  const parts: { plain: Step; waiting?: Thread }[] = [];
  let ops: Op[] = [];
  for (const op of block.ops) {
    if (waits(op)) {
      parts.push({ plain: blockStep(m, { ...block, ops }), waiting: waitingOp(m, op) });
      ops = [];
    } else ops.push(op);
  }
  parts.push({ plain: blockStep(m, { ...block, ops }, ...(after ? [after] : [])) });
  return function* () {
    for (const { plain, waiting } of parts) {
      plain();
      if (waiting) yield* waiting();
    }
  };
}

/** The launch's body has its memories already. */
export function launchStep(m: Machine, launch: Op): Step {
  const [[body], [group, own]] = [launch.blocks, launch.vars ?? []];
  const inner = [...opsIn(body)];
  const [shared, unshared] = ["workgroup", "private"].map((space) =>
    inner.flatMap((op) => (op.name === "kernel.alloc" && op.space === space ? op.results : [])),
  );
  const allocate = (memories: number[]) => {
    for (const id of memories) m.allocate(id);
  };
  if (!waits(launch)) {
    const step = blockStep(m, body);
    const threads = m.overPoints([own], () => {
      allocate(unshared);
      step();
    });
    return m.overPoints([group], () => {
      allocate(shared);
      threads();
    });
  }

  // Values are numbered in order, so a thread's registers are one range.
  const last = inner.reduce(
    (most, op) =>
      Math.max(
        most,
        ...op.results,
        ...(op.vars ?? []).map(({ id }) => id),
        ...op.blocks.flatMap((b) => b.arguments),
      ),
    own.id,
  );
  const registers = m.wides.subarray(slot(own.id), slot(last + 1));
  const start = thread(m, body);
  return m.overPoints([group], () => {
    allocate(shared);
    const threads = Array.from({ length: m.index(own.extent)() }, (_, number) => {
      m.numbers[slot(own.id)] = number;
      allocate(unshared);
      const memories = unshared.map((id) => m.tensors[id]);
      return { running: start(), saved: registers.slice(), memories };
    });
    for (;;) {
      const reached = threads.map(({ running, saved, memories }): Op | undefined => {
        registers.set(saved);
        for (const [k, id] of unshared.entries()) m.tensors[id] = memories[k];
        const { value } = running.next();
        saved.set(registers);
        return value;
      });
      const barrier = reached.find(Boolean);
      if (!barrier) return;
      if (reached.every((other) => other === barrier)) continue;
      const message = "some threads of a workgroup wait at this barrier, and others never reach it";
      throw new RunError("assertion", message, barrier.line);
    }
  });
}
