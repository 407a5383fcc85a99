"""A contraction: tiles in workgroup memory, and a block of sums in each thread's registers.

Whatever was fused into a factor, such as a convolution's window and padding, is computed as its
tile is fetched; whatever follows the sum is computed as the block is stored. The next tiles are
fetched into registers while the present ones are multiplied.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.analysis.dependence import Contraction
from compiler_bridge.analysis.tiling import Tile, ranked_tiles
from compiler_bridge.ir.core import VECTOR, point_count
from compiler_bridge.ir.elements import vector_dtype
from compiler_bridge.ir.index import Index, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.schedules.narrow_factors import NarrowProduct, narrow_product
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Values
from compiler_bridge.schedules.tile_edges import define_fetch, define_store, runs_along_sum
from compiler_bridge.schedules.tile_product import SharedTile, TileLayout, TileProduct
from compiler_bridge.target import WORKGROUP_THREADS


class Parameters(NamedTuple):
    tile: Tile
    unrolled: bool
    """Whether a tile's steps are all written out, or only four of them."""


def matches(nest: Nest) -> bool:
    return nest.is_optimized_generic and not nest.is_small and nest.contraction is not None


def candidates(nest: Nest) -> list[Parameters]:
    assert nest.contraction is not None
    sizes, most = nest.contraction.sizes, nest.target.limit(WORKGROUP_THREADS)
    unrolled = math.prod(sizes) >= nest.profile.unrolled_products
    tiles = [tile for tile in ranked_tiles(nest.profile, sizes) if tile.threads <= most]
    return [Parameters(tile, own) for own in (unrolled, not unrolled) for tile in tiles]


def build(nest: Nest, parameters: Parameters) -> Op:
    contraction, tile = nest.contraction, parameters.tile
    assert contraction is not None
    # Bytes are multiplied four at a time, by a builtin that is newer than Program version 1.
    narrow = narrow_product(contraction) if nest.storage == "packed" else None
    narrow = narrow if narrow and narrow.dtype != "f16" else None
    contraction = narrow.contraction if narrow else contraction
    grid = [
        point_count(contraction.batch),
        ceil_divide(point_count(contraction.rows.free), tile.rows),
        ceil_divide(point_count(contraction.columns.free), tile.columns),
    ]
    b = LaunchBuilder(nest, product(grid), tile.threads)
    rows = shared_factor(b, "lhs", contraction, 0, tile, narrow=narrow)
    columns = shared_factor(b, "rhs", contraction, 1, tile, narrow=narrow)
    define_store(b, contraction, tile.rows, tile.columns)
    names = ("batch", "tile_row", "tile_column")
    batch, tile_row, tile_column = map(b.let, names, delinearize(b.group, grid), grid)
    tiles = thread_product(b, rows, columns)._replace(narrow=narrow)
    sums = sum_tiles(tiles, contraction, batch, (tile_row, tile_column), parameters.unrolled)
    b.comment("Finish this thread's sums, and store them.")
    store_sums(tiles, batch, tile_row, tile_column, sums)
    return b.finish(
        "contraction",
        tile=tile.name,
        per_thread=f"{tile.thread_rows}x{tile.thread_columns}",
    )


def shared_factor(
    b: LaunchBuilder,
    name: str,
    contraction: Contraction,
    side: int,
    tile: Tile,
    least_size: int = 0,
    narrow: NarrowProduct | None = None,
) -> SharedTile:
    """The array for the rows' tile (side 0) or the columns', and a function that fetches it."""
    factor = (contraction.rows, contraction.columns)[side]
    size, own = ((tile.rows, tile.thread_rows), (tile.columns, tile.thread_columns))[side]
    layout = TileLayout.fetched(size, own, tile.depth, runs_along_sum(factor, contraction.summed))
    dtype = vector_dtype(VECTOR, factor.value.type.dtype)
    array = b.alloc(f"{name}_tile", max(layout.array_size, least_size), dtype)
    define_fetch(
        b, f"fetch_{name}", contraction, factor, size, tile.depth, layout.along_sum, narrow
    )
    return SharedTile(name, layout, array)


def thread_product(b: LaunchBuilder, rows: SharedTile, columns: SharedTile) -> TileProduct:
    across = columns.layout.owners
    y, x = b.let("y", b.thread // across, rows.layout.owners), b.let("x", b.thread % across, across)
    return TileProduct(b, rows, columns, y, x)


def sum_tiles(
    tiles: TileProduct,
    contraction: Contraction,
    batch: Index,
    corner: Sequence[Index],
    unrolled: bool,
) -> Values:
    """The thread's sums over all of the contraction's steps, in the tile at `corner`."""
    b, sides, count = tiles.b, (tiles.rows, tiles.columns), len(tiles.cells)
    dtype, threads = tiles.rows.array.type.dtype, math.prod(x.layout.owners for x in sides)
    slots = [side.slots(b, threads) for side in sides]
    depth = tiles.rows.layout.depth * (tiles.narrow.per_word if tiles.narrow else 1)
    steps = ceil_divide(point_count(contraction.summed), depth)

    def fetch(step: Index) -> list[Value]:
        return [
            b.invoke(
                f"fetch_{side.name}", (batch, side.first(own) + x.free, step, x.k), (), dtype
            ).result
            for side, own, own_slots in zip(sides, corner, slots, strict=True)
            for x in own_slots
        ]

    b.comment("Fetch this thread's share of the first two tiles into registers.")
    names = [f"sum{i}_{j}" for i, j in tiles.cells]
    names += [f"next_{side.name}" for side, own in zip(sides, slots, strict=True) for _ in own]
    with b.loop("step", steps, [*[b.zero(dtype)] * count, *fetch(0)], names) as loop:
        sums, fetched = loop.values[:count], loop.values[count:]
        b.comment("Put the fetched vectors in workgroup memory, for every thread to read.")
        tiles.rows.fill(b, slots[0], fetched[: len(slots[0])])
        tiles.columns.fill(b, slots[1], fetched[len(slots[0]) :])
        b.barrier()
        if steps != 1:
            b.comment("Start fetching the next tiles, which arrive while these are multiplied.")
            # Fetching the last tile twice is quicker than a branch.
            fetched = fetch(minimum(loop.step + 1, steps - 1))
        b.comment("Multiply the tiles: each vector that is read serves several sums.")
        sums = tiles.multiply(sums, unrolled)
        b.comment("Wait until every thread has read these tiles, before they are replaced.")
        b.barrier()
        loop.values = [*sums, *fetched]
    return loop.values[:count]


def store_sums(
    tiles: TileProduct, batch: Index, tile_row: Index, tile_column: Index, sums: Values
) -> None:
    rows, columns = tiles.rows.layout, tiles.columns.layout
    for (i, j), four in zip(tiles.cells, sums, strict=True):
        quad = tile_column * (columns.size // VECTOR) + columns.quad(tiles.x, j)
        tiles.b.invoke("store_sums", (batch, tile_row * rows.size + tiles.row(i), quad), [four])
