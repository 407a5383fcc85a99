"""Tiles of packed words in workgroup memory, and the small matrices that subgroups read in them."""

from __future__ import annotations

from typing import NamedTuple

from compiler_bridge.analysis.dependence import Contraction
from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.ir.core import VECTOR, point_count
from compiler_bridge.ir.definitions.matrix_ops import matrix_dtype
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import bit_width, scalar
from compiler_bridge.schedules.narrow_factors import NarrowProduct
from compiler_bridge.schedules.points import LaunchBuilder, Values
from compiler_bridge.schedules.tile_edges import fetch_elements, padded, runs_along_sum
from compiler_bridge.target import MatrixShape, Target

WORDS = vector_dtype(VECTOR, "i32")
VECTOR_BYTES = 16
LEFT, RIGHT = 0, 1
_SUM_DTYPES = {"f16": "f32", "i8": "i32", "ui8": "ui32"}


def per_vector(dtype: str) -> int:
    return VECTOR_BYTES * 8 // bit_width(dtype)


def largest_shape(target: Target, dtype: str, depth: int) -> MatrixShape | None:
    """Of the adapter's shapes whose lines are whole vectors, and that divide this depth."""
    lanes = per_vector(dtype)
    fitting = [
        x
        for x in target.matrix_shapes
        if x.dtype == dtype and not (x.m % lanes or x.n % lanes or x.k % lanes or depth % x.k)
    ]
    return max(fitting, key=lambda x: x.m * x.n * x.k, default=None)


def subgroup_id(b: LaunchBuilder, subgroups: int) -> Index:
    return b.as_index(b.op("kernel.builtin", dtype="i32", kind="subgroup_id"), 0, subgroups - 1)


def zero_matrix(b: LaunchBuilder, shape: MatrixShape) -> Value:
    dtype = matrix_dtype("result", shape.m, shape.n, _SUM_DTYPES[shape.dtype])
    return b.op("kernel.matrix_zero", dtype=dtype)


def multiply_add(b: LaunchBuilder, left: Value, right: Value, total: Value) -> Value:
    return b.add("kernel.matrix_multiply", [left, right, total], [total.type]).result


class MatrixTile(NamedTuple):
    """`size` rows of a product's left factor, or columns of its right one, for `depth` steps.

    It lies as lines of vectors, each with one more, to spread the lines over the memory's banks.
    """

    name: str
    shape: MatrixShape
    side: int
    size: int
    depth: int
    along_sum: bool

    @classmethod
    def of(
        cls, name: str, shape: MatrixShape, product: Contraction, side: int, size: int, depth: int
    ) -> MatrixTile:
        """The tile whose lines run the way that the factor lies in memory."""
        factor = (product.rows, product.columns)[side]
        return cls(name, shape, side, size, depth, runs_along_sum(factor, product.summed))

    @property
    def lanes(self) -> int:
        return per_vector(self.shape.dtype)

    @property
    def vectors(self) -> int:
        return self.size * self.depth // self.lanes

    @property
    def width(self) -> int:
        return (self.depth if self.along_sum else self.size) // self.lanes

    @property
    def array_size(self) -> int:
        return self.vectors // self.width * (self.width + 1)

    def define_fetch(self, b: LaunchBuilder, narrow: NarrowProduct) -> None:
        contraction = narrow.contraction
        factor = (contraction.rows, contraction.columns)[self.side]
        free_lanes, sum_lanes = (1, self.lanes) if self.along_sum else (self.lanes, 1)
        indices = {
            "batch": point_count(contraction.batch),
            "free": padded(factor.free, self.size) // free_lanes,
            "tile": ceil_divide(point_count(contraction.summed), self.depth),
            "k": self.depth // sum_lanes,
        }
        with b.function(f"fetch_{self.name}", indices) as (batch, free, step, k):
            free, k = free * free_lanes, step * self.depth + k * sum_lanes
            places = [(free, k + n) if self.along_sum else (free + n, k) for n in range(self.lanes)]
            elements = fetch_elements(b, contraction, factor, batch, places)
            b.end([b.vector(narrow.words(b, elements))])

    def turns(self, threads: int) -> int:
        """How many vectors each thread fetches. Spare threads repeat others'."""
        return ceiling(self.vectors, threads)

    def fetch(
        self, b: LaunchBuilder, threads: int, batch: Index, corner: Index, step: Index
    ) -> list[Value]:
        """The thread's share of the tile. `corner` and `step` count tiles."""
        fetched = []
        for turn in range(self.turns(threads)):
            slot = (turn * threads + b.thread) % self.vectors
            line, place = slot // self.width, slot % self.width
            free, k = (
                (corner * self.size + line, place)
                if self.along_sum
                else (corner * self.width + place, line)
            )
            fetched.append(b.invoke(f"fetch_{self.name}", (batch, free, step, k), (), WORDS).result)
        return fetched

    def fill(self, b: LaunchBuilder, threads: int, array: Value, fetched: Values) -> None:
        for turn, vector in enumerate(fetched):
            slot = (turn * threads + b.thread) % self.vectors
            with b.when(b.less(turn * threads + b.thread, self.vectors)):
                b.store(array, slot + slot // self.width, vector)

    def matrix(self, b: LaunchBuilder, array: Value, free: Index, k: int) -> Value:
        """The matrix that starts at this row or column of the tile, and this step."""
        dtype, m, n, depth = self.shape
        line, place = (free, k) if self.along_sum else (k, free)
        offset = b.index(line * (self.width + 1) + place // self.lanes)
        type = scalar(
            matrix_dtype("right", depth, n, dtype)
            if self.side == RIGHT
            else matrix_dtype("left", m, depth, dtype)
        )
        attrs = {"stride": self.width + 1, "column_major": self.along_sum == (self.side == RIGHT)}
        return b.add("kernel.matrix_load", [array, offset], [type], (), **attrs).result
