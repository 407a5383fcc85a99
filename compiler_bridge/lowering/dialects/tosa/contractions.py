"""TOSA's convolutions and matrix products, each as a sum of products of two loads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import (
    Rules,
    accumulator,
    centered,
    integers,
    require_rank,
    steps,
)
from compiler_bridge.lowering.dialects.tosa.windows import Window
from compiler_bridge.lowering.operands import result_dtype


def _factors(
    b: Lowering,
    op: Op,
    tensors: Sequence[Value],
    zero_points: Sequence[Value],
    names: Sequence[str] = ("input_zp", "weight_zp"),
) -> list[Value]:
    """The two operands in the accumulator's dtype, less their zero points."""
    dtype = accumulator(result_dtype(op))
    if any(is_float(x.type.dtype) != is_float(dtype) for x in tensors):
        raise Refusal("the operands and the result must all be floats, or all integers")
    points: Sequence[Value | None] = zero_points or (None, None)
    return [centered(b, op, k, tensors[k], names[k], points[k], dtype) for k in (0, 1)]


def _biased(b: Lowering, op: Op, sums: Value, bias: Value) -> Value:
    require_rank(1, bias=bias)
    bias = views.broadcast_to(b, b.convert(bias, sums.type.dtype), sums.type.shape)
    return b.convert(b.add(sums, bias), result_dtype(op))


def _window(b: Lowering, op: Op, extents: Sequence[Index]) -> Window:
    count = len(extents)
    strides, dilations = steps(b, op, "stride", count), steps(b, op, "dilation", count)
    return Window(extents, strides, dilations, integers(b, op, "pad", count=2 * count))


def _correlated(b: Lowering, padded: Value, weight: Value, window: Window) -> Value:
    """The weight's axes are output channel, space, input channel."""
    channels = b.same(padded.type.shape[-1], weight.type.shape[-1])

    def element(i: Sequence[Index]) -> Value:
        def term(k: Sequence[Index]) -> Value:
            return b.mul(b.load(padded, [*window.source(i, k), k[-1]]), b.load(weight, [i[-1], *k]))

        return b.sum([*window.extents, channels], term)

    return b.generate([*window.places(b, padded), weight.type.shape[0]], element)


def _conv(
    rank: int, b: Lowering, op: Op, x: Value, weight: Value, bias: Value, *zero_points: Value
) -> Value:
    require_rank(rank, input=x, weight=weight)
    x, weight = _factors(b, op, [x, weight], zero_points)
    window = _window(b, op, weight.type.shape[1:-1])
    return _biased(b, op, _correlated(b, window.padded(b, x, 0), weight, window), bias)


def _transpose_conv2d(
    b: Lowering, op: Op, x: Value, weight: Value, bias: Value, *zero_points: Value
) -> Value:
    """A convolution of the input, spread out by the stride, with the reversed weight."""
    require_rank(4, input=x, weight=weight)
    x, weight = _factors(b, op, [x, weight], zero_points)
    extents = weight.type.shape[1:3]
    edges = integers(b, op, "out_pad", count=4)
    padding = [extents[k // 2] - 1 + edge for k, edge in enumerate(edges)]
    window = Window(extents, (1, 1), (1, 1), padding)
    spread = window.padded(b, x, 0, [stride - 1 for stride in steps(b, op, "stride", 2)])
    return _biased(b, op, _correlated(b, spread, views.reverse(b, weight, [1, 2]), window), bias)


def _depthwise_conv2d(
    b: Lowering, op: Op, x: Value, weight: Value, bias: Value, *zero_points: Value
) -> Value:
    require_rank(4, input=x, weight=weight)
    x, weight = _factors(b, op, [x, weight], zero_points)
    *extents, channels, copies = weight.type.shape
    channels = b.same(channels, x.type.shape[3])
    window = _window(b, op, extents)
    padded = window.padded(b, x, 0)

    def element(i: Sequence[Index]) -> Value:
        channel, copy = i[3] // copies, i[3] % copies

        def term(k: Sequence[Index]) -> Value:
            value = b.load(padded, [*window.source(i, k), channel])
            return b.mul(value, b.load(weight, [*k, channel, copy]))

        return b.sum(extents, term)

    return _biased(b, op, b.generate([*window.places(b, padded), channels * copies], element), bias)


def _times_transpose(b: Lowering, left: Value, right: Value) -> Value:
    """Both operands have the contracted axis last. Batch axes broadcast."""
    batch = views.common_shape(b, [left.type.shape[:-2], right.type.shape[:-2]])
    depth = b.same(left.type.shape[-1], right.type.shape[-1])
    left, right = (views.broadcast_to(b, x, [*batch, *x.type.shape[-2:]]) for x in (left, right))

    def element(i: Sequence[Index]) -> Value:
        def term(k: Sequence[Index]) -> Value:
            return b.mul(b.load(left, [*i[:-1], *k]), b.load(right, [*i[:-2], i[-1], *k]))

        return b.sum([depth], term)

    return b.generate([*batch, left.type.shape[-2], right.type.shape[-2]], element)


def _matmul(b: Lowering, op: Op, left: Value, right: Value, *zero_points: Value) -> Value:
    require_rank(3, multiplicand=left, multiplier=right)
    left, right = _factors(b, op, [left, right], zero_points, ("a_zp", "b_zp"))
    if op.name == "tosa.matmul":
        right = views.transpose(b, right, [0, 2, 1])
    return b.convert(_times_transpose(b, left, right), result_dtype(op))


def _fully_connected(b: Lowering, op: Op, x: Value, weight: Value, bias: Value) -> Value:
    require_rank(2, input=x, weight=weight)
    return _biased(b, op, _times_transpose(b, *_factors(b, op, [x, weight], ())), bias)


RULES: Rules = {
    "conv2d": partial(_conv, 4),
    "conv3d": partial(_conv, 5),
    "depthwise_conv2d": _depthwise_conv2d,
    "fully_connected": _fully_connected,
    "matmul": _matmul,
    "matmul_t": _matmul,
    "transpose_conv2d": _transpose_conv2d,
}
