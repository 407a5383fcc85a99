"""Batch normalisation: with given statistics, with the batch's own, and its gradient."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, required

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


class _Batch:
    """The operand, seen as one group of elements for each feature. All work is done in f32."""

    def __init__(self, b: Lowering, op: Op, x: Value) -> None:
        if not is_float(x.type.dtype):
            raise Refusal(f"it takes floats, not {x.type.dtype}")
        self.b, self.dtype, self.shape = b, x.type.dtype, x.type.shape
        self.epsilon = float(required(op.attrs, "epsilon"))
        self.axis = integer(op.attrs, "feature_index")
        views.check_axes([self.axis], x.type.rank, "the feature index")
        self.others = [*self.shape[: self.axis], *self.shape[self.axis + 1 :]]

    def spread(self, per_feature: Value) -> Value:
        if per_feature.type.rank != 1:
            raise Refusal(f"expected one value for each feature, but found {per_feature.type}")
        self.b.same(per_feature.type.shape[0], self.shape[self.axis])
        return views.broadcast(self.b, per_feature, self.shape, [self.axis])

    def total(self, x: Value) -> Value:
        b, axis = self.b, self.axis

        def element(i: Sequence[Index]) -> Value:
            return b.sum(self.others, lambda k: b.load(x, [*k[:axis], *i, *k[axis:]]))

        return b.generate([self.shape[axis]], element)

    def average(self, total: Value) -> Value:
        b = self.b
        return b.op("arith.divf", total, b.convert(b.index(product(self.others)), "f32"))

    def inverse_deviation(self, variance: Value) -> Value:
        b = self.b
        return b.op("math.rsqrt", b.add(variance, b.constant(self.epsilon, "f32")))

    def normalized(self, centered: Value, variance: Value, scale: Value, offset: Value) -> Value:
        b = self.b
        gain = b.mul(scale, self.inverse_deviation(variance))
        return b.add(b.mul(centered, self.spread(gain)), self.spread(offset))

    def results(self, *tensors: Value) -> list[Value]:
        return [self.b.convert(x, self.dtype) for x in tensors]


def _widened(b: Lowering, operands: Sequence[Value], count: int) -> list[Value]:
    if len(operands) != count:
        raise Refusal(f"expected {count} operands, but found {len(operands)}")
    return [b.convert(x, "f32") for x in operands]


def _inference(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    x, scale, offset, mean, variance = _widened(b, operands, 5)
    batch = _Batch(b, op, operands[0])
    return batch.results(batch.normalized(b.sub(x, batch.spread(mean)), variance, scale, offset))


def _training(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    x, scale, offset = _widened(b, operands, 3)
    batch = _Batch(b, op, operands[0])
    mean = batch.average(batch.total(x))
    centered = b.sub(x, batch.spread(mean))
    variance = batch.average(batch.total(b.mul(centered, centered)))
    return batch.results(batch.normalized(centered, variance, scale, offset), mean, variance)


def _gradient(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    x, scale, mean, variance, upstream = _widened(b, operands, 5)
    batch = _Batch(b, op, operands[0])
    inverse = batch.inverse_deviation(variance)
    unit = b.mul(b.sub(x, batch.spread(mean)), batch.spread(inverse))
    of_scale, of_offset = batch.total(b.mul(upstream, unit)), batch.total(upstream)
    through_mean = batch.spread(batch.average(of_offset))
    through_variance = b.mul(unit, batch.spread(batch.average(of_scale)))
    remaining = b.sub(b.sub(upstream, through_mean), through_variance)
    return batch.results(b.mul(remaining, batch.spread(b.mul(scale, inverse))), of_scale, of_offset)


RULES = {
    "batch_norm_grad": _gradient,
    "batch_norm_inference": _inference,
    "batch_norm_training": _training,
}
