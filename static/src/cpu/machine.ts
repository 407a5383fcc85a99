// What a run holds: a register for each scalar, and an array for each tensor.
//
// Each op becomes a *step*: a closure over its registers' numbers, made once from fixed code.
// Nothing of a program is ever parsed as JavaScript.

import { bitWidth, RunError, type TensorData } from "../../runtime.js";
import { isComplex, isFloat } from "../values/numbers.ts";
import type { Atom, Id, Index, TensorIR } from "./ir.ts";

export type Step = () => void;
export type Complex = [re: number, im: number];
/** An integer is held signed, but for an i1, which is 0 or 1. One of 64 bits is a bigint. */
export type Scalar = number | bigint | Complex;
export type Elements = Float32Array | Float64Array | Int32Array | BigInt64Array;

export const isWide = (dtype: string) => !isFloat(dtype) && bitWidth(dtype) === 64;
/** Two for each value, since a complex one has two parts. */
export const slot = (id: Id) => 2 * id;

export function arrayOf(dtype: string) {
  if (isFloat(dtype)) return bitWidth(dtype) === 64 ? Float64Array : Float32Array;
  return isWide(dtype) ? BigInt64Array : Int32Array;
}

export function inOrder(steps: Step[]): Step {
  const [a, b, c, d] = steps;
  if (steps.length === 1) return a;
  if (steps.length === 4) {
    return () => {
      a();
      b();
      c();
      d();
    };
  }
  return () => {
    for (let k = 0; k < steps.length; k++) steps[k]();
  };
}

export class Machine {
  /** Two views of the same registers. */
  readonly numbers: Float64Array;
  readonly wides: BigInt64Array;
  readonly tensors: Elements[] = [];

  constructor(
    readonly ir: TensorIR,
    readonly constants: TensorData[],
  ) {
    this.numbers = new Float64Array(slot(ir.values.length));
    this.wides = new BigInt64Array(this.numbers.buffer);
  }

  dtype(id: Id): string {
    return this.ir.values[id].dtype;
  }

  reader(id: Id): () => Scalar {
    const [{ numbers, wides }, at] = [this, slot(id)];
    if (isComplex(this.dtype(id))) return () => [numbers[at], numbers[at + 1]];
    return isWide(this.dtype(id)) ? () => wides[at] : () => numbers[at];
  }

  writer(id: Id): (value: Scalar) => void {
    const [{ numbers, wides }, at] = [this, slot(id)];
    if (isComplex(this.dtype(id))) return (value) => numbers.set(value as Complex, at);
    if (isWide(this.dtype(id))) return (value) => (wides[at] = value as bigint);
    return (value) => (numbers[at] = value as number);
  }

  #move(from: Id, to: Id): Step {
    const [{ numbers, wides }, a, b] = [this, slot(from), slot(to)];
    if (isComplex(this.dtype(to))) return () => numbers.copyWithin(b, a, a + 2);
    return isWide(this.dtype(to)) ? () => (wides[b] = wides[a]) : () => (numbers[b] = numbers[a]);
  }

  /** Copies scalars all at once, as a loop that swaps its values needs. */
  moves(from: Id[], to: Id[]): Step {
    if (from.every((id, k) => to.indexOf(id) < 0 || to.indexOf(id) >= k)) {
      return inOrder(from.map((id, k) => this.#move(id, to[k])));
    }
    const [reads, writes] = [from.map((id) => this.reader(id)), to.map((id) => this.writer(id))];
    return () => {
      for (const [k, value] of reads.map((read) => read()).entries()) writes[k](value);
    };
  }

  shape(id: Id): number[] {
    return (this.ir.values[id].shape ?? []).map((extent) => Math.max(this.index(extent)(), 0));
  }

  /** Gives a tensor new elements, all zero. */
  allocate(id: Id): void {
    const length = this.shape(id).reduce((a, b) => a * b, isComplex(this.dtype(id)) ? 2 : 1);
    try {
      this.tensors[id] = new (arrayOf(this.dtype(id)))(length);
    } catch {
      throw new RunError("too-large", `a tensor of ${length} elements is too large for the CPU`);
    }
  }

  /** A position outside the tensor reads as zero. */
  load(tensor: Id, position: () => number, to: Id): Step {
    const [{ numbers, wides, tensors }, at] = [this, slot(to)];
    if (isWide(this.dtype(to))) {
      return () => (wides[at] = (tensors[tensor] as BigInt64Array)[position()] ?? 0n);
    }
    const all = tensors as Float64Array[];
    if (!isComplex(this.dtype(to))) return () => (numbers[at] = all[tensor][position()] ?? 0);
    return () => {
      const first = 2 * position();
      numbers[at] = all[tensor][first] ?? 0;
      numbers[at + 1] = all[tensor][first + 1] ?? 0;
    };
  }

  store(from: Id, tensor: Id): (position: number) => void {
    const [{ numbers, wides, tensors }, at] = [this, slot(from)];
    if (isWide(this.dtype(from))) return (position) => (tensors[tensor][position] = wides[at]);
    if (!isComplex(this.dtype(from)))
      return (position) => (tensors[tensor][position] = numbers[at]);
    return (position) => {
      tensors[tensor][2 * position] = numbers[at];
      tensors[tensor][2 * position + 1] = numbers[at + 1];
    };
  }

  index(index: Index): () => number {
    if (typeof index === "number") return () => index;
    const [constant, ...terms] = index;
    const { numbers } = this;
    const isPlain = ([, atom, other]: (typeof terms)[0]) =>
      typeof atom === "number" && other === undefined && !isWide(this.dtype(atom));
    // Nearly every index is a sum of multiples of variables, and most have one or two.
    const plain = terms.filter(isPlain);
    const [factors, slots] = [plain.map(([k]) => k), plain.map(([, id]) => slot(id as Id))];
    const [[p, q], [a, b]] = [factors, slots];
    const linear =
      plain.length === 1
        ? () => constant + p * numbers[a]
        : plain.length === 2
          ? () => constant + p * numbers[a] + q * numbers[b]
          : () => {
              let sum = constant;
              for (let k = 0; k < slots.length; k++) sum += factors[k] * numbers[slots[k]];
              return sum;
            };
    return terms
      .filter((term) => !isPlain(term))
      .reduce((rest, [factor, ...atoms]) => {
        const product = atoms.map((atom) => this.#atom(atom)).reduce((x, y) => () => x() * y());
        return () => rest() + factor * product();
      }, linear);
  }

  #atom(atom: Atom): () => number {
    if (typeof atom === "number") {
      const read = this.reader(atom);
      return () => Number(read());
    }
    const [a, b] = [this.index(atom.left), this.index(atom.right)];
    if (atom.operator === "min") return () => Math.min(a(), b());
    if (atom.operator === "max") return () => Math.max(a(), b());
    const quotient = (x: number, y: number) => (y ? Math.floor(x / y) : 0);
    if (atom.operator === "//") return () => quotient(a(), b());
    return () => {
      const [x, y] = [a(), b()];
      return y ? x - y * quotient(x, y) : 0;
    };
  }

  /** Runs `body` at each point of some variables, in row-major order. */
  overPoints(vars: { id: Id; extent: Index }[], body: Step): Step {
    const { numbers } = this;
    return vars.reduceRight((inner, { id, extent }) => {
      const [at, count] = [slot(id), this.index(extent)];
      return () => {
        for (let k = 0, end = count(); k < end; k++) {
          numbers[at] = k;
          inner();
        }
      };
    }, body);
  }
}
