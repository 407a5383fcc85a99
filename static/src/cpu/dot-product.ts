// A reduction that is a plain sum of products, as most of a model's work is, runs as one tight loop.

import { rounded } from "../values/numbers.ts";
import type { Atom, Id, Index, Op } from "./ir.ts";
import { type Machine, type Step, slot } from "./machine.ts";

function mentions(atom: Atom, id: Id): boolean {
  if (typeof atom === "number") return atom === id;
  return strideOf(atom.left, id) !== 0 || strideOf(atom.right, id) !== 0;
}

/** How far an index moves for each step of a variable. NaN where that is no constant. */
function strideOf(index: Index, id: Id): number {
  if (typeof index === "number") return 0;
  const [, ...terms] = index;
  return terms.reduce((stride, [factor, ...atoms]) => {
    if (!atoms.some((atom) => mentions(atom, id))) return stride;
    return atoms.length === 1 && atoms[0] === id ? stride + factor : Number.NaN;
  }, 0);
}

const isOf = (op: Op, name: string, a: Id, b: Id) =>
  op.name === name && [`${a},${b}`, `${b},${a}`].includes(`${op.operands}`);

/** Undefined for any other reduction. The sum is kept in a double, and rounded once. */
export function dotProductStep(m: Machine, reduce: Op): Step | undefined {
  const { operands, results, blocks, vars = [] } = reduce;
  const [{ ops, yields, arguments: carried }, inner] = [blocks[0], vars.at(-1)];
  if (ops.length !== 4 || results.length !== 1 || !inner) return undefined;
  const [a, b, product, sum] = ops;
  const isDotProduct =
    [a, b].every(({ name }) => name === "core.load") &&
    isOf(product, "arith.mulf", a.results[0], b.results[0]) &&
    isOf(sum, "arith.addf", carried[0], product.results[0]) &&
    yields[0] === sum.results[0];
  const dtype = m.dtype(results[0]);
  if (!isDotProduct || !["f32", "f64"].includes(dtype)) return undefined;
  const [strideA, strideB] = [a, b].map(({ index }) => strideOf(index as Index, inner.id));
  if (Number.isNaN(strideA + strideB)) return undefined;

  const [startA, startB, count] = [a.index, b.index, inner.extent].map((x) => m.index(x as Index));
  const R = m.numbers;
  let total = 0;
  const rows = m.overPoints(vars.slice(0, -1), () => {
    R[slot(inner.id)] = 0;
    const [x, y] = [m.tensors[a.operands[0]], m.tensors[b.operands[0]]] as Float64Array[];
    let row = 0;
    for (let i = startA(), j = startB(), left = count(); left > 0; left--) {
      row += x[i] * y[j];
      i += strideA;
      j += strideB;
    }
    total += row;
  });
  return () => {
    total = R[slot(operands[0])];
    rows();
    R[slot(results[0])] = rounded(total, dtype);
  };
}
