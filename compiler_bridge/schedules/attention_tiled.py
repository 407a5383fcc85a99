"""Attention for many queries, in one pass over the keys.

A workgroup takes a tile of queries. For each tile of keys it multiplies out the scores, as `tiled`
does, turns them into weights, and multiplies those into the values. A tile of keys that the mask
rules out for all of its queries is skipped.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from compiler_bridge.analysis.dependence import Contraction, Factor, factors_of, needed_ops
from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.analysis.tiling import Tile
from compiler_bridge.ir.core import VECTOR, number, point_count
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, product
from compiler_bridge.ir.ops import Op, Value, ops_of
from compiler_bridge.schedules import online_softmax as online
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.online_softmax import Attention
from compiler_bridge.schedules.points import LaunchBuilder, Point, Values, point_at
from compiler_bridge.schedules.tile_edges import define_fetch, define_store
from compiler_bridge.schedules.tile_product import SharedTile, TileLayout
from compiler_bridge.schedules.tiled import shared_factor, store_sums, sum_tiles, thread_product

# Sixteen threads share a row of scores, each with four keys.
_KEYS = 64
_DEPTH = _KEYS // VECTOR


class Parameters(NamedTuple):
    """A workgroup's queries and columns of values, and one thread's queries."""

    queries: int
    columns: int
    thread_queries: int
    unrolled: bool


class _Products(NamedTuple):
    """Queries times keys, and weights times values."""

    scores: Contraction
    mixture: Contraction


def _products(attention: Attention) -> _Products | None:
    nest, op = attention.nest, attention.op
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
    return _Products(
        Contraction(dots[0], queries, keys, batch), Contraction(op, weights, values, batch)
    )


def queries_of(nest: Nest) -> tuple[Var, ...]:
    """The variables that pick one of the queries that share their keys, if it can be tiled."""
    attention = Attention.of(nest)
    products = attention and _products(attention)
    return products.mixture.rows.free if products else ()


def matches(nest: Nest) -> bool:
    return nest.count(queries_of(nest)) > nest.profile.few_rows


def candidates(nest: Nest) -> list[Parameters]:
    attention = Attention.of(nest)
    products = attention and _products(attention)
    assert products is not None
    batch, queries, columns, keys = products.mixture.sizes
    width = _KEYS if columns <= _KEYS else 2 * _KEYS
    unrolled = batch * queries * columns * keys >= nest.profile.unrolled_products
    shapes = [(64, 4), (32, 4), (16, 4), (64, 8), (32, 8)]
    # Large tiles are quicker only where there are workgroups for every core.
    enough = nest.profile.attention_groups / batch / ceiling(columns, width)
    first = next(
        (k for k, (size, _) in enumerate(shapes[:2]) if ceiling(queries, size) >= enough), 2
    )
    most = nest.target.limit("maxComputeInvocationsPerWorkgroup")
    ordered = [shapes[first], *shapes[:first], *shapes[first + 1 :]]
    return [
        Parameters(size, width, own, unrolled)
        for size, own in ordered
        if size // own * _DEPTH <= most
    ]


def build(nest: Nest, parameters: Parameters) -> Op:
    attention = Attention.of(nest)
    products = attention and _products(attention)
    assert attention is not None and products is not None
    return (
        _Builder(attention, products, parameters)
        .build()
        .finish(
            "attention",
            tile=f"{parameters.queries}x{_KEYS}",
            per_thread=f"{parameters.thread_queries}x{VECTOR}",
        )
    )


class _Builder:
    def __init__(self, attention: Attention, products: _Products, parameters: Parameters) -> None:
        self.attention, self.products, self.unrolled = attention, products, parameters.unrolled
        queries, columns, own, _ = parameters
        scores, mixture = products
        tile = Tile(queries, _KEYS, _DEPTH, own, VECTOR)
        self.threads, self.key_count = tile.threads, point_count(attention.op.vars)
        row_tiles = ceil_divide(point_count(mixture.rows.free), queries)
        grid = [
            row_tiles,
            point_count(mixture.batch),
            ceil_divide(point_count(mixture.columns.free), columns),
        ]
        self.b = b = LaunchBuilder(attention.nest, product(grid), tile.threads)
        # The weights and the values take the memory of the queries and the keys in turn.
        weights = TileLayout(queries, own, _DEPTH, False, 1)
        values = TileLayout.fetched(columns, columns // _DEPTH, _DEPTH, False)
        lhs = shared_factor(b, "query", scores, 0, tile, weights.array_size)
        rhs = shared_factor(b, "key", scores, 1, tile, values.array_size)
        define_fetch(b, "fetch_value", mixture, mixture.columns, columns, _KEYS, False)
        define_store(b, mixture, queries, columns)
        self.largest = b.alloc("largest", queries, "i32")
        late, batch, tile_column = delinearize(b.group, grid)
        # Under a causal mask the last queries have the most work, so they start first.
        self.tile_row = b.let("tile_row", row_tiles - 1 - late, row_tiles)
        self.batch = b.let("batch", batch, grid[1])
        self.tile_column = b.let("tile_column", tile_column, grid[2])
        self.scoring = thread_product(b, lhs, rhs)
        self.mixing = self.scoring._replace(
            rows=SharedTile("weight", weights, lhs.array),
            columns=SharedTile("value", values, rhs.array),
        )
        self.rows = [self.scoring.row(i) for i in range(own)]

    def build(self) -> LaunchBuilder:
        b, own = self.b, len(self.rows)
        is_masked = number(self.attention.ceiling) != math.inf
        votes = b.alloc("votes", 1, "i32") if is_masked else None
        verdict = b.alloc("verdict", 1, "i32") if is_masked else None
        with b.when(b.less(b.thread, self.scoring.rows.layout.size)):
            online.start_largest(b, self.largest, b.thread)
            if votes is not None:
                b.store(votes, 0, b.index(0))
        b.barrier()
        zeros = [b.zero(self.scoring.rows.array.type.dtype)] * len(self.mixing.cells)
        starts = [*[b.constant(online.LOWEST, "f32")] * own, *[b.zero("f32")] * own, *zeros]
        names = [*["largest"] * own, *["total"] * own, *["weighted"] * len(zeros)]
        with b.loop("keys", ceil_divide(self.key_count, _KEYS), starts, names) as loop:
            is_needed = None
            if votes is not None and verdict is not None:
                is_needed = self._vote(votes, verdict, loop.step, loop.values[:own])
            with b.changing(is_needed, loop.values) as state:
                state.values = self._take_keys(loop.step, state.values)
            loop.values = state.values
        self._finish(loop.values[own : 2 * own], loop.values[2 * own :])
        return b

    def _points(self, keys: Index) -> list[Point]:
        """Those of the thread's scores: four keys for each of its queries."""
        scores, size = self.products.scores, self.scoring.rows.layout.size
        outer = point_at(scores.batch, self.batch)
        return [
            {
                **outer,
                **point_at(scores.rows.free, self.tile_row * size + row),
                scores.columns.free[0]: self._key(keys, lane),
            }
            for row in self.rows
            for lane in range(VECTOR)
        ]

    def _key(self, keys: Index, lane: int) -> Index:
        return keys * _KEYS + self.scoring.x * VECTOR + lane

    def _vote(self, votes: Value, verdict: Value, keys: Index, largest: Values) -> Value:
        """Whether any thread has a key here that the mask leaves some weight."""
        b, mark = self.b, self.b.index(keys + 1)
        b.comment("Skip these keys if the mask rules them out for every query of the tile.")
        with b.scope():
            ceilings = self.attention.at(b, self.attention.ceiling, self._points(keys))
            counts = [online.may_count(b, x, largest[k // VECTOR]) for k, x in enumerate(ceilings)]
            with b.when(reduce(lambda x, y: b.op("arith.ori", x, y), counts)):
                b.add_indexed("kernel.atomic", [votes, mark], [0], [mark.type], kind="maxsi")
        b.barrier()
        with b.when(b.less(b.thread, 1)):
            b.store(verdict, 0, b.load(votes, 0))
        agreed = b.add_indexed("kernel.uniform_load", [verdict], [0], [mark.type]).result
        return b.op("arith.cmpi", agreed, mark, dtype="i1", predicate="eq")

    def _take_keys(self, keys: Index, state: Values) -> Values:
        b, own = self.b, len(self.rows)
        old_largest, totals, weighted = (
            state[:own],
            list(state[own : 2 * own]),
            list(state[2 * own :]),
        )
        scores = self._scores(keys)
        fetched = self._fetch_values(keys, 0)
        b.comment("Find each query's largest score so far, and weigh the keys against it.")
        for row, four in zip(self.rows, scores, strict=True):
            own_largest = reduce(lambda x, y: b.op("arith.maxnumf", x, y), four)
            online.raise_largest(b, self.largest, row, own_largest)
        b.barrier()
        largest = [online.read_largest(b, self.largest, row) for row in self.rows]
        weights = [[online.weight(b, x, largest[i]) for x in four] for i, four in enumerate(scores)]
        scales = [online.weight(b, old, new) for old, new in zip(old_largest, largest, strict=True)]
        for i, four in enumerate(weights):
            scaled = b.op("arith.mulf", totals[i], scales[i])
            totals[i] = reduce(lambda x, y: b.op("arith.addf", x, y), four, scaled)
        for k, (i, _) in enumerate(self.mixing.cells):
            weighted[k] = b.op("arith.mulf", weighted[k], b.broadcast(scales[i], VECTOR))
        return [*largest, *totals, *self._mix(keys, weights, fetched, weighted)]

    def _scores(self, keys: Index) -> list[list[Value]]:
        b, contraction, points = self.b, self.products.scores, self._points(keys)
        sums = sum_tiles(
            self.scoring, contraction, self.batch, (self.tile_row, keys), self.unrolled
        )
        b.comment("Scale and mask the scores.")
        for point, x in zip(points, (x for four in sums for x in b.lanes(four)), strict=True):
            b.bind(contraction.reduction.outputs, point, [x])
        scores = self.attention.at(b, self.attention.score, points, contraction.reduction)
        present = [b.less(self._key(keys, lane), self.key_count) for lane in range(VECTOR)]
        absent = b.constant(-math.inf, "f32")
        return [
            [b.select(present[lane], scores[first + lane], absent) for lane in range(VECTOR)]
            for first in range(0, len(scores), VECTOR)
        ]

    def _fetch_values(self, keys: Index, lane: int) -> list[Value]:
        """The rows of values for one key of each thread's four."""
        b, tile = self.b, self.mixing.columns
        first, dtype = tile.first(self.tile_column), tile.array.type.dtype
        return [
            b.invoke(
                "fetch_value", (self.batch, first + x.free, keys, x.k * VECTOR + lane), (), dtype
            ).result
            for x in tile.slots(b, self.threads)
        ]

    def _put_column(self, elements: Sequence[Value]) -> None:
        """Write a number for each of the thread's queries to its line of the weights' tile."""
        b, tile, y, x = self.b, self.mixing.rows, self.mixing.y, self.mixing.x
        for n in range(len(elements) // VECTOR):
            four = b.vector(elements[n * VECTOR : (n + 1) * VECTOR])
            b.store(tile.array, x * tile.layout.line + tile.layout.quad(y, n), four)

    def _mix(
        self, keys: Index, weights: Sequence[Values], fetched: Values, weighted: Values
    ) -> Values:
        b, values = self.b, self.mixing.columns
        for lane in range(VECTOR):
            b.comment("Share a quarter of the weights and their values, and multiply them.")
            self._put_column([four[lane] for four in weights])
            values.fill(b, values.slots(b, self.threads), fetched)
            b.barrier()
            if lane + 1 < VECTOR:
                fetched = self._fetch_values(keys, lane + 1)
            weighted = self.mixing.multiply(weighted, self.unrolled)
            b.barrier()
        return weighted

    def _finish(self, totals: Values, weighted: Values) -> None:
        b, tile, y = self.b, self.mixing.rows, self.mixing.y
        b.comment("Add up each query's weights, divide by them, and store the results.")
        self._put_column(totals)
        b.barrier()
        whole: list[Value] = []
        for n in range(len(totals) // VECTOR):
            places = (x * tile.layout.line + tile.layout.quad(y, n) for x in range(_DEPTH))
            parts = (b.load(tile.array, place) for place in places)
            whole += b.lanes(reduce(lambda x, y: b.op("arith.addf", x, y), parts))
        means = [
            b.vector([self.attention.normalized(b, x, whole[i]) for x in b.lanes(four)])
            for (i, _), four in zip(self.mixing.cells, weighted, strict=True)
        ]
        store_sums(self.mixing, self.batch, self.tile_row, self.tile_column, means)
