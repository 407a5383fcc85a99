"""TOSA's reductions: along an axis, and over the windows of a pool."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from compiler_bridge.ir.index import Index, maximum, minimum, product
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.ordering import by_value, first_in_order
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.elementwise import scalar_op
from compiler_bridge.lowering.dialects.tosa.parameters import (
    Rules,
    accumulator,
    attribute,
    centered,
    has_unsigned,
    ignores_nan,
    integer_range,
    integers,
    require_rank,
    saturated,
    steps,
    zero_point,
)
from compiler_bridge.lowering.dialects.tosa.quantized import scale_and_round
from compiler_bridge.lowering.dialects.tosa.windows import Window
from compiler_bridge.lowering.operands import result_dtype

# The elementwise op that each reduction repeats.
_COMBINERS = {
    "reduce_all": "logical_and",
    "reduce_any": "logical_or",
    "reduce_max": "maximum",
    "reduce_min": "minimum",
    "reduce_sum": "add",
}


def _chain(op: Op) -> list[Op]:
    """The op, and those like it that feed it alone: TOSA reduces one axis at a time."""
    chain = [op]
    while (
        (earlier := producer(chain[-1].inputs[0])) is not None
        and (earlier.name, ignores_nan(earlier)) == (op.name, ignores_nan(op))
        and earlier.result.has_one_use()
    ):
        chain.append(earlier)
    return chain


def _along_axis(b: Lowering, op: Op, x: Value, kind: str) -> Value:
    views.check_axes([attribute(op, "axis")], x.type.rank)
    chain = _chain(op)
    x, axes = b.lowered(chain[-1].inputs[0]), sorted({attribute(link, "axis") for link in chain})
    shape = x.type.shape
    views.check_axes(axes, len(shape))
    wide = b.convert(x, accumulator(x.type.dtype)) if is_float(x.type.dtype) else x

    def element(i: Sequence[Index]) -> Value:
        def term(k: Sequence[Index]) -> Value:
            return b.load(wide, [k[axes.index(a)] if a in axes else at for a, at in enumerate(i)])

        return b.reduce(kind, [shape[axis] for axis in axes], term)

    kept = [1 if axis in axes else extent for axis, extent in enumerate(shape)]
    return b.convert(b.generate(kept, element), x.type.dtype)


def _reduce(combiner: str, b: Lowering, op: Op, x: Value) -> Value:
    return _along_axis(b, op, x, scalar_op(op, combiner))


def _reduce_product(b: Lowering, op: Op, x: Value) -> Value:
    return _along_axis(b, op, x, "arith.mulf" if is_float(x.type.dtype) else "arith.muli")


def _argmax(b: Lowering, op: Op, x: Value) -> Value:
    before = by_value(b, descending=True, unsigned=has_unsigned(op))
    if is_float(x.type.dtype) and ignores_nan(op):
        # A rising order has NaN last.
        x, before = b.op("arith.negf", x), by_value(b)
    return b.convert(first_in_order(b, x, attribute(op, "axis"), before)[1], result_dtype(op))


def _pool_window(b: Lowering, op: Op, x: Value, given: Sequence[Value]) -> Window:
    """The `_adaptive` pools take as operands what the others have as attributes."""
    require_rank(4, input=x)
    operands: Sequence[Value | None] = given or (None, None, None)
    kernel, stride, pad = operands
    extents, strides = steps(b, op, "kernel", 2, kernel), steps(b, op, "stride", 2, stride)
    return Window(extents, strides, (1, 1), integers(b, op, "pad", pad, 4))


def _pooled(b: Lowering, padded: Value, window: Window, kind: str) -> Value:
    def element(i: Sequence[Index]) -> Value:
        return b.reduce(
            kind, window.extents, lambda k: b.load(padded, [*window.source(i, k), i[3]])
        )

    return b.generate([*window.places(b, padded), padded.type.shape[3]], element)


def _max_pool2d(b: Lowering, op: Op, x: Value, *shapes: Value) -> Value:
    window = _pool_window(b, op, x, shapes)
    if is_float(x.type.dtype):
        fill = math.nan if ignores_nan(op) else -math.inf
    else:
        fill = integer_range(x.type.dtype, has_unsigned(op))[0]
    return _pooled(b, window.padded(b, x, fill), window, scalar_op(op, "maximum"))


def _avg_pool2d(
    b: Lowering,
    op: Op,
    x: Value,
    input_zp: Value | None = None,
    output_zp: Value | None = None,
    *shapes: Value,
) -> Value:
    window = _pool_window(b, op, x, shapes)
    dtype, wide = x.type.dtype, accumulator(x.type.dtype)
    values = window.padded(b, centered(b, op, 0, x, "input_zp", input_zp, wide), 0)
    sums = _pooled(b, values, window, scalar_op(op, "add"))

    def mean(i: Sequence[Index]) -> Value:
        # Padding does not count.
        starts = [i[1 + k] * window.strides[k] - window.padding[2 * k] for k in (0, 1)]
        spans = zip(starts, window.extents, x.type.shape[1:3], strict=True)
        count = b.index(product(minimum(at + k, n) - maximum(at, 0) for at, k, n in spans))
        if is_float(dtype):
            return b.op("arith.divf", b.load(sums, i), b.convert(count, wide))
        return scale_and_round(b, b.load(sums, i), *_reciprocal_scale(b, count))

    means = b.generate(sums.type.shape, mean)
    if is_float(dtype):
        return b.convert(means, dtype)
    point = zero_point(b, op, "output_zp", output_zp, "i32", has_unsigned(op))
    return saturated(b, b.add(means, point), dtype, has_unsigned(op))


def _reciprocal_scale(b: Lowering, count: Value) -> tuple[Value, Value]:
    """The multiplier and the shift with which TOSA divides by a count."""
    bits = b.sub(b.like(count, 32), b.op("math.ctlz", b.sub(count, b.like(count, 1))))
    numerator = b.op("arith.shli", b.constant(2**30 + 1, "i64"), b.convert(bits, "i64"))
    return b.op("arith.divui", numerator, b.convert(count, "i64")), b.add(bits, b.like(bits, 30))


RULES: Rules = {
    **{name: partial(_reduce, combiner) for name, combiner in _COMBINERS.items()},
    "argmax": _argmax,
    "avg_pool2d": _avg_pool2d,
    "avg_pool2d_adaptive": _avg_pool2d,
    "max_pool2d": _max_pool2d,
    "max_pool2d_adaptive": _max_pool2d,
    "reduce_prod": _reduce_product,
    "reduce_product": _reduce_product,
}
