"""Attention for many queries, in one pass over the keys.

A workgroup takes a tile of queries. For each tile of keys it multiplies out the scores, as `tiled`
does, turns them into weights, and multiplies those into the values. A tile of keys that the mask
rules out for all of its queries is skipped.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.analysis.tiling import Tile
from compiler_bridge.ir.core import VECTOR
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.schedules import online_softmax as online
from compiler_bridge.schedules.attention_tiles import (
    Products,
    QueryTile,
    has_many_queries,
    products_of,
)
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Values
from compiler_bridge.schedules.tile_edges import define_fetch, define_store
from compiler_bridge.schedules.tile_product import SharedTile, TileLayout
from compiler_bridge.schedules.tiled import shared_factor, store_sums, sum_tiles, thread_product
from compiler_bridge.target import WORKGROUP_THREADS

# Sixteen threads share a row of scores, each with four keys.
_KEYS = 64
_DEPTH = _KEYS // VECTOR


class Parameters(NamedTuple):
    """A workgroup's queries and columns of values, and one thread's queries."""

    queries: int
    columns: int
    thread_queries: int
    unrolled: bool


def matches(nest: Nest) -> bool:
    return has_many_queries(nest)


def candidates(nest: Nest) -> list[Parameters]:
    products = products_of(nest)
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
    most = nest.target.limit(WORKGROUP_THREADS)
    ordered = [shapes[first], *shapes[:first], *shapes[first + 1 :]]
    return [
        Parameters(size, width, own, unrolled)
        for size, own in ordered
        if size // own * _DEPTH <= most
    ]


def build(nest: Nest, parameters: Parameters) -> Op:
    products = products_of(nest)
    assert products is not None
    return (
        _Builder(products, parameters)
        .build()
        .finish(
            "attention",
            tile=f"{parameters.queries}x{_KEYS}",
            per_thread=f"{parameters.thread_queries}x{VECTOR}",
        )
    )


class _Builder:
    def __init__(self, products: Products, parameters: Parameters) -> None:
        self.products, self.unrolled = products, parameters.unrolled
        queries, columns, own, _ = parameters
        _, scores, mixture = products
        tile = Tile(queries, _KEYS, _DEPTH, own, VECTOR)
        self.threads = tile.threads
        self.tile = QueryTile(products, queries, columns, tile.threads)
        self.b = b = self.tile.b
        # The weights and the values take the memory of the queries and the keys in turn.
        weights = TileLayout(queries, own, _DEPTH, False, 1)
        values = TileLayout.fetched(columns, columns // _DEPTH, _DEPTH, False)
        lhs = shared_factor(b, "query", scores, 0, tile, weights.array_size)
        rhs = shared_factor(b, "key", scores, 1, tile, values.array_size)
        define_fetch(b, "fetch_value", mixture, mixture.columns, columns, _KEYS, False)
        define_store(b, mixture, queries, columns)
        self.scoring = thread_product(b, lhs, rhs)
        self.mixing = self.scoring._replace(
            rows=SharedTile("weight", weights, lhs.array),
            columns=SharedTile("value", values, rhs.array),
        )
        self.rows = [self.scoring.row(i) for i in range(own)]

    def build(self) -> LaunchBuilder:
        b, own = self.b, len(self.rows)
        self.tile.start()
        zeros = [b.zero(self.scoring.rows.array.type.dtype)] * len(self.mixing.cells)
        starts = [*[b.constant(online.LOWEST, "f32")] * own, *[b.zero("f32")] * own, *zeros]
        names = [*["largest"] * own, *["total"] * own, *["weighted"] * len(zeros)]
        with b.loop("keys", ceil_divide(self.tile.key_count, _KEYS), starts, names) as loop:
            keys = self._own_keys(loop.step)
            is_needed = self.tile.vote(loop.step, self.rows, keys, loop.values[:own])
            with b.changing(is_needed, loop.values) as state:
                state.values = self._take_keys(loop.step, state.values)
            loop.values = state.values
        self._finish(loop.values[own : 2 * own], loop.values[2 * own :])
        return b

    def _own_keys(self, keys: Index) -> list[Index]:
        """The thread's four, of the tile of keys with this number."""
        return [keys * _KEYS + self.scoring.x * VECTOR + lane for lane in range(VECTOR)]

    def _take_keys(self, keys: Index, state: Values) -> Values:
        b, own = self.b, len(self.rows)
        old_largest, totals, weighted = (
            state[:own],
            list(state[own : 2 * own]),
            list(state[2 * own :]),
        )
        scores = self._scores(keys)
        fetched = self._fetch_values(keys, 0)
        largest = self.tile.raise_largest(self.rows, scores)
        weights = [[online.weight(b, x, largest[i]) for x in four] for i, four in enumerate(scores)]
        scales = [online.weight(b, old, new) for old, new in zip(old_largest, largest, strict=True)]
        for i, four in enumerate(weights):
            scaled = b.op("arith.mulf", totals[i], scales[i])
            totals[i] = reduce(lambda x, y: b.op("arith.addf", x, y), four, scaled)
        for k, (i, _) in enumerate(self.mixing.cells):
            weighted[k] = b.op("arith.mulf", weighted[k], b.broadcast(scales[i], VECTOR))
        return [*largest, *totals, *self._mix(keys, weights, fetched, weighted)]

    def _scores(self, keys: Index) -> list[Values]:
        tile, contraction = self.tile, self.products.scores
        sums = sum_tiles(self.scoring, contraction, tile.batch, (tile.row, keys), self.unrolled)
        lanes = [x for four in sums for x in self.b.lanes(four)]
        return tile.scores(self.rows, self._own_keys(keys), lanes)

    def _fetch_values(self, keys: Index, lane: int) -> list[Value]:
        """The rows of values for one key of each thread's four."""
        b, tile = self.b, self.mixing.columns
        first, dtype = tile.first(self.tile.column), tile.array.type.dtype
        return [
            b.invoke(
                "fetch_value",
                (self.tile.batch, first + x.free, keys, x.k * VECTOR + lane),
                (),
                dtype,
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
            b.vector([self.products.attention.normalized(b, x, whole[i]) for x in b.lanes(four)])
            for (i, _), four in zip(self.mixing.cells, weighted, strict=True)
        ]
        store_sums(self.mixing, self.tile.batch, self.tile.row, self.tile.column, means)
