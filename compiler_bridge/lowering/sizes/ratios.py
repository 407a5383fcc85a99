"""Sizes that an exporter computes in floating point, as in `floor(height * 1.5)` for a resize.

Only steps that a float takes exactly are followed, so that a kernel would find the same size.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from compiler_bridge.ir.index import Expr, Index, never_negative

# Sizes times such a number stay within the 24 bits of an f32.
_LARGEST_TERM = 256


class Ratio(NamedTuple):
    numerator: Index
    denominator: int = 1


def _scaled(x: Ratio, factor: Fraction) -> Ratio | None:
    is_exact = x.denominator.bit_count() == 1
    if not is_exact or max(abs(factor.numerator), factor.denominator) > _LARGEST_TERM:
        return None
    return Ratio(x.numerator * factor.numerator, x.denominator * factor.denominator)


def follow(name: str, operands: Sequence[Any], dtype: str) -> Ratio | Index | None:
    """What an op makes of a size or a ratio, if that can be said."""
    if dtype not in ("f32", "f64", "i32", "i64"):
        return None
    match name, *operands:
        case "arith.sitofp", Expr() as size:
            return Ratio(size)
        case "arith.extf" | "arith.truncf", Ratio() as x:
            return x
        case ("arith.mulf", Ratio() as x, float(c)) | ("arith.mulf", float(c), Ratio() as x):
            return _scaled(x, Fraction(c)) if math.isfinite(c) else None
        case "arith.divf", Ratio() as x, float(c):
            return _scaled(x, 1 / Fraction(c)) if c and math.isfinite(c) else None
        case "math.floor", Ratio(numerator, denominator):
            return Ratio(numerator // denominator)
        case "math.ceil", Ratio(numerator, denominator):
            return Ratio(-(-numerator // denominator))
        case "arith.fptosi", Ratio(numerator, denominator):
            is_floor = denominator == 1 or never_negative(numerator)
            return numerator // denominator if is_floor else None
    return None
