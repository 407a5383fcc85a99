"""TOSA's fixed-point ops: rescaling and table look-up."""

from __future__ import annotations

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_integer, is_unsigned
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import (
    Rules,
    attribute,
    has_unsigned,
    keyword,
    saturated,
    zero_point,
)
from compiler_bridge.lowering.operands import result_dtype

_TABLE_SIZES = {"i8": 256, "i16": 513}


def scale_and_round(
    b: Lowering, value: Value, multiplier: Value, shift: Value, twice: bool = False
) -> Value:
    """The i32 nearest to `value * multiplier / 2^shift`, for scalars. A half rounds up."""
    wide, multiplier, shift = (b.convert(x, "i64") for x in (value, multiplier, shift))
    one = b.like(wide, 1)
    half = b.op("arith.shrui", b.op("arith.shli", one, shift), one)
    if twice:
        negative = b.compare("lt", value, b.like(value, 0))
        nudge = b.select(negative, b.like(wide, -(2**30)), b.like(wide, 2**30))
        half = b.select(b.compare("gt", shift, b.like(shift, 31)), b.add(half, nudge), half)
    return b.convert(b.op("arith.shrsi", b.add(b.mul(wide, multiplier), half), shift), "i32")


def _rounds_twice(op: Op) -> bool:
    mode = keyword(op, "rounding_mode", ("SINGLE_ROUND", "DOUBLE_ROUND", "INEXACT_ROUND"))
    return mode == "DOUBLE_ROUND" or bool(op.attrs.get("double_round"))


def _apply_scale(b: Lowering, op: Op, value: Value, multiplier: Value, shift: Value) -> Value:
    return b.elementwise(
        lambda v, m, s: scale_and_round(b, v, m, s, _rounds_twice(op)), value, multiplier, shift
    )


def _rescale(
    b: Lowering,
    op: Op,
    x: Value,
    multiplier: Value | None = None,
    shift: Value | None = None,
    input_zp: Value | None = None,
    output_zp: Value | None = None,
) -> Value:
    dtype = result_dtype(op)
    if not (is_integer(x.type.dtype) and is_integer(dtype)) or dtype == "i64":
        raise Refusal(f"cannot rescale {x.type.dtype} to {dtype}")
    from_unsigned = has_unsigned(op) or bool(op.attrs.get("input_unsigned"))
    to_unsigned = is_unsigned(op.result.type.dtype) or bool(op.attrs.get("output_unsigned"))
    twice = _rounds_twice(op) and bool(op.attrs.get("scale32", True))

    def for_each_element(name: str, given: Value | None) -> Value:
        if given is None:
            numbers = attribute(op, name)
            if isinstance(numbers, int):
                raise Refusal(f"the attribute `{name}` must be a list of integers")
            given = b.dense(Dense.of(numbers, [len(numbers)], "i32"))
        if given.type.shape == (1,):
            return b.reshape(given, [])
        if not op.attrs.get("per_channel"):
            raise Refusal(f"without `per_channel`, the {name} must have one element")
        return views.broadcast_to(b, given, x.type.shape)

    wide = "i64" if x.type.dtype == "i64" else "i32"
    values = b.sub(
        b.convert(x, wide, from_unsigned=from_unsigned),
        zero_point(b, op, "input_zp", input_zp, wide, from_unsigned),
    )
    scaled = b.elementwise(
        lambda v, m, s: scale_and_round(b, v, m, s, twice),
        values,
        for_each_element("multiplier", multiplier),
        for_each_element("shift", shift),
    )
    moved = b.add(scaled, zero_point(b, op, "output_zp", output_zp, "i32", to_unsigned))
    return saturated(b, moved, dtype, to_unsigned)


def _table(b: Lowering, op: Op, x: Value, table: Value) -> Value:
    """An i8 picks an entry. An i16 interpolates between two, keeping seven fractional bits."""
    size = _TABLE_SIZES.get(x.type.dtype)
    if size is None or table.type.shape != (size,):
        raise Refusal(
            "expected i8 elements and 256 entries, or i16 elements and 513, "
            f"but found {x.type} and {table.type}"
        )

    def element(narrow: Value) -> Value:
        value = b.convert(narrow, "i32")
        if narrow.type.dtype == "i8":
            return b.load(table, [b.as_index(value) + 128])
        entry = b.as_index(b.op("arith.shrsi", value, b.like(value, 7))) + 256
        base, following = (b.convert(b.load(table, [entry + k]), "i32") for k in (0, 1))
        fraction = b.op("arith.andi", value, b.like(value, 127))
        return b.add(b.mul(base, b.like(base, 128)), b.mul(b.sub(following, base), fraction))

    return b.elementwise(element, x)


RULES: Rules = {"apply_scale": _apply_scale, "rescale": _rescale, "table": _table}
