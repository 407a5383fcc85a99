"""How a Program says what it prints. `docs/program.md` describes it.

A *log* is a buffer of 32-bit words that holds *records* end to end, and then a 0. A record is the
number of a format, counted from 1, and the words of that format's fields. Output was cut where
the records reach a log's last word.
"""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

MOST_WORDS = 2**21
"""A call's output is cut after this many words."""
MOST_WORDS_IN_LOOPS = 2**18
"""The size of the log of a loop or a branch."""


class Field(TypedDict):
    """`rank` sizes, for a memref its offset and `rank` strides, and then the elements.

    A 64-bit integer or a complex number takes two words, and any float is an f32. The style
    `shape` is a memref without its elements, and `printf` a number that C's `conversion` formats.
    """

    style: Literal["vector", "memref", "shape", "array", "printf"]
    dtype: str
    rank: int
    conversion: NotRequired[str]


class Format(TypedDict):
    """Text and fields, in order. A fault is not printed: it fails the call."""

    line: int
    pieces: list[str | Field]
    is_fault: NotRequired[bool]
