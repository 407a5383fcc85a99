"""The `tensor` ops that read or replace a part of a tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, maximum, minimum
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import DYNAMIC, Type
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import (
    DYNAMIC_ENTRY,
    INTEGER,
    common_dtype,
    expect,
    expect_count,
    mixed,
    require,
)


class _Slice(NamedTuple):
    offsets: list[Index]
    sizes: list[Index]
    strides: list[Index]
    kept: list[int]
    """The axes that the slice's own type has: it may leave out some of size 1."""


def kept_axes(static_sizes: Sequence[int], part: Type) -> list[int]:
    kept: list[int] = []
    for axis, entry in enumerate(static_sizes):
        wanted = part.shape[len(kept) : len(kept) + 1]
        can_be_dropped = entry == 1 and len(static_sizes) - axis > part.rank - len(kept)
        if wanted == (1,) or not can_be_dropped:
            kept.append(axis)
    sizes = [DYNAMIC if entry == DYNAMIC_ENTRY else entry for entry in static_sizes]
    if len(kept) != part.rank or any(
        sizes[axis] != n and DYNAMIC not in (sizes[axis], n)
        for axis, n in zip(kept, part.shape, strict=True)
    ):
        raise Refusal(f"the slice's sizes do not give a {part}")
    return kept


def _slice_of(b: Lowering, op: Op, whole: Value, part: Type, operands: Sequence[Value]) -> _Slice:
    given = iter(operands)
    offsets = mixed(op.attrs["static_offsets"], given, b.as_index)
    sizes = mixed(op.attrs["static_sizes"], given, b.size)
    strides = mixed(op.attrs["static_strides"], given, b.as_index)
    views.check_rank(whole.type.rank, offsets=offsets, sizes=sizes, strides=strides)
    for axis, extent in enumerate(whole.type.shape):
        for end in (offsets[axis], offsets[axis] + (sizes[axis] - 1) * strides[axis]):
            margin = maximum(minimum(end, extent - 1 - end), -sizes[axis])
            require(b, margin, f"the slice runs out of dimension {axis} of {whole.type}")
    return _Slice(offsets, sizes, strides, kept_axes(op.attrs["static_sizes"], part))


def _extract_slice(b: Lowering, op: Op, x: Value, *operands: Value) -> Value:
    offsets, sizes, strides, kept = _slice_of(b, op, x, op.result.type, operands)
    whole_rank = views.strided_slice(b, x, offsets, sizes, strides)
    return b.reshape(whole_rank, [sizes[axis] for axis in kept])


def insert_slice(b: Lowering, op: Op, update: Value, x: Value, *operands: Value) -> Value:
    offsets, sizes, strides, kept = _slice_of(b, op, x, op.inputs[0].type, operands)
    for axis, extent in zip(kept, update.type.shape, strict=True):
        sizes[axis] = b.same(sizes[axis], extent)
    return views.update_slice(b, x, views.broadcast(b, update, sizes, kept), offsets, strides)


def _place(b: Lowering, x: Value, indices: Sequence[Value]) -> list[Index]:
    expect_count(x.type.rank, indices, f"indices into {x.type}")
    for operand in indices:
        expect(INTEGER, operand)
    place = [b.as_index(operand) for operand in indices]
    for index, extent in zip(place, x.type.shape, strict=True):
        if isinstance(index, int) and isinstance(extent, int) and not 0 <= index < extent:
            require(b, -1, f"the index {index} is outside {x.type}")
    return place


def _insert(b: Lowering, op: Op, value: Value, x: Value, *indices: Value) -> Value:
    update = views.broadcast(b, value, [1] * x.type.rank, [])
    return views.update_slice(b, x, update, _place(b, x, indices))


class _Gathering:
    """How `gather` and `scatter` pair the elements of a batch of slices with those of `whole`."""

    def __init__(
        self, b: Lowering, whole: Value, indices: Value, axes: Sequence[int], rank: int
    ) -> None:
        expect(INTEGER, indices)
        views.check_axes(axes, whole.type.rank)
        if indices.type.shape[-1:] != (len(axes),):
            raise Refusal(f"the last dimension of the indices must be {len(axes)}")
        self.b, self.indices, self.axes, self.rank = b, indices, list(axes), whole.type.rank
        batch = indices.type.shape[:-1]
        keeps_all = rank == len(batch) + self.rank
        self.kept = [axis for axis in range(self.rank) if keeps_all or axis not in axes]
        self.shape = [*batch, *(1 if k in axes else whole.type.shape[k] for k in self.kept)]

    def place(self, i: Sequence[Index]) -> list[Index]:
        batch = i[: self.indices.type.rank - 1]
        found = dict(zip(self.kept, i[len(batch) :], strict=True))
        for number, axis in enumerate(self.axes):
            found[axis] = self.b.as_index(self.b.load(self.indices, [*batch, number]))
        return [found[axis] for axis in range(self.rank)]


def _gather(b: Lowering, op: Op, x: Value, indices: Value) -> Value:
    pairing = _Gathering(b, x, indices, op.attrs["gather_dims"], op.result.type.rank)
    return b.generate(pairing.shape, lambda i: b.load(x, pairing.place(i)))


def _scatter(b: Lowering, op: Op, updates: Value, x: Value, indices: Value) -> Sequence[Value]:
    common_dtype(updates, x)
    if "unique" not in op.attrs:
        raise Refusal("the attribute `unique` is required")
    pairing = _Gathering(b, x, indices, op.attrs["scatter_dims"], updates.type.rank)
    expect_count(len(pairing.shape), updates.type.shape, "dimensions in the source")
    domain = [b.same(*pair) for pair in zip(pairing.shape, updates.type.shape, strict=True)]

    def write(i: Sequence[Index], _: Sequence[Value]) -> tuple[Value, list[Index], list[Value]]:
        place = pairing.place(i)
        return b.inside(place, x.type.shape), place, [b.load(updates, i)]

    return b.scatter([x], domain, write)


RULES: dict[str, Rule] = {
    "tensor.extract": lambda b, op, x, *indices: b.extract(x, _place(b, x, indices)),
    "tensor.insert": _insert,
    "tensor.extract_slice": _extract_slice,
    "tensor.insert_slice": insert_slice,
    "tensor.gather": _gather,
    "tensor.scatter": _scatter,
}
