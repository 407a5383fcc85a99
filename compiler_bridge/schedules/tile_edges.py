"""Where a tiled kernel meets memory: the functions that fetch its factors and store its sums.

They hold all that was fused into the contraction, and all the tests for its edges.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.analysis.dependence import (
    Contraction,
    Factor,
    is_contiguous,
    largest_load,
    needed_ops,
)
from compiler_bridge.ir.core import VECTOR, point_count, vector_width
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, Var, ceil_divide
from compiler_bridge.ir.ops import Value, yielded
from compiler_bridge.ir.types import scalar
from compiler_bridge.schedules.narrow_factors import NarrowProduct
from compiler_bridge.schedules.points import LaunchBuilder, point_at


def runs_along_sum(factor: Factor, summed: Sequence[Var]) -> bool:
    """Whether a fetched vector should hold neighbouring steps of the sum, not rows or columns."""
    load = largest_load(factor.ops)
    return not is_contiguous(load, factor.free[-1]) and (
        is_contiguous(load, summed[-1]) or vector_width(factor.free) == 1
    )


def padded(domain: Sequence[Var], size: int) -> Index:
    """A domain's points, up to a whole number of tiles."""
    return ceil_divide(point_count(domain), size) * size


def fetch_elements(
    b: LaunchBuilder,
    contraction: Contraction,
    factor: Factor,
    batch: Index,
    places: Sequence[tuple[Index, Index]],
) -> list[Value]:
    """A factor at each row or column and step, with zeros past the end of the sum."""
    outer, length = point_at(contraction.batch, batch), point_count(contraction.summed)
    points = [
        {**outer, **point_at(factor.free, free), **point_at(contraction.summed, step)}
        for free, step in places
    ]
    b.run(factor.ops, points)
    zero = b.zero(factor.value.type.dtype)
    return [
        b.select(b.less(step, length), b.get(factor.value, point), zero)
        for point, (_, step) in zip(points, places, strict=True)
    ]


def define_fetch(
    b: LaunchBuilder,
    name: str,
    contraction: Contraction,
    factor: Factor,
    size: int,
    depth: int,
    along_sum: bool,
    narrow: NarrowProduct | None = None,
) -> None:
    """A function that gives one vector of a factor's tile, which is `size` by `depth`.

    Its indices are the batch, the row or column, the tile's number along the sum, and the step
    within the tile. The one that the vector runs along counts vectors. For a `narrow` product, each
    lane is a word of neighbouring steps.
    """
    packed = narrow.per_word if narrow else 1
    free_lanes, sum_lanes = (1, VECTOR) if along_sum else (VECTOR, 1)
    indices = {
        "batch": point_count(contraction.batch),
        "free": padded(factor.free, size) // free_lanes,
        "tile": ceil_divide(point_count(contraction.summed), depth * packed),
        "k": depth // sum_lanes,
    }
    with b.function(name, indices) as (batch, free, tile, k):
        free, k = free * free_lanes, tile * depth + k * sum_lanes
        places = [(free, k + n) if along_sum else (free + n, k) for n in range(VECTOR)]
        places = [(own, step * packed + n) for own, step in places for n in range(packed)]
        elements = fetch_elements(b, contraction, factor, batch, places)
        b.end([b.vector(narrow.words(b, elements) if narrow else elements)])


def define_store(
    b: LaunchBuilder, contraction: Contraction, tile_rows: int, tile_columns: int
) -> None:
    """`store_sums` finishes four neighbouring results of a row, given its batch, row and quad."""
    rows, columns, body = contraction.rows.free, contraction.columns.free, b.nest.op.body
    epilogue = needed_ops([body], yielded(body), [contraction.reduction])
    indices = {
        "batch": point_count(contraction.batch),
        "row": padded(rows, tile_rows),
        "quad": padded(columns, tile_columns) // VECTOR,
    }
    type = scalar(vector_dtype(VECTOR, contraction.reduction.result.type.dtype))
    with b.function("store_sums", indices, {"sums": type}) as (batch, row, quad, sums):
        outer = {**point_at(contraction.batch, batch), **point_at(rows, row)}
        width = vector_width(columns)
        with b.when(b.less(row, point_count(rows))):
            for first in range(0, VECTOR, width):
                lanes = range(first, first + width)
                points = [{**outer, **point_at(columns, quad * VECTOR + lane)} for lane in lanes]
                with b.when(b.less(quad * VECTOR + first, point_count(columns))):
                    for lane, point in zip(lanes, points, strict=True):
                        b.bind(contraction.reduction.outputs, point, [b.lane(sums, lane)])
                    b.run(epilogue, points)
                    b.store_results(points)
        b.end()
