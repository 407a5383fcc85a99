"""LU and QR factors of real matrices, on the last two axes of a batch, packed as LAPACK packs them.

Each step finishes one column, and updates every later element in parallel.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, minimum
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms import ordering
from compiler_bridge.lowering.context import Lowering


def lu(b: Lowering, a: Value) -> Values:
    """L below U, the row that each step swapped in, and the order of the rows at the end."""
    *batch, rows, columns = _shape_of(a)
    steps = minimum(rows, columns)

    def eliminate(k: Index, state: Values) -> Values:
        old, pivots, order = state

        def merit(i: Indices) -> Value:
            size = b.op("math.absf", b.load(old, [*i, k]))
            return b.select(b.less(i[-1], k), b.like(size, -1), size)

        merits, largest = b.generate([*batch, rows], merit), ordering.by_value(b, descending=True)
        _, best = ordering.first_in_order(b, merits, len(batch), largest)

        def swapped(i: Indices) -> list[Index]:
            row, pivot = b.index(i[-1]), b.load(best, i[:-1])
            other = b.select(b.compare("eq", row, pivot), b.index(k), row)
            return [*i[:-1], b.as_index(b.select(b.equal(i[-1], k), pivot, other))]

        def element(i: Indices) -> Value:
            row, top = swapped(i[:-1]), swapped([*i[:-2], k])
            own = b.load(old, [*row, i[-1]])
            factor = _ratio(b, b.load(old, [*row, k]), b.load(old, [*top, k]))
            reduced = b.sub(own, b.mul(factor, b.load(old, [*top, i[-1]])))
            is_pending = b.all([b.less(k, i[-2]), b.less(k - 1, i[-1])])
            return b.select(is_pending, b.select(b.equal(i[-1], k), factor, reduced), own)

        return [
            b.generate(a.type.shape, element),
            _with_entry(b, pivots, k, best),
            b.generate([*batch, rows], lambda i: b.load(order, swapped(i))),
        ]

    unmoved = views.iota(b, [*batch, rows], len(batch), "i32")
    return b.for_(steps, [a, b.splat([*batch, steps], 0, "i32"), unmoved], eliminate)


def qr(b: Lowering, a: Value) -> Values:
    """Householder vectors below R, and the scale of each one's reflection."""
    *batch, rows, columns = _shape_of(a)
    steps = minimum(rows, columns)

    def eliminate(k: Index, state: Values) -> Values:
        old, scales = state

        def reflection(i: Indices) -> Values:
            def below(row: Indices) -> Value:
                x = b.load(old, [*i, *row, k])
                return b.select(b.less(k, row[0]), x, b.like(x, 0))

            # Squares are taken of ratios, which neither overflow nor vanish.
            head = b.load(old, [*i, k, k])
            tail = b.reduce("arith.maximumf", [rows], lambda row: b.op("math.absf", below(row)))
            unit = b.op("arith.maximumf", tail, b.op("math.absf", head))

            def square(x: Value) -> Value:
                return b.mul(_ratio(b, x, unit), _ratio(b, x, unit))

            total = b.add(square(head), b.sum([rows], lambda row: square(below(row))))
            norm = b.op("math.copysign", b.mul(unit, b.op("math.sqrt", total)), head)
            is_done = b.compare("eq", tail, b.like(tail, 0))
            diagonal = b.select(is_done, head, b.op("arith.negf", norm))
            gap = b.sub(head, diagonal)
            return [diagonal, gap, _ratio(b, gap, norm)]

        diagonal, gap, scale = b.generate_many(batch, reflection)
        column = b.generate(
            [*batch, rows], lambda i: _ratio(b, b.load(old, [*i, k]), b.load(gap, i[:-1]))
        )
        reflected = _reflected(b, old, k, column, scale)

        def element(i: Indices) -> Value:
            own = b.load(old, i)
            packed = b.select(b.less(k, i[-2]), b.load(column, i[:-1]), own)
            packed = b.select(b.equal(i[-2], k), b.load(diagonal, i[:-2]), packed)
            finished = b.select(b.equal(i[-1], k), packed, own)
            return b.select(b.less(k, i[-1]), b.load(reflected, i), finished)

        return [b.generate(a.type.shape, element), _with_entry(b, scales, k, scale)]

    return b.for_(steps, [a, b.splat([*batch, steps], 0, a.type.dtype)], eliminate)


def householder_product(b: Lowering, packed: Value, scales: Value) -> Value:
    """The first columns of Q, from what `qr` gives."""
    *batch, rows, columns = _shape_of(packed)
    if scales.type.rank != packed.type.rank - 1:
        raise Refusal(f"{scales.type} cannot hold the scales of the reflections in {packed.type}")
    count = scales.type.shape[-1]
    b.require(minimum(rows, columns) - count, "there are more reflections than vectors")
    for own, other in zip(batch, scales.type.shape[:-1], strict=True):
        b.same(own, other)

    def reflect(step: Index, state: Values) -> Values:
        k = count - 1 - step
        column = b.generate([*batch, rows], lambda i: b.load(packed, [*i, k]))
        scale = b.generate(batch, lambda i: b.load(scales, [*i, k]))
        return [_reflected(b, state[0], k, column, scale)]

    identity = b.generate(
        packed.type.shape, lambda i: b.convert(b.equal(i[-2], i[-1]), packed.type.dtype)
    )
    return b.for_(count, [identity], reflect)[0]


def _reflected(b: Lowering, x: Value, k: Index, column: Value, scale: Value) -> Value:
    """`x - scale v v' x`, where v is 0 above row k, 1 there, and `column` below."""
    *batch, rows, columns = x.type.shape

    def vector(i: Indices) -> Value:
        upper = b.convert(b.equal(i[-1], k), x.type.dtype)
        return b.select(b.less(k, i[-1]), b.load(column, i), upper)

    def overlap(i: Indices) -> Value:
        *at, own = i
        total = b.sum([rows], lambda r: b.mul(vector([*at, *r]), b.load(x, [*at, *r, own])))
        return b.mul(b.load(scale, at), total)

    overlaps = b.generate([*batch, columns], overlap)
    return b.generate(
        x.type.shape,
        lambda i: b.sub(b.load(x, i), b.mul(vector(i[:-1]), b.load(overlaps, [*i[:-2], i[-1]]))),
    )


def _shape_of(a: Value) -> Sequence[Index]:
    if a.type.rank < 2 or not is_float(a.type.dtype):
        raise Refusal(f"only matrices of real floats can be factorized, not {a.type}")
    return a.type.shape


def _ratio(b: Lowering, x: Value, y: Value) -> Value:
    """A zero divisor means a column of zeros, which stays as it is."""
    return b.select(b.compare("eq", y, b.like(y, 0)), x, b.op("arith.divf", x, y))


def _with_entry(b: Lowering, x: Value, k: Index, entry: Value) -> Value:
    return b.generate(
        x.type.shape, lambda i: b.select(b.equal(i[-1], k), b.load(entry, i[:-1]), b.load(x, i))
    )
