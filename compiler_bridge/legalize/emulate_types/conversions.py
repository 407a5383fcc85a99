"""Constants of the emulated types, and conversions to and from them."""

from __future__ import annotations

import math
from collections.abc import Callable

from compiler_bridge.ir.dense import Dense, Number
from compiler_bridge.ir.elements import FLOAT_PAIR, WORD_PAIR, float_format
from compiler_bridge.ir.index import INT32_MAX, INT32_MIN, bounds, fits_word
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.simplify import index_of
from compiler_bridge.ir.types import bit_width, is_complex, is_float
from compiler_bridge.legalize.calls import call
from compiler_bridge.legalize.emulate_types import i64
from compiler_bridge.legalize.emulate_types.floats import rounded
from compiler_bridge.legalize.emulate_types.integers import extend, is_signed, truncate
from compiler_bridge.legalize.emulate_types.site import HELD_IN, Range, Site
from compiler_bridge.legalize.float_bits import from_bits, to_bits

_LEAST_F32 = 2.0**-126
_GREATEST_F32 = (2 - 2.0**-23) * 2.0**127


def _lanes(site: Site, numbers: list[Number], dtype: str) -> Value:
    type = site.op.result.type.with_dtype(dtype)
    if type.container == "scalar":
        return site.b.constant(numbers[0], dtype)
    attrs = {"value": Dense.of(numbers, site.op.value.shape, dtype)}
    return site.b.insert(Op("arith.constant", (), [type], attrs, position=site.op.position))[0]


def _within_f32(number: float) -> float:
    """Masks and guards such as `finfo.min` and `1e-300` must stay finite, and not become 0."""
    if number == 0 or not math.isfinite(number):
        return number
    return math.copysign(min(max(abs(number), _LEAST_F32), _GREATEST_F32), number)


def constant(site: Site) -> Value:
    b, value = site.b, site.op.value
    if site.name == "complex.constant":
        value = complex(*value)
    numbers = [value]
    if isinstance(value, Dense):
        numbers = [value.at(0)] if value.is_splat else value.values()
    if is_complex(site.dtype):
        real = _lanes(site, [z.real for z in numbers], "f32")
        imaginary = _lanes(site, [z.imag for z in numbers], "f32")
        return call(b, "complex_create", real, imaginary, dtype=FLOAT_PAIR)
    if site.dtype == "f64":
        numbers = [_within_f32(number.real) for number in numbers]
    if site.dtype != "i64":
        return _lanes(site, numbers, HELD_IN[site.dtype])
    low = _lanes(site, numbers, "i32")
    if min(numbers) >= INT32_MIN and max(numbers) <= INT32_MAX:
        return i64.widen(site, low, (min(numbers), max(numbers)))
    return call(
        b, "i64_from_words", low, _lanes(site, [n >> 32 for n in numbers], "i32"), dtype=WORD_PAIR
    )


def _type_range(dtype: str, signed: bool) -> Range:
    count = 1 << bit_width(dtype)
    return (-count // 2, count // 2 - 1) if signed else (0, count - 1)


def _widened(site: Site, x: Value, source: str) -> Value:
    signed = is_signed(site)
    word = extend(site.b, x, source, signed)
    index = index_of(word)
    if index is not None and fits_word(index) and (signed or bounds(index)[0] >= 0):
        return i64.widen(site, word, bounds(index))
    return i64.widen(site, word, _type_range(source, signed))


def _resize(site: Site) -> Value:
    """An index is one word on the device."""
    b, x, source = site.b, site.operands[0], site.source
    if source == "index":
        x, source = b.op(site.name, x, dtype="i32"), "i32"
    if site.dtype == "i64":
        return _widened(site, x, source)
    if source == "i64":
        x = i64.low_word(site, x)
    elif bit_width(site.dtype) > bit_width(source):
        x = extend(b, x, source, is_signed(site))
    return (
        b.op(site.name, x, dtype="index") if site.dtype == "index" else truncate(b, x, site.dtype)
    )


def _integer_to_float(site: Site) -> Value:
    b, x, source, signed = site.b, site.operands[0], site.source, is_signed(site)
    # Rounding to f32 first would round twice, unless the format overflows before that can happen.
    twice = bit_width(site.dtype) < 32 and float_format(site.dtype).greatest > 2**24
    if twice and source == "i32":
        x, source = _widened(site, x, source), "i64"
    if source != "i64":
        name = site.name if source == "i32" else "arith.sitofp"
        result = b.op(name, extend(b, x, source, signed), dtype="f32")
    elif signed and not twice and i64.fits_word(site, x):
        result = b.op(site.name, i64.low_word(site, x), dtype="f32")
    else:
        kept = b.like(i64.low_word(site, x), 24 if twice else 31)
        result = call(b, site.name.replace("arith.", "i64_"), x, kept, dtype="f32")
    return rounded(b, result, site.dtype)


def _float_to_integer(site: Site) -> Value:
    b, x = site.b, site.operands[0]
    if site.dtype == "i64":
        return call(b, site.name.replace("arith.", "i64_"), x, dtype=WORD_PAIR)
    if site.dtype == "i32":
        return b.op(site.name, x, dtype="i32")
    word = b.op("arith.fptosi", x, dtype="i32")
    low, high = _type_range(site.dtype, is_signed(site))
    word = b.op("arith.minsi", b.op("arith.maxsi", word, b.like(word, low)), b.like(word, high))
    return truncate(b, word, site.dtype)


def _extend_float(site: Site) -> Value:
    """More bits need not mean more range."""
    fits = float_format(site.source).greatest_exponent <= float_format(site.dtype).greatest_exponent
    return site.operands[0] if fits else rounded(site.b, site.operands[0], site.dtype)


def _bitcast(site: Site) -> Value:
    b, x, source = site.b, site.operands[0], site.source
    if source == site.dtype:
        return x
    if source == "f64":
        return call(b, "f64_to_bits", x, dtype=WORD_PAIR)
    if site.dtype == "f64":
        return call(b, "f64_from_bits", x, dtype="f32")
    bits = to_bits(b, x, source) if is_float(source) else x
    return from_bits(b, bits, site.dtype) if is_float(site.dtype) else bits


RULES: dict[str, Callable[[Site], Value]] = {
    "arith.extsi": _resize,
    "arith.extui": _resize,
    "arith.trunci": _resize,
    "arith.index_cast": _resize,
    "arith.index_castui": _resize,
    "arith.sitofp": _integer_to_float,
    "arith.uitofp": _integer_to_float,
    "arith.fptosi": _float_to_integer,
    "arith.fptoui": _float_to_integer,
    "arith.extf": _extend_float,
    "arith.truncf": lambda site: rounded(site.b, site.operands[0], site.dtype),
    "arith.bitcast": _bitcast,
}
