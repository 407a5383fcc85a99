"""Turns a call's logs into the text that `mlir-runner` would have written."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from compiler_bridge.ir.types import device_words, is_complex, is_float
from compiler_bridge.program.format import Assertion
from compiler_bridge.program.printing import MOST_WORDS, Field, Format
from compiler_bridge.runtime.elements import Array

CUT = "\n[the output is cut here: the program prints more than a call can hold]\n"


class Printed(NamedTuple):
    text: str
    fault: Assertion | None


class _Words:
    """A log, from its start. Its last word is not part of any record."""

    def __init__(self, log: Array, room: int) -> None:
        self.log, self.position, self.end = log, 0, min(log.size - 1, room)

    @property
    def is_cut(self) -> bool:
        return self.position > self.end

    def take(self, count: int) -> Array:
        start, self.position = self.position, self.position + count
        return self.log[min(start, self.end) : min(self.position, self.end)]

    def has_more(self) -> bool:
        return bool(self.log[self.position])


def read_logs(formats: Sequence[Format], logs: Sequence[Array]) -> Printed:
    parts, fault, room = [], None, MOST_WORDS
    for log in logs:
        words = _Words(log, room)
        while not words.is_cut and words.has_more():
            for number in words.take(1):
                format = formats[number - 1]
                pieces = (piece for piece in format["pieces"] if not words.is_cut)
                text = "".join(x if isinstance(x, str) else _field(x, words) for x in pieces)
                if format.get("is_fault"):
                    fault = Assertion(message=text, line=format["line"])
                else:
                    parts.append(text)
        if words.is_cut:
            return Printed("".join(parts) + CUT, fault)
        room -= words.position
    return Printed("".join(parts), fault)


def _numbers(words: Array, dtype: str) -> list[Any]:
    kind = "u" if dtype.startswith("u") or dtype == "index" else "i"
    kind = "c" if is_complex(dtype) else "f" if is_float(dtype) else kind
    width = device_words(dtype)
    whole = np.ascontiguousarray(words[: words.size - words.size % width])
    return list(whole.view(f"{kind}{4 * width}").tolist())


def _field(field: Field, words: _Words) -> str:
    style, dtype, rank = field["style"], field["dtype"], field["rank"]
    header = words.take(2 * rank + 1 if style in ("memref", "shape") else rank).tolist()
    if words.is_cut:
        return ""
    shape = [max(extent, 0) for extent in header[:rank]]
    count = 0 if style == "shape" else math.prod(shape)
    numbers = _numbers(words.take(count * device_words(dtype)), dtype)
    if style == "printf":
        return "".join(_converted(field["conversion"], x, dtype) for x in numbers)
    # C++ prints an int8_t as a character.
    is_text = style == "memref" and dtype == "i8"
    texts = [chr(x % 256) if is_text else _number(x) for x in numbers]
    if style == "vector":
        return _nested(texts, shape, "( ", [", "] * rank, " )")
    if style == "array":
        gaps = ["\n" * (rank - 1 - k) + " " * (k + 1 if k < rank - 1 else 1) for k in range(rank)]
        return _nested(texts, shape, "[", gaps, "]")
    offset, *strides = header[rank:]
    described = f"base@ = 0x0 rank = {rank} offset = {offset} sizes = {shape} strides = {strides}"
    if style == "shape":
        return described
    gaps = [", " + "\n" * (k < rank - 1) + " " * (k + 1) for k in range(rank)]
    return f"{described} data = \n{_nested(texts, shape or [1], '[', gaps or [''], ']')}"


def _nested(
    texts: list[str], shape: Sequence[int], opener: str, gaps: Sequence[str], closer: str
) -> str:
    """`gaps` has what stands between neighbours along each axis."""
    if 0 in shape:
        return opener + closer
    for extent, gap in zip(reversed(shape), reversed(gaps), strict=True):
        rows = (texts[k : k + extent] for k in range(0, len(texts), extent))
        texts = [opener + gap.join(row) + closer for row in rows]
    return "".join(texts)


def _number(x: complex) -> str:
    if isinstance(x, complex):
        return f"({x.real:g},{x.imag:g})"
    return f"{x:g}" if isinstance(x, float) else str(x)


def _converted(conversion: str, x: Any, dtype: str) -> str:
    """As C's printf would, where Python's own differs."""
    letter = conversion[-1]
    if letter in "uxXo":
        x %= 2 ** (32 * device_words(dtype))
    elif letter == "c":
        x %= 256
    elif not math.isfinite(x):
        conversion = re.sub(r"(?<=^%)[-+ #0]*", lambda flags: flags[0].replace("0", ""), conversion)
    return str(conversion % x).replace("0o", "0")
