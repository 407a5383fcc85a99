"""Rounds to a float format of the element table, and converts between its numbers and bits."""

from __future__ import annotations

import math

from compiler_bridge.ir.elements import ELEMENTS, float_format


def rounded(value: float, dtype: str) -> float:
    """The nearest number, ties to even. One too large is infinite, or else NaN."""
    format = float_format(dtype)
    if dtype == "f64" or math.isnan(value):
        return value
    if format.specials == "exponent":
        if not 0 < value < 1.5 * format.greatest:
            return math.nan
        value = max(value, 2.0**format.least_exponent)
    if abs(value) < 2 * format.greatest:
        unit = max(math.frexp(value)[1] - 1, format.least_exponent) - format.mantissa_bits
        result = math.ldexp(round(math.ldexp(value, -unit)), unit)
        if abs(result) <= format.greatest:
            return result if format.specials == "no_negative_zero" else math.copysign(result, value)
    return math.copysign(math.inf if format.specials == "ieee" else math.nan, value)


def greatest_code(dtype: str) -> int:
    """The bits of the greatest finite number."""
    return encode(float_format(dtype).greatest, dtype)


def encode(value: float, dtype: str) -> int:
    """The bits of a number that the format has."""
    format, sign_bit = float_format(dtype), 1 << ELEMENTS[dtype].bits - 1
    exponent = (
        max(math.frexp(value)[1] - 1, format.least_exponent) if value else format.least_exponent
    )
    if format.specials == "exponent":
        return 2 * sign_bit - 1 if math.isnan(value) else exponent - format.least_exponent
    if math.isfinite(value):
        significand = int(math.ldexp(abs(value), format.mantissa_bits - exponent))
        code = (exponent - format.least_exponent << format.mantissa_bits) + significand
    else:
        is_quiet = math.isnan(value) and format.specials == "ieee"
        code = greatest_code(dtype) + 1 | is_quiet << format.mantissa_bits - 1
    return code | sign_bit * (math.copysign(1, value) < 0)


def decode(bits: int, dtype: str) -> float:
    format, sign_bit = float_format(dtype), 1 << ELEMENTS[dtype].bits - 1
    if format.specials == "exponent":
        return math.nan if bits == 2 * sign_bit - 1 else 2.0 ** (bits + format.least_exponent)
    if format.specials == "no_negative_zero" and bits == sign_bit:
        return math.nan
    field, mantissa = divmod(bits % sign_bit, 1 << format.mantissa_bits)
    significand = mantissa + (bool(field) << format.mantissa_bits)
    value = math.ldexp(significand, max(field, 1) - format.bias - format.mantissa_bits)
    if value > format.greatest:
        value = math.inf if format.specials == "ieee" and not mantissa else math.nan
    return -value if bits & sign_bit else value
