"""Scalars of any type as 32-bit words, so that one tensor can hold all of a thread's state."""

from __future__ import annotations

from collections.abc import Iterator

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import is_complex, is_float, part_dtype


def word_count(dtype: str) -> int:
    return 2 if dtype == "i64" or is_complex(dtype) else 1


def to_words(b: Builder, x: Value) -> list[Value]:
    dtype = x.type.dtype
    if is_complex(dtype):
        parts = (b.op(f"complex.{part}", x, dtype=part_dtype(dtype)) for part in ("re", "im"))
        return [word for part in parts for word in to_words(b, part)]
    if is_float(dtype):
        return [b.op("arith.bitcast", b.convert(x, "f32"), dtype="i32")]
    if dtype == "i64":
        return [b.convert(half, "i32") for half in (x, b.op("arith.shrui", x, b.like(x, 32)))]
    return [b.convert(x, "i32")]


def from_words(b: Builder, words: Iterator[Value], dtype: str) -> Value:
    if is_complex(dtype):
        parts = [from_words(b, words, part_dtype(dtype)) for _ in range(2)]
        return b.op("complex.create", *parts, dtype=dtype)
    if is_float(dtype):
        return b.convert(b.op("arith.bitcast", next(words), dtype="f32"), dtype)
    if dtype == "i64":
        low, high = (b.convert(next(words), dtype, from_unsigned=True) for _ in range(2))
        return b.op("arith.ori", low, b.op("arith.shli", high, b.like(high, 32)))
    return b.convert(next(words), dtype)
