"""Recognises torch-mlir's floor division of integers, which it writes as a division in f64.

That is exact, and would not be once f64 has become f32.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.ir.core import number
from compiler_bridge.ir.index import INT32_MAX, INT32_MIN
from compiler_bridge.ir.ops import Value, ops_of, producer
from compiler_bridge.ir.tensor_builder import TensorBuilder

# Two loads, the op and the yield.
_ELEMENTWISE_SIZE = 4


def _operands(b: TensorBuilder, x: Value, name: str) -> Sequence[Value]:
    """Those of the op that makes a scalar, here or in a small generic, if it has this name."""
    op = producer(x)
    if op is not None and op.name == "core.load":
        source = producer(op.inputs[0])
        is_generic = source is not None and source.name == "core.generic"
        if source and is_generic and len(ops_of(source.body)) <= _ELEMENTWISE_SIZE:
            elements = b.inlined(source, op.indices)
            op = producer(elements[source.outputs.index(op.inputs[0])])
    return op.inputs if op is not None and op.name == name else ()


def _as_integer(b: TensorBuilder, x: Value) -> Value | None:
    constant = number(x)
    if constant is not None:
        is_whole = constant.is_integer() and abs(constant) <= 2**53
        return b.constant(int(constant), "i64") if is_whole else None
    converted = _operands(b, x, "arith.sitofp")
    is_integer = converted and converted[0].type.dtype != "i1"
    return b.convert(converted[0], "i64") if is_integer else None


def to_signed(b: TensorBuilder, x: Value, dtype: str) -> Value:
    """`convert` from a float to an i32 or an i64."""

    def element(value: Value) -> Value:
        converted = b.convert(value, dtype)
        for quotient in _operands(b, value, "math.floor"):
            terms = [_as_integer(b, term) for term in _operands(b, quotient, "arith.divf")]
            if len(terms) == 2 and terms[0] is not None and terms[1] is not None:
                exact = b.op("arith.floordivsi", terms[0], terms[1])
                if dtype == "i32":
                    exact = b.op("arith.minsi", exact, b.like(exact, INT32_MAX))
                    exact = b.op("arith.maxsi", exact, b.like(exact, INT32_MIN))
                by_zero = b.compare("eq", terms[1], b.constant(0, "i64"))
                return b.select(by_zero, converted, b.convert(exact, dtype))
        return converted

    return b.elementwise(element, x) if x.type.dtype == "f64" else b.convert(x, dtype)
