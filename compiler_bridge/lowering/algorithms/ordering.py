"""Sorting and selection along one axis.

An *order* is an i32 tensor that says, for each place, which element of the axis belongs there.
Only the order moves between passes, so a kernel binds the keys and none of the other operands.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import INT32_MAX, Index, bounds, maximum, minimum
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.keyed_order import order_by, suits
from compiler_bridge.lowering.algorithms.sort_keys import find_keys, total_order_key
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced

Comparator: TypeAlias = Callable[[Sequence[Value], Sequence[Value]], Value]
"""Given one scalar of each operand for two elements, whether the first goes before the second."""

_Precedes: TypeAlias = Callable[[Sequence[Index], Index, Index], Value]

# Comparing every pair takes one kernel, which beats a pass for each doubling on short axes.
_SHORT_AXIS = 256
_FIRST_RUN = 32
_MOST_MERGES = 25


def by_value(b: Lowering, *, descending: bool = False, unsigned: bool = False) -> Comparator:
    """Compare the first operand's values. NaN is above every number, and equal to itself."""

    def before(first: Sequence[Value], second: Sequence[Value]) -> Value:
        low, high = (second[0], first[0]) if descending else (first[0], second[0])
        less = b.compare("lt", low, high, unsigned=unsigned)
        if not is_float(low.type.dtype):
            return less
        return b.select(b.compare("ne", high, high), b.compare("eq", low, low), less)

    return before


def by_key(b: Lowering, *, descending: bool = False) -> Comparator:
    """`by_value` on floats, as a comparison of integer keys, which a sort can do without."""

    def key(x: Value) -> Value:
        own = b.select(b.compare("eq", x, b.like(x, 0)), b.index(0), total_order_key(b, x))
        return b.select(b.op("math.isnan", x, dtype="i1"), b.index(INT32_MAX), own)

    return lambda x, y: b.compare("gt" if descending else "lt", key(x[0]), key(y[0]))


def sort(b: Lowering, operands: Sequence[Value], axis: int, before: Comparator) -> list[Value]:
    """The operands, all of one shape, in stable order."""
    order = argsort(b, operands, axis, before)
    return [take(b, x, order, axis) for x in operands]


def top_k(b: Lowering, x: Value, k: Index, axis: int, before: Comparator) -> list[Value]:
    """The first k values in stable order, and their i32 indices."""
    views.check_axes([axis], x.type.rank)
    if bounds(k)[1] < 0 or bounds(x.type.shape[axis] - k)[1] < 0:
        raise Refusal(f"cannot take {k} of {x.type.shape[axis]} elements")
    order = argsort(b, [x], axis, before, k)
    return [take(b, x, order, axis), order]


def first_in_order(b: Lowering, x: Value, axis: int, before: Comparator) -> list[Value]:
    """The value that a stable sort puts first, and its i32 index: argmax or argmin.

    The results lack the axis.
    """
    views.check_axes([axis], x.type.rank)
    shape = x.type.shape
    if shape[axis] == 0:
        raise Refusal("there is no element to choose along an empty axis")

    def better(one: Sequence[Value], other: Sequence[Value]) -> list[Value]:
        earlier = b.compare("lt", one[1], other[1])
        behind = b.select(earlier, before(other, one), _negated(b, before(one, other)))
        return [b.select(behind, new, old) for old, new in zip(one, other, strict=True)]

    def element(i: Sequence[Index]) -> Sequence[Value]:
        def pair(k: Index) -> list[Value]:
            return [b.load(x, [*i[:axis], k, *i[axis:]]), b.index(k)]

        return b.fold(
            [shape[axis]], pair(0), lambda k, best: better(best, pair(k[0])), associative=better
        )

    return list(b.generate_many([*shape[:axis], *shape[axis + 1 :]], element))


def take(b: Lowering, x: Value, order: Value, axis: int) -> Value:
    """The elements of `x` that an order names."""
    return b.generate(
        order.type.shape, lambda i: b.load(x, replaced(i, axis, b.as_index(b.load(order, i))))
    )


def argsort(
    b: Lowering,
    operands: Sequence[Value],
    axis: int,
    before: Comparator,
    wanted: Index | None = None,
) -> Value:
    """The order of a stable sort, or its first `wanted` places."""
    shape = views.common_shape(b, [x.type.shape for x in operands])
    views.check_axes([axis], len(shape))
    if any(x.type.rank != len(shape) for x in operands):
        raise Refusal("the operands of a sort must have one shape")
    wanted = shape[axis] if wanted is None else wanted
    if suits(b, shape, axis) and (keys := find_keys(b, operands, before)):
        return order_by(b, keys, axis, wanted)
    order = _by_merging(b, operands, shape, axis, before)
    return views.strided_slice(b, order, [0] * len(shape), replaced(shape, axis, wanted))


def _by_merging(
    b: Lowering, operands: Sequence[Value], shape: Sequence[Index], axis: int, before: Comparator
) -> Value:
    """For any comparator: short runs are ranked, and then merged in pairs."""
    length = shape[axis]
    if bounds(length)[1] <= 1 or 0 in shape:
        return views.iota(b, shape, axis, "i32")

    def precedes(i: Sequence[Index], first: Index, second: Index) -> Value:
        one, other = ([b.load(x, replaced(i, axis, k)) for x in operands] for k in (first, second))
        return before(one, other)

    if bounds(length)[1] <= _SHORT_AXIS:
        return _ranked_runs(b, shape, axis, bounds(length)[1], precedes)
    merges = sum(minimum(maximum(length - (_FIRST_RUN << k), 0), 1) for k in range(_MOST_MERGES))
    return b.for_(
        merges,
        [_ranked_runs(b, shape, axis, _FIRST_RUN, precedes)],
        lambda step, orders: [_merged_runs(b, orders[0], axis, step, precedes)],
    )[0]


def _negated(b: Lowering, condition: Value) -> Value:
    return b.op("arith.xori", condition, b.constant(1, "i1"))


def _ranked_runs(
    b: Lowering, shape: Sequence[Index], axis: int, run: int, precedes: _Precedes
) -> Value:
    """Sort each run of elements by counting, for each element, those that go before it."""

    def place(i: Sequence[Index]) -> Value:
        own = i[axis]
        start = own // run * run

        def goes_first(k: Sequence[Index]) -> Value:
            other = start + k[0]
            swapped = precedes(i, maximum(own, other), minimum(own, other))
            earlier = b.all([b.less(other, own), _negated(b, swapped)])
            later = b.all([b.less(own, other), b.less(other, shape[axis]), swapped])
            return b.convert(b.op("arith.ori", earlier, later), "i32")

        return b.add(b.index(start), b.sum([run], goes_first))

    places = b.generate(shape, place)

    def write(i: Sequence[Index], _: Sequence[Value]) -> tuple[Value, list[Index], list[Value]]:
        return b.all([]), replaced(i, axis, b.as_index(b.load(places, i))), [b.index(i[axis])]

    return b.scatter([views.iota(b, shape, axis, "i32")], shape, write)[0]


def _merged_runs(b: Lowering, order: Value, axis: int, step: Index, precedes: _Precedes) -> Value:
    """Merge neighbouring runs. Each place finds its element by bisecting the merge path."""
    length = order.type.shape[axis]

    def element(i: Sequence[Index]) -> Value:
        def entry(place: Index) -> Value:
            return b.load(order, replaced(i, axis, place))

        def right_goes_first(left: Index, right: Index) -> Value:
            return precedes(i, b.as_index(entry(right)), b.as_index(entry(left)))

        width = b.op("arith.shli", b.constant(_FIRST_RUN, "i32"), b.index(step))
        pair_mask = b.mul(width, b.constant(-2, "i32"))
        start = b.as_index(b.op("arith.andi", b.index(i[axis]), pair_mask))
        middle = minimum(start + b.as_index(width), length)
        end = minimum(middle + b.as_index(width), length)
        # The next elements of the two runs lie at `left` and at `diagonal - left`.
        diagonal = i[axis] + middle

        def narrowed(span: Sequence[Value]) -> list[Value]:
            one = b.constant(1, "i32")
            probe = b.op("arith.shrui", b.add(span[0], span[1]), one)
            beyond = right_goes_first(b.as_index(probe), diagonal - 1 - b.as_index(probe))
            return [b.select(beyond, span[0], b.add(probe, one)), b.select(beyond, probe, span[1])]

        span = [b.index(maximum(start, diagonal - end)), b.index(minimum(i[axis], middle))]
        found = b.while_(span, lambda s: b.compare("lt", s[0], s[1]), narrowed, most_steps=32)
        left = b.as_index(found[0])
        right = diagonal - left
        overtaken = b.all([b.less(right, end), right_goes_first(left, right)])
        from_left = b.all([b.less(left, middle), _negated(b, overtaken)])
        return b.select(from_left, entry(left), entry(right))

    return b.generate(order.type.shape, element)
