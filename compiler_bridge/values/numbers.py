"""Numbers of one element type: read from text, or made up."""

from __future__ import annotations

import math
import re

import numpy as np

from compiler_bridge.ir.dense import representable
from compiler_bridge.ir.types import bit_width, is_integer, is_unsigned, part_dtype
from compiler_bridge.runtime.elements import HOST_DTYPES, OWN_DTYPES, Array
from compiler_bridge.runtime.errors import ArgumentError

_FLAGS = re.ASCII | re.IGNORECASE
_INTEGER = re.compile(r"[+-]?\d{1,40}", _FLAGS)
_HEXADECIMAL = re.compile(r"[+-]?0x[\da-f]{1,16}", _FLAGS)
_DECIMAL = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", _FLAGS)
_NON_FINITE = re.compile(r"[+-]?(inf|infinity|nan)", _FLAGS)
_TRUTHS = {"0": 0, "00": 0, "false": 0, "1": 1, "01": 1, "true": 1}


def quoted(text: str) -> str:
    """Text as an error message shows it."""
    return f"'{text[:40]}...'" if len(text) > 40 else f"'{text}'"


def rounded(value: float, dtype: str) -> float:
    """The nearest value of a float type. NumPy's extra ones go by way of f32, as in the page."""
    if OWN_DTYPES[dtype] != HOST_DTYPES[dtype]:
        return float(stored(np.array([value]), dtype)[0])
    return float(representable(value, part_dtype(dtype)))


def stored(numbers: Array, dtype: str) -> Array:
    """Numbers as the type holds them; for a complex type, as its interleaved parts."""
    if dtype == "i1":
        return np.asarray(numbers % 2 == 1)
    with np.errstate(over="ignore"):
        parts = numbers.astype(HOST_DTYPES[part_dtype(dtype)])
    if OWN_DTYPES[dtype] != HOST_DTYPES[dtype]:
        return parts.astype(OWN_DTYPES[dtype]).astype(HOST_DTYPES[dtype])
    return parts.view(HOST_DTYPES[dtype])


def parse_number(word: str, dtype: str) -> int | float:
    if not is_integer(dtype):
        return _parse_real(word, dtype)
    if dtype == "i1":
        if word.lower() not in _TRUTHS:
            raise ArgumentError(f"{quoted(word)} is not 0, 1, true or false")
        return _TRUTHS[word.lower()]
    is_hexadecimal = _HEXADECIMAL.fullmatch(word)
    if not is_hexadecimal and not _INTEGER.fullmatch(word):
        raise ArgumentError(f"{quoted(word)} is not an integer")
    span = 1 << bit_width(dtype)
    low = 0 if is_unsigned(dtype) else -span // 2
    value = int(word, 16 if is_hexadecimal else 10)
    # Hexadecimal may spell a negative number's bits.
    if is_hexadecimal and low + span <= value < span:
        value -= span
    if not low <= value < low + span:
        raise ArgumentError(
            f"{quoted(word)} is out of range for {dtype} ({low} to {low + span - 1})"
        )
    return value


def _parse_real(word: str, dtype: str) -> float:
    if _NON_FINITE.fullmatch(word):
        return math.nan if "nan" in word.lower() else float(word)
    is_hexadecimal = _HEXADECIMAL.fullmatch(word)
    if not is_hexadecimal and not _DECIMAL.fullmatch(word):
        raise ArgumentError(f"{quoted(word)} is not a number")
    value = rounded(float(int(word, 16) if is_hexadecimal else word), dtype)
    if not math.isfinite(value):
        raise ArgumentError(f"{quoted(word)} is out of range for {dtype}")
    return value


def _mix(words: Array) -> Array:
    """MurmurHash3's finalizer."""
    bits = (words ^ words >> 16) * 0x85EBCA6B
    bits = (bits ^ bits >> 13) * 0xC2B2AE35
    return np.asarray(bits ^ bits >> 16)


def random_numbers(seed: int, count: int, dtype: str) -> Array:
    """Uniform: floats in [-1, 1), or integers from 0 to 99."""
    steps = np.arange(1, count + 1, dtype=np.uint32) * 0x9E3779B9
    bits = _mix(_mix(np.array([seed], np.uint32)) + steps)
    is_whole = HOST_DTYPES[dtype].kind in "biu"
    return bits % 100 if is_whole else (bits >> 8).astype(np.float32) / 2**23 - 1
