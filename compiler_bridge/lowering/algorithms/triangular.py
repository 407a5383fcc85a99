"""Cholesky factors and triangular solves, on the last two axes of a batch.

Both eliminate one column a step, with one kernel that updates every later element in parallel.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import is_complex, is_integer, part_dtype
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering


def cholesky(b: Lowering, a: Value, *, lower: bool) -> Value:
    """The factor of a Hermitian matrix. The other triangle is not read, and becomes zero."""
    size = _order_of(b, a)
    if not lower:
        return _transposed(b, cholesky(b, _transposed(b, a), lower=True))

    def eliminate(step: Index, matrices: Sequence[Value]) -> list[Value]:
        def element(i: Sequence[Index]) -> Value:
            def in_column(row: Index) -> Value:
                return b.load(matrices[0], [*i[:-2], row, step])

            factor = _divide(b, _conjugate(b, in_column(i[-1])), in_column(step))
            old = b.load(matrices[0], i)
            return b.select(b.less(step, i[-1]), b.sub(old, b.mul(in_column(i[-2]), factor)), old)

        return [b.generate(a.type.shape, element)]

    reduced = b.for_(size, [a], eliminate)[0]

    def scaled(i: Sequence[Index]) -> Value:
        root = _real_root(b, b.load(reduced, [*i[:-2], i[-1], i[-1]]))
        value = b.select(b.equal(i[-2], i[-1]), root, _divide(b, b.load(reduced, i), root))
        return b.select(b.less(i[-2], i[-1]), b.like(value, 0), value)

    return b.generate(a.type.shape, scaled)


def triangular_solve(
    b: Lowering,
    a: Value,
    rhs: Value,
    *,
    left_side: bool,
    lower: bool,
    unit_diagonal: bool,
    transpose: bool = False,
    conjugate: bool = False,
) -> Value:
    """The x of `op(a) x = rhs`, or of `x op(a) = rhs`. `lower` describes `a` before `op`."""
    size = _order_of(b, a)
    if (rhs.type.rank, rhs.type.dtype) != (a.type.rank, a.type.dtype):
        raise Refusal(f"cannot solve {a.type} against {rhs.type}")
    if conjugate:
        a = _conjugate(b, a)
    # x a = rhs is the transpose of a' x' = rhs'.
    if transpose == left_side:
        a, lower = _transposed(b, a), not lower
    if not left_side:
        rhs = _transposed(b, rhs)
    for one, other in zip(a.type.shape[:-1], rhs.type.shape[:-1], strict=True):
        b.same(one, other)

    def solved(x: Value, i: Sequence[Index]) -> Value:
        value = b.load(x, i)
        return value if unit_diagonal else _divide(b, value, b.load(a, [*i[:-1], i[-2]]))

    def eliminate(step: Index, sides: Sequence[Value]) -> list[Value]:
        pivot = step if lower else size - 1 - step

        def element(i: Sequence[Index]) -> Value:
            known = b.mul(b.load(a, [*i[:-1], pivot]), solved(sides[0], [*i[:-2], pivot, i[-1]]))
            pending = b.less(pivot, i[-2]) if lower else b.less(i[-2], pivot)
            return b.select(pending, b.sub(b.load(sides[0], i), known), b.load(sides[0], i))

        return [b.generate(rhs.type.shape, element)]

    reduced = b.for_(size, [rhs], eliminate)[0]
    x = b.generate(rhs.type.shape, lambda i: solved(reduced, i))
    return x if left_side else _transposed(b, x)


def _order_of(b: Lowering, a: Value) -> Index:
    if a.type.rank < 2 or is_integer(a.type.dtype):
        raise Refusal(f"expected square matrices of floats or complex numbers, not {a.type}")
    return b.same(a.type.shape[-2], a.type.shape[-1])


def _transposed(b: Lowering, x: Value) -> Value:
    rank = x.type.rank
    return views.transpose(b, x, [*range(rank - 2), rank - 1, rank - 2])


def _conjugate(b: Lowering, x: Value) -> Value:
    return b.op("complex.conj", x) if is_complex(x.type.dtype) else x


def _divide(b: Lowering, x: Value, y: Value) -> Value:
    return b.op("complex.div" if is_complex(x.type.dtype) else "arith.divf", x, y)


def _real_root(b: Lowering, x: Value) -> Value:
    """The root of a pivot, whose imaginary part is only rounding error."""
    dtype = x.type.dtype
    if not is_complex(dtype):
        return b.op("math.sqrt", x)
    root = b.op("math.sqrt", b.op("complex.re", x, dtype=part_dtype(dtype)))
    return b.op("complex.create", root, b.like(root, 0), dtype=dtype)
