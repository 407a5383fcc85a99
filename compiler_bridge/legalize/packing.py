"""Narrow elements in a word, the first in its lowest bits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Literal

from compiler_bridge.ir.core import number
from compiler_bridge.ir.elements import FLOAT_PAIR, WORD_BITS
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.types import is_float
from compiler_bridge.legalize.float_bits import bits_function
from compiler_bridge.schedules.builder import KernelBuilder


def _converted(b: KernelBuilder, x: Value, dtype: str, direction: Literal["to", "from"]) -> Value:
    callee, constants = bits_function(dtype, direction)
    return b.call(callee, x, *map(b.index, constants), dtype="i32" if direction == "to" else "f32")


def unpacked(b: KernelBuilder, word: Value, dtype: str, bits: int, place: Index) -> Value:
    """One element of a word, in its register form. Only the low bits of an integer count."""
    if dtype == "f16" and isinstance(place, int):
        return b.lane(b.call("f16_pair", word, dtype=FLOAT_PAIR), place)
    low = word if place == 0 else b.op("arith.shrsi", word, b.index(place * bits))
    if dtype == "f16":
        return unpacked(b, low, dtype, bits, 0)
    if dtype == "i1":
        byte = b.op("arith.andi", low, b.index(2**bits - 1))
        return b.op("arith.cmpi", byte, b.index(0), dtype="i1", predicate="ne")
    return _converted(b, low, dtype, "from") if is_float(dtype) else low


def packed_word(b: KernelBuilder, elements: Sequence[Value], dtype: str, bits: int) -> Value:
    """A word that starts with these elements, and has zeros after them."""
    if dtype == "f16":
        low, high, *_ = (*elements, b.zero("f32"))
        return b.call("f16_word", low, high, dtype="i32")
    fields = []
    for place, x in enumerate(elements):
        if dtype == "i1":
            x = b.op("arith.extui", x, dtype="i32")
        elif is_float(dtype):
            x = _converted(b, x, dtype, "to")
        if dtype != "i1" and (place + 1) * bits < WORD_BITS:
            x = b.op("arith.andi", x, b.index(2**bits - 1))
        fields.append(b.op("arith.shli", x, b.index(place * bits)) if place else x)
    return reduce(lambda x, y: b.op("arith.ori", x, y), fields)


def repacked_word(call: Op) -> Value | None:
    """The word that a call packs, if its operands are that word's own elements, in order."""
    if call.callee not in ("f16_word", "i8_word"):
        return None
    sources = set()
    for place, x in enumerate(call.inputs):
        op = producer(x)
        if call.callee == "f16_word":
            pair = (
                producer(op.inputs[0])
                if op and op.attrs.get("static_position") == [place]
                else None
            )
            sources.add(pair.inputs[0] if pair and pair.attrs.get("callee") == "f16_pair" else None)
        elif op and op.name == "arith.shrsi" and place and number(op.inputs[1]) == 8 * place:
            sources.add(op.inputs[0])
        else:
            sources.add(None if place else x)
    return sources.pop() if len(sources) == 1 else None
