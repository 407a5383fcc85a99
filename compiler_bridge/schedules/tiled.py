"""A contraction: tiles in workgroup memory, and a block of sums in each thread's registers.

Whatever was fused into a factor, such as a convolution's window and padding, is computed as its
tile is fetched; whatever follows the sum is computed as the block is stored. The next tiles are
fetched into registers while the present ones are multiplied.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from compiler_bridge.analysis.dependence import Contraction, Factor
from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.analysis.tiling import Tile, ranked_tiles
from compiler_bridge.ir.core import VECTOR, point_count
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, bounds, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value, set_name
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Values
from compiler_bridge.schedules.tile_edges import define_fetch, define_store, runs_along_sum

# Vectors added to each line of a tile, so that a fetch's writes fall in different banks.
_PADDING = 2


class Parameters(NamedTuple):
    tile: Tile
    unrolled: bool
    """Whether a tile's steps are all written out, or only four of them."""


def matches(nest: Nest) -> bool:
    return nest.is_optimized_generic and nest.contraction is not None


def candidates(nest: Nest) -> list[Parameters]:
    assert nest.contraction is not None
    sizes = nest.contraction.sizes
    unrolled = math.prod(sizes) >= nest.profile.unrolled_products
    return [Parameters(tile, unrolled) for tile in ranked_tiles(nest.profile, sizes)]


def build(nest: Nest, parameters: Parameters) -> Op:
    assert nest.contraction is not None
    tile = parameters.tile
    return (
        _TileBuilder(nest, nest.contraction, parameters)
        .build()
        .finish(
            "contraction",
            tile=f"{tile.rows}x{tile.columns}x{tile.depth}",
            per_thread=f"{tile.thread_rows}x{tile.thread_columns}",
        )
    )


@dataclass(frozen=True)
class _Side:
    """A factor's tile: `size` rows or columns, of which a thread multiplies `own`.

    Its vectors run along the sum where the factor is contiguous that way, and else along `size`.
    """

    name: str
    factor: Factor
    size: int
    own: int
    depth: int
    along_sum: bool

    @property
    def tiles(self) -> Index:
        return ceil_divide(point_count(self.factor.free), self.size)

    @property
    def vectors(self) -> int:
        return self.size * self.depth // VECTOR

    @property
    def owners(self) -> int:
        return self.size // self.own

    @property
    def line(self) -> int:
        """The vectors from one line of the tile's array to the next."""
        return self.size + _PADDING if self.along_sum else self.size // VECTOR

    @property
    def array_size(self) -> int:
        return self.line * (self.depth // VECTOR if self.along_sum else self.depth)

    def place(self, slot: Index) -> tuple[Index, Index, Index]:
        """The free index, the step of the sum and the place in the array of a fetched vector."""
        quads = self.size // VECTOR
        if not self.along_sum:
            return slot % quads, slot // quads, slot
        # A thread's four neighbours lie far apart in the array, so that threads read side by side.
        offset, step = slot // (self.depth // VECTOR), slot % (self.depth // VECTOR)
        return offset % quads * VECTOR + offset // quads, step, step * self.line + offset


class _Fetch(NamedTuple):
    """One vector that a thread brings into each tile."""

    side: _Side
    free: Index
    k: Index
    place: Index
    is_needed: Value | None


class _TileBuilder:
    def __init__(self, nest: Nest, contraction: Contraction, parameters: Parameters) -> None:
        self.contraction = contraction
        self.tile, self.unrolled = tile, _ = parameters
        self.rows = self._side("lhs", contraction.rows, tile.rows, tile.thread_rows)
        self.columns = self._side("rhs", contraction.columns, tile.columns, tile.thread_columns)
        self.sides = (self.rows, self.columns)
        self.dtype = vector_dtype(VECTOR, contraction.reduction.result.type.dtype)
        self.steps = ceil_divide(point_count(contraction.summed), tile.depth)
        self.grid = [point_count(contraction.batch), self.rows.tiles, self.columns.tiles]
        self.b = b = LaunchBuilder(nest, product(self.grid), tile.threads)
        self.arrays = {
            side.name: b.alloc(f"{side.name}_tile", side.array_size, self.dtype)
            for side in self.sides
        }

    def _side(self, name: str, factor: Factor, size: int, own: int) -> _Side:
        along_sum = runs_along_sum(self.contraction, factor)
        return _Side(name, factor, size, own, self.tile.depth, along_sum)

    def build(self) -> LaunchBuilder:
        b, rows, columns = self.b, self.rows, self.columns
        for side in self.sides:
            name, padded = f"fetch_{side.name}", side.tiles * side.size
            define_fetch(b, name, side.factor, padded, side.depth, VECTOR)
        define_store(b, rows.tiles * rows.size, columns.tiles * columns.size)
        names = ("batch", "tile_row", "tile_column")
        batch, *corners = map(b.let, names, delinearize(b.group, self.grid), self.grid)
        y = b.let("y", b.thread // columns.owners, rows.owners)
        x = b.let("x", b.thread % columns.owners, columns.owners)
        cells = [(i, j) for i in range(rows.own) for j in range(columns.own // VECTOR)]
        sums = self._sum(batch, corners, y, x, [f"sum{i}_{j}" for i, j in cells])
        b.comment("Finish this thread's sums, and store them.")
        for (i, j), four in zip(cells, sums, strict=True):
            row = corners[0] * rows.size + (i // VECTOR * rows.owners + y) * VECTOR + i % VECTOR
            quad = corners[1] * (columns.size // VECTOR) + j * columns.owners + x
            b.invoke("store_sums", (batch, row, quad), [four])
        return b

    def _sum(
        self, batch: Index, corners: Sequence[Index], y: Index, x: Index, names: Sequence[str]
    ) -> Values:
        b, count = self.b, len(names)
        fetches = [*self._fetches(self.rows, corners[0]), *self._fetches(self.columns, corners[1])]

        def fetch(step: Index) -> list[Value]:
            return [
                b.invoke(f"fetch_{side.name}", (batch, free, step, k), dtype=self.dtype).result
                for side, free, k, _, _ in fetches
            ]

        b.comment("Fetch this thread's share of the first two tiles into registers.")
        starts = [*[b.zero(self.dtype)] * count, *fetch(0)]
        carried = [*names, *(f"next_{own.side.name}" for own in fetches)]
        with b.loop("step", self.steps, starts, carried) as loop:
            sums, fetched = loop.values[:count], loop.values[count:]
            b.comment("Put the fetched vectors in workgroup memory, for every thread to read.")
            for own, vector in zip(fetches, fetched, strict=True):
                with b.when(own.is_needed):
                    b.store(self.arrays[own.side.name], own.place, vector)
            b.barrier()
            if self.steps != 1:
                b.comment("Start fetching the next tiles, which arrive while these are multiplied.")
                # Fetching the last tile twice is quicker than a branch.
                fetched = fetch(minimum(loop.step + 1, self.steps - 1))
            b.comment("Multiply the tiles: each vector that is read serves several sums.")
            sums = self._multiply_tiles(sums, names, y, x)
            b.comment("Wait until every thread has read these tiles, before they are replaced.")
            b.barrier()
            loop.values = [*sums, *fetched]
        return loop.values[:count]

    def _fetches(self, side: _Side, corner: Index) -> list[_Fetch]:
        b, found = self.b, []
        for turn in range(ceiling(side.vectors, self.tile.threads)):
            slot = turn * self.tile.threads + b.thread
            free, k, place = side.place(slot % side.vectors)
            free += corner * (side.size if side.along_sum else side.size // VECTOR)
            found.append(_Fetch(side, free, k, place, b.less(slot, side.vectors)))
        return found

    def _multiply_tiles(self, sums: Values, names: Sequence[str], y: Index, x: Index) -> Values:
        quads = self.tile.depth // VECTOR
        if self.unrolled:
            for quad in range(quads):
                sums = self._multiply(sums, quad, y, x)
            return sums
        with self.b.loop("quad", quads, sums, names) as loop:
            loop.values = self._multiply(loop.values, loop.step, y, x)
        return loop.values

    def _multiply(self, sums: Values, quad: Index, y: Index, x: Index) -> Values:
        """Four steps of the sum. With no loop and no array, the sums stay in registers."""
        b, sums, quads = self.b, list(sums), self.columns.own // VECTOR
        loaded: dict[tuple[str, Index], Value] = {}

        def vector(side: _Side, place: Index) -> Value:
            if (side.name, place) not in loaded:
                loaded[side.name, place] = set_name(
                    b.load(self.arrays[side.name], place), side.name
                )
            return loaded[side.name, place]

        def read(side: _Side, first: Index, k: Index) -> list[Value]:
            """Four of a thread's rows or columns, at one step of the sum."""
            if not side.along_sum:
                return b.lanes(vector(side, k * side.line + first))
            start, lane = k // VECTOR * side.line + first, bounds(k % VECTOR)[0]
            apart = side.size // VECTOR
            return [b.lane(vector(side, start + n * apart), lane) for n in range(VECTOR)]

        for k in (quad * VECTOR + lane for lane in range(VECTOR)):
            firsts = (n * self.rows.owners + y for n in range(self.rows.own // VECTOR))
            left = [b.broadcast(a, VECTOR) for first in firsts for a in read(self.rows, first, k)]
            for j in range(quads):
                right = b.vector(read(self.columns, j * self.columns.owners + x, k))
                for i, a in enumerate(left):
                    sums[i * quads + j] = self._accumulate(a, right, sums[i * quads + j])
        return sums

    def _accumulate(self, a: Value, b: Value, total: Value) -> Value:
        if self.dtype == vector_dtype(VECTOR, "f32"):
            # An H100 is 4% faster with the explicit fma.
            return self.b.add("math.fma", (a, b, total), (total.type,)).result
        return self.b.op("arith.addi", total, self.b.op("arith.muli", a, b))
