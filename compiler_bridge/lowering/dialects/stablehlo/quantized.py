"""Ops on quantized tensors, as the specification defines them: dequantize, compute, quantize.

A hybrid op, whose weights alone are quantized, is a case of that. The dequantization is an
elementwise op like any other, so fusion puts it in the kernel that reads the weights.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from xdsl.ir import SSAValue

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense, Number
from compiler_bridge.ir.ops import Op, Value, arguments, new_block
from compiler_bridge.ir.quantized_type import Quantization, quantization_of
from compiler_bridge.ir.types import Type, is_float, is_unsigned, signless
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule

# These never look at what the integers stand for. An op with regions leaves that to their ops.
_ON_STORAGE = """
    bitcast_convert broadcast broadcast_in_dim constant custom_call dynamic_broadcast_in_dim
    dynamic_reshape get_dimension_size get_tuple_element optimization_barrier reshape transpose
    tuple
"""
# Nor need these, where every tensor has the same single scale.
_MOVING = """
    concatenate dynamic_gather dynamic_pad dynamic_slice dynamic_update_slice gather pad
    real_dynamic_slice reverse select slice
"""
_CONTROL = "case if map sort while"


def _spread(b: Lowering, q: Quantization, numbers: Sequence[Number], dtype: str, x: Value) -> Value:
    """The scales or the zero points, to be applied to the elements of `x`."""
    if q.axis is None or len(set(numbers)) == 1:
        return b.constant(numbers[0], dtype)
    if q.axis >= x.type.rank:
        raise Refusal(f"{x.type} has no axis {q.axis} to be quantized along")
    table = b.dense(Dense.of(numbers, [len(numbers)], dtype))
    return views.broadcast(b, table, x.type.shape, [q.axis])


def dequantize(b: Lowering, x: Value, q: Quantization) -> Value:
    wide = "i64" if x.type.dtype == "i32" and (any(q.zero_points) or q.least >= 0) else "i32"

    def element(stored: Value, zero_point: Value, scale: Value) -> Value:
        steps = b.sub(b.convert(stored, wide, is_unsigned(q.storage)), zero_point)
        return b.mul(b.convert(steps, q.expressed), scale)

    zero_points = _spread(b, q, q.zero_points, wide, x)
    return b.elementwise(element, x, zero_points, _spread(b, q, q.scales, q.expressed, x))


def quantize(b: Lowering, x: Value, q: Quantization) -> Value:
    if not is_float(x.type.dtype):
        raise Refusal(f"only floats can be quantized, not {x.type.dtype}")
    unsigned = is_unsigned(q.storage)

    def element(real: Value, zero_point: Value, scale: Value) -> Value:
        steps = b.add(b.op("arith.divf", real, scale), zero_point)
        # As integers the limits are exact, which in a narrow float they may not be.
        whole = b.convert(b.op("math.roundeven", steps), "i32", to_unsigned=unsigned)
        whole = b.op("arith.maxui" if unsigned else "arith.maxsi", whole, b.like(whole, q.least))
        whole = b.op("arith.minui" if unsigned else "arith.minsi", whole, b.like(whole, q.greatest))
        return b.convert(whole, signless(q.storage))

    parameters = (_spread(b, q, own, x.type.dtype, x) for own in (q.zero_points, q.scales))
    return b.elementwise(element, x, *parameters)


def _expressed(type: Type) -> Type:
    q = quantization_of(type)
    return type if q is None else type.with_dtype(q.expressed)


def _works_on_storage(op: Op) -> bool:
    name = op.name.removeprefix("stablehlo.")
    if name in _ON_STORAGE.split() or name in _CONTROL.split():
        return True
    found = {quantization_of(x.type) for x in (*op.inputs, *op.outputs)} - {None}
    if op.regions:
        inner = {quantization_of(x.type) for block in op.blocks for x in arguments(block)}
        if not found <= inner:
            raise Refusal("its region must take the quantized types of its operands and results")
        return True
    q, *others = found
    return name in _MOVING.split() and not others and q is not None and q.axis is None


def apply_quantized(rule: Rule, b: Lowering, op: Op, operands: Sequence[Any]) -> Any:
    """The results of an op that has some quantized operand or result."""
    if _works_on_storage(op):
        return rule(b, op, *operands)
    pairs = zip(operands, (quantization_of(x.type) for x in op.inputs), strict=True)
    reals = [x if q is None else dequantize(b, x, q) for x, q in pairs]
    # Rules read types from their op, so they are given one on floats.
    sources = arguments(new_block(_expressed(x.type) for x in op.inputs))
    types = [_expressed(x.type) for x in op.outputs]
    results = rule(b, Op(op.name, sources, types, op.attrs, position=op.position), *reals)
    results = [results] if isinstance(results, SSAValue) else results
    wanted = (quantization_of(x.type) for x in op.outputs)
    return [x if q is None else quantize(b, x, q) for x, q in zip(results, wanted, strict=False)]
