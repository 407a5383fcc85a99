"""The schedule of a contraction: tiles in workgroup memory, and a block of sums in each thread.

Whatever was fused into a factor, such as a convolution's window and padding, is computed as its
tile is fetched; whatever follows the sum is computed as the block is stored. The next tiles are
fetched into registers while the present ones are multiplied.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from compiler_bridge.analysis.dependence import (
    Contraction,
    Factor,
    is_contiguous,
    largest_load,
    needed_ops,
)
from compiler_bridge.codegen.body import Body, Point, points_along
from compiler_bridge.codegen.code import LANES, bare, vector_of
from compiler_bridge.codegen.shader import Shader
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import Index, Var, bounds, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import yielded
from compiler_bridge.passes.tiling import VECTOR, Tile, ceiling, vector_width

# Vectors added to each line of a tile, so that a fetch's writes fall in different banks.
_PADDING = 2
# With fewer products than this, a shorter shader saves more in the driver's compiler than it costs.
_UNROLLED_WORK = 2**26
# An H100 is 4% faster with the explicit fma.
_ACCUMULATE = {"vec4f": "{0} = fma(vec4f({1}), {2}, {0});", "vec4i": "{0} += {1} * {2};"}


def _count(domain: Sequence[Var]) -> Index:
    return product(extents(domain))


def _at(domain: Sequence[Var], position: Index) -> Point:
    return points_along(domain, position, 1)[0]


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
        seat, step = slot // (self.depth // VECTOR), slot % (self.depth // VECTOR)
        return seat % quads * VECTOR + seat // quads, step, step * self.line + seat


@dataclass(frozen=True)
class Tiled:
    tile: Tile
    contraction: Contraction

    @property
    def threads(self) -> int:
        return self.tile.threads

    @property
    def noun(self) -> str:
        """A convolution sums over its window's axes as well as its channels."""
        return "convolution" if len(self.contraction.summed) > 2 else "matmul"

    def describe(self) -> dict[str, Any]:
        tile = self.tile
        return {
            "kind": "contraction",
            "threads": self.threads,
            "tile": f"{tile.rows}x{tile.columns}x{tile.depth}",
            "per_thread": f"{tile.thread_rows}x{tile.thread_columns}",
        }

    def print(self, shader: Shader) -> Body:
        return _TiledPrinter(shader, self.tile, self.contraction).print()


class _TiledPrinter:
    def __init__(self, shader: Shader, tile: Tile, contraction: Contraction) -> None:
        self.shader, self.tile, self.contraction = shader, tile, contraction
        self.rows = self._side("lhs", contraction.rows, tile.rows, tile.thread_rows)
        self.columns = self._side("rhs", contraction.columns, tile.columns, tile.thread_columns)
        self.sides = (self.rows, self.columns)
        self.vector = "vec4f" if contraction.reduction.result.type.dtype == "f32" else "vec4i"
        self.batches, self.sum_length = _count(contraction.batch), _count(contraction.summed)
        self.steps = ceil_divide(self.sum_length, tile.depth)

    def _side(self, name: str, factor: Factor, size: int, own: int) -> _Side:
        load = largest_load(factor.ops)
        along_sum = not is_contiguous(load, factor.free[-1]) and (
            is_contiguous(load, self.contraction.summed[-1]) or vector_width(factor.free) == 1
        )
        return _Side(name, factor, size, own, self.tile.depth, along_sum)

    def _lane_domain(self, side: _Side) -> Sequence[Var]:
        return self.contraction.summed if side.along_sum else side.factor.free

    def print(self) -> Body:
        domains = [*map(self._lane_domain, self.sides), self.columns.factor.free]
        lane_vars = [domain[-1] for domain in domains if vector_width(domain) > 1]
        self.shader.vectorize(lane_vars, domains[-1][-1] if domains[-1][-1] in lane_vars else None)
        for side in self.sides:
            array = f"array<{self.vector}, {side.array_size}>"
            self.shader.declarations[f"var<workgroup> {side.name}_tile: {array};"] = None
            self._print_fetch(side)
        self._print_store()
        return self._print_main()

    def _padded(self, side: _Side) -> Index:
        return ceil_divide(_count(side.factor.free), side.size) * side.size

    def _print_fetch(self, side: _Side) -> None:
        """`fetch_lhs` gives one vector of a tile, with zeros past the end of the sum."""
        body, depth = Body(self.shader), self.tile.depth
        free_lanes, sum_lanes = (1, VECTOR) if side.along_sum else (VECTOR, 1)
        batch = _at(self.contraction.batch, Var.below("batch", self.batches).expr)
        free = Var.below("free", self._padded(side) // free_lanes).expr * free_lanes
        k = Var.below("step", self.steps).expr * depth
        k += Var.below("k", depth // sum_lanes).expr * sum_lanes
        lanes = [(free, k + n) if side.along_sum else (free + n, k) for n in range(VECTOR)]
        points = [
            {**batch, **_at(side.factor.free, own), **_at(self.contraction.summed, step)}
            for own, step in lanes
        ]
        body.run(side.factor.ops, points)
        values = []
        for point, (_, step) in zip(points, lanes, strict=True):
            value, is_present = body.get(side.factor.value, point), body.less(step, self.sum_length)
            values.append(f"select(0, {value}, ({is_present}))" if is_present else bare(value))
        named = [body.named("element", value) for value in values]
        body.add(f"return {vector_of(self.vector, named)};")
        parameters = "batch: i32, free: i32, step: i32, k: i32"
        self.shader.add_function(f"fn fetch_{side.name}({parameters}) -> {self.vector}", body)

    def _print_store(self) -> None:
        """`store` finishes four neighbouring results of a row."""
        body, contraction, kernel = Body(self.shader), self.contraction, self.shader.op.body
        row = Var.below("row", self._padded(self.rows)).expr
        column = Var.below("quad", self._padded(self.columns) // VECTOR).expr * VECTOR
        outer = {
            **_at(contraction.batch, Var.below("batch", self.batches).expr),
            **_at(self.rows.factor.free, row),
        }
        free = self.columns.factor.free
        epilogue = needed_ops([kernel], yielded(kernel), [contraction.reduction])
        width = vector_width(free)
        with body.when(body.less(row, _count(self.rows.factor.free))):
            for first in range(0, VECTOR, width):
                lanes = range(first, first + width)
                points = [{**outer, **_at(free, column + lane)} for lane in lanes]
                with body.when(body.less(column + first, _count(free))):
                    for lane, point in zip(lanes, points, strict=True):
                        body.bind(contraction.reduction.outputs, point, [f"sums.{LANES[lane]}"])
                    body.run(epilogue, points)
                    body.store(points)
        parameters = f"batch: i32, row: i32, quad: i32, sums: {self.vector}"
        self.shader.add_function(f"fn store({parameters})", body)

    def _print_main(self) -> Body:
        body, tile, rows, columns = Body(self.shader), self.tile, self.rows, self.columns
        counts = [self.batches, *(self._padded(side) // side.size for side in self.sides)]
        group = self.shader.group_number(body, product(counts))
        names = ("batch", "tile_row", "tile_column")
        batch, *corners = map(body.define, names, delinearize(group, counts), counts)
        thread = self.shader.thread_number(body, tile.threads)
        y = body.define("y", thread // columns.owners, rows.owners)
        x = body.define("x", thread % columns.owners, columns.owners)
        cells = [(i, j) for i in range(rows.own) for j in range(columns.own // VECTOR)]
        for i, j in cells:
            body.add(f"var sum{i}_{j} = {self.vector}();")
        fetches = [
            fetch
            for side, corner in zip(self.sides, corners, strict=True)
            for fetch in self._fetches(body, side, batch, corner, thread)
        ]
        for name, call, _ in fetches:
            body.add(f"var {name} = {call.format(step=0)};")
        with body.loop("step", self.steps) as step:
            for _, _, keep in fetches:
                body.add(keep)
            body.add("workgroupBarrier();")
            if self.steps != 1:
                # Fetching the last tile twice is quicker than a branch.
                following = body.index(minimum(step + 1, self.steps - 1))
                for name, call, _ in fetches:
                    body.add(f"{name} = {call.format(step=following)};")
            if math.prod(self.contraction.sizes) >= _UNROLLED_WORK:
                for quad in range(tile.depth // VECTOR):
                    self._multiply(body, quad, y, x)
            else:
                with body.loop("quad", tile.depth // VECTOR) as turn:
                    self._multiply(body, turn, y, x)
            body.add("workgroupBarrier();")
        for i, j in cells:
            row = corners[0] * rows.size + (i // VECTOR * rows.owners + y) * VECTOR + i % VECTOR
            column = corners[1] * (columns.size // VECTOR) + j * columns.owners + x
            place = ", ".join(map(body.index, (batch, row, column)))
            body.add(f"store({place}, sum{i}_{j});")
        return body

    def _fetches(
        self, body: Body, side: _Side, batch: Index, corner: Index, thread: Index
    ) -> list[tuple[str, str, str]]:
        """For each vector that a thread fetches: its register, its call, and its write."""
        found = []
        for turn in range(ceiling(side.vectors, self.tile.threads)):
            slot = turn * self.tile.threads + thread
            is_needed = body.less(slot, side.vectors)
            free, k, place = side.place(slot % side.vectors)
            free += corner * (side.size if side.along_sum else side.size // VECTOR)
            name = f"next_{side.name}{turn}"
            given = [body.index(batch), body.index(free), "{step}", body.index(k)]
            keep = f"{side.name}_tile[{body.index(place)}] = {name};"
            keep = f"if {is_needed} {{ {keep} }}" if is_needed else keep
            found.append((name, f"fetch_{side.name}({', '.join(given)})", keep))
        return found

    def _read(self, body: Body, side: _Side, owner: Index, k: Index, group: int) -> list[str]:
        """Four of a thread's rows or columns, at one step of the sum."""
        first = group * side.owners + owner

        def vector(place: Index) -> str:
            key = (side.name, place)
            if key not in body.known:
                body.known[key] = body.let(side.name, f"{side.name}_tile[{body.index(place)}]")
            return body.known[key]

        if not side.along_sum:
            whole = vector(k * side.line + first)
            return [f"{whole}.{lane}" for lane in LANES]
        start = k // VECTOR * side.line + first
        apart = [vector(start + n * (side.size // VECTOR)) for n in range(VECTOR)]
        return [f"{name}.{LANES[bounds(k % VECTOR)[0]]}" for name in apart]

    def _multiply(self, body: Body, quad: Index, y: Index, x: Index) -> None:
        """Four steps of the sum. Named accumulators and no loops keep it all in registers."""
        for k in (quad * VECTOR + lane for lane in range(VECTOR)):
            groups = range(self.rows.own // VECTOR)
            left = [text for g in groups for text in self._read(body, self.rows, y, k, g)]
            for j in range(self.columns.own // VECTOR):
                right = vector_of(self.vector, self._read(body, self.columns, x, k, j))
                right = body.named("columns", right)
                for i, element in enumerate(left):
                    body.add(_ACCUMULATE[self.vector].format(f"sum{i}_{j}", element, right))
