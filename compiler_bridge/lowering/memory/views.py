"""Memrefs that view the buffers of others. A view moves nothing: it folds into the indices."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import (
    Index,
    delinearize,
    is_size,
    linearize,
    maximum,
    never_negative,
    product,
    weighted_sum,
)
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import bit_width, signless
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory.access import allocate
from compiler_bridge.lowering.memory.buffers import Memref, row_major


def dot(indices: Indices, strides: Indices) -> Index:
    return weighted_sum((i * s, 1) for i, s in zip(indices, strides, strict=True))


def _composed(
    x: Memref, sizes: Indices, strides: Indices, offset: Index, inner: Callable[[Indices], Indices]
) -> Memref:
    """`inner` takes the view's indices to those of `x`. A vector's own axes come along."""
    rank, place = len(sizes), x.place
    return replace(
        x,
        sizes=(*sizes, *x.sizes[x.rank :]),
        strides=(*strides, *x.strides[x.rank :]),
        offset=offset,
        place=lambda i: place([*inner(i[:rank]), *i[rank:]]),
    )


def subview(
    x: Memref, offsets: Indices, sizes: Indices, steps: Indices, kept: Sequence[int]
) -> Memref:
    """The result has only the `kept` axes."""

    def inner(i: Indices) -> Indices:
        given = dict(zip(kept, i, strict=True))
        return [offsets[k] + given.get(k, 0) * steps[k] for k in range(x.rank)]

    strides = [x.strides[k] * steps[k] for k in kept]
    offset = x.offset + dot(offsets, x.strides[: x.rank])
    return _composed(x, [sizes[k] for k in kept], strides, offset, inner)


def transposed(x: Memref, permutation: Sequence[int]) -> Memref:
    inverse = sorted(range(x.rank), key=permutation.__getitem__)
    sizes, strides = ([each[k] for k in permutation] for each in (x.sizes, x.strides))
    return _composed(x, sizes, strides, x.offset, lambda i: [i[k] for k in inverse])


def expanded(x: Memref, groups: Sequence[Sequence[int]], sizes: Indices) -> Memref:
    """Axis k of `x` becomes the axes `groups[k]`."""
    parts = [[sizes[k] for k in group] for group in groups]
    strides = [s * x.strides[k] for k, part in enumerate(parts) for s in row_major(part)]

    def inner(i: Indices) -> Indices:
        return [linearize([i[k] for k in g], part) for g, part in zip(groups, parts, strict=True)]

    return _composed(x, sizes, strides or [1] * len(sizes), x.offset, inner)


def collapsed(x: Memref, groups: Sequence[Sequence[int]]) -> Memref:
    """The axes `groups[k]` of `x` become axis k."""
    parts = [[x.sizes[k] for k in group] for group in groups]
    finest = [max((k for k in group if x.sizes[k] != 1), default=group[0]) for group in groups]

    def inner(i: Indices) -> Indices:
        found = [j for index, part in zip(i, parts, strict=True) for j in delinearize(index, part)]
        return found or [0] * x.rank

    sizes = list(map(product, parts))
    return _composed(x, sizes, [x.strides[k] for k in finest], x.offset, inner)


def reinterpreted(x: Memref, offset: Index, sizes: Indices, strides: Indices) -> Memref:
    """Counted in elements from the start of the buffer, whatever part of it `x` views."""
    lanes, shape = x.sizes[x.rank :], x.buffer.shape
    width = product(lanes)
    scale = max(bit_width(x.dtype) // bit_width(x.buffer.dtype), 1)
    steps, start = (*(s * width for s in strides), *row_major(lanes)), offset * width
    if (start, (*sizes, *lanes), steps, x.dtype) == (0, shape, row_major(shape), x.buffer.dtype):
        return Memref.of(x.buffer, x.lanes)

    def place(i: Indices) -> Indices:
        return delinearize(x.origin + (start + dot(i, steps)) * scale, shape)

    return replace(x, sizes=(*sizes, *lanes), strides=steps, offset=start, place=place)


def retyped(x: Memref, first_byte: Index, sizes: Indices, type: MemrefType) -> Memref:
    """`memref.view`: elements of another type, in a memref of bytes."""
    unit, dtype = bit_width(x.buffer.dtype) // 8, signless(type.dtype)
    if x.dtype != "i8" or x.rank != 1 or bit_width(dtype) % (8 * unit) or "complex" in dtype:
        raise Refusal(f"this memory cannot be viewed as {dtype}")
    lanes = type.lanes or ()
    bare = Memref(x.buffer, dtype, lanes, row_major(lanes), lanes=len(lanes))
    origin = x.origin + (x.offset + first_byte) // unit
    return reinterpreted(replace(bare, origin=origin), 0, sizes, row_major(sizes))


def along_rows(x: Memref, indices: Indices, distance: Index) -> Indices:
    """The indices of the element `distance` further on in memory, which may be in a later row."""
    moved = [*indices[:-1], indices[-1] + distance]
    stays = never_negative(moved[-1]) and never_negative(x.sizes[-1] - 1 - moved[-1])
    is_dense = x.strides == row_major(x.sizes) and all(isinstance(n, int) for n in x.sizes)
    return moved if stays or not is_dense else delinearize(linearize(moved, x.sizes), x.sizes)


def laid_out(
    b: Lowering, name: str, type: MemrefType, sizes: Indices, symbols: Indices = ()
) -> Memref:
    """A new buffer, viewed as a type says. A `?` in its layout is the next symbol, if any."""
    dtype, lanes = signless(type.dtype), type.lanes or ()
    given, dense = iter(symbols), row_major(sizes)
    if type.layout is None:
        return allocate(b, name, [*sizes, *lanes], dtype, len(lanes))
    offset = next(given, 0) if type.layout.offset is None else type.layout.offset
    pairs = zip(type.layout.strides, dense, strict=True)
    strides = tuple(next(given, usual) if own is None else own for own, usual in pairs)
    if (offset, strides) == (0, dense) or not all(map(is_size, (offset, *strides))):
        return allocate(b, name, [*sizes, *lanes], dtype, len(lanes))
    reach = dot([maximum(n - 1, 0) for n in sizes], [maximum(s, 0) for s in strides])
    whole = allocate(b, name, [maximum(offset, 0) + reach + 1, *lanes], dtype, len(lanes))
    return reinterpreted(whole, offset, sizes, strides)
