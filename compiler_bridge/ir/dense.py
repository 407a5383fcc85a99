"""Constant tensors, held as bytes and never as Python lists."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from compiler_bridge.ir.float_formats import decode, encode, rounded
from compiler_bridge.ir.types import ELEMENTS, bit_width, is_complex, is_float, is_unsigned

Number: TypeAlias = Any
"""An int, a float or a complex number, as the dtype beside it says. An i1 is 0 or 1."""


def representable(value: Number, dtype: str) -> Number:
    """`value` rounded to a float dtype, or wrapped into an integer one."""
    if is_complex(dtype):
        part = dtype[len("complex<") : -1]
        return complex(representable(value.real, part), representable(value.imag, part))
    if is_float(dtype):
        return rounded(float(value), dtype)
    bits = bit_width(dtype)
    if bits == 1 or is_unsigned(dtype):
        return int(value) % 2**bits
    return (int(value) + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def pack(value: Number, dtype: str) -> bytes:
    """The little-endian bytes of one element."""
    value = representable(value, dtype)
    if is_float(dtype) and not ELEMENTS[dtype].is_native:
        value = encode(value, dtype)
    parts = (value.real, value.imag) if is_complex(dtype) else (value,)
    return struct.pack("<" + ELEMENTS[dtype].host, *parts)


def unpack(data: bytes | memoryview, dtype: str) -> Number:
    parts = struct.unpack("<" + ELEMENTS[dtype].host, data)
    if is_complex(dtype):
        return complex(*parts)
    if ELEMENTS[dtype].is_native:
        return parts[0]
    return decode(parts[0], dtype) if is_float(dtype) else representable(parts[0], dtype)


def item_size(dtype: str) -> int:
    return max(bit_width(dtype) // 8, 1)


@dataclass(frozen=True, eq=False)
class Dense:
    """Row-major elements. `data` holds one element for a splat, and None for a missing resource."""

    dtype: str
    shape: tuple[int, ...]
    data: bytes | memoryview | None
    resource: str | None = None

    @classmethod
    def of(cls, values: Iterable[Number], shape: Iterable[int], dtype: str) -> Dense:
        return cls(dtype, tuple(shape), b"".join(pack(value, dtype) for value in values))

    @property
    def count(self) -> int:
        return math.prod(self.shape)

    @property
    def is_splat(self) -> bool:
        return self.data is not None and len(self.data) == item_size(self.dtype)

    def at(self, position: int) -> Number:
        assert self.data is not None
        size = item_size(self.dtype)
        start = 0 if self.is_splat else position * size
        return unpack(self.data[start : start + size], self.dtype)

    def values(self) -> list[Number]:
        """Every element: for attributes and small tables alone."""
        return [self.at(position) for position in range(self.count)]
