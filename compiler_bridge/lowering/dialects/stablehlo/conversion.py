"""Ops that change the element type: by value, or by reinterpreting bits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_complex, is_unsigned, part_dtype, signless
from compiler_bridge.lowering.dialects.stablehlo.attributes import operand_dtype, result_dtype
from compiler_bridge.lowering.idioms.integer_division import to_signed

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


def convert(b: Lowering, x: Value, source: str, target: str) -> Value:
    """`x`, a tensor or a scalar, from one dtype to another. Both dtypes carry their sign."""
    if source == "f64" and target in ("i32", "i64"):
        return to_signed(b, x, target)
    return b.convert(x, signless(target), is_unsigned(source), is_unsigned(target))


def _reinterpret(b: Lowering, x: Value, dtype: str) -> Value:
    return x if x.type.dtype == dtype else b.op("arith.bitcast", x, dtype=dtype)


def split_bits(b: Lowering, x: Value, dtype: str) -> Value:
    """Each element as a new last axis of narrower ones, the lowest bits first."""
    wide, narrow = bit_width(x.type.dtype), bit_width(dtype)

    def element(i: Sequence[Index]) -> Value:
        whole = _reinterpret(b, b.load(x, i[:-1]), f"i{wide}")
        shifted = b.op("arith.shrui", whole, b.convert(b.index(i[-1] * narrow), f"i{wide}"))
        return _reinterpret(b, b.op("arith.trunci", shifted, dtype=f"i{narrow}"), dtype)

    return b.generate([*x.type.shape, wide // narrow], element)


def join_bits(b: Lowering, x: Value, dtype: str) -> Value:
    """The inverse of `split_bits`."""
    wide, narrow = bit_width(dtype), bit_width(x.type.dtype)
    count = wide // narrow
    if x.type.shape[-1:] != (count,):
        raise Refusal(f"the last dimension must be {count}, to make {dtype} from {x.type.dtype}")

    def element(i: Sequence[Index]) -> Value:
        whole = b.constant(0, f"i{wide}")
        for k in range(count):
            bits = _reinterpret(b, b.load(x, [*i, k]), f"i{narrow}")
            piece = b.op("arith.extui", bits, dtype=f"i{wide}")
            whole = b.op("arith.ori", whole, b.op("arith.shli", piece, b.like(piece, k * narrow)))
        return _reinterpret(b, whole, dtype)

    return b.generate(x.type.shape[:-1], element)


def _recast_complex(b: Lowering, x: Value, dtype: str) -> Value:
    """The bits of a complex<f64> are two complex<f32>: one from each of its parts."""

    def joined(parts: Value) -> Value:
        def element(i: Sequence[Index]) -> Value:
            real, imaginary = (b.load(parts, [*i, k]) for k in range(2))
            return b.op("complex.create", real, imaginary, dtype=dtype)

        return b.generate(parts.type.shape[:-1], element)

    def part(i: Sequence[Index]) -> Value:
        z, own = b.load(x, i[:-1]), part_dtype(x.type.dtype)
        real, imaginary = (b.op(f"complex.{name}", z, dtype=own) for name in ("re", "im"))
        return b.select(b.less(i[-1], 1), real, imaginary)

    recast = split_bits if dtype == "complex<f32>" else join_bits
    return joined(recast(b, b.generate([*x.type.shape, 2], part), part_dtype(dtype)))


def _bitcast(b: Lowering, op: Op, x: Value) -> Value:
    source, target = x.type.dtype, signless(result_dtype(op))
    if source == target:
        return x
    # With f64 computed in f32, half of these parts would be made of bits that are lost.
    if is_complex(source) and is_complex(target) and b.compilation.has_f64:
        return _recast_complex(b, x, target)
    if is_complex(source) or is_complex(target):
        raise Refusal(f"the bits of {source} cannot be read as {target}")
    if source == "f64":
        b.warn("these are the bits of an f64 that was rounded to f32, so the low 29 are zero")
    if bit_width(source) == bit_width(target):
        return b.elementwise(lambda value: _reinterpret(b, value, target), x)
    return (split_bits if bit_width(source) > bit_width(target) else join_bits)(b, x, target)


RULES = {
    "bitcast_convert": _bitcast,
    # By the time that a rule sees a quantized tensor, `quantized.py` has made it one of floats.
    **dict.fromkeys(
        ("convert", "uniform_quantize", "uniform_dequantize"),
        lambda b, op, x: convert(b, x, operand_dtype(op), result_dtype(op)),
    ),
}
