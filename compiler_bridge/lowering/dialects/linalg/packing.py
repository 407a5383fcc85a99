"""`pack` and `unpack`: between a tensor and a grid of its tiles."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import (
    DYNAMIC_ENTRY,
    common_dtype,
    expect_count,
    mixed,
    require,
)


def _tiling(
    b: Lowering, op: Op, plain: Value, packed: Value, sizes: Sequence[Value]
) -> tuple[list[int], dict[int, Index]]:
    """The plain axis of each outer axis, and the tile's extent along each axis that has one."""
    common_dtype(plain, packed)
    rank, axes = plain.type.rank, op.attrs["inner_dims_pos"]
    outer = list(op.attrs.get("outer_dims_perm") or range(rank))
    extents = mixed(op.attrs["static_inner_tiles"], iter(sizes), b.size)
    views.check_axes(axes, rank, "inner_dims_pos")
    views.check_axes(outer, rank, "outer_dims_perm")
    expect_count(rank, outer, "entries in outer_dims_perm")
    expect_count(len(axes), extents, "tile sizes")
    expect_count(rank + len(axes), packed.type.shape, "dimensions in the packed tensor")
    tiles = {}
    for axis, extent, found in zip(axes, extents, packed.type.shape[rank:], strict=True):
        require(b, extent - 1, "a tile size must be positive")
        tiles[axis] = b.same(extent, found)
    for axis, count in zip(outer, packed.type.shape, strict=False):
        if axis in tiles:
            spare = count * tiles[axis] - plain.type.shape[axis]
            require(b, spare, f"the tiles of {packed.type} do not cover {plain.type}")
        else:
            b.same(count, plain.type.shape[axis])
    return outer, tiles


def _pack(b: Lowering, op: Op, source: Value, output: Value, *others: Value) -> Value:
    split = len(others) - list(op.attrs["static_inner_tiles"]).count(DYNAMIC_ENTRY)
    padding = others[:split]
    common_dtype(source, *padding)
    outer, tiles = _tiling(b, op, source, output, others[split:])
    shape = source.type.shape
    if not padding:
        for axis, count in zip(outer, output.type.shape, strict=False):
            missing = count * tiles.get(axis, 1) - shape[axis]
            require(b, -missing, f"the tiles overhang {source.type}, which needs a padding_value")

    def element(i: Sequence[Index]) -> Value:
        within = dict(zip(tiles, i[len(shape) :], strict=True))
        place = [i[outer.index(k)] * tiles.get(k, 1) + within.get(k, 0) for k in range(len(shape))]
        value = b.load(source, place)
        if padding:
            return b.select(b.inside(place, shape), value, b.load(padding[0], ()))
        return value

    return b.generate(output.type.shape, element)


def _unpack(b: Lowering, op: Op, source: Value, output: Value, *sizes: Value) -> Value:
    if len(sizes) != list(op.attrs["static_inner_tiles"]).count(DYNAMIC_ENTRY):
        raise Refusal("there must be one operand for each dynamic tile size")
    outer, tiles = _tiling(b, op, output, source, sizes)

    def element(i: Sequence[Index]) -> Value:
        grid = [i[axis] // tiles.get(axis, 1) for axis in outer]
        return b.load(source, [*grid, *(i[axis] % extent for axis, extent in tiles.items())])

    return b.generate(output.type.shape, element)


RULES: dict[str, Rule] = {"linalg.pack": _pack, "linalg.unpack": _unpack}
