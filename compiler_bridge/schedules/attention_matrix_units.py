"""Attention in f16 for many queries, with both of its products on matrix units.

Each subgroup holds its queries as matrices. Matrices are opaque to threads, so the scores pass
through workgroup memory to become weights, and so do each step's weighted values, which threads
add to their own sums. A thread has a run of one query's keys, and then of its columns.
"""

from __future__ import annotations

import itertools
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.ir.core import VECTOR, is_static
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.schedules import online_softmax as online
from compiler_bridge.schedules.attention_tiles import (
    Products,
    QueryTile,
    has_many_queries,
    products_of,
)
from compiler_bridge.schedules.matrix_tiles import (
    LEFT,
    RIGHT,
    VECTOR_BYTES,
    WORDS,
    MatrixTile,
    largest_shape,
    multiply_add,
    per_vector,
    subgroup_id,
    zero_matrix,
)
from compiler_bridge.schedules.narrow_factors import NarrowProduct, narrow_product, narrowed
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import Values
from compiler_bridge.schedules.tile_edges import define_store
from compiler_bridge.target import MATRIX_UNITS, WORKGROUP_THREADS, MatrixShape

_FEWEST_KEYS = 32
_MOST_COLUMNS = 128
_FLOATS = vector_dtype(VECTOR, "f32")
# Weights are at most 1. Scaled up, the small ones stay clear of f16's subnormal numbers.
_WEIGHT_SCALE = 2.0**15


class Parameters(NamedTuple):
    """A workgroup's subgroups, each with one matrix's rows of queries, and its keys in a step."""

    subgroups: int
    keys: int


_CHOICES = [Parameters(4, 32), Parameters(4, 64), Parameters(2, 32), Parameters(1, 32)]


class _Plan(NamedTuple):
    products: Products
    scores: NarrowProduct
    mixture: NarrowProduct
    shape: MatrixShape

    def tiles(self, parameters: Parameters) -> tuple[MatrixTile, ...]:
        """Of the queries, the keys, the weights and the values."""
        shape, scores, mixture = self.shape, self.scores.contraction, self.mixture.contraction
        queries, keys = parameters.subgroups * shape.m, parameters.keys
        depth = ceiling(scores.sizes[3], shape.k) * shape.k
        columns = min(ceiling(mixture.sizes[2], keys) * keys, _MOST_COLUMNS)
        return (
            MatrixTile.of("query", shape, scores, LEFT, queries, depth),
            MatrixTile.of("key", shape, scores, RIGHT, keys, depth),
            MatrixTile("weight", shape, LEFT, queries, keys, along_sum=True),
            MatrixTile.of("value", shape, mixture, RIGHT, columns, keys),
        )

    def array_sizes(self, parameters: Parameters) -> dict[str, int]:
        """The sums take the queries' memory, and the values take the keys'."""
        query, key, weight, value = self.tiles(parameters)
        return {
            "sums": max(query.array_size, query.size * (key.size // VECTOR + 1)),
            "key_tile": max(key.array_size, value.array_size),
            "weight_tile": weight.array_size,
        }


def _plan(nest: Nest) -> _Plan | None:
    """Weights are rounded to f16, so the results must be f16 too."""
    products, shape = products_of(nest), largest_shape(nest.target, "f16", _FEWEST_KEYS)
    if not products or not shape or any(x.type.dtype != "f16" for x in nest.op.outputs):
        return None
    scores, values = narrow_product(products.scores), narrowed(products.mixture.columns, "f16")
    if not scores or not values or not is_static(products.scores.summed):
        return None
    mixture = NarrowProduct("f16", replace(products.mixture, columns=values))
    return _Plan(products, scores, mixture, shape)


def matches(nest: Nest) -> bool:
    return MATRIX_UNITS in nest.target.features and has_many_queries(nest)


def candidates(nest: Nest) -> list[Parameters]:
    plan, target = _plan(nest), nest.target
    if plan is None or target.subgroup_size % plan.shape.m:
        return []
    shape, sharing = plan.shape, target.subgroup_size // plan.shape.m

    def fits(x: Parameters) -> bool:
        # Each query has a word for its largest score, and the vote has two.
        words = ceiling(x.subgroups * shape.m, VECTOR) + 2
        memory = VECTOR_BYTES * (sum(plan.array_sizes(x).values()) + words)
        return (
            x.keys % shape.n == x.keys % (sharing * per_vector("f16")) == 0
            and x.subgroups * target.subgroup_size <= target.limit(WORKGROUP_THREADS)
            and memory <= target.limit("maxComputeWorkgroupStorageSize")
        )

    return list(filter(fits, _CHOICES))


def build(nest: Nest, parameters: Parameters) -> Op:
    plan = _plan(nest)
    assert plan is not None
    builder, shape = _Builder(nest, plan, parameters), plan.shape
    builder.build()
    return builder.b.finish(
        "attention",
        tile=f"{builder.query.size}x{parameters.keys}",
        matrix=f"{shape.m}x{shape.n}x{shape.k}",
    )


class _Builder:
    def __init__(self, nest: Nest, plan: _Plan, parameters: Parameters) -> None:
        self.plan, self.shape = plan, plan.shape
        self.query, self.key, self.weight, self.value = plan.tiles(parameters)
        self.threads = parameters.subgroups * nest.target.subgroup_size
        self.tile = QueryTile(plan.products, self.query.size, self.value.size, self.threads)
        self.b = b = self.tile.b
        self.sums, self.shared, self.weights = (
            b.alloc(name, size, WORDS) for name, size in plan.array_sizes(parameters).items()
        )
        self.query.define_fetch(b, plan.scores)
        self.key.define_fetch(b, plan.scores)
        self.value.define_fetch(b, plan.mixture)
        define_store(b, plan.products.mixture, self.query.size, self.value.size)
        self.first_row = subgroup_id(b, parameters.subgroups) * self.shape.m
        self.sharing = self.threads // self.query.size
        self.row, self.part = b.thread // self.sharing, b.thread % self.sharing
        self.run = parameters.keys // self.sharing
        self.line = parameters.keys // VECTOR + 1
        self.column_blocks = range(0, self.value.size, parameters.keys)

    def build(self) -> None:
        b, tile = self.b, self.tile
        b.comment("Each subgroup takes its queries as matrices, and keeps them.")
        fetched = self.query.fetch(b, self.threads, tile.batch, tile.row, 0)
        self.query.fill(b, self.threads, self.sums, fetched)
        tile.start()
        queries = self._left_matrices(self.query, self.sums)
        zeros = [b.zero(_FLOATS)] * (len(self.column_blocks) * self.run // VECTOR)
        starts = [b.constant(online.LOWEST, "f32"), b.zero("f32"), *zeros]
        names = itertools.chain(["largest", "total"], itertools.repeat("weighted"))
        with b.loop("keys", ceil_divide(tile.key_count, self.key.size), starts, names) as loop:
            keys = [loop.step * self.key.size + self.part * self.run + k for k in range(self.run)]
            is_needed = tile.vote(loop.step, [self.row], keys, loop.values[:1])
            with b.changing(is_needed, loop.values) as state:
                state.values = self._take_keys(loop.step, keys, queries, state.values)
            loop.values = state.values
        self._finish(loop.values[1], loop.values[2:])

    def _left_matrices(self, tile: MatrixTile, array: Value) -> list[Value]:
        steps = range(0, tile.depth, self.shape.k)
        return [tile.matrix(self.b, array, self.first_row, k) for k in steps]

    def _multiply(self, left: Values, right: MatrixTile, first_column: int) -> list[Value]:
        """The thread's run of one block of a product, as vectors."""
        b, shape = self.b, self.shape
        for column in range(0, self.key.size, shape.n):
            total = zero_matrix(b, shape)
            for k, matrix in enumerate(left):
                other = right.matrix(b, self.shared, first_column + column, k * shape.k)
                total = multiply_add(b, matrix, other, total)
            offset = b.index(self.first_row * self.line + column // VECTOR)
            b.add("kernel.matrix_store", [self.sums, offset, total], stride=self.line)
        b.barrier()
        quads = self.run // VECTOR
        places = (self.row * self.line + self.part * quads + n for n in range(quads))
        return [b.op("arith.bitcast", b.load(self.sums, x), dtype=_FLOATS) for x in places]

    def _take_keys(self, step: Index, keys: list[Index], queries: Values, state: Values) -> Values:
        b, tile, (old_largest, total, *weighted) = self.b, self.tile, state
        b.comment("Multiply the queries by a tile of keys.")
        fetched = self.key.fetch(b, self.threads, tile.batch, step, 0)
        self.key.fill(b, self.threads, self.shared, fetched)
        b.barrier()
        fetched = self.value.fetch(b, self.threads, tile.batch, tile.column, step)
        sums = [x for four in self._multiply(queries, self.key, 0) for x in b.lanes(four)]
        self.value.fill(b, self.threads, self.shared, fetched)
        [scores] = tile.scores([self.row], keys, sums)
        [largest] = tile.raise_largest([self.row], [scores])
        lift = b.constant(_WEIGHT_SCALE, "f32")
        weights = [b.op("arith.mulf", online.weight(b, x, largest), lift) for x in scores]
        scale = online.weight(b, old_largest, largest)
        total = self._add([b.op("arith.mulf", total, scale), *weights])
        return [largest, total, *self._mix(weights, scale, weighted)]

    def _add(self, terms: Values) -> Value:
        return reduce(lambda x, y: self.b.op("arith.addf", x, y), terms)

    def _mix(self, weights: Values, scale: Value, weighted: Values) -> Values:
        b, words = self.b, self.plan.mixture.words(self.b, weights)
        b.comment("Share the weights as f16, and multiply them by the values.")
        first = self.row * (self.weight.width + 1) + self.part * (len(words) // VECTOR)
        for n in range(len(words) // VECTOR):
            b.store(self.weights, first + n, b.vector(words[n * VECTOR : (n + 1) * VECTOR]))
        b.barrier()
        left, added = self._left_matrices(self.weight, self.weights), []
        for column in self.column_blocks:
            if column:
                b.barrier()
            added += self._multiply(left, self.value, column)
        scales = b.broadcast(scale, VECTOR)
        return [
            self._add([b.op("arith.mulf", old, scales), new])
            for old, new in zip(weighted, added, strict=True)
        ]

    def _finish(self, total: Value, weighted: Values) -> None:
        b, tile, attention = self.b, self.tile, self.plan.products.attention
        b.comment("Add up each query's weights, divide by them, and store the results.")
        bits = b.op("arith.bitcast", total, dtype="i32")
        b.store(self.weights, b.thread, b.broadcast(bits, VECTOR))
        b.barrier()
        parts = (b.load(self.weights, self.row * self.sharing + n) for n in range(self.sharing))
        whole = self._add([b.op("arith.bitcast", b.lane(x, 0), dtype="f32") for x in parts])
        starts = itertools.product(self.column_blocks, range(0, self.run, VECTOR))
        for (block, offset), four in zip(starts, weighted, strict=True):
            means = b.vector([attention.normalized(b, x, whole) for x in b.lanes(four)])
            column = tile.column * self.value.size + block + self.part * self.run + offset
            row = tile.row * self.query.size + self.row
            b.invoke("store_sums", (tile.batch, row, column // VECTOR), [means])
