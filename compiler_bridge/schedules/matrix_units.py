"""A contraction of f16 or of bytes, on the matrix units of an adapter that offers them.

The tiles lie in workgroup memory as packed words. Each subgroup multiplies small matrices out of
them, of the shape that the adapter reports, and holds its share of the sums as such matrices. Those
are opaque to threads, so they pass through workgroup memory to be finished and stored.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.analysis.dependence import Factor
from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.ir.core import VECTOR, point_count
from compiler_bridge.ir.definitions.matrix_ops import matrix_dtype
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import scalar
from compiler_bridge.schedules.narrow_factors import NarrowProduct, narrow_product
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Values
from compiler_bridge.schedules.tile_edges import (
    define_store,
    fetch_elements,
    padded,
    runs_along_sum,
)
from compiler_bridge.target import MATRIX_UNITS, MatrixShape

_WORDS = vector_dtype(VECTOR, "i32")
# A tile's depth, in vectors of 16 bytes.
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


class _Tile(NamedTuple):
    """`size` rows or columns as lines of vectors, each with one more, to spread over the banks."""

    name: str
    factor: Factor
    size: int
    along_sum: bool
    per_vector: int

    @property
    def vectors(self) -> int:
        return self.size * _DEPTH

    @property
    def width(self) -> int:
        return _DEPTH if self.along_sum else self.size // self.per_vector

    @property
    def array_size(self) -> int:
        return self.vectors // self.width * (self.width + 1)


def _product_and_shape(nest: Nest) -> tuple[NarrowProduct, MatrixShape] | None:
    """The adapter's largest shape for the product whose lines are whole vectors."""
    narrow = narrow_product(nest.contraction) if nest.contraction else None
    if narrow is None:
        return None
    lanes = VECTOR * narrow.per_word
    shapes = (x for x in nest.target.matrix_shapes if x.dtype == narrow.dtype)
    fitting = [
        x for x in shapes if not (x.m % lanes or x.n % lanes or x.k % lanes or _DEPTH * lanes % x.k)
    ]
    return (narrow, max(fitting, key=lambda x: x.m * x.n * x.k)) if fitting else None


def _tiles(narrow: NarrowProduct, parameters: Parameters) -> list[_Tile]:
    contraction = narrow.contraction
    sides = (
        ("lhs", contraction.rows, parameters.rows),
        ("rhs", contraction.columns, parameters.columns),
    )
    return [
        _Tile(
            name, factor, size, runs_along_sum(factor, contraction.summed), VECTOR * narrow.per_word
        )
        for name, factor, size in sides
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
            and threads <= target.limit("maxComputeInvocationsPerWorkgroup")
            and 16 * sum(tile.array_size for tile in _tiles(narrow, x))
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
        contraction, self.tiles = narrow.contraction, _tiles(narrow, parameters)
        self.subgroups = parameters.subgroup_rows * parameters.subgroup_columns
        self.threads = self.subgroups * nest.target.subgroup_size
        self.depth = _DEPTH * VECTOR * narrow.per_word
        self.steps = ceil_divide(point_count(contraction.summed), self.depth)
        grid = [
            point_count(contraction.batch),
            *(ceil_divide(point_count(x.factor.free), x.size) for x in self.tiles),
        ]
        self.b = b = LaunchBuilder(nest, product(grid), self.threads)
        # The sums leave through the first array.
        least = [self.subgroups * shape.m * shape.n // VECTOR, 0]
        self.arrays = [
            b.alloc(f"{x.name}_tile", max(x.array_size, n), _WORDS)
            for x, n in zip(self.tiles, least, strict=True)
        ]
        for tile in self.tiles:
            self._define_fetch(tile)
        define_store(b, contraction, parameters.rows, parameters.columns)
        names = ("batch", "tile_row", "tile_column")
        self.batch, *self.corner = map(b.let, names, delinearize(b.group, grid), grid)
        self.subgroup = b.as_index(
            b.op("kernel.builtin", dtype="i32", kind="subgroup_id"), 0, self.subgroups - 1
        )
        self.shares = (
            parameters.rows // parameters.subgroup_rows,
            parameters.columns // parameters.subgroup_columns,
        )
        self.cells = list(
            itertools.product(range(0, self.shares[0], shape.m), range(0, self.shares[1], shape.n))
        )

    def _define_fetch(self, tile: _Tile) -> None:
        b, contraction, lanes = self.b, self.narrow.contraction, tile.per_vector
        free_lanes, sum_lanes = (1, lanes) if tile.along_sum else (lanes, 1)
        indices = {
            "batch": point_count(contraction.batch),
            "free": padded(tile.factor.free, tile.size) // free_lanes,
            "tile": self.steps,
            "k": self.depth // sum_lanes,
        }
        with b.function(f"fetch_{tile.name}", indices) as (batch, free, step, k):
            free, k = free * free_lanes, step * self.depth + k * sum_lanes
            places = [(free, k + n) if tile.along_sum else (free + n, k) for n in range(lanes)]
            elements = fetch_elements(b, contraction, tile.factor, batch, places)
            b.end([b.vector(self.narrow.words(b, elements))])

    def _slots(self, tile: _Tile) -> list[Index]:
        """Spare threads repeat others' vectors."""
        return [
            (turn * self.threads + self.b.thread) % tile.vectors
            for turn in range(ceiling(tile.vectors, self.threads))
        ]

    def _fetch(self, step: Index) -> list[Value]:
        fetched = []
        for tile, corner in zip(self.tiles, self.corner, strict=True):
            for slot in self._slots(tile):
                line, place = slot // tile.width, slot % tile.width
                free, k = (
                    (corner * tile.size + line, place)
                    if tile.along_sum
                    else (corner * tile.width + place, line)
                )
                fetched.append(
                    self.b.invoke(
                        f"fetch_{tile.name}", (self.batch, free, step, k), (), _WORDS
                    ).result
                )
        return fetched

    def _fill(self, fetched: Values) -> None:
        b, vectors = self.b, iter(fetched)
        for tile, array in zip(self.tiles, self.arrays, strict=True):
            for turn, slot in enumerate(self._slots(tile)):
                with b.when(b.less(turn * self.threads + b.thread, tile.vectors)):
                    b.store(array, slot + slot // tile.width, next(vectors))

    def _share(self, subgroup: Index) -> list[Index]:
        """The first row and column of a subgroup's share of the tile."""
        place = delinearize(subgroup, self.parameters[2:])
        return [k * size for k, size in zip(place, self.shares, strict=True)]

    def _matrix(self, side: int, free: Index, k: int) -> Value:
        b, tile, (dtype, m, n, depth) = self.b, self.tiles[side], self.shape
        line, place = (free, k) if tile.along_sum else (k, free)
        offset = b.index(line * (tile.width + 1) + place // tile.per_vector)
        type = scalar(
            matrix_dtype("right", depth, n, dtype)
            if side
            else matrix_dtype("left", m, depth, dtype)
        )
        attrs = {"stride": tile.width + 1, "column_major": tile.along_sum == bool(side)}
        return b.add("kernel.matrix_load", [self.arrays[side], offset], [type], (), **attrs).result

    def _multiply(self, sums: Values) -> Values:
        row, column = self._share(self.subgroup)
        for k in range(0, self.depth, self.shape.k):
            left = {i: self._matrix(0, row + i, k) for i in range(0, self.shares[0], self.shape.m)}
            right = {
                j: self._matrix(1, column + j, k) for j in range(0, self.shares[1], self.shape.n)
            }
            sums = [
                self.b.add(
                    "kernel.matrix_multiply", [left[i], right[j], total], [total.type]
                ).result
                for (i, j), total in zip(self.cells, sums, strict=True)
            ]
        return sums

    def build(self) -> LaunchBuilder:
        b, count = self.b, len(self.cells)
        result = {"f16": "f32", "i8": "i32", "ui8": "ui32"}[self.narrow.dtype]
        zero = b.op(
            "kernel.matrix_zero", dtype=matrix_dtype("result", self.shape.m, self.shape.n, result)
        )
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
