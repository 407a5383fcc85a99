"""Fourier transforms, Cholesky factors and triangular solves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.algorithms import fft, triangular
from compiler_bridge.lowering.dialects.stablehlo.attributes import integers, required

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


def _fft(b: Lowering, op: Op, x: Value) -> Value:
    kind, lengths = required(op.attrs, "fft_type"), integers(op.attrs, "fft_length")
    rank = len(lengths)
    if kind not in ("FFT", "IFFT", "RFFT", "IRFFT"):
        raise Refusal(f"the type must be FFT, IFFT, RFFT or IRFFT, not {kind}")
    if not 1 <= rank <= min(x.type.rank, 3) or min(lengths) < 0:
        raise Refusal(f"the lengths {lengths} do not fit {x.type}")
    if kind in ("FFT", "IFFT"):
        return fft.fft(b, x, rank, inverse=kind == "IFFT")
    given = lengths if kind == "RFFT" else lengths[:-1]
    for length, extent in zip(given, x.type.shape[-rank:], strict=False):
        b.same(length, extent)
    return fft.rfft(b, x, rank) if kind == "RFFT" else fft.irfft(b, x, rank, lengths[-1])


def _cholesky(b: Lowering, op: Op, a: Value) -> Value:
    return triangular.cholesky(b, a, lower=bool(op.attrs.get("lower", False)))


def _triangular_solve(b: Lowering, op: Op, a: Value, rhs: Value) -> Value:
    transpose = required(op.attrs, "transpose_a")
    if transpose not in ("NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"):
        raise Refusal(f"transpose_a must be NO_TRANSPOSE, TRANSPOSE or ADJOINT, not {transpose}")
    flags = {
        name: bool(required(op.attrs, name)) for name in ("left_side", "lower", "unit_diagonal")
    }
    return triangular.triangular_solve(
        b, a, rhs, transpose=transpose != "NO_TRANSPOSE", conjugate=transpose == "ADJOINT", **flags
    )


RULES = {"cholesky": _cholesky, "fft": _fft, "triangular_solve": _triangular_solve}
