"""Ops that depend on the bits of a float's own format, though the float is held in an f32."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Value
from compiler_bridge.legalize.calls import call

# The bits of the exponent, and of the mantissa.
_FORMATS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23)}


def to_bits(b: Builder, x: Value, format: str) -> Value:
    if format == "f32":
        return b.op("arith.bitcast", x, dtype="i32")
    return call(b, f"{format}_to_bits", x, dtype="i32")


def from_bits(b: Builder, bits: Value, format: str) -> Value:
    if format == "f32":
        return b.op("arith.bitcast", bits, dtype="f32")
    return call(b, f"{format}_from_bits", bits, dtype="f32")


def next_after(b: Builder, x: Value, toward: Value, format: str) -> Value:
    bits = to_bits(b, x, format)
    sign_bit = b.like(bits, 1 << sum(_FORMATS[format]))
    stepped = from_bits(b, call(b, "next_bits", bits, sign_bit, x, toward), format)
    unordered = b.op("arith.cmpf", x, toward, dtype="i1", predicate="uno")
    return b.select(unordered, b.like(x, math.nan), stepped)


def reduce_precision(b: Builder, x: Value, format: str, attrs: Mapping[str, Any]) -> Value:
    """`x` rounded to `mantissa_bits`, and flushed or overflowed beyond `exponent_bits`."""
    exponent, mantissa = _FORMATS[format]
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
