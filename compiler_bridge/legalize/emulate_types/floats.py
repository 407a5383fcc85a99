"""f16, bf16 and f64 arithmetic, in an f32. The two narrow formats are rounded after each op."""

from __future__ import annotations

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Value
from compiler_bridge.legalize.calls import call
from compiler_bridge.legalize.emulate_types import i64, integers
from compiler_bridge.legalize.emulate_types.site import Site
from compiler_bridge.legalize.float_bits import next_after, reduce_precision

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
    return call(b, "quantize_to_bf16", x) if dtype == "bf16" else x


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
        return reduce_precision(b, operands[0], format, site.op.attrs)
    result = _integer_power(site) if site.name == "math.fpowi" else site.again(operands)
    return result if site.name in _EXACT else rounded(b, result, site.dtype)
