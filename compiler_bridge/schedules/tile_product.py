"""The heart of a tiled kernel: two tiles in workgroup memory, multiplied into sums in registers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.ir.core import VECTOR
from compiler_bridge.ir.index import Index, bounds
from compiler_bridge.ir.ops import Value, set_name
from compiler_bridge.schedules.narrow_factors import NarrowProduct
from compiler_bridge.schedules.points import LaunchBuilder, Values


class TileLayout(NamedTuple):
    """A tile of `size` rows or columns, of which a thread multiplies `own`, and `depth` steps.

    It is held as vectors, which run along the sum or else along `size`. `padding` vectors end each
    line, so that threads which write down a column use different banks.
    """

    size: int
    own: int
    depth: int
    along_sum: bool
    padding: int

    @classmethod
    def fetched(cls, size: int, own: int, depth: int, along_sum: bool) -> TileLayout:
        return cls(size, own, depth, along_sum, 2 * along_sum)

    @property
    def owners(self) -> int:
        return self.size // self.own

    @property
    def line(self) -> int:
        """The vectors from one line of the array to the next."""
        return (self.size if self.along_sum else self.size // VECTOR) + self.padding

    @property
    def array_size(self) -> int:
        return self.line * (self.depth // VECTOR if self.along_sum else self.depth)

    def quad(self, owner: Index, number: int) -> Index:
        """Which four neighbouring rows or columns are a thread's `number`-th four."""
        return number * self.owners + owner


class Slot(NamedTuple):
    """A vector that a thread brings into a tile.

    Whichever of `free` and `k` it runs along is counted in vectors.
    """

    free: Index
    k: Index
    place: Index
    is_needed: Value | None


class SharedTile(NamedTuple):
    name: str
    layout: TileLayout
    array: Value

    def slots(self, b: LaunchBuilder, threads: int) -> list[Slot]:
        size, _, depth, along_sum, _ = self.layout
        count, quads, found = size * depth // VECTOR, size // VECTOR, []
        for turn in range(ceiling(count, threads)):
            is_needed, slot = (
                b.less(turn * threads + b.thread, count),
                (turn * threads + b.thread) % count,
            )
            if along_sum:
                # A thread's four neighbours lie far apart, so that threads read side by side.
                offset, k = slot // (depth // VECTOR), slot % (depth // VECTOR)
                free = offset % quads * VECTOR + offset // quads
                found.append(Slot(free, k, k * self.layout.line + offset, is_needed))
            else:
                found.append(Slot(slot % quads, slot // quads, slot, is_needed))
        return found

    def fill(self, b: LaunchBuilder, slots: Sequence[Slot], vectors: Values) -> None:
        for slot, vector in zip(slots, vectors, strict=True):
            with b.when(slot.is_needed):
                b.store(self.array, slot.place, vector)

    def first(self, number: Index) -> Index:
        """A slot's `free` is counted from here in the tile with this number."""
        size = self.layout.size
        return number * (size if self.layout.along_sum else size // VECTOR)


class TileProduct(NamedTuple):
    """The thread at `y` and `x` has a sum for each of its rows and each four of its columns."""

    b: LaunchBuilder
    rows: SharedTile
    columns: SharedTile
    y: Index
    x: Index
    narrow: NarrowProduct | None = None
    """Where it is given, the tiles hold words of four bytes."""

    @property
    def cells(self) -> list[tuple[int, int]]:
        quads = self.columns.layout.own // VECTOR
        return [(i, j) for i in range(self.rows.layout.own) for j in range(quads)]

    def row(self, i: int) -> Index:
        """The row, within the tile, of a thread's i-th sums."""
        return self.rows.layout.quad(self.y, i // VECTOR) * VECTOR + i % VECTOR

    def multiply(self, sums: Values, unrolled: bool) -> Values:
        """Add the product of the tiles to the sums."""
        quads = self.rows.layout.depth // VECTOR
        if unrolled:
            for quad in range(quads):
                sums = self._four_steps(sums, quad)
            return sums
        with self.b.loop("quad", quads, sums, (f"sum{i}_{j}" for i, j in self.cells)) as loop:
            loop.values = self._four_steps(loop.values, loop.step)
        return loop.values

    def _reader(self, tile: SharedTile, owner: Index) -> Callable[[int, Index], list[Value]]:
        """A function that gives a thread's n-th four rows or columns, at one step of the sum."""
        b, layout = self.b, tile.layout
        loaded: dict[Index, Value] = {}

        def vector(place: Index) -> Value:
            if place not in loaded:
                loaded[place] = set_name(b.load(tile.array, place), tile.name)
            return loaded[place]

        def read(number: int, k: Index) -> list[Value]:
            quad = layout.quad(owner, number)
            if not layout.along_sum:
                return b.lanes(vector(k * layout.line + quad))
            start, lane = k // VECTOR * layout.line + quad, bounds(k % VECTOR)[0]
            return [
                b.lane(vector(start + n * (layout.size // VECTOR)), lane) for n in range(VECTOR)
            ]

        return read

    def _four_steps(self, sums: Values, quad: Index) -> Values:
        """With no loop and no array, the sums stay in registers."""
        b, sums, quads = self.b, list(sums), self.columns.layout.own // VECTOR
        rows, columns = self._reader(self.rows, self.y), self._reader(self.columns, self.x)
        for k in (quad * VECTOR + lane for lane in range(VECTOR)):
            left = [a for n in range(self.rows.layout.own // VECTOR) for a in rows(n, k)]
            for j in range(quads):
                right = b.vector(columns(j, k))
                for i, a in enumerate(left):
                    sums[i * quads + j] = self._accumulate(a, right, sums[i * quads + j])
        return sums

    def _accumulate(self, a: Value, right: Value, total: Value) -> Value:
        b = self.b
        if self.narrow:
            return b.call(f"dot_{self.narrow.dtype}", a, right, total)
        left = b.broadcast(a, VECTOR)
        if a.type.dtype == "f32":
            # An H100 is 4% faster with the explicit fma.
            return b.add("math.fma", (left, right, total), (total.type,)).result
        return b.op("arith.addi", total, b.op("arith.muli", left, right))
