"""The arithmetic of every other float, in an f32. A narrow format is rounded after each op."""

from __future__ import annotations

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.elements import float_format
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import bit_width, is_float
from compiler_bridge.legalize.calls import call
from compiler_bridge.legalize.emulate_types import i64, integers
from compiler_bridge.legalize.emulate_types.site import Site
from compiler_bridge.legalize.float_bits import from_bits, next_after, reduce_precision, to_bits

# The ops whose result is in the format of their operands without any rounding.
_EXACT = frozenset(
    (
        *("arith.negf", "arith.remf", "math.absf", "math.copysign"),
        *("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf"),
        *("math.ceil", "math.floor", "math.round", "math.roundeven", "math.trunc"),
    )
)


def rounded(b: Builder, x: Value, dtype: str) -> Value:
    if dtype == "f16":
        return b.op("core.quantize_to_f16", x)
    if not is_float(dtype) or bit_width(dtype) >= 32:
        return x
    if bit_width(dtype) == 8:
        return from_bits(b, to_bits(b, x, dtype), dtype)
    return call(b, f"quantize_to_{dtype}", x)


def _integer_power(site: Site) -> Value:
    b, (base, exponent) = site.b, site.operands
    if site.sources[1] != "i64":
        return site.again([base, integers.extend(b, exponent, site.sources[1], signed=True)])
    word = i64.low_word(site, exponent)
    if i64.fits_word(site, exponent):
        return site.again([base, word])
    power = call(b, "i64_sitofp", exponent, b.like(word, 31), dtype="f32")
    return call(b, "pow_whole", base, power, integers.truncate(b, word, "i1"))


def emulate(site: Site) -> Value:
    b, operands = site.b, site.operands
    format = "f32" if site.source == "f64" else site.source
    if site.name == "core.next_after":
        return next_after(b, operands[0], operands[1], format)
    if site.name == "core.reduce_precision":
        if bit_width(format) == 8:
            return rounded(b, reduce_precision(b, operands[0], "f32", site.op.attrs), format)
        return reduce_precision(b, operands[0], format, site.op.attrs)
    result = _integer_power(site) if site.name == "math.fpowi" else site.again(operands)
    is_exact = site.name in _EXACT and float_format(format).specials == "ieee"
    return result if is_exact else rounded(b, result, site.dtype)
