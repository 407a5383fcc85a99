"""Calls wgsl/library for the math that WGSL lacks, or does less exactly than MLIR asks."""

from __future__ import annotations

import math
from functools import reduce

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import number
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.rewriting import Rule, rewrite
from compiler_bridge.legalize.calls import call, calling, is_register, on_words
from compiler_bridge.legalize.cancellation import SUMS, keep_terms
from compiler_bridge.legalize.float_bits import next_after, reduce_precision

_LACKING = "cbrt copysign erf erfc expm1 log10 log1p"
_SPECIAL = "bessel_i1e digamma erf_inv lgamma polygamma zeta"
_INEXACT = "acos acosh asin asinh atan atan2 atanh cos cosh exp exp2 fma log log2 sin sinh tan tanh"
_CALLEES = {
    **{f"math.{name}": name for name in _LACKING.split()},
    **{f"core.{name}": name for name in _SPECIAL.split()},
    **{f"math.{name}": f"{name}_f32" for name in _INEXACT.split()},
    "math.round": "round_half_away",
    "math.ipowi": "i32_ipowi",
    "arith.remf": "fmod",
    "arith.remsi": "i32_remsi",
    "arith.floordivsi": "i32_floordivsi",
    "arith.ceildivsi": "i32_ceildivsi",
    "arith.ceildivui": "i32_ceildivui",
    "arith.fptosi": "f32_to_i32",
    "arith.fptoui": "f32_to_u32",
    "arith.uitofp": "u32_to_f32",
}
# Up to this power, repeated products are as accurate as pow.
_MOST_FACTORS = 4
_MINUS_INFINITY = -(2**23)


def _power(b: Builder, op: Op) -> Value:
    base, exponent = op.inputs
    known = number(exponent)
    if known is not None and known in range(1, _MOST_FACTORS + 1):
        return reduce(b.mul, [base] * int(known))
    if known is not None and known in range(-2, 0):
        return b.op("arith.divf", b.like(base, 1), reduce(b.mul, [base] * int(-known)))
    if known in (0.5, 1.5, -0.5, -1.5):
        return _half_power(b, base, known)
    if op.name == "math.powf":
        return call(b, "pow_f32", base, exponent)
    odd = b.convert(b.op("arith.andi", exponent, b.like(exponent, 1)), "i1")
    return call(b, "pow_whole", base, b.convert(exponent, "f32"), odd)


def _half_power(b: Builder, base: Value, exponent: float) -> Value:
    """Unlike a root, a power takes -inf for inf, and gives no negative zero or infinity."""
    bits = b.op("arith.bitcast", base, dtype="i32")
    base = b.select(
        b.compare("eq", bits, b.like(bits, _MINUS_INFINITY)), b.op("math.absf", base), base
    )
    root = b.op("math.sqrt" if exponent > 0 else "math.rsqrt", base)
    if abs(exponent) > 1:
        root = b.mul(root, base if exponent > 0 else b.mul(root, root))
    return b.op("math.absf", root)


def _divide(b: Builder, op: Op) -> Value | None:
    """A power of two has an exact reciprocal, so any device divides by it exactly."""
    divisor = number(op.inputs[1])
    if divisor is not None and abs(math.frexp(divisor)[0]) == 0.5 and abs(divisor) < 2.0**126:
        return None
    return call(b, "divide", *op.inputs)


def _masking(value: Value) -> tuple[Value, int] | None:
    """The word and the constant whose `andi` a value is."""
    op = producer(value)
    if op is not None and op.name == "arith.andi":
        for word, mask in (op.inputs, op.inputs[::-1]):
            if (bits := number(mask)) is not None:
                return word, bits
    return None


def _hide_merge(b: Builder, op: Op) -> Value | None:
    """lavapipe can miscompile (x & mask) | (y & ~mask): see copysign in the library."""
    first, second = map(_masking, op.inputs)
    if first is None or second is None or first[1] != ~second[1]:
        return None
    word, bits = second
    masked = b.op("arith.andi", word, call(b, "opaque_i32", b.like(word, bits)))
    return b.op(op.name, op.inputs[0], masked)


def _round_trip(b: Builder, op: Op) -> Value | None:
    """f32 to f16 and back is how a source spells a quantization."""
    narrowing = producer(op.inputs[0])
    if narrowing is None or narrowing.name != "arith.truncf" or not is_register(op.result.type):
        return None
    x = narrowing.inputs[0]
    if (x.type.dtype, narrowing.result.type.dtype, op.result.type.dtype) != ("f32", "f16", "f32"):
        return None
    return None if "roundingmode" in narrowing.attrs else b.op("core.quantize_to_f16", x)


_RULES: dict[str, Rule] = {
    **{name: calling(callee) for name, callee in _CALLEES.items()},
    **dict.fromkeys(SUMS, on_words(keep_terms)),
    **dict.fromkeys(("math.powf", "math.fpowi"), on_words(_power)),
    **dict.fromkeys(("arith.ori", "arith.xori", "arith.addi"), on_words(_hide_merge)),
    "arith.extf": _round_trip,
    "core.next_after": on_words(lambda b, op: next_after(b, op.inputs[0], op.inputs[1], "f32")),
    "core.reduce_precision": on_words(
        lambda b, op: reduce_precision(b, op.inputs[0], "f32", op.attrs)
    ),
}
_GUARDED: dict[str, Rule] = {
    "arith.divf": on_words(_divide),
    "math.sqrt": calling("sqrt_f32"),
    "math.rsqrt": calling("rsqrt"),
}
_UNGUARDED = {f"math.{name}": calling(f"{name}_finite") for name in ("erf", "exp", "log", "tanh")}


class PolyfillBuiltins(Pass):
    name = "polyfill-builtins"

    def apply(self, module: Op, compilation: Compilation) -> None:
        has_f16 = "shader-f16" in compilation.target.features
        quantize = calling("quantize_with_shader_f16" if has_f16 else "quantize_to_f16")
        hot = _UNGUARDED if compilation.assume_finite else _GUARDED
        rewrite(module, {**_RULES, **hot, "core.quantize_to_f16": quantize})
