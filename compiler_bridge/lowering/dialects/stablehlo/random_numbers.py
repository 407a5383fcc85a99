"""Random bits from a given state, and the stateless `rng`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_complex, is_float, signless
from compiler_bridge.lowering.algorithms import random_bits
from compiler_bridge.lowering.dialects.stablehlo.attributes import required, result_dtype
from compiler_bridge.lowering.dialects.stablehlo.conversion import join_bits, split_bits
from compiler_bridge.lowering.dialects.stablehlo.shapes import declared_shape, shape_in

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering

_GENERATORS = {
    "DEFAULT": random_bits.philox,
    "PHILOX": random_bits.philox,
    "THREE_FRY": random_bits.threefry,
}


def bit_generator(b: Lowering, op: Op, state: Value, shape: Value | None = None) -> list[Value]:
    algorithm, dtype = required(op.attrs, "rng_algorithm"), signless(result_dtype(op, 1))
    if algorithm not in _GENERATORS:
        raise Refusal(f"the algorithm must be one of {', '.join(_GENERATORS)}, not {algorithm}")
    if is_complex(dtype) or dtype == "i1":
        raise Refusal(f"it makes integers or floats, not {dtype}")
    extents = declared_shape(op, 1) if shape is None else shape_in(b, op, shape, 1)
    given = state.type
    if given.dtype == "i32" and given.shape in ((4,), (6,)):
        state = join_bits(b, b.reshape(state, [given.shape[0] // 2, 2]), "i64")
    state, bits = _GENERATORS[algorithm](b, state, extents, f"i{bit_width(dtype)}")
    if given.dtype == "i32":
        state = b.reshape(split_bits(b, state, "i32"), given.shape)
    return [state, b.op("arith.bitcast", bits, dtype=dtype) if is_float(dtype) else bits]


def _fraction(b: Lowering, bits: Value) -> Value:
    """A uniform f32 in [0, 1), from the top 24 of 32 bits."""
    top = b.convert(b.op("arith.shrui", bits, b.like(bits, 8)), "f32")
    return b.mul(top, b.like(top, 2.0**-24))


def _normal(b: Lowering, bits: Value, mean: Value, deviation: Value) -> Value:
    """The inverse of the distribution function, at the middle of one of 2^23 equal steps."""
    odd = b.op("arith.ori", b.convert(bits, "i32"), b.constant(256, "i32"))
    centered = b.sub(b.mul(_fraction(b, odd), b.constant(2, "f32")), b.constant(1, "f32"))
    unit = b.mul(b.op("core.erf_inv", centered), b.constant(math.sqrt(2), "f32"))
    return b.add(mean, b.mul(deviation, b.convert(unit, mean.type.dtype)))


def _uniform(b: Lowering, bits: Value, low: Value, high: Value) -> Value:
    dtype, span = low.type.dtype, b.sub(high, low)
    if not is_float(dtype):
        offset = b.op("arith.remui", bits, b.convert(span, "i64", from_unsigned=True))
        return b.add(low, b.convert(offset, dtype))
    value = b.add(low, b.mul(span, b.convert(_fraction(b, b.convert(bits, "i32")), dtype)))
    # Rounding can reach the upper end, which the interval leaves out.
    return b.select(b.compare("lt", value, high), value, low)


def _rng(b: Lowering, op: Op, first: Value, second: Value, shape: Value) -> Value:
    distribution, dtype = required(op.attrs, "rng_distribution"), first.type.dtype
    allowed = ("UNIFORM", "NORMAL") if is_float(dtype) else ("UNIFORM",)
    if distribution not in allowed or is_complex(dtype):
        raise Refusal(f"there is no {distribution} distribution of {dtype}")
    if b.in_loop:
        raise Refusal("it has no state to vary in a loop; use stablehlo.rng_bit_generator")
    b.warn("stablehlo.rng has no seed, so every run gives the same numbers")
    seed = b.dense(Dense.of([op.position.line, op.position.column << 40], [2], "i64"))
    bits = random_bits.threefry(b, seed, shape_in(b, op, shape), "i64")[1]
    draw = _uniform if distribution == "UNIFORM" else _normal
    return b.elementwise(lambda *scalars: draw(b, *scalars), bits, first, second)


RULES = {"rng": _rng, "rng_bit_generator": bit_generator}
