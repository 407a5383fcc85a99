"""The functions that `mlir-runner`'s libraries give a program, and other ways to print."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import is_float, is_integer
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.memory import access, printing
from compiler_bridge.lowering.memory.buffers import Memref, row_major
from compiler_bridge.lowering.operands import result_dtype

_CONVERSION = re.compile(r"%%|%([-+ #0]*\d{0,3}(?:\.\d{0,3})?)(?:hh|h|ll|l|z|j|t|L)?([a-zA-Z]?)")
_MEMREF_PRINTER = re.compile(r"print_?memref_?(shape)?_?(\dd|vector)?\w*", re.IGNORECASE)
_TEXTS = {"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}
_NUMBERS = ("printI64", "printU64", "printF16", "printBF16", "printF32", "printF64")
_NO_CLOCK = "a device has no clock, so @{} gives 0: `mlir-webgpu bench` times a program"


def printf(b: Lowering, format: str, values: Sequence[Value]) -> None:
    """C's, for numbers and characters."""
    pieces: list[printing.Piece] = []
    given, end = iter(values), 0
    for match in _CONVERSION.finditer(format):
        pieces.append(format[end : match.start()] + "%" * (match[0] == "%%"))
        end = match.end()
        if match[0] != "%%":
            x = next(given, None)
            if x is None or x.type.shape:
                raise Refusal(f"there must be a single number for {match[0]}")
            letters = "fFeEgG" if is_float(x.type.dtype) else "diuxXoc" * is_integer(x.type.dtype)
            if not match[2] or match[2] not in letters:
                raise Refusal(f"{match[0]} cannot print {x.type.dtype}")
            pieces.append(printing.shown(x, x.type.dtype, "printf", f"%{match[1]}{match[2]}"))
    printing.emit(b, [piece for piece in (*pieces, format[end:]) if piece != ""])


def debug_print(b: Lowering, op: Op, operands: Sequence[Any]) -> None:
    """The callback holds the format, so only its values can be printed."""
    if b.in_body or not b.compilation.use_version_2():
        b.warn("this Python callback, such as a jax.debug.print, is dropped")
        return
    b.warn("an export lacks the format of a jax.debug.print, so only the values are printed")
    pieces: list[printing.Piece] = []
    for x, source in zip(operands, op.inputs, strict=True):
        if source.type.container == "tensor":
            pieces += [" ", printing.shown(x, source.type.dtype, "array")]
    printing.emit(b, [*pieces[1:], "\n"])


def _print_memref(b: Lowering, op: Op, x: Any) -> None:
    """A tensor is printed as the memref that it would be bufferized to."""
    match = _MEMREF_PRINTER.fullmatch(_name(op))
    assert match is not None
    only_shape, is_ranked = bool(match[1]), bool(match[2])
    if isinstance(x, Memref):
        value, header = access.contents(b, x), [*x.sizes, x.offset, *x.strides]
    else:
        value, header = x, [*x.type.shape, 0, *row_major(x.type.shape)]
    field = printing.shown(
        value, op.inputs[0].type.dtype, "shape" if only_shape else "memref"
    ).field
    shown = printing.Shown(field, header, None if only_shape else value)
    printing.emit(b, ["Memref " if is_ranked else "Unranked Memref ", shown, "\n"])


def _print_number(b: Lowering, op: Op, x: Value) -> None:
    dtype = "ui64" if _name(op) == "printU64" else x.type.dtype
    printing.emit(b, [printing.shown(x, dtype)])


def _clock(b: Lowering, op: Op) -> Value:
    b.warn(_NO_CLOCK.format(_name(op)))
    return b.constant(0, result_dtype(op))


def _print_flops(b: Lowering, op: Op, x: Value) -> None:
    b.warn("a device has no clock, so @printFlops prints nothing: use `mlir-webgpu bench`")


def _verify(b: Lowering, op: Op, actual: Memref, expected: Memref) -> Value:
    """How many elements differ, floats by more than a millionth."""
    x, y = access.contents(b, actual), access.contents(b, expected)

    def differs(i: Indices) -> Value:
        found, wanted = b.load(x, i), b.load(y, i)
        is_close = b.compare("eq", found, wanted)
        if is_float(x.type.dtype):
            error, scale = (b.op("math.absf", n) for n in (b.sub(found, wanted), wanted))
            is_close = b.compare("le", error, b.mul(scale, b.like(scale, 1e-6)))
        return b.convert(b.op("arith.xori", is_close, b.like(is_close, 1)), "i32")

    return b.convert(b.sum(b.same_shape(x.type, y.type), differs), result_dtype(op))


def _name(call: Op) -> str:
    return str(call.attrs["callee"]).removeprefix("_mlir_ciface_")


def rule_for(call: Op) -> Rule | None:
    name = _name(call)
    if name in _TEXTS:
        return lambda b, op: printing.emit(b, [_TEXTS[name]])
    if name in _NUMBERS:
        return _print_number
    if name in ("rtclock", "nanoTime"):
        return _clock
    if name.startswith("verifyMemRef"):
        return _verify
    if _MEMREF_PRINTER.fullmatch(name):
        return _print_memref
    return _print_flops if name == "printFlops" else None
