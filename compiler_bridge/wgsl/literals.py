"""Types and constants, as WGSL spells them."""

from __future__ import annotations

import math
import struct
from functools import cache, lru_cache

from compiler_bridge.ir.definitions.matrix_ops import matrix_of
from compiler_bridge.ir.dense import Number, representable
from compiler_bridge.ir.elements import FLOAT_PAIR, WORD_PAIR, register_dtype, split_vector
from compiler_bridge.ir.index import INT32_MIN

_SMALLEST_NORMAL = 2.0**-126
_LARGEST = (2 - 2.0**-23) * 2.0**127


@cache
def type_name(dtype: str) -> str:
    if matrix := matrix_of(dtype):
        element = matrix.element.replace("ui", "u")
        return f"subgroup_matrix_{matrix.use}<{element}, {matrix.columns}, {matrix.rows}>"
    lanes, lane = split_vector(register_dtype(dtype))
    return f"vec{lanes}{lane[0]}" if lanes > 1 else "bool" if lane == "i1" else lane


def integer(value: int) -> str:
    """An index's constant, which takes the type of what it meets."""
    if not INT32_MIN < value < 2**31:
        value = representable(value, "i32")
    return f"i32({value})" if value == INT32_MIN else str(value)


def _float(value: float, callees: dict[str, None]) -> str:
    text, callee = _float_of_bits(struct.pack(">f", representable(value, "f32")))
    if callee:
        callees[callee] = None
    return text


@lru_cache(maxsize=1024)
def _float_of_bits(bits: bytes) -> tuple[str, str | None]:
    """The text, and the library's function that it calls."""
    [value] = struct.unpack(">f", bits)
    if callee := {"7fc00000": "not_a_number", "7f800000": "infinity"}.get(bits.hex()):
        return f"{callee}()", callee
    if math.isnan(value) or not (_SMALLEST_NORMAL <= abs(value) <= _LARGEST or not any(bits)):
        return f"from_bits(0x{bits.hex()}u)", "from_bits"
    # WGSL rejects digits beyond the largest f32, even where they round to it.
    candidates = (float(f"{value:.{digits}g}") for digits in (6, 7, 8, 9))
    fitting = (x for x in candidates if abs(x) <= _LARGEST and representable(x, "f32") == value)
    return f"{next(fitting, value)!r}f", None


def literal(value: Number, dtype: str, callees: dict[str, None]) -> str:
    """A constant. One that WGSL cannot spell, or that a driver may lose, is made at run time.

    The library's functions that this takes are added to `callees`.
    """
    if dtype == "f32":
        return _float(value, callees)
    if dtype == "i1":
        return "true" if value else "false"
    if dtype == FLOAT_PAIR:
        return f"vec2f({_float(value.real, callees)}, {_float(value.imag, callees)})"
    if dtype == WORD_PAIR:
        return f"vec2i({literal(value, 'i32', callees)}, {literal(value >> 32, 'i32', callees)})"
    word = representable(value, "i32")
    return f"i32({word})" if word == INT32_MIN else f"{word}i"
