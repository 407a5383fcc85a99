"""Ops that make or move elements. Each dynamic form shares its static form's work."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.index import Index, bounds, ceil_divide, maximum, minimum
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.types import DYNAMIC, is_integer, is_unsigned, signless
from compiler_bridge.lowering import views
from compiler_bridge.lowering.dialects.stablehlo.attributes import (
    integer,
    integers,
    operand_dtype,
    required,
    result_dtype,
)

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


def declared_shape(op: Op, position: int = 0) -> tuple[Index, ...]:
    """The shape of a result that has nowhere else to take it from."""
    type = op.outputs[position].type
    if DYNAMIC in type.shape or type.container == "unranked":
        raise Refusal(f"its result must have a static shape, not {type}; use the op's dynamic form")
    return type.shape


def _elements(b: Lowering, vector: Value) -> list[Value]:
    if vector.type.rank != 1 or not is_integer(vector.type.dtype):
        raise Refusal(f"expected a vector of integers, but found {vector.type}")
    return [b.extract(vector, [k]) for k in range(b.static(vector.type.shape[0]))]


def shape_in(b: Lowering, op: Op, shape: Value, position: int = 0) -> Sequence[Index]:
    """A result's shape, from an operand. Where that is data, the declared shape must serve."""
    declared = op.outputs[position].type.shape
    if DYNAMIC in declared or b.try_sizes(shape) is not None:
        return b.sizes(shape)
    views.check_rank(len(declared), sizes=_elements(b, shape))
    for size, extent in zip(_elements(b, shape), declared, strict=True):
        agrees = b.compare("eq", b.convert(size, "i64"), b.index(extent, "i64"))
        b.check(agrees, f"the shape given to {op.name} differs from its result's")
    return declared


def constant(b: Lowering, op: Op) -> Value:
    value = required(op.attrs, "value")
    if not isinstance(value, Dense):
        raise Refusal("its value must be dense elements")
    return b.dense(value)


def _iota(b: Lowering, op: Op, shape: Value | None = None) -> Value:
    extents = declared_shape(op) if shape is None else shape_in(b, op, shape)
    return views.iota(b, extents, integer(op.attrs, "iota_dimension"), signless(result_dtype(op)))


def _reshape(b: Lowering, op: Op, x: Value, shape: Value | None = None) -> Value:
    extents = declared_shape(op) if shape is None else shape_in(b, op, shape)
    return b.reshape(x, extents)


def _broadcast(b: Lowering, op: Op, x: Value) -> Value:
    return views.broadcast_to(b, x, [*integers(op.attrs, "broadcast_sizes"), *x.type.shape])


def _broadcast_in_dim(b: Lowering, op: Op, x: Value) -> Value:
    return views.broadcast(b, x, declared_shape(op), integers(op.attrs, "broadcast_dimensions"))


def _dynamic_broadcast_in_dim(b: Lowering, op: Op, x: Value, shape: Value) -> Value:
    axes = integers(op.attrs, "broadcast_dimensions")
    return broadcast_dynamically(b, x, shape_in(b, op, shape), axes)


def broadcast_dynamically(
    b: Lowering, x: Value, shape: Sequence[Index], axes: Sequence[int]
) -> Value:
    """As `views.broadcast`, but a `?` extent is repeated too if it turns out to be 1."""
    views.check_rank(x.type.rank, broadcast_dimensions=axes)
    views.check_axes(axes, len(shape), "the broadcast dimensions")
    for own, axis in enumerate(axes):
        x = _stretched(b, x, own, shape[axis])
    return views.broadcast(b, x, shape, axes)


def _stretched(b: Lowering, x: Value, axis: int, wanted: Index) -> Value:
    extent = x.type.shape[axis]
    if isinstance(extent, int) or extent == wanted:
        return x
    fits = b.op("arith.ori", b.equal(extent, wanted), b.equal(extent, 1))
    b.check(fits, "a dimension that is broadcast must be 1, or as long as the result's")
    return b.generate(
        views.replaced(x.type.shape, axis, wanted),
        lambda i: b.load(x, views.replaced(i, axis, minimum(i[axis], extent - 1))),
    )


def _sliced(
    b: Lowering,
    x: Value,
    starts: Sequence[Index],
    limits: Sequence[Index],
    strides: Sequence[Index],
) -> Value:
    views.check_rank(x.type.rank, start_indices=starts, limit_indices=limits, strides=strides)
    sizes = []
    for start, limit, stride, extent in zip(starts, limits, strides, x.type.shape, strict=True):
        margins = start, limit - start, extent - limit, stride - 1
        if any(bounds(margin)[1] < 0 for margin in margins):
            raise Refusal(f"the range {start}:{limit}:{stride} does not fit a size of {extent}")
        for margin in margins:
            b.check(b.less(-1, margin), "a slice does not fit its operand")
        sizes.append(maximum(ceil_divide(limit - start, stride), 0))
    return views.strided_slice(b, x, starts, sizes, strides)


def _slice(b: Lowering, op: Op, x: Value) -> Value:
    names = "start_indices", "limit_indices", "strides"
    return _sliced(b, x, *(integers(op.attrs, name) for name in names))


def _real_dynamic_slice(
    b: Lowering, op: Op, x: Value, starts: Value, limits: Value, strides: Value
) -> Value:
    known = b.try_sizes(starts)
    if known is not None and b.try_sizes(limits) is not None:
        return _sliced(b, x, known, b.sizes(limits), b.sizes(strides))
    # JAX's dynamic_slice under symbolic shapes: the starts are data, and the limits add the sizes.
    steps, declared = b.sizes(strides), op.result.type.shape
    views.check_rank(x.type.rank, start_indices=_elements(b, starts), strides=steps)
    sizes: Sequence[Index] = declared
    if DYNAMIC in declared:
        spans = b.sizes(_span(b, op, limits))
        sizes = [ceil_divide(span, step) for span, step in zip(spans, steps, strict=True)]
    axes = zip(_elements(b, starts), x.type.shape, sizes, steps, strict=True)
    offsets = [b.clamp_index(start, n - (size - 1) * step - 1) for start, n, size, step in axes]
    return views.strided_slice(b, x, offsets, sizes, steps)


def _span(b: Lowering, op: Op, limits: Value) -> Value:
    """What the source added to a slice's starts to make its limits."""
    addition, starts = producer(op.inputs[2]), op.inputs[1]
    if addition is None or addition.name != "stablehlo.add" or starts not in addition.inputs:
        return b.sub(limits, b.lowered(starts))
    span: Value = b.lowered(addition.inputs[addition.inputs[0] is starts])
    return span


def _clamped_starts(
    b: Lowering, op: Op, x: Value, starts: Sequence[Value], sizes: Sequence[Index]
) -> list[Index]:
    """The last operands as offsets, moved so that a slice of these sizes lies within `x`."""
    views.check_rank(x.type.rank, start_indices=starts, slice_sizes=sizes)
    offsets = []
    for start, extent, size in zip(starts, x.type.shape, sizes, strict=True):
        if start.type.rank or not is_integer(start.type.dtype):
            raise Refusal(f"a start index must be one integer, not {start.type}")
        if bounds(size)[1] < 0 or bounds(extent - size)[1] < 0:
            raise Refusal(f"a slice of size {size} does not fit a dimension of size {extent}")
        b.check(b.less(size - 1, extent), "a slice is larger than its operand")
        offsets.append(b.clamp_index(start, extent - size, is_unsigned(operand_dtype(op, -1))))
    return offsets


def _dynamic_slice(b: Lowering, op: Op, x: Value, *starts: Value) -> Value:
    sizes = integers(op.attrs, "slice_sizes")
    return views.strided_slice(b, x, _clamped_starts(b, op, x, starts, sizes), sizes)


def _dynamic_update_slice(b: Lowering, op: Op, x: Value, update: Value, *starts: Value) -> Value:
    return views.update_slice(b, x, update, _clamped_starts(b, op, x, starts, update.type.shape))


def _pad(b: Lowering, op: Op, x: Value, value: Value, *amounts: Value) -> Value:
    if (value.type.rank, value.type.dtype) != (0, x.type.dtype):
        raise Refusal(f"cannot pad {op.inputs[0].type} with {op.inputs[1].type}")
    if amounts:
        return views.pad(b, x, value, *map(b.sizes, amounts))
    names = "edge_padding_low", "edge_padding_high", "interior_padding"
    return views.pad(b, x, value, *(integers(op.attrs, name) for name in names))


def _axis(op: Op, x: Value) -> int:
    axis = integer(op.attrs, "dimension")
    views.check_axes([axis], x.type.rank)
    return axis


def _set_dimension_size(b: Lowering, op: Op, x: Value, size: Value) -> Value:
    limits = views.replaced(x.type.shape, _axis(op, x), b.size(size))
    return _sliced(b, x, [0] * x.type.rank, limits, [1] * x.type.rank)


RULES = {
    "broadcast": _broadcast,
    "broadcast_in_dim": _broadcast_in_dim,
    "concatenate": lambda b, op, *xs: views.concatenate(b, xs, integer(op.attrs, "dimension")),
    "constant": constant,
    "dynamic_broadcast_in_dim": _dynamic_broadcast_in_dim,
    "dynamic_iota": _iota,
    "dynamic_pad": _pad,
    "dynamic_reshape": _reshape,
    "dynamic_slice": _dynamic_slice,
    "dynamic_update_slice": _dynamic_update_slice,
    "get_dimension_size": lambda b, op, x: b.index(x.type.shape[_axis(op, x)]),
    "iota": _iota,
    "pad": _pad,
    "real_dynamic_slice": _real_dynamic_slice,
    "reshape": _reshape,
    "reverse": lambda b, op, x: views.reverse(b, x, integers(op.attrs, "dimensions")),
    "set_dimension_size": _set_dimension_size,
    "slice": _slice,
    "transpose": lambda b, op, x: views.transpose(b, x, integers(op.attrs, "permutation")),
}
