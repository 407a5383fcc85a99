"""A contraction of f16 or of bytes, on the matrix units of an adapter that offers them.

The tiles lie in workgroup memory as packed words. Each subgroup multiplies small matrices out of
them, of the shape that the adapter reports, and holds its share of the sums as such matrices. Those
are opaque to threads, so they pass through workgroup memory to be finished and stored.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.ir.core import VECTOR, point_count
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value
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
from compiler_bridge.schedules.narrow_factors import NarrowProduct, narrow_product
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Values
from compiler_bridge.schedules.tile_edges import define_store
from compiler_bridge.target import MATRIX_UNITS, WORKGROUP_THREADS, MatrixShape

# A tile's depth, in vectors.
_DEPTH = 4
_MOST_MATRICES = 16


class Parameters(NamedTuple):
    """A workgroup's rows and columns, and its subgroups along each."""

    rows: int
    columns: int
    subgroup_rows: int
    subgroup_columns: int


_TILES = [
    Parameters(128, 128, 2, 2),
    Parameters(128, 128, 2, 4),
    Parameters(128, 64, 2, 2),
    Parameters(64, 64, 2, 2),
    Parameters(32, 32, 2, 2),
]


def _product_and_shape(nest: Nest) -> tuple[NarrowProduct, MatrixShape] | None:
    narrow = narrow_product(nest.contraction) if nest.contraction else None
    if narrow is None:
        return None
    shape = largest_shape(nest.target, narrow.dtype, _DEPTH * per_vector(narrow.dtype))
    return (narrow, shape) if shape else None


def _tiles(narrow: NarrowProduct, shape: MatrixShape, parameters: Parameters) -> list[MatrixTile]:
    depth = _DEPTH * per_vector(narrow.dtype)
    return [
        MatrixTile.of("lhs", shape, narrow.contraction, LEFT, parameters.rows, depth),
        MatrixTile.of("rhs", shape, narrow.contraction, RIGHT, parameters.columns, depth),
    ]


def matches(nest: Nest) -> bool:
    if MATRIX_UNITS not in nest.target.features or not nest.is_optimized_generic or nest.is_small:
        return False
    return _product_and_shape(nest) is not None


def candidates(nest: Nest) -> list[Parameters]:
    found = _product_and_shape(nest)
    assert found is not None
    narrow, shape = found
    (batch, m, n, _), target = narrow.contraction.sizes, nest.target

    def fits(x: Parameters) -> bool:
        down, across = x.rows // x.subgroup_rows, x.columns // x.subgroup_columns
        threads = x.subgroup_rows * x.subgroup_columns * target.subgroup_size
        return (
            down % shape.m == across % shape.n == 0
            and down * across <= _MOST_MATRICES * shape.m * shape.n
            and threads <= target.limit(WORKGROUP_THREADS)
            and VECTOR_BYTES * sum(tile.array_size for tile in _tiles(narrow, shape, x))
            <= target.limit("maxComputeWorkgroupStorageSize")
        )

    def busy_cores(x: Parameters) -> int:
        return min(batch * max(m // x.rows, 1) * max(n // x.columns, 1), nest.profile.cores) * (
            x.rows < 2 * m and x.columns < 2 * n
        )

    return sorted(filter(fits, _TILES), key=lambda x: -busy_cores(x))


def build(nest: Nest, parameters: Parameters) -> Op:
    found = _product_and_shape(nest)
    assert found is not None
    narrow, shape = found
    return (
        _Builder(nest, narrow, shape, parameters)
        .build()
        .finish(
            "matrix units",
            tile=f"{parameters.rows}x{parameters.columns}",
            matrix=f"{shape.m}x{shape.n}x{shape.k}",
        )
    )


class _Builder:
    def __init__(
        self, nest: Nest, narrow: NarrowProduct, shape: MatrixShape, parameters: Parameters
    ) -> None:
        self.narrow, self.shape, self.parameters = narrow, shape, parameters
        contraction, self.tiles = narrow.contraction, _tiles(narrow, shape, parameters)
        self.subgroups = parameters.subgroup_rows * parameters.subgroup_columns
        self.threads = self.subgroups * nest.target.subgroup_size
        self.depth = self.tiles[0].depth
        self.steps = ceil_divide(point_count(contraction.summed), self.depth)
        grid = [
            point_count(contraction.batch),
            ceil_divide(point_count(contraction.rows.free), parameters.rows),
            ceil_divide(point_count(contraction.columns.free), parameters.columns),
        ]
        self.b = b = LaunchBuilder(nest, product(grid), self.threads)
        # The sums leave through the first array.
        least = [self.subgroups * shape.m * shape.n // VECTOR, 0]
        self.arrays = [
            b.alloc(f"{x.name}_tile", max(x.array_size, n), WORDS)
            for x, n in zip(self.tiles, least, strict=True)
        ]
        for tile in self.tiles:
            tile.define_fetch(b, narrow)
        define_store(b, contraction, parameters.rows, parameters.columns)
        names = ("batch", "tile_row", "tile_column")
        self.batch, *self.corner = map(b.let, names, delinearize(b.group, grid), grid)
        self.subgroup = subgroup_id(b, self.subgroups)
        self.shares = (
            parameters.rows // parameters.subgroup_rows,
            parameters.columns // parameters.subgroup_columns,
        )
        self.cells = list(
            itertools.product(range(0, self.shares[0], shape.m), range(0, self.shares[1], shape.n))
        )

    def _fetch(self, step: Index) -> list[Value]:
        return [
            vector
            for tile, corner in zip(self.tiles, self.corner, strict=True)
            for vector in tile.fetch(self.b, self.threads, self.batch, corner, step)
        ]

    def _fill(self, fetched: Values) -> None:
        count = self.tiles[LEFT].turns(self.threads)
        shares = fetched[:count], fetched[count:]
        for tile, array, share in zip(self.tiles, self.arrays, shares, strict=True):
            tile.fill(self.b, self.threads, array, share)

    def _share(self, subgroup: Index) -> list[Index]:
        """The first row and column of a subgroup's share of the tile."""
        place = delinearize(subgroup, self.parameters[2:])
        return [k * size for k, size in zip(place, self.shares, strict=True)]

    def _matrix(self, side: int, free: Index, k: int) -> Value:
        return self.tiles[side].matrix(self.b, self.arrays[side], free, k)

    def _multiply(self, sums: Values) -> Values:
        row, column = self._share(self.subgroup)
        for k in range(0, self.depth, self.shape.k):
            left = {
                i: self._matrix(LEFT, row + i, k) for i in range(0, self.shares[0], self.shape.m)
            }
            right = {
                j: self._matrix(RIGHT, column + j, k)
                for j in range(0, self.shares[1], self.shape.n)
            }
            sums = [
                multiply_add(self.b, left[i], right[j], total)
                for (i, j), total in zip(self.cells, sums, strict=True)
            ]
        return sums

    def build(self) -> LaunchBuilder:
        b, count = self.b, len(self.cells)
        zero = zero_matrix(b, self.shape)
        b.comment("Fetch this thread's share of the first two tiles into registers.")
        first = self._fetch(0)
        with b.loop(
            "step", self.steps, [*[zero] * count, *first], ["sums"] * count + ["next"] * len(first)
        ) as loop:
            b.comment("Put the fetched vectors in workgroup memory, and start fetching the next.")
            self._fill(loop.values[count:])
            b.barrier()
            fetched = self._fetch(minimum(loop.step + 1, self.steps - 1))
            b.comment("Each subgroup multiplies its rows by its columns, a matrix at a time.")
            loop.values = [*self._multiply(loop.values[:count]), *fetched]
            b.barrier()
        b.comment("Pass each matrix of sums to the threads, which finish and store them.")
        for cell, matrix in zip(self.cells, loop.values[:count], strict=True):
            self._store(cell, matrix)
        return b

    def _store(self, cell: Sequence[int], matrix: Value) -> None:
        b, array, quads = self.b, self.arrays[0], self.shape.n // VECTOR
        each, dtype = (
            self.shape.m * quads,
            vector_dtype(VECTOR, self.narrow.contraction.reduction.result.type.dtype),
        )
        b.add("kernel.matrix_store", [array, b.index(self.subgroup * each), matrix], stride=quads)
        b.barrier()
        for first in range(0, self.subgroups * each, self.threads):
            slot = (first + b.thread) % (self.subgroups * each)
            with b.when(b.less(first + b.thread, self.subgroups * each)):
                row, column = (
                    corner * tile.size + share + offset
                    for corner, tile, share, offset in zip(
                        self.corner, self.tiles, self._share(slot // each), cell, strict=True
                    )
                )
                four = b.op("arith.bitcast", b.load(array, slot), dtype=dtype)
                b.invoke(
                    "store_sums",
                    (self.batch, row + slot % each // quads, column // VECTOR + slot % quads),
                    [four],
                )
        b.barrier()
