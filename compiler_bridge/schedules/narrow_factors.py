"""Tells when a factor's 32-bit value is really an f16 or a byte, and packs such values in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from compiler_bridge.analysis.dependence import Contraction, Factor
from compiler_bridge.ir.core import number
from compiler_bridge.ir.dense import representable
from compiler_bridge.ir.elements import WORD_BITS
from compiler_bridge.ir.ops import Value, producer
from compiler_bridge.ir.types import bit_width
from compiler_bridge.schedules.builder import KernelBuilder

_DTYPES = ("f16", "i8", "ui8")
_SPARE_BITS = 24


class NarrowProduct(NamedTuple):
    """A contraction of factors that are both of `dtype`. Only a byte's low bits count in them."""

    dtype: str
    contraction: Contraction

    @property
    def per_word(self) -> int:
        return WORD_BITS // bit_width(self.dtype)

    def words(self, b: KernelBuilder, elements: Sequence[Value]) -> list[Value]:
        callee, count = "f16_word" if self.dtype == "f16" else "i8_word", self.per_word
        starts = range(0, len(elements), count)
        return [b.call(callee, *elements[k : k + count], dtype="i32") for k in starts]


def narrow_product(contraction: Contraction) -> NarrowProduct | None:
    for dtype in _DTYPES:
        rows, columns = (narrowed(x, dtype) for x in (contraction.rows, contraction.columns))
        if rows and columns:
            return NarrowProduct(dtype, replace(contraction, rows=rows, columns=columns))
    return None


def narrowed(factor: Factor, dtype: str) -> Factor | None:
    source = _unextended(factor.value, dtype)
    return None if source is None else replace(factor, value=source)


def _unextended(x: Value, dtype: str) -> Value | None:
    """A value with the same low bits, if `x` is one that the dtype holds exactly."""
    op = producer(x)
    if op is None or x.type.dtype != ("f32" if dtype == "f16" else "i32"):
        return None
    if op.name == "arith.constant":
        return x if representable(op.value, dtype) == op.value else None
    if op.name == "arith.select":
        return x if all(_unextended(arm, dtype) for arm in op.inputs[1:]) else None
    if dtype == "f16":
        is_rounded = op.attrs.get("callee") in ("quantize_to_f16", "quantize_with_shader_f16")
        return (
            x
            if is_rounded or (op.name == "core.load" and op.inputs[0].type.dtype == dtype)
            else None
        )
    if dtype == "ui8":
        return op.inputs[0] if op.name == "arith.andi" and number(op.inputs[1]) == 0xFF else None
    raised = producer(op.inputs[0]) if op.name == "arith.shrsi" else None
    if raised is None or raised.name != "arith.shli":
        return None
    return (
        raised.inputs[0]
        if number(op.inputs[1]) == number(raised.inputs[1]) == _SPARE_BITS
        else None
    )
