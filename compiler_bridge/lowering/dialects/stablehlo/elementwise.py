"""Elementwise ops: one row for each op, and one column for each kind of element."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_complex, is_float, is_unsigned, part_dtype
from compiler_bridge.lowering.algorithms.sort_keys import total_order_key
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, operand_dtype, required

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering

Function: TypeAlias = Callable[..., Value]
"""Takes the builder and scalars, and gives a scalar."""


@dataclass(frozen=True)
class Cases:
    """What an op does to each kind of element: a scalar op's name, a function, or nothing."""

    arity: int
    float: str | Function | None = None
    complex: str | Function | None = None
    signed: str | Function | None = None
    unsigned: str | Function | None = None
    boolean: str | Function | None = None

    def __call__(self, b: Lowering, op: Op, *operands: Value) -> Value:
        if len(operands) != self.arity:
            raise Refusal(f"expected {self.arity} operands, but found {len(operands)}")
        if self.arity > 1:
            check_alike(op.inputs, operands)
        dtype = operand_dtype(op)
        return b.elementwise(lambda *scalars: self.on(b, dtype, *scalars), *operands)

    def on(self, b: Lowering, dtype: str, *scalars: Value) -> Value:
        """The op on scalars whose type in the source is `dtype`."""
        case: str | Function | None = getattr(self, kind_of(dtype))
        if case is None:
            raise Refusal(f"it is not defined on elements of type {dtype}")
        return b.op(case, *scalars) if isinstance(case, str) else case(b, *scalars)


def kind_of(dtype: str) -> str:
    """The field of `Cases` that serves a dtype."""
    if is_float(dtype):
        return "float"
    if is_complex(dtype):
        return "complex"
    return "boolean" if dtype == "i1" else "unsigned" if is_unsigned(dtype) else "signed"


def check_alike(sources: Sequence[Value], operands: Sequence[Value]) -> None:
    """Refuse operands whose element types or ranks differ."""
    first = sources[0].type
    for source, operand in zip(sources, operands, strict=True):
        if source.type.dtype != first.dtype or operand.type.rank != operands[0].type.rank:
            raise Refusal(f"the operands must have one type, but are {first} and {source.type}")


def unchanged(b: Lowering, x: Value) -> Value:
    return x


def real_part(b: Lowering, z: Value) -> Value:
    return b.op("complex.re", z, dtype=part_dtype(z.type.dtype))


def imaginary_part(b: Lowering, z: Value) -> Value:
    return b.op("complex.im", z, dtype=part_dtype(z.type.dtype))


def make_complex(b: Lowering, real: Value, imaginary: Value) -> Value:
    if bit_width(real.type.dtype) < 32:
        raise Refusal("the parts of a complex number must be f32 or f64")
    return b.op("complex.create", real, imaginary, dtype=f"complex<{real.type.dtype}>")


def predicate(name: str) -> Function:
    return lambda b, x: b.op(name, x, dtype="i1")


def _negate_integer(b: Lowering, x: Value) -> Value:
    return b.sub(b.like(x, 0), x)


def _invert(b: Lowering, x: Value) -> Value:
    return b.op("arith.xori", x, b.like(x, -1))


def _magnitude(b: Lowering, z: Value) -> Value:
    return b.op("complex.abs", z, dtype=part_dtype(z.type.dtype))


def _integer_sign(b: Lowering, x: Value) -> Value:
    return b.op("arith.maxsi", b.op("arith.minsi", x, b.like(x, 1)), b.like(x, -1))


def _float_sign(b: Lowering, x: Value) -> Value:
    """Zeros and NaN are their own sign."""
    nonzero = b.op("arith.cmpf", x, b.like(x, 0), dtype="i1", predicate="one")
    return b.select(nonzero, b.op("math.copysign", b.like(x, 1), x), x)


def _logistic(b: Lowering, x: Value) -> Value:
    # In f16, exp(-x) overflows while the result is still above zero.
    wide = b.convert(x, "f32") if bit_width(x.type.dtype) < 32 else x
    one = b.like(wide, 1)
    decay = b.op("math.exp", b.op("arith.negf", wide))
    return b.convert(b.op("arith.divf", one, b.add(one, decay)), x.type.dtype)


def _complex_logistic(b: Lowering, z: Value) -> Value:
    one = b.like(z, 1)
    return b.op("complex.div", one, b.add(one, b.op("complex.exp", b.op("complex.neg", z))))


def _scaled(b: Lowering, z: Value, factor: float) -> Value:
    """Part by part, since a complex product would make NaN of an infinite part."""
    parts = real_part(b, z), imaginary_part(b, z)
    return make_complex(b, *(b.mul(part, b.like(part, factor)) for part in parts))


def _complex_exp2(b: Lowering, z: Value) -> Value:
    return b.op("complex.exp", _scaled(b, z, math.log(2)))


def _complex_log2(b: Lowering, z: Value) -> Value:
    return _scaled(b, b.op("complex.log", z), math.log2(math.e))


def _quotient(name: str) -> Function:
    """Division by zero sets every bit."""
    return lambda b, x, y: b.select(_is_zero(b, y), b.like(x, -1), b.op(name, x, y))


def _remainder(name: str) -> Function:
    """Division by zero leaves all of the dividend."""
    return lambda b, x, y: b.select(_is_zero(b, y), x, b.op(name, x, y))


def _is_zero(b: Lowering, x: Value) -> Value:
    return b.compare("eq", x, b.like(x, 0))


def _unsigned_power(b: Lowering, base: Value, exponent: Value) -> Value:
    """`math.ipowi` would take a large exponent for a negative one, so it gets half of it."""
    one = b.like(base, 1)
    even_part = b.op("math.ipowi", b.mul(base, base), b.op("arith.shrui", exponent, one))
    return b.mul(even_part, b.select(_is_zero(b, b.op("arith.andi", exponent, one)), one, base))


def _shift_in_zeros(name: str) -> Function:
    def shift(b: Lowering, x: Value, count: Value) -> Value:
        within = b.compare("lt", count, b.like(count, bit_width(x.type.dtype)), unsigned=True)
        return b.select(within, b.op(name, x, count), b.like(x, 0))

    return shift


def _shift_in_sign(b: Lowering, x: Value, count: Value) -> Value:
    most = b.like(count, bit_width(x.type.dtype) - 1)
    return b.op("arith.shrsi", x, b.op("arith.minui", count, most))


def _compare_complex(b: Lowering, direction: str, x: Value, y: Value) -> Value:
    """By real part, then by imaginary part."""
    reals = real_part(b, x), real_part(b, y)
    by_imaginary = b.compare(direction, imaginary_part(b, x), imaginary_part(b, y))
    return b.select(b.compare("eq", *reals), by_imaginary, b.compare(direction, *reals))


def _complex_extreme(direction: str) -> Function:
    return lambda b, x, y: b.select(_compare_complex(b, direction, x, y), x, y)


def _integers(arity: int, case: str | Function, boolean: str | Function | None = None) -> Cases:
    return Cases(arity, signed=case, unsigned=case, boolean=boolean)


def _extreme(name: str, direction: str, boolean: str) -> Cases:
    integers = f"arith.{name}si", f"arith.{name}ui"
    return Cases(2, f"arith.{name}imumf", _complex_extreme(direction), *integers, boolean)


def analytic(name: str) -> Cases:
    """A function that the `math` and `complex` dialects have under one name."""
    return Cases(1, f"math.{name}", f"complex.{name}")


ELEMENTWISE = {
    "abs": Cases(1, "math.absf", _magnitude, "math.absi", unchanged),
    "add": Cases(2, "arith.addf", "complex.add", "arith.addi", "arith.addi", "arith.ori"),
    "and": _integers(2, "arith.andi", "arith.andi"),
    "atan2": Cases(2, "math.atan2", "complex.atan2"),
    "cbrt": analytic("cbrt"),
    "ceil": Cases(1, "math.ceil"),
    "complex": Cases(2, make_complex),
    "cosine": analytic("cos"),
    "count_leading_zeros": _integers(1, "math.ctlz"),
    "divide": Cases(
        2, "arith.divf", "complex.div", _quotient("arith.divsi"), _quotient("arith.divui")
    ),
    "exp2": Cases(1, "math.exp2", _complex_exp2),
    "exponential": analytic("exp"),
    "exponential_minus_one": analytic("expm1"),
    "floor": Cases(1, "math.floor"),
    "fma": Cases(3, "math.fma"),
    "imag": Cases(1, lambda b, x: b.like(x, 0), imaginary_part),
    "is_finite": Cases(1, predicate("math.isfinite")),
    "log": analytic("log"),
    "log2": Cases(1, "math.log2", _complex_log2),
    "log_plus_one": analytic("log1p"),
    "logistic": Cases(1, _logistic, _complex_logistic),
    "maximum": _extreme("max", "gt", "arith.ori"),
    "minimum": _extreme("min", "lt", "arith.andi"),
    "multiply": Cases(2, "arith.mulf", "complex.mul", "arith.muli", "arith.muli", "arith.andi"),
    "negate": Cases(1, "arith.negf", "complex.neg", _negate_integer, _negate_integer),
    "not": _integers(1, _invert, _invert),
    "or": _integers(2, "arith.ori", "arith.ori"),
    "popcnt": _integers(1, "math.ctpop"),
    "power": Cases(2, "math.powf", "complex.pow", "math.ipowi", _unsigned_power),
    "real": Cases(1, unchanged, real_part),
    "remainder": Cases(2, "arith.remf", None, _remainder("arith.remsi"), _remainder("arith.remui")),
    "round_nearest_afz": Cases(1, "math.round"),
    "round_nearest_even": Cases(1, "math.roundeven"),
    "rsqrt": analytic("rsqrt"),
    "shift_left": _integers(2, _shift_in_zeros("arith.shli")),
    "shift_right_arithmetic": _integers(2, _shift_in_sign),
    "shift_right_logical": _integers(2, _shift_in_zeros("arith.shrui")),
    "sign": Cases(1, _float_sign, "complex.sign", _integer_sign),
    "sine": analytic("sin"),
    "sqrt": analytic("sqrt"),
    "subtract": Cases(2, "arith.subf", "complex.sub", "arith.subi", "arith.subi"),
    "tan": analytic("tan"),
    "tanh": analytic("tanh"),
    "xor": _integers(2, "arith.xori", "arith.xori"),
}

_COMPARE_TYPES = {
    "float": ("FLOAT", "TOTALORDER"),
    "complex": ("FLOAT",),
    "signed": ("SIGNED",),
    "unsigned": ("UNSIGNED",),
    "boolean": ("UNSIGNED",),
}


def compare(b: Lowering, op: Op, lhs: Value, rhs: Value) -> Value:
    check_alike(op.inputs, (lhs, rhs))
    written = required(op.attrs, "comparison_direction")
    if written not in ("EQ", "NE", "LT", "LE", "GT", "GE"):
        raise Refusal(f"the direction must be EQ, NE, LT, LE, GT or GE, not {written}")
    direction, kind = written.lower(), kind_of(operand_dtype(op))
    order = op.attrs.get("compare_type", "NOTYPE")
    if order not in ("NOTYPE", *_COMPARE_TYPES[kind]):
        raise Refusal(f"a {order} comparison cannot take elements of type {operand_dtype(op)}")

    def element(x: Value, y: Value) -> Value:
        if kind == "complex":
            return _compare_complex(b, direction, x, y)
        if order == "TOTALORDER":
            x, y = total_order_key(b, x), total_order_key(b, y)
        return b.compare(direction, x, y, unsigned=kind in ("unsigned", "boolean"))

    return b.elementwise(element, lhs, rhs)


def select(b: Lowering, op: Op, condition: Value, on_true: Value, on_false: Value) -> Value:
    if condition.type.dtype != "i1":
        raise Refusal(f"the predicate must hold i1, but is {op.inputs[0].type}")
    check_alike(op.inputs[1:], (on_true, on_false))
    return b.elementwise(b.select, condition, on_true, on_false)


def _clamp(b: Lowering, op: Op, low: Value, x: Value, high: Value) -> Value:
    def element(*scalars: Value) -> Value:
        check_alike(op.inputs, scalars)
        raised = ELEMENTWISE["maximum"].on(b, operand_dtype(op), scalars[1], scalars[0])
        return ELEMENTWISE["minimum"].on(b, operand_dtype(op), raised, scalars[2])

    return b.elementwise(element, low, x, high)


def _reduce_precision(b: Lowering, op: Op, x: Value) -> Value:
    exponent, mantissa = integer(op.attrs, "exponent_bits"), integer(op.attrs, "mantissa_bits")
    if not is_float(x.type.dtype) or exponent < 1 or mantissa < 0:
        raise Refusal("it takes floats, and a format with at least one bit of exponent")
    bits = {"exponent_bits": exponent, "mantissa_bits": mantissa}
    return b.elementwise(lambda v: b.op("core.reduce_precision", v, dtype=None, **bits), x)


RULES = {
    **ELEMENTWISE,
    "clamp": _clamp,
    "compare": compare,
    "reduce_precision": _reduce_precision,
    "select": select,
}
