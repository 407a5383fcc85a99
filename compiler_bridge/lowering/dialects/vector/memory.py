"""The ops that move vectors to and from memrefs and tensors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from xdsl.ir.affine import AffineDimExpr, AffineMap

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.core import indices_of, new_vars
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.memref import indices_in
from compiler_bridge.lowering.loops import in_place
from compiler_bridge.lowering.loops.updates import updated
from compiler_bridge.lowering.memory import access, bounds, views
from compiler_bridge.lowering.memory.buffers import Buffer, Memref
from compiler_bridge.lowering.memory.indices import address, addresses
from compiler_bridge.lowering.operands import BOOLEAN, INTEGER, common_dtype, expect, expect_count

Lane: TypeAlias = Callable[[Indices], tuple["Value | None", Indices]]
"""From a lane of a vector, to any condition for moving it, and its indices in memory."""


def _sizes(x: Memref | Value) -> Indices:
    return x.sizes if isinstance(x, Memref) else x.type.shape


def _read(
    b: Lowering, x: Memref | Value, shape: Indices, lane: Lane, other: Value | None = None
) -> Value:
    """`other` is a vector or a scalar, for the lanes that are not read."""

    def element(read: access.Reader, i: Indices) -> Value:
        condition, indices = lane(i)
        if condition is None or other is None:
            return read(indices)
        return b.select(condition, read(indices), b.load(other, i[len(i) - other.type.rank :]))

    if not isinstance(x, Memref):
        return b.generate(shape, lambda i: element(lambda at: b.load(x, at), i))
    bounds.check(b, x, shape, lane)
    return access.gather(b, x, shape, element)


def _write(b: Lowering, x: Memref, value: Value, lane: Lane) -> None:
    bounds.check(b, x, value.type.shape, lane)
    access.scatter(b, x, value.type.shape, lambda i: (*lane(i), b.load(value, i)))


def _block(b: Lowering, x: Memref, start: Indices, rank: int, mask: Value | None) -> Lane:
    """A vector along the last axes. As on a CPU, one that overruns a row goes on in the next."""
    start = [*start, *[0] * x.lanes]
    if rank > max(len(start), 1):
        raise Refusal(f"a memref of rank {x.rank} holds no vector of rank {rank}")

    def lane(i: Indices) -> tuple[Value | None, Indices]:
        condition = mask and b.load(mask, i)
        if not start or not i:
            return condition, start
        steps = [*[0] * (len(start) - rank), *i[:-1], 0]
        row = [first + step for first, step in zip(start, steps, strict=True)]
        return condition, views.along_rows(x, row, i[-1])

    return lane


def load(
    b: Lowering,
    x: Memref,
    start: Indices,
    shape: Indices,
    mask: Value | None = None,
    other: Value | None = None,
) -> Value:
    return _read(b, x, shape, _block(b, x, start, len(shape), mask), other)


def store(b: Lowering, x: Memref, start: Indices, value: Value, mask: Value | None = None) -> None:
    _write(b, x, value, _block(b, x, start, value.type.rank, mask))


def _load(b: Lowering, op: Op, x: Memref, *indices: Value) -> Value:
    return load(b, x, indices_in(b, x, indices), op.result.type.shape)


def _store(b: Lowering, op: Op, value: Value, x: Memref, *indices: Value) -> None:
    store(b, x, indices_in(b, x, indices), value)


def _under_mask(
    b: Lowering, x: Any, operands: Sequence[Value], extra: int = 0
) -> tuple[list[Index], Sequence[Value]]:
    """The indices, and what follows them: `extra` operands, a mask and a vector."""
    rank = x.rank if isinstance(x, Memref) else x.type.rank
    expect_count(rank + extra + 2, operands, "operands after the first")
    expect(BOOLEAN, operands[-2])
    for other in operands[rank:-1]:
        b.same_shape(other.type, operands[-1].type)
    return addresses(b, operands[:rank]), operands[rank:]


def _masked_load(b: Lowering, op: Op, x: Memref, *operands: Value) -> Value:
    start, (mask, other) = _under_mask(b, x, operands)
    return load(b, x, start, other.type.shape, mask, other)


def _masked_store(b: Lowering, op: Op, x: Memref, *operands: Value) -> None:
    start, (mask, value) = _under_mask(b, x, operands)
    store(b, x, start, value, mask)


def _at_distances(
    b: Lowering, x: Any, start: Indices, mask: Value, distance: Callable[[Indices], Value]
) -> Lane:
    """Each lane is some elements on from the start, in row-major order."""
    view = x if isinstance(x, Memref) else Memref.of(Buffer("", x.type.shape, x.type.dtype))
    if not start:
        raise Refusal("its base must have a dimension")
    return lambda i: (b.load(mask, i), views.along_rows(view, start, address(b, distance(i))))


def _offsets(b: Lowering, x: Any, operands: Sequence[Value]) -> tuple[Lane, Value]:
    start, (offsets, mask, vector) = _under_mask(b, x, operands, 1)
    expect(INTEGER, offsets)
    return _at_distances(b, x, start, mask, lambda i: b.load(offsets, i)), vector


def _gather(b: Lowering, op: Op, x: Any, *operands: Value, mask: Value | None = None) -> Value:
    if mask is not None:
        operands = (*operands[:-2], b.all([mask, operands[-2]]), operands[-1])
    lane, other = _offsets(b, x, operands)
    return _read(b, x, other.type.shape, lane, other)


def _scatter(b: Lowering, op: Op, x: Any, *operands: Value) -> list[Value]:
    lane, value = _offsets(b, x, operands)
    if isinstance(x, Memref):
        _write(b, x, value, lane)
        return []
    copy = access.allocate(b, "a tensor", x.type.shape, x.type.dtype)
    access.assign(b, copy, x)
    _write(b, copy, value, lane)
    return [access.contents(b, copy)]


def _packed(b: Lowering, x: Memref, operands: Sequence[Value]) -> tuple[Lane, Value]:
    """The lanes where the mask holds are neighbours in memory."""
    start, (mask, vector) = _under_mask(b, x, operands)

    def earlier(i: Indices) -> Value:
        def counted(k: Indices) -> Value:
            return b.convert(b.all([b.less(k[0], i[-1]), b.load(mask, [*i[:-1], *k])]), "i32")

        return b.sum(mask.type.shape[-1:], counted)

    return _at_distances(b, x, start, mask, earlier), vector


def _expand_load(b: Lowering, op: Op, x: Memref, *operands: Value) -> Value:
    lane, other = _packed(b, x, operands)
    return _read(b, x, other.type.shape, lane, other)


def _compress_store(b: Lowering, op: Op, x: Memref, *operands: Value) -> None:
    lane, value = _packed(b, x, operands)
    _write(b, x, value, lane)


class _Transfer:
    """`axes` has the axis in memory that each of the vector's runs along, or None for none."""

    def __init__(
        self,
        b: Lowering,
        op: Op,
        x: Any,
        indices: Sequence[Value],
        rank: int,
        masks: Sequence[Value],
    ) -> None:
        self.b, self.sizes, self.masks = b, _sizes(x), masks
        lanes = x.lanes if isinstance(x, Memref) else 0
        count = len(self.sizes) - lanes
        expect_count(count, indices, "indices")
        self.start = [*addresses(b, indices), *[0] * lanes]
        mapping = op.attrs.get("permutation_map")
        if mapping is None:
            # A single element may be moved as a vector of one.
            along = [k if k >= 0 else None for k in range(count - rank + lanes, count)]
        elif isinstance(mapping, AffineMap) and mapping.num_dims == count:
            along = [e.position if isinstance(e, AffineDimExpr) else None for e in mapping.results]
        else:
            raise Refusal(f"the permutation_map must have {count} dimensions")
        self.axes = [*along, *range(count, count + lanes)]
        expect_count(rank, self.axes, "results of the permutation_map")
        self.used = sorted(axis for axis in along if axis is not None)
        if len(set(self.used)) < len(self.used):
            raise Refusal("the permutation_map must use each dimension at most once")
        for mask in masks:
            expect(BOOLEAN, mask)

    def place(self, i: Indices) -> list[Index]:
        steps = dict(zip(self.axes, i, strict=True))
        return [first + steps.get(axis, 0) for axis, first in enumerate(self.start)]

    def chosen(self, i: Indices) -> Value:
        """A mask's axes are in the order of the memory's, and it has none for a broadcast."""
        steps = dict(zip(self.axes, i, strict=True))
        at = [steps[axis] for axis in self.used]
        return self.b.all(self.b.load(mask, at or [0] * mask.type.rank) for mask in self.masks)

    def lane(self, i: Indices) -> tuple[Value | None, Indices]:
        place = self.place(i)
        exists = self.b.inside(
            *([each[axis] for axis in self.used] for each in (place, self.sizes))
        )
        return self.b.all([exists, self.chosen(i)]), place


def _transfer_read(
    b: Lowering, op: Op, x: Any, *operands: Value, mask: Value | None = None
) -> Value:
    rank, shape = op.inputs[0].type.rank, op.result.type.shape
    if len(operands) <= rank:
        raise Refusal("it needs a value to pad with")
    padding, *masks = operands[rank:]
    transfer = _Transfer(b, op, x, operands[:rank], len(shape), [*masks, *filter(None, [mask])])
    return _read(b, x, shape, transfer.lane, padding)


def _transfer_write(
    b: Lowering, op: Op, value: Value, x: Any, *operands: Value, mask: Value | None = None
) -> list[Value]:
    rank, shape = op.inputs[1].type.rank, value.type.shape
    masks = [*operands[rank:], *filter(None, [mask])]
    transfer = _Transfer(b, op, x, operands[:rank], len(shape), masks)
    if any(axis is None and n != 1 for axis, n in zip(transfer.axes, shape, strict=True)):
        raise Refusal("a write cannot broadcast")
    if isinstance(x, Memref):
        _write(b, x, value, transfer.lane)
        return []
    common_dtype(value, x)
    if stored := in_place.inserted(b, x, value, transfer.lane):
        return [stored]
    axes, chosen = new_vars(shape, "i"), b.generate(shape, transfer.chosen) if masks else None
    return [updated(b, x, axes, transfer.place(indices_of(axes)), value, chosen)]


def _type_cast(b: Lowering, op: Op, x: Memref) -> Memref:
    return x.derived(lambda view: replace(view, lanes=len(view.sizes) - op.result.type.rank))


MASKABLE: dict[str, Rule] = {
    "vector.transfer_read": _transfer_read,
    "vector.transfer_write": _transfer_write,
    "vector.gather": _gather,
}
RULES: dict[str, Rule] = MASKABLE | {
    "vector.load": _load,
    "vector.store": _store,
    "vector.maskedload": _masked_load,
    "vector.maskedstore": _masked_store,
    "vector.scatter": _scatter,
    "vector.expandload": _expand_load,
    "vector.compressstore": _compress_store,
    "vector.type_cast": _type_cast,
}
