"""TOSA's Fourier transforms, which keep real and imaginary parts in separate tensors."""

from __future__ import annotations

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import part_dtype
from compiler_bridge.lowering.algorithms.fft import fft, rfft
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import Rules, require_rank


def _parts(b: Lowering, x: Value) -> list[Value]:
    return [b.op(name, x, dtype=part_dtype(x.type.dtype)) for name in ("complex.re", "complex.im")]


def _fft2d(b: Lowering, op: Op, real: Value, imaginary: Value) -> list[Value]:
    require_rank(3, input=real)
    if real.type.dtype not in ("f32", "f64") or imaginary.type.dtype != real.type.dtype:
        raise Refusal(f"expected two tensors of f32, but found {real.type} and {imaginary.type}")
    # TOSA's inverse is not scaled, so it is the forward transform with the parts exchanged.
    order = -1 if op.attrs.get("inverse") else 1
    x = b.op("complex.create", *[real, imaginary][::order], dtype=f"complex<{real.type.dtype}>")
    return _parts(b, fft(b, x, 2))[::order]


def _rfft2d(b: Lowering, op: Op, x: Value) -> list[Value]:
    require_rank(3, input=x)
    return _parts(b, rfft(b, x, 2))


RULES: Rules = {"fft2d": _fft2d, "rfft2d": _rfft2d}
