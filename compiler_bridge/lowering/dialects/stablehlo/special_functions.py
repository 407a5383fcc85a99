"""CHLO's elementwise functions, which reach us as its ops, as composites and as custom calls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering.dialects.stablehlo.elementwise import (
    Cases,
    Function,
    analytic,
    imaginary_part,
    make_complex,
    predicate,
    real_part,
    unchanged,
)

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


def _square(b: Lowering, x: Value) -> Value:
    return b.mul(x, x)


def _complex_square(b: Lowering, z: Value) -> Value:
    """Factored, so that the real part neither cancels nor overflows early."""
    x, y = real_part(b, z), imaginary_part(b, z)
    return make_complex(b, b.mul(b.sub(x, y), b.add(x, y)), b.mul(b.mul(x, y), b.like(x, 2)))


def _is_infinity(sign: int) -> Function:
    def test(b: Lowering, x: Value) -> Value:
        side = b.compare("gt" if sign > 0 else "lt", x, b.like(x, 0))
        return b.all([b.op("math.isinf", x, dtype="i1"), side])

    return test


def _high_product(name: str) -> Function:
    return lambda b, x, y: b.ops(name, [x, y], [x.type.dtype] * 2)[1]


SPECIAL_FUNCTIONS = {
    "acos": analytic("acos"),
    "acosh": analytic("acosh"),
    "asin": analytic("asin"),
    "asinh": analytic("asinh"),
    "atan": analytic("atan"),
    "atanh": analytic("atanh"),
    "bessel_i1e": Cases(1, "core.bessel_i1e"),
    "conj": Cases(1, unchanged, "complex.conj"),
    "cosh": analytic("cosh"),
    "digamma": Cases(1, "core.digamma"),
    "erf": Cases(1, "math.erf"),
    "erf_inv": Cases(1, "core.erf_inv"),
    "erfc": Cases(1, "math.erfc"),
    "is_inf": Cases(1, predicate("math.isinf")),
    "is_neg_inf": Cases(1, _is_infinity(-1)),
    "is_pos_inf": Cases(1, _is_infinity(1)),
    "lgamma": Cases(1, "core.lgamma"),
    "mulhi": Cases(
        2,
        signed=_high_product("arith.mulsi_extended"),
        unsigned=_high_product("arith.mului_extended"),
    ),
    "next_after": Cases(2, "core.next_after"),
    "polygamma": Cases(2, "core.polygamma"),
    "sinh": analytic("sinh"),
    "square": Cases(1, _square, _complex_square, _square, _square),
    "tan": analytic("tan"),
    "zeta": Cases(2, "core.zeta"),
}
