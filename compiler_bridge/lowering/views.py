"""Tensor functions that move elements and compute none, for every dialect's rules.

Extents and offsets are indices, so each function serves static and `?` sizes alike.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, bounds, maximum, product
from compiler_bridge.ir.ops import Value, producer
from compiler_bridge.lowering.context import Lowering

# Each element of a concatenation reads every part, and each part takes a binding.
_MOST_PARTS = 6
# Up to this many elements, rewriting a tensor costs no more than a dispatch, and it fuses.
_IN_PLACE = ("core.state", "core.scatter", "core.repeat", "core.while")
_SMALL_TENSOR = 256


def check_axes(axes: Sequence[int], rank: int, what: str = "dimensions") -> None:
    """Refuse axes that repeat, or that a tensor of this rank lacks."""
    if len(set(axes)) != len(axes) or not all(0 <= axis < rank for axis in axes):
        raise Refusal(f"{what} {list(axes)} must be distinct axes of a tensor of rank {rank}")


def check_rank(rank: int, **lists: Sequence[object]) -> None:
    """Refuse any of the named lists that has not one entry for each axis."""
    for name, entries in lists.items():
        if len(entries) != rank:
            raise Refusal(f"expected {rank} {name.replace('_', ' ')}, but found {len(entries)}")


def replaced(indices: Sequence[Index], axis: int, index: Index) -> list[Index]:
    """A copy of a shape or of a list of indices, with one entry changed."""
    return [*indices[:axis], index, *indices[axis + 1 :]]


def transpose(b: Lowering, x: Value, permutation: Sequence[int]) -> Value:
    """Axis k of the result is axis `permutation[k]` of `x`."""
    check_rank(x.type.rank, entries_in_the_permutation=permutation)
    check_axes(permutation, x.type.rank, "the permutation's entries")
    inverse = sorted(range(x.type.rank), key=permutation.__getitem__)
    if inverse == sorted(inverse):
        return x
    shape = [x.type.shape[axis] for axis in permutation]
    return b.generate(shape, lambda i: b.load(x, [i[axis] for axis in inverse]))


def broadcast(b: Lowering, x: Value, shape: Sequence[Index], axes: Sequence[int]) -> Value:
    """Axis k of `x` becomes axis `axes[k]` of the result. An extent of 1 is repeated."""
    check_rank(x.type.rank, broadcast_dimensions=axes)
    check_axes(axes, len(shape), "the broadcast dimensions")
    if tuple(shape) == x.type.shape and list(axes) == sorted(axes):
        return x
    pairs = list(zip(axes, x.type.shape, strict=True))
    for axis, extent in pairs:
        if extent != 1:
            b.same(extent, shape[axis])
    return b.generate(shape, lambda i: b.load(x, [0 if n == 1 else i[axis] for axis, n in pairs]))


def broadcast_to(b: Lowering, x: Value, shape: Sequence[Index]) -> Value:
    """NumPy's rule: the last axes are matched."""
    return broadcast(b, x, shape, range(len(shape) - x.type.rank, len(shape)))


def common_shape(b: Lowering, shapes: Sequence[Sequence[Index]]) -> list[Index]:
    """The shape that NumPy broadcasts these to. A `?` extent is never taken to be 1."""
    common: list[Index] = [1] * max(map(len, shapes))
    for shape in shapes:
        for axis, extent in enumerate(shape, len(common) - len(shape)):
            if extent != 1:
                common[axis] = extent if common[axis] == 1 else b.same(common[axis], extent)
    return common


def broadcast_together(b: Lowering, *tensors: Value) -> list[Value]:
    shape = common_shape(b, [x.type.shape for x in tensors])
    return [broadcast_to(b, x, shape) for x in tensors]


def _strided(
    indices: Sequence[Index], offsets: Sequence[Index], strides: Sequence[Index]
) -> list[Index]:
    return [o + i * s for i, o, s in zip(indices, offsets, strides, strict=True)]


def strided_slice(
    b: Lowering,
    x: Value,
    offsets: Sequence[Index],
    sizes: Sequence[Index],
    strides: Sequence[Index] | None = None,
) -> Value:
    """Element i is `x[offsets + i * strides]`. The caller sees to it that this is in range."""
    steps = [1] * x.type.rank if strides is None else strides
    check_rank(x.type.rank, offsets=offsets, sizes=sizes, strides=steps)
    if tuple(sizes) == x.type.shape and all(o == 0 for o in offsets) and set(steps) <= {1}:
        return x
    return b.generate(sizes, lambda i: b.load(x, _strided(i, offsets, steps)))


def reverse(b: Lowering, x: Value, axes: Sequence[int]) -> Value:
    check_axes(axes, x.type.rank)
    shape = x.type.shape
    return b.generate(
        shape,
        lambda i: b.load(x, [n - 1 - i[k] if k in axes else i[k] for k, n in enumerate(shape)]),
    )


def _within(
    b: Lowering,
    indices: Sequence[Index],
    offsets: Sequence[Index],
    sizes: Sequence[Index],
    strides: Sequence[Index],
) -> tuple[Value, list[Index]]:
    """Whether a strided slice holds the element at `indices`, and its indices in the slice."""
    moved = [(i - o, s) for i, o, s in zip(indices, offsets, strides, strict=True)]
    inner = [distance // step for distance, step in moved]
    on_grid = [b.equal(distance % step, 0) for distance, step in moved if step != 1]
    return b.all([b.inside(inner, sizes), *on_grid]), inner


def pad(
    b: Lowering,
    x: Value,
    value: Value,
    low: Sequence[Index],
    high: Sequence[Index],
    interior: Sequence[Index] | None = None,
) -> Value:
    """Surround and interleave `x` with the rank-0 `value`. Negative edges cut elements off."""
    gaps = [0] * x.type.rank if interior is None else interior
    check_rank(x.type.rank, low_paddings=low, high_paddings=high, interior_paddings=gaps)
    if all(amount == 0 for amount in (*low, *high, *gaps)):
        return x
    if any(bounds(gap)[1] < 0 for gap in gaps):
        raise Refusal("interior padding cannot be negative")
    shape = [
        before + extent + maximum(extent - 1, 0) * gap + after
        for before, extent, gap, after in zip(low, x.type.shape, gaps, high, strict=True)
    ]
    if any(bounds(extent)[1] < 0 for extent in shape):
        raise Refusal("the negative padding removes more elements than there are")

    def element(i: Sequence[Index]) -> Value:
        if 0 in x.type.shape:
            return b.load(value, ())
        present, inner = _within(b, i, low, x.type.shape, [gap + 1 for gap in gaps])
        return b.select(present, b.load(x, inner), b.load(value, ()))

    return b.generate(shape, element)


def concatenate(b: Lowering, parts: Sequence[Value], axis: int) -> Value:
    if not parts:
        raise Refusal("there must be something to concatenate")
    first = parts[0].type
    check_axes([axis], first.rank)
    shape = replaced(first.shape, axis, 0)
    for part in parts:
        if (part.type.rank, part.type.dtype) != (first.rank, first.dtype):
            raise Refusal(f"cannot concatenate {first} and {part.type}")
        shape = [
            total + extent if k == axis else b.same(total, extent)
            for k, (total, extent) in enumerate(zip(shape, part.type.shape, strict=True))
        ]
    parts = [part for part in parts if part.type.shape[axis] != 0] or parts[:1]
    if len(parts) == 1:
        return parts[0]
    if len(parts) > _MOST_PARTS:
        groups = [parts[k : k + _MOST_PARTS] for k in range(0, len(parts), _MOST_PARTS)]
        return concatenate(b, [concatenate(b, group, axis) for group in groups], axis)

    def element(i: Sequence[Index]) -> Value:
        result = b.load(parts[0], i)
        start = parts[0].type.shape[axis]
        for part in parts[1:]:
            later = b.load(part, replaced(i, axis, i[axis] - start))
            result = b.select(b.less(i[axis], start), result, later)
            start += part.type.shape[axis]
        return result

    return b.generate(shape, element)


def iota(b: Lowering, shape: Sequence[Index], axis: int, dtype: str) -> Value:
    """Each element is its own index along `axis`, as the signless `dtype`."""
    check_axes([axis], len(shape))
    if dtype == "i64":
        return b.generate(shape, lambda i: b.index(i[axis], dtype))
    return b.generate(shape, lambda i: b.convert(b.index(i[axis]), dtype))


def _is_overwritable(x: Value, donated: set[Value]) -> bool:
    """Whether a tensor is state, a donated argument, or what updates in place have made of one."""
    op = producer(x)
    return x in donated if op is None else op.name in _IN_PLACE


def update_slice(
    b: Lowering,
    x: Value,
    update: Value,
    offsets: Sequence[Index],
    strides: Sequence[Index] | None = None,
) -> Value:
    """`x` with `update[i]` at `offsets + i * strides`, which the caller keeps in range."""
    steps = [1] * x.type.rank if strides is None else strides
    shape, sizes = x.type.shape, update.type.shape
    check_rank(x.type.rank, offsets=offsets, dimensions_in_the_update=sizes, strides=steps)
    if update.type.dtype != x.type.dtype:
        raise Refusal(f"cannot put {update.type} into {x.type}")
    if 0 in sizes:
        return x
    if sizes == shape and set(steps) <= {1}:
        return update

    def write(i: Sequence[Index], _: Sequence[Value]) -> tuple[Value, list[Index], list[Value]]:
        place = _strided(i, offsets, steps)
        return b.inside(place, shape), place, [b.load(update, i)]

    def element(i: Sequence[Index]) -> Value:
        updated, inner = _within(b, i, offsets, sizes, steps)
        return b.select(updated, b.load(update, inner), b.load(x, i))

    if b.memory.draft:
        # Only a draft needs the loop analysis, which has been imported by then.
        in_place = import_module("compiler_bridge.lowering.loops.in_place")
        stored: Value | None = in_place.inserted(
            b, x, update, lambda i: (None, _strided(i, offsets, steps))
        )
        return stored or b.generate(shape, element)
    # A loop that rewrote the whole tensor for each small update would take quadratic time.
    may_be_in_place = b.in_loop or (not b.in_body and _is_overwritable(x, b.compilation.donated))
    if may_be_in_place and bounds(product(shape))[1] > _SMALL_TENSOR:
        return b.scatter([x], sizes, write)[0]
    return b.generate(shape, element)
