"""The bytes of a constant, from its literal. A ValueError here says what is wrong with it."""

from __future__ import annotations

import binascii
import math
import re
import struct
from collections.abc import Iterator

from compiler_bridge.ir.dense import item_size, pack, representable, unpack
from compiler_bridge.ir.types import (
    ELEMENTS,
    bit_width,
    is_complex,
    is_float,
    is_unsigned,
    part_dtype,
)
from compiler_bridge.reader.scanner import shortened

_NUMBER = re.compile(r"-?(?:0x[0-9A-Fa-f]{1,32}|\d{1,400}(\.\d*)?([eE][-+]?\d+)?)", re.ASCII)
_COMMENT = re.compile(r"//[^\n]*")
_BRACKETS = b"[]()"
_NOT_STRUCTURE = bytes(set(range(256)) - set(_BRACKETS + b","))
_CHUNK = 2**20
_BITS = [bytes(byte >> k & 1 for k in range(8)) for byte in range(256)]
_HIGH_NIBBLES = bytes(byte >> 4 for byte in range(256))
_TRUTH = b"\0" + b"\1" * 255


def number_of(text: str, dtype: str) -> int | float:
    """One literal as a number of a real dtype. A float in hexadecimal is its bits."""
    if text in ("true", "false") and dtype == "i1":
        return int(text == "true")
    match = _NUMBER.fullmatch(text)
    if match is None:
        raise ValueError(f"expected a number of type {dtype}, but found {shortened(text)!r}")
    bits = bit_width(dtype)
    if is_float(dtype):
        if "x" not in text:
            return float(representable(float(text), dtype))
        if text[0] == "-" or int(text, 16) >= 2**bits:
            raise ValueError(f"{text} is not the bits of an {dtype}")
        return float(unpack(int(text, 16).to_bytes(bits // 8, "little"), dtype))
    if match.lastindex:
        raise ValueError(f"expected an integer of type {dtype}, but found {shortened(text)}")
    number = int(text, 16 if "x" in text else 10)
    if not (0 if is_unsigned(dtype) else -(2 ** (bits - 1))) <= number < 2**bits:
        raise ValueError(f"{shortened(text)} does not fit in {dtype}")
    return int(representable(number, dtype))


def from_decimal(literal: str, shape: tuple[int, ...], dtype: str) -> bytes:
    """`1.0`, `(1.0, 2.0)` or `[[1, 2], [3, 4]]`."""
    text = _COMMENT.sub("", literal).encode(errors="replace").strip()
    if not math.prod(shape) and not text.strip(b"[], \t\r\n"):
        return b""
    _check_nesting(text, shape if text.startswith(b"[") else (), dtype)
    numbers = text.translate(bytes.maketrans(_BRACKETS, b" " * len(_BRACKETS)))
    data = b"".join(_packed(words, part_dtype(dtype)) for words in _chunks(numbers))
    return data if math.prod(shape) else b""


def _check_nesting(text: bytes, shape: tuple[int, ...], dtype: str) -> None:
    structure = text.translate(None, _NOT_STRUCTURE)
    expected = b"(,)" if is_complex(dtype) else b""
    if expected and expected not in structure:
        raise ValueError("a complex element is written (real, imaginary)")
    found = structure.count(b",") // (2 if expected else 1) + 1
    if found != math.prod(shape):
        if not text.startswith(b"["):
            raise ValueError("a list of elements is written in brackets, as in dense<[1, 2]>")
        raise ValueError(f"this constant has {found} elements, but its type has {math.prod(shape)}")
    for extent in reversed(shape):
        expected = b"[" + (expected + b",") * (extent - 1) + expected + b"]"
    if structure != expected:
        raise ValueError(f"this constant's brackets do not match its type's shape {list(shape)}")


def _chunks(numbers: bytes) -> Iterator[list[bytes]]:
    """The words between commas, a piece at a time: as objects they are many times their text."""
    start = 0
    while (end := numbers.find(b",", start + _CHUNK)) >= 0:
        yield numbers[start:end].split(b",")
        start = end + 1
    yield numbers[start:].split(b",")


def _packed(words: list[bytes], dtype: str) -> bytes:
    if ELEMENTS[dtype].is_native:
        convert = float if is_float(dtype) else int
        try:
            return struct.pack(f"<{len(words)}{ELEMENTS[dtype].host}", *map(convert, words))
        except (ValueError, OverflowError, struct.error):
            pass  # hexadecimal, out of range or wrong: each is looked at below
    packed = {word: _packed_word(word.strip().decode(), dtype) for word in dict.fromkeys(words)}
    return b"".join(map(packed.__getitem__, words))


def _packed_word(text: str, dtype: str) -> bytes:
    number = number_of(text, dtype)
    if text.startswith("0x"):  # keeps a NaN's payload
        return int(text, 16).to_bytes(item_size(dtype), "little")
    return pack(number, dtype)


def from_hexadecimal(digits: str) -> bytes:
    try:
        return binascii.unhexlify(digits)
    except ValueError:
        raise ValueError("this constant's bytes are not pairs of hexadecimal digits") from None


def from_bytes(data: bytes | memoryview, shape: tuple[int, ...], dtype: str) -> bytes | memoryview:
    """Little-endian elements, or one for a splat.

    An i1 takes a byte, or in older files a bit. An i4 takes the low half of a byte, or either half.
    """
    count, size = math.prod(shape), item_size(dtype)
    if dtype == "i1" and len(data) != count and len(data) == (count + 7) // 8:
        return b"".join(map(_BITS.__getitem__, data))[:count]
    if bit_width(dtype) == 4 and len(data) not in (size, count) and len(data) == (count + 1) // 2:
        nibbles = bytearray(2 * len(data))
        nibbles[::2], nibbles[1::2] = bytes(data), bytes(data).translate(_HIGH_NIBBLES)
        return bytes(nibbles[:count])
    if len(data) not in (size, count * size):
        raise ValueError(f"this constant has {len(data)} bytes, but its type takes {count * size}")
    if not count:
        return b""
    return bytes(data).translate(_TRUTH) if dtype == "i1" else data
