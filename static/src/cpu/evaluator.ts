// Evaluates the tensor-level IR op by op. It shares no fusion, schedule or polyfill with the GPU,
// and computes f64 and i64 in full.

import { hostArray, RunError, type Tensor, type TensorData } from "../../runtime.js";
import { isComplex } from "../values/numbers.ts";
import { blockStep } from "./body.ts";
import { type Block, type Id, type Index, type Op, opsIn, type TensorIR } from "./ir.ts";
import { arrayOf, type Elements, inOrder, Machine, type Step, slot } from "./machine.ts";
import { launchStep } from "./threads.ts";

/** Is told of each op on tensors that has just run. */
export type Observer = (op: Op, inputs: Id[]) => void;

export class Evaluator {
  readonly #m: Machine;
  readonly #call: Step;
  /** The mutable globals, which last from call to call. */
  readonly #globals = new Map<string, Elements>();
  observe?: Observer;

  /** `constants` has the elements of each of the IR's. */
  constructor(
    readonly ir: TensorIR,
    constants: TensorData[],
  ) {
    this.#m = new Machine(ir, constants);
    this.#call = this.#block(ir.body);
  }

  /** Everything that the function yields. The arguments must have its types. */
  run(inputs: Tensor[]): Tensor[] {
    const [m, { body, sizes, outputs, values }] = [this.#m, this.ir];
    for (const [k, id] of body.arguments.entries()) {
      m.tensors[id] = this.#held(inputs[k].data, id);
      if (!values[id].shape) m.load(id, () => 0, id)();
    }
    for (const { id, input, axis } of sizes) {
      const { data, shape } = inputs[input];
      m.numbers[slot(id)] = axis === null ? Number(data[0]) : shape[axis];
    }
    this.#call();
    return body.yields.map((id, k) => this.tensor(id, outputs[k]?.dtype));
  }

  tensor(id: Id, dtype = this.#m.dtype(id)): Tensor {
    const [elements, Host] = [this.#m.tensors[id], hostArray(dtype)];
    const held = elements instanceof Host ? elements : new Host(elements);
    const data = dtype === "ui4" ? held.map((x: number) => x & 15) : held;
    return { shape: this.#m.shape(id), dtype, data };
  }

  /** No op changes a tensor in place, so an array that is of the right kind is not copied. */
  #held(data: TensorData, id: Id): Elements {
    const dtype = this.#m.dtype(id);
    const [Host, Held] = [hostArray(dtype), arrayOf(dtype)];
    const signed = data instanceof Host ? data : new Host(data);
    if (dtype === "i4") return Int32Array.from(signed, (x: number) => (x << 28) >> 28);
    return signed instanceof Held ? signed : new Held(signed as never);
  }

  /** The tensors that an op reads, inside its regions too. */
  #reads(op: Op): Id[] {
    const inner = [op, ...op.blocks.flatMap((block) => [...opsIn(block)])];
    const blocks = inner.flatMap(({ blocks }) => blocks);
    const used = [...inner.flatMap(({ operands }) => operands), ...blocks.flatMap((b) => b.yields)];
    const own = new Set([
      ...inner.flatMap((o) => o.results),
      ...blocks.flatMap((b) => b.arguments),
    ]);
    return [...new Set(used)].filter((id) => this.ir.values[id].shape && !own.has(id));
  }

  /** Each tensor that the block makes is let go after its last use. */
  #block(block: Block): Step {
    const { tensors } = this.#m;
    const made = new Set(block.ops.flatMap(({ results }) => results));
    for (const id of block.yields) made.delete(id);
    const steps = block.ops.toReversed().map((op) => {
      const [step, reads] = [this.#op(op), this.#reads(op)];
      const dead = [...reads, ...op.results].filter((id) => made.delete(id));
      return () => {
        step();
        this.observe?.(op, reads);
        for (const id of dead) delete tensors[id];
      };
    });
    return inOrder(steps.reverse());
  }

  #op(op: Op): Step {
    const m = this.#m;
    const { tensors } = m;
    const { operands, results, blocks, vars = [] } = op;
    const [body] = blocks;
    const pass = (from: Id[], to: Id[]) => {
      for (const [k, elements] of from.map((id) => tensors[id]).entries())
        tensors[to[k]] = elements;
    };
    /** An op that updates its operands works on copies, which its body knows as its arguments. */
    const prepare = () => {
      for (const [k, id] of results.entries()) {
        if (k < operands.length) tensors[id] = tensors[operands[k]].slice();
        else m.allocate(id);
      }
      if (body.arguments.length) pass(results, body.arguments);
    };
    switch (op.name) {
      case "core.constant":
        return this.#constant(op);
      case "core.reshape":
        return () => pass(operands, results);
      case "core.state":
        return () => {
          const value = this.#globals.get(op.global as string) ?? tensors[operands[0]];
          if (value) tensors[results[0]] = value;
          else m.allocate(results[0]);
        };
      case "core.keep":
        return () => {
          for (const [k, name] of op.globals?.entries() ?? [])
            this.#globals.set(name, tensors[operands[k]]);
        };
      case "core.require":
        return this.#requirement(op);
      case "core.check":
      case "core.generic": {
        const stores = results.map((id, k) => m.store(body.yields[k], id));
        let position = 0;
        const point = blockStep(m, body, () => {
          for (let k = 0; k < stores.length; k++) stores[k](position);
          position++;
        });
        return inOrder([prepare, () => (position = 0), m.overPoints(vars, point)]);
      }
      case "core.scatter": {
        const [holds, position, ...written] = body.yields;
        const stores = results.map((id, k) => m.store(written[k], id));
        const point = blockStep(m, body, () => {
          if (m.numbers[slot(holds)]) for (const store of stores) store(m.numbers[slot(position)]);
        });
        return inOrder([prepare, m.overPoints(vars, point)]);
      }
      case "kernel.launch":
        return inOrder([prepare, launchStep(m, op)]);
      case "core.if": {
        const arms = blocks.map((block) => this.#block(block));
        return () => {
          const taken = tensors[operands[0]][0] ? 0 : 1;
          arms[taken]();
          pass(blocks[taken].yields, results);
        };
      }
      case "core.repeat":
      case "core.while": {
        const turn = blocks[blocks.length - 1];
        const [step, test] = [this.#block(turn), turn !== body && this.#block(body)];
        const count = m.index(op.index ?? 0);
        const goesOn = (done: number) => {
          if (!test) return done < count();
          pass(turn.arguments, body.arguments);
          test();
          return tensors[body.yields[0]][0];
        };
        return () => {
          pass(operands, turn.arguments);
          for (let done = 0; goesOn(done); done++) {
            step();
            pass(turn.yields, turn.arguments);
          }
          pass(turn.arguments, results);
        };
      }
      default:
        throw new RunError("program", `the CPU engine cannot run ${op.name}`, op.line);
    }
  }

  #constant({ results: [id], constant }: Op): Step {
    const m = this.#m;
    const given = this.#held(m.constants[constant as number], id);
    const isSplat = given.length === (isComplex(m.dtype(id)) ? 2 : 1);
    if (!isSplat) return () => (m.tensors[id] = given);
    return () => {
      m.allocate(id);
      const elements = m.tensors[id];
      for (let k = 0; k < elements.length; k++) elements[k] = given[k % given.length];
    };
  }

  #requirement({ index, message, line }: Op): Step {
    const size = this.#m.index(index as Index);
    return () => {
      if (size() >= 0) return;
      const facts = this.ir.sizes.map(({ id, input, axis }) => {
        const argument = `argument ${input + 1} (${this.ir.inputs[input].name})`;
        return `${axis === null ? "" : `axis ${axis} of `}${argument} is ${this.#m.numbers[slot(id)]}`;
      });
      throw new RunError("argument", `${message}: ${facts.join(" and ")}`, line);
    };
  }
}
