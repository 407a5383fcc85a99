"""Ops that depend on the bits of a float's own format, though the float is held in an f32."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, Literal

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.elements import float_format
from compiler_bridge.ir.float_formats import greatest_code
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import bit_width
from compiler_bridge.legalize.calls import call


def bits_function(format: str, direction: Literal["to", "from"]) -> tuple[str, list[int]]:
    """The library's function between a narrow float and its bits, and its further arguments."""
    layout = float_format(format)
    if layout.specials == "exponent":
        return f"exponent_{direction}_bits", []
    if bit_width(format) == 8:
        return f"float8_{direction}_bits", [
            layout.mantissa_bits,
            layout.bias,
            greatest_code(format),
        ]
    return f"{format}_{direction}_bits", []


def to_bits(b: Builder, x: Value, format: str) -> Value:
    """For a float of eight bits, `x` is rounded too."""
    if format == "f32":
        return b.op("arith.bitcast", x, dtype="i32")
    callee, constants = bits_function(format, "to")
    return call(b, callee, x, *(b.constant(n, "i32") for n in constants), dtype="i32")


def from_bits(b: Builder, bits: Value, format: str) -> Value:
    if format == "f32":
        return b.op("arith.bitcast", bits, dtype="f32")
    callee, constants = bits_function(format, "from")
    return call(b, callee, bits, *(b.like(bits, n) for n in constants), dtype="f32")


def next_after(b: Builder, x: Value, toward: Value, format: str) -> Value:
    if float_format(format).specials not in ("ieee", "finite"):
        raise Refusal(f"it is not supported on {format}, which has no negative zero")
    bits = to_bits(b, x, format)
    sign_bit = b.like(bits, 1 << bit_width(format) - 1)
    stepped = from_bits(b, call(b, "next_bits", bits, sign_bit, x, toward), format)
    unordered = b.op("arith.cmpf", x, toward, dtype="i1", predicate="uno")
    return b.select(unordered, b.like(x, math.nan), stepped)


def reduce_precision(b: Builder, x: Value, format: str, attrs: Mapping[str, Any]) -> Value:
    """`x` rounded to `mantissa_bits`, and flushed or overflowed beyond `exponent_bits`."""
    mantissa = float_format(format).mantissa_bits
    exponent = bit_width(format) - 1 - mantissa
    infinite = (2**exponent - 1) << mantissa
    least, greatest = 0, infinite
    if attrs["exponent_bits"] < exponent:
        bias, reduced_bias = 2 ** (exponent - 1) - 1, 2 ** (attrs["exponent_bits"] - 1) - 1
        least = (bias - reduced_bias + 1) << mantissa
        greatest = ((bias + reduced_bias + 1) << mantissa) - 1
    dropped = max(mantissa - attrs["mantissa_bits"], 0)
    bits = to_bits(b, call(b, "copysign", x, b.like(x, 1)), format)
    limits = (b.like(bits, limit) for limit in (dropped, least, greatest, infinite))
    magnitude = from_bits(b, call(b, "reduce_precision_bits", bits, *limits), format)
    return call(b, "copysign", magnitude, x)
