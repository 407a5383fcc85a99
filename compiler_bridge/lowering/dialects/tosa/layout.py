"""TOSA's constants, and its ops that only move elements."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.scatter import scatter
from compiler_bridge.lowering.algorithms.scatter_updates import Write
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import (
    Rules,
    attribute,
    integers,
    require_rank,
    single,
    zero_point,
)
from compiler_bridge.lowering.operands import common_dtype, require

# In a reshape or a slice, an extent that follows from the others.
_INFERRED = -1


def _const(b: Lowering, op: Op) -> Value:
    return b.dense(attribute(op, "value" if "value" in op.attrs else "values"))


def _concat(b: Lowering, op: Op, *parts: Value) -> Value:
    return views.concatenate(b, parts, attribute(op, "axis"))


def _pad(b: Lowering, op: Op, x: Value, padding: Value, fill: Value | None = None) -> Value:
    edges = integers(b, op, "padding", padding, 2 * x.type.rank)
    if fill is not None:
        common_dtype(x, fill)
    # With no fill given, quantised tensors are padded with their zero point.
    return views.pad(
        b, x, zero_point(b, op, "input_zp", fill, x.type.dtype), edges[::2], edges[1::2]
    )


def _reshape(b: Lowering, op: Op, x: Value, shape: Value | None = None) -> Value:
    extents = integers(b, op, "new_shape", shape)
    if _INFERRED in extents:
        axis = extents.index(_INFERRED)
        others = product(views.replaced(extents, axis, 1))
        if extents.count(_INFERRED) > 1 or others == 0:
            raise Refusal(f"cannot work out the missing extent of {extents}")
        extents[axis] = product(x.type.shape) // others
    for extent in extents:
        require(b, extent, "an extent cannot be negative")
    return b.reshape(x, extents)


def _reverse(b: Lowering, op: Op, x: Value) -> Value:
    return views.reverse(b, x, [attribute(op, "axis")])


def _slice(
    b: Lowering, op: Op, x: Value, start: Value | None = None, size: Value | None = None
) -> Value:
    offsets = integers(b, op, "start", start, x.type.rank)
    sizes = integers(b, op, "size", size, x.type.rank)
    for axis, (offset, extent) in enumerate(zip(offsets, x.type.shape, strict=True)):
        if sizes[axis] == _INFERRED:
            sizes[axis] = extent - offset
        for margin in (offset, sizes[axis], extent - offset - sizes[axis]):
            require(b, margin, f"the slice must lie inside axis {axis} of {x.type}")
    return views.strided_slice(b, x, offsets, sizes)


def _tile(b: Lowering, op: Op, x: Value, multiples: Value | None = None) -> Value:
    shape, counts = x.type.shape, integers(b, op, "multiples", multiples, x.type.rank)
    for count in counts:
        require(b, count - 1, "each multiple must be at least 1")
    return b.generate(
        [extent * count for extent, count in zip(shape, counts, strict=True)],
        lambda i: b.load(x, [i[axis] % n if n != 0 else 0 for axis, n in enumerate(shape)]),
    )


def _transpose(b: Lowering, op: Op, x: Value, perms: Value | None = None) -> Value:
    return views.transpose(b, x, [b.static(axis) for axis in integers(b, op, "perms", perms)])


def _gather(b: Lowering, op: Op, values: Value, indices: Value, rows: Value | None = None) -> Value:
    """Each index picks one row, or for `row_gather` the first of several."""
    require_rank(3, table=values)
    require_rank(2, index_tensor=indices)
    batch, height, width = values.type.shape
    count = 1 if rows is None else b.static(b.size(single(b, rows)))
    if count < 1:
        raise Refusal(f"the row count must be at least 1, not {count}")

    def element(i: Sequence[Index]) -> Value:
        first = b.clamp_index(b.load(indices, [i[0], i[1] // count]), height - count)
        return b.load(values, [i[0], first + i[1] % count, i[2]])

    batch = b.same(batch, indices.type.shape[0])
    return b.generate([batch, indices.type.shape[1] * count, width], element)


def _scatter(b: Lowering, op: Op, values: Value, indices: Value, rows: Value) -> Value:
    require_rank(3, table=values, input=rows)
    require_rank(2, index_tensor=indices)
    common_dtype(values, rows)
    batch, count, width = rows.type.shape
    for extent, other in zip(
        (batch, batch, count, width),
        (values.type.shape[0], *indices.type.shape, values.type.shape[2]),
        strict=True,
    ):
        b.same(extent, other)

    def update(i: Sequence[Index]) -> Write:
        row = b.clamp_index(b.load(indices, i[:2]), values.type.shape[1] - 1)
        return b.all([]), [i[0], row, i[2]], [b.load(rows, i)]

    # TOSA forbids repeated indices, but exporters write them, and mean the last to win.
    return scatter(b, [values], rows.type.shape, update, None, whole_axes={2: 2})[0]


RULES: Rules = {
    "concat": _concat,
    "const": _const,
    "const_shape": _const,
    "gather": _gather,
    "identity": lambda b, op, x: x,
    "pad": _pad,
    "reshape": _reshape,
    "reverse": _reverse,
    "row_gather": _gather,
    "scatter": _scatter,
    "slice": _slice,
    "tile": _tile,
    "transpose": _transpose,
}
