"""Writes values in the syntax that `parse` reads."""

from __future__ import annotations

import decimal
import math

from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.types import is_complex, is_integer, part_dtype
from compiler_bridge.runtime.elements import Array, type_name
from compiler_bridge.values.numbers import rounded


def format_value(array: Array, dtype: str, limit: int = 1024) -> str:
    """Such as `2x2xf32=[1 2][3 4]`. Elements after the first `limit` become `...`."""
    strides = [math.prod(array.shape[axis:]) for axis in range(1, array.ndim)]
    pieces = [type_name(array.shape, dtype), "="]
    for position, element in enumerate(array.flat[: limit + 1].tolist()):
        opened = sum(position % stride == 0 for stride in strides)
        if position:
            pieces.append("]" * opened or " ")
        pieces += ["[" * opened, format_number(element, dtype) if position < limit else "..."]
    return "".join(pieces) + ("]" * len(strides) if array.size else "")


def format_number(value: Number, dtype: str) -> str:
    """A float comes in the fewest digits that read back as the same value of its type."""
    if is_integer(dtype):
        return str(int(value))
    if is_complex(dtype):
        real, imaginary = (format_number(x, part_dtype(dtype)) for x in (value.real, value.imag))
        return f"({real},{imaginary})"
    shortest = float(value)
    for digits in range(1, 10):
        # Ties go up, as they do in JavaScript's toPrecision.
        context = decimal.Context(digits, decimal.ROUND_HALF_UP)
        candidate = float(context.create_decimal_from_float(shortest))
        if rounded(candidate, dtype) == shortest:
            shortest = candidate
            break
    return repr(shortest).removesuffix(".0")
