"""The `math` dialect."""

from __future__ import annotations

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.arith import is_subnormal_or_zero
from compiler_bridge.lowering.operands import FLOAT, INTEGER, expect, scalar_rules


def _integer_power(b: Lowering, op: Op, base: Value, exponent: Value) -> Value:
    expect(INTEGER, exponent)
    return b.op(op.name, base, exponent, dtype=expect(FLOAT, base))


def _clamp(b: Lowering, op: Op, x: Value, low: Value, high: Value) -> Value:
    expect(FLOAT, x, low, high)
    return b.op("arith.maximumf", b.op("arith.minimumf", x, high), low)


def _sine_and_cosine(b: Lowering, op: Op, x: Value) -> list[Value]:
    expect(FLOAT, x)
    return [b.op("math.sin", x), b.op("math.cos", x)]


def _is_normal(b: Lowering, op: Op, x: Value) -> Value:
    expect(FLOAT, x)
    finite = b.op("math.isfinite", x, dtype="i1")
    return b.op("arith.xori", finite, is_subnormal_or_zero(b, x))


RULES: dict[str, Rule] = {
    **scalar_rules("math", "absf ceil floor round roundeven trunc sqrt rsqrt cbrt", FLOAT, 1),
    **scalar_rules("math", "exp exp2 expm1 log log2 log10 log1p erf erfc", FLOAT, 1),
    **scalar_rules("math", "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh", FLOAT, 1),
    **scalar_rules("math", "isnan isinf isfinite", FLOAT, 1, lambda _: "i1"),
    **scalar_rules("math", "atan2 copysign powf", FLOAT, 2),
    **scalar_rules("math", "fma", FLOAT, 3),
    **scalar_rules("math", "absi ctlz cttz ctpop", INTEGER, 1),
    **scalar_rules("math", "ipowi", INTEGER, 2),
    "math.fpowi": _integer_power,
    "math.clampf": _clamp,
    "math.sincos": _sine_and_cosine,
    "math.isnormal": _is_normal,
}
