"""The value of a scalar op whose operands are constants.

Only ops with one right answer are here. `exp` and its kin are left to the kernels, since C
libraries differ in their last bit and a program must compile to the same bytes everywhere.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from compiler_bridge.ir.dense import Number, pack, representable, unpack
from compiler_bridge.ir.types import bit_width, is_integer

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


def signed(value: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half


def unsigned(value: int, bits: int) -> int:
    return value % (1 << bits)


def _quotient(a: int, b: int) -> int:
    """Rounded toward zero. As in WGSL, x / 0 is x."""
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else a


def _remainder(a: int, b: int) -> int:
    return a - b * _quotient(a, b)


def _integer_power(base: int, exponent: int) -> int:
    if exponent < 0 and abs(base) != 1:
        return 0
    return int(pow(base, abs(exponent), 2**64))


def _divide(a: float, b: float) -> float:
    if b != 0:
        return a / b
    return math.nan if a == 0 or math.isnan(a) else math.copysign(math.inf, a) * math.copysign(1, b)


def _extreme(pick: Callable[..., float], keeps_nan: bool) -> Callable[[float, float], float]:
    def extreme(a: float, b: float) -> float:
        if math.isnan(a) or math.isnan(b):
            return a if math.isnan(a) == keeps_nan else b
        return pick(a, b, key=lambda x: (x, math.copysign(1, x)))

    return extreme


def _whole(rounding: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(rounding(x), x) if math.isfinite(x) else x


def _round_half_away(x: float) -> int:
    return math.floor(abs(x)) + (abs(x) % 1 >= 0.5)


def _square_root(x: float) -> float:
    return math.sqrt(x) if x >= 0 else math.nan


def _to_float(value: int, dtype: str) -> float:
    """A double that rounds to `dtype` as `value` itself would: lost bits stick in the last."""
    lost = abs(value).bit_length() - 53
    if lost <= 0 or dtype == "f64":
        return float(value)
    return math.ldexp(value >> lost | bool(value % (1 << lost)), lost)


def _to_integer(value: float, low: int, high: int) -> int:
    return 0 if math.isnan(value) else int(min(max(value, low), high))


# Each takes its operands as signed numbers. The result is wrapped afterwards.
_SIGNED: dict[str, Callable[..., Any]] = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.andi": operator.and_,
    "arith.ori": operator.or_,
    "arith.xori": operator.xor,
    "arith.divsi": _quotient,
    "arith.remsi": _remainder,
    "arith.floordivsi": lambda a, b: a // (b or 1),
    "arith.ceildivsi": lambda a, b: -(-a // (b or 1)),
    "arith.minsi": min,
    "arith.maxsi": max,
    "arith.shrsi": lambda a, b: a >> (b if b >= 0 else 64),
    "arith.extsi": int,
    "arith.trunci": int,
    "arith.index_cast": int,
    "math.absi": abs,
    "math.ipowi": _integer_power,
}
_UNSIGNED: dict[str, Callable[..., Any]] = {
    "arith.divui": _quotient,
    "arith.remui": _remainder,
    "arith.ceildivui": lambda a, b: -(-a // (b or 1)),
    "arith.minui": min,
    "arith.maxui": max,
    "arith.shli": lambda a, b: a << min(b, 64),
    "arith.shrui": operator.rshift,
    "arith.extui": int,
    "arith.index_castui": int,
    "math.ctpop": int.bit_count,
}
# Each takes its operands as they are. The result is rounded afterwards.
_PLAIN: dict[str, Callable[..., Any]] = {
    "arith.select": lambda condition, a, b: a if condition else b,
    "arith.addf": operator.add,
    "arith.subf": operator.sub,
    "arith.mulf": operator.mul,
    "arith.divf": _divide,
    "arith.remf": lambda a, b: math.fmod(a, b) if b and math.isfinite(a) else math.nan,
    "arith.negf": operator.neg,
    "arith.maximumf": _extreme(max, keeps_nan=True),
    "arith.minimumf": _extreme(min, keeps_nan=True),
    "arith.maxnumf": _extreme(max, keeps_nan=False),
    "arith.minnumf": _extreme(min, keeps_nan=False),
    "arith.extf": float,
    "arith.truncf": float,
    "math.absf": abs,
    "math.copysign": math.copysign,
    "math.floor": _whole(math.floor),
    "math.ceil": _whole(math.ceil),
    "math.trunc": _whole(math.trunc),
    "math.roundeven": _whole(round),
    "math.round": _whole(_round_half_away),
    "math.sqrt": _square_root,
    "math.rsqrt": lambda x: _divide(1.0, _square_root(x)),
    "math.fma": lambda a, b, c: a * b + c,
    "math.isnan": math.isnan,
    "math.isinf": math.isinf,
    "math.isfinite": math.isfinite,
    "complex.create": complex,
    "complex.re": lambda z: z.real,
    "complex.im": lambda z: z.imag,
    "complex.add": operator.add,
    "complex.sub": operator.sub,
    "complex.mul": operator.mul,
    "complex.neg": operator.neg,
    "complex.conj": lambda z: z.conjugate(),
    "complex.eq": operator.eq,
    "complex.neq": operator.ne,
}
# Each takes the width of its operands, then the operands as unsigned numbers, and gives a list.
_SIZED: dict[str, Callable[..., list[int]]] = {
    "math.ctlz": lambda n, a: [n - a.bit_length()],
    "math.cttz": lambda n, a: [(a & -a).bit_length() - 1 if a else n],
    "arith.addui_extended": lambda n, a, b: [a + b, (a + b) >> n],
    "arith.mului_extended": lambda n, a, b: [a * b, (a * b) >> n],
    "arith.mulsi_extended": lambda n, a, b: [a * b, (signed(a, n) * signed(b, n)) >> n],
}


def _compare_floats(predicate: str, a: float, b: float) -> bool:
    if predicate in ("true", "false"):
        return predicate == "true"
    if math.isnan(a) or math.isnan(b):
        return predicate.startswith("u")
    if predicate in ("ord", "uno"):
        return predicate == "ord"
    return COMPARISONS[predicate[1:]](a, b)


def _bitcast(value: Number, source: str, dtype: str) -> list[Number] | None:
    data = pack(value, source)
    result = unpack(data, dtype)
    # A Python float does not keep every NaN's payload.
    return [result] if pack(result, dtype) == data else None


def _exact(
    name: str, operands: Sequence[Number], source: str, dtype: str, attrs: Mapping[str, Any]
) -> list[Number] | None:
    if name in _PLAIN:
        return [_PLAIN[name](*operands)]
    if name == "arith.bitcast":
        return _bitcast(operands[0], source, dtype)
    if name == "arith.cmpf":
        return [_compare_floats(attrs["predicate"], *operands)]
    if name in ("arith.fptosi", "arith.fptoui"):
        count = 1 << bit_width(dtype)
        low = -count // 2 if name == "arith.fptosi" else 0
        return [_to_integer(operands[0], low, low + count - 1)]
    if not is_integer(source) or not all(isinstance(value, int) for value in operands):
        return None
    bits = bit_width(source)
    as_signed = [signed(int(value), bits) for value in operands]
    as_unsigned = [unsigned(value, bits) for value in as_signed]
    if name in _SIGNED:
        return [_SIGNED[name](*as_signed)]
    if name in _UNSIGNED:
        return [_UNSIGNED[name](*as_unsigned)]
    if name in _SIZED:
        return _SIZED[name](bits, *as_unsigned)
    if name == "arith.cmpi":
        predicate = attrs["predicate"]
        return [COMPARISONS[predicate[-2:]](*(as_unsigned if predicate[0] == "u" else as_signed))]
    if name in ("arith.sitofp", "arith.uitofp"):
        return [_to_float((as_signed if name == "arith.sitofp" else as_unsigned)[0], dtype)]
    return None


def fold(
    name: str,
    operands: Sequence[Number],
    operand_dtypes: Sequence[str],
    dtypes: Sequence[str],
    attrs: Mapping[str, Any],
) -> list[Number] | None:
    """The results of the op `name`, or None where they are left to the kernels."""
    results = _exact(name, operands, operand_dtypes[0], dtypes[0], attrs) if operands else None
    if results is None:
        return None
    return [representable(value, dtype) for value, dtype in zip(results, dtypes, strict=True)]
