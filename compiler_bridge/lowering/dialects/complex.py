"""The `complex` dialect."""

from __future__ import annotations

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import part_dtype
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import (
    COMPLEX,
    INTEGER,
    Kind,
    expect,
    result_dtype,
    scalar_rules,
)

_PART = Kind("f32 or f64", lambda dtype: dtype in ("f32", "f64"))


def _constant(b: Lowering, op: Op) -> Value:
    parts = op.attrs["value"]
    if not isinstance(parts, list) or [type(x) in (int, float) for x in parts] != [True, True]:
        raise Refusal("its value must be a list of two numbers")
    return b.constant(complex(*parts), result_dtype(op))


def _integer_power(b: Lowering, op: Op, base: Value, exponent: Value) -> Value:
    expect(INTEGER, exponent)
    return b.op("complex.pow", base, b.convert(exponent, expect(COMPLEX, base)))


def _bitcast(b: Lowering, op: Op, x: Value) -> Value:
    """The real part is the low word."""
    dtypes, word = (x.type.dtype, result_dtype(op)), b.constant(32, "i64")
    if dtypes[0] == dtypes[1]:
        return x
    if dtypes == ("i64", "complex<f32>"):
        halves = (b.convert(half, "i32") for half in (x, b.op("arith.shrui", x, word)))
        parts = (b.op("arith.bitcast", half, dtype="f32") for half in halves)
        return b.op("complex.create", *parts, dtype="complex<f32>")
    if dtypes == ("complex<f32>", "i64"):
        parts = (b.op(name, x, dtype="f32") for name in ("complex.re", "complex.im"))
        halves = (b.op("arith.bitcast", part, dtype="i32") for part in parts)
        low, high = (b.convert(half, "i64", from_unsigned=True) for half in halves)
        return b.op("arith.ori", low, b.op("arith.shli", high, word))
    raise Refusal("only the bits of complex<f32> and i64 can be exchanged")


RULES: dict[str, Rule] = {
    **scalar_rules("complex", "neg conj sign sqrt rsqrt exp expm1 log log1p", COMPLEX, 1),
    **scalar_rules("complex", "sin cos tan tanh", COMPLEX, 1),
    **scalar_rules("complex", "re im abs angle", COMPLEX, 1, part_dtype),
    **scalar_rules("complex", "add sub mul div pow atan2", COMPLEX, 2),
    **scalar_rules("complex", "eq neq", COMPLEX, 2, lambda _: "i1"),
    **scalar_rules("complex", "create", _PART, 2, lambda part: f"complex<{part}>"),
    "complex.constant": _constant,
    "complex.powi": _integer_power,
    "complex.bitcast": _bitcast,
}
