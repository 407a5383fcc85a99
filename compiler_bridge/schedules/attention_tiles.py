"""What the schedules that take tiles of queries share: the two products, and the vote to skip."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from compiler_bridge.analysis.dependence import Contraction, Factor, factors_of, needed_ops
from compiler_bridge.ir.core import number, point_count
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, product
from compiler_bridge.ir.ops import Value, ops_of
from compiler_bridge.schedules import online_softmax as online
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.online_softmax import Attention
from compiler_bridge.schedules.points import LaunchBuilder, Point, Values, point_at


class Products(NamedTuple):
    """Queries times keys, and weights times values."""

    attention: Attention
    scores: Contraction
    mixture: Contraction


def products_of(nest: Nest) -> Products | None:
    attention = Attention.of(nest)
    if attention is None or attention.is_partial:
        return None
    op = attention.op
    dots = [inner for inner in ops_of(op.body) if inner.regions]
    factors = factors_of(dots[0]) if len(dots) == 1 and dots[0].name == "core.reduce" else None
    if factors is None or factors[0].type.dtype != "f32":
        return None
    query, key = sorted(factors, key=lambda x: op.vars[0] in nest.dependence[x])
    if op.vars[0] in nest.dependence[query] or op.vars[0] not in nest.dependence[key]:
        return None
    scored = nest.dependence[attention.score] | nest.dependence[attention.ceiling]
    shared = nest.dependence[key] | nest.dependence[attention.value]
    rows = tuple(var for var in nest.domain if var in scored - shared)
    columns = tuple(var for var in nest.domain if var not in scored)
    batch = tuple(var for var in nest.domain if var not in rows + columns)
    blocks = [nest.op.body, op.body, dots[0].body]
    queries, keys, values = (
        Factor(x, needed_ops(blocks, [x]), free)
        for x, free in ((query, rows), (key, op.vars), (attention.value, columns))
    )
    if not rows or not columns or any(x.regions for x in (*queries.ops, *keys.ops, *values.ops)):
        return None
    weights = Factor(attention.score, [], rows)
    return Products(
        attention,
        Contraction(dots[0], queries, keys, batch),
        Contraction(op, weights, values, batch),
    )


def queries_of(nest: Nest) -> tuple[Var, ...]:
    """The variables that pick one of the queries that share their keys, if it can be tiled."""
    products = products_of(nest)
    return products.mixture.rows.free if products else ()


def has_many_queries(nest: Nest) -> bool:
    return nest.count(queries_of(nest)) > nest.profile.few_rows


class QueryTile:
    """A launch in which a workgroup takes so many queries, and so many columns of values."""

    def __init__(self, products: Products, queries: int, columns: int, threads: int) -> None:
        self.products, self.queries = products, queries
        attention, _, mixture = products
        self.key_count = point_count(attention.op.vars)
        row_tiles = ceil_divide(point_count(mixture.rows.free), queries)
        grid = [
            row_tiles,
            point_count(mixture.batch),
            ceil_divide(point_count(mixture.columns.free), columns),
        ]
        self.b = b = LaunchBuilder(attention.nest, product(grid), threads)
        self.largest = b.alloc("largest", queries, "i32")
        is_masked = number(attention.ceiling) != math.inf
        self._ballot = [b.alloc(name, 1, "i32") for name in ("votes", "verdict") if is_masked]
        late, batch, tile_column = delinearize(b.group, grid)
        # Under a causal mask the last queries have the most work, so they start first.
        self.row = b.let("tile_row", row_tiles - 1 - late, row_tiles)
        self.batch = b.let("batch", batch, grid[1])
        self.column = b.let("tile_column", tile_column, grid[2])

    def start(self) -> None:
        b = self.b
        with b.when(b.less(b.thread, self.queries)):
            online.start_largest(b, self.largest, b.thread)
            if self._ballot:
                b.store(self._ballot[0], 0, b.index(0))
        b.barrier()

    def _points(self, rows: Sequence[Index], keys: Sequence[Index]) -> list[Point]:
        scores = self.products.scores
        return [
            {
                **point_at(scores.batch, self.batch),
                **point_at(scores.rows.free, self.row * self.queries + row),
                scores.columns.free[0]: key,
            }
            for row in rows
            for key in keys
        ]

    def vote(
        self, step: Index, rows: Sequence[Index], keys: Sequence[Index], largest: Values
    ) -> Value | None:
        """Whether the mask leaves some weight to any thread's keys, for any of its rows."""
        if not self._ballot:
            return None
        b, attention, (votes, verdict) = self.b, self.products.attention, self._ballot
        mark = b.index(step + 1)
        b.comment("Skip these keys if the mask rules them out for every query of the tile.")
        with b.scope():
            ceilings = attention.at(b, attention.ceiling, self._points(rows, keys))
            counts = [
                online.may_count(b, x, largest[k // len(keys)]) for k, x in enumerate(ceilings)
            ]
            with b.when(reduce(lambda x, y: b.op("arith.ori", x, y), counts)):
                b.add_indexed("kernel.atomic", [votes, mark], [0], [mark.type], kind="maxsi")
        b.barrier()
        with b.when(b.less(b.thread, 1)):
            b.store(verdict, 0, b.load(votes, 0))
        agreed = b.add_indexed("kernel.uniform_load", [verdict], [0], [mark.type]).result
        return b.op("arith.cmpi", agreed, mark, dtype="i1", predicate="eq")

    def scores(self, rows: Sequence[Index], keys: Sequence[Index], sums: Values) -> list[Values]:
        """Each row's scores, given its sums of products with these keys."""
        b, (attention, contraction, _) = self.b, self.products
        points = self._points(rows, keys)
        b.comment("Scale and mask the scores.")
        for point, x in zip(points, sums, strict=True):
            b.bind(contraction.reduction.outputs, point, [x])
        scores = attention.at(b, attention.score, points, contraction.reduction)
        present = [b.less(key, self.key_count) for key in keys]
        absent = b.constant(-math.inf, "f32")
        return [
            [b.select(is_key, scores[first + k], absent) for k, is_key in enumerate(present)]
            for first in range(0, len(scores), len(keys))
        ]

    def raise_largest(self, rows: Sequence[Index], scores: Sequence[Values]) -> list[Value]:
        """Each row's largest score so far, among all threads'."""
        b = self.b
        b.comment("Find each query's largest score so far, and weigh the keys against it.")
        for row, own in zip(rows, scores, strict=True):
            largest = reduce(lambda x, y: b.op("arith.maxnumf", x, y), own)
            online.raise_largest(b, self.largest, row, largest)
        b.barrier()
        return [online.read_largest(b, self.largest, row) for row in rows]
