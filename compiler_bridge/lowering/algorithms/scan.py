"""Inclusive scans: the totals of blocks are scanned first, and then carried into each block."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compiler_bridge.ir.index import INT32_MAX, Index, bounds, maximum, minimum
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.workgroup_scan import MOST_OPERANDS, scan_in_tiles
from compiler_bridge.lowering.algorithms.workgroups import pays
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced

Combiner: TypeAlias = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]
"""Joins what has been gathered so far with what comes next: one scalar of each operand in both."""

# Each element walks its own block, so a longer block is more work and fewer kernels.
_BLOCK = 32
_SHORT_AXIS = 128
_TINY_AXIS = 4


def scan(
    b: Lowering,
    operands: Sequence[Value],
    axis: int,
    combine: Combiner,
    *,
    reverse: bool = False,
    finish: Callable[[Sequence[Value]], Sequence[Value]] | None = None,
) -> list[Value]:
    """Element i joins elements 0 to i, or in reverse the last down to i.

    `combine` must be associative. It need not commute, nor have an identity. `finish` is applied
    to each element of the result.
    """
    shape = operands[0].type.shape
    views.check_axes([axis], len(shape))
    if pays(b, shape) and len(operands) <= MOST_OPERANDS and bounds(shape[axis])[1] > _TINY_AXIS:
        return list(scan_in_tiles(b, operands, axis, combine, finish or list, reverse))
    if finish is not None:
        scanned = scan(b, operands, axis, combine, reverse=reverse)
        return list(b.elementwise_many(lambda *element: finish(element), *scanned))
    if reverse:
        scanned = scan(b, [views.reverse(b, x, [axis]) for x in operands], axis, combine)
        return [views.reverse(b, x, [axis]) for x in scanned]
    longest = bounds(shape[axis])[1]
    if longest <= 1 or 0 in shape:
        return list(operands)

    def joined(i: Sequence[Index], start: Index, further: Index) -> Sequence[Value]:
        def at(place: Index) -> list[Value]:
            return [b.load(x, replaced(i, axis, place)) for x in operands]

        return b.for_(further, at(start), lambda k, so_far: combine(so_far, at(start + 1 + k)))

    if longest <= _SHORT_AXIS:
        return list(b.generate_many(shape, lambda i: joined(i, 0, i[axis])))

    # The last block is carried nowhere, so every block with a total is whole.
    blocks = minimum(maximum(shape[axis] - 1, 0), INT32_MAX) // _BLOCK
    totals = b.generate_many(
        replaced(shape, axis, blocks), lambda i: joined(i, i[axis] * _BLOCK, _BLOCK - 1)
    )
    carries = scan(b, totals, axis, combine)

    def element(i: Sequence[Index]) -> list[Value]:
        block = i[axis] // _BLOCK
        own = joined(i, block * _BLOCK, i[axis] % _BLOCK)
        whole = combine([b.load(x, replaced(i, axis, block - 1)) for x in carries], own)
        return [b.select(b.equal(block, 0), *pair) for pair in zip(own, whole, strict=True)]

    return list(b.generate_many(shape, element))
