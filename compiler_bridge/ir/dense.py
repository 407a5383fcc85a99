"""Constant tensors, held as bytes and never as Python lists."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from compiler_bridge.ir.elements import float_format
from compiler_bridge.ir.types import ELEMENTS, bit_width, is_complex, is_float, is_unsigned

Number: TypeAlias = Any
"""An int, a float or a complex number, as the dtype beside it says. An i1 is 0 or 1."""


def representable(value: Number, dtype: str) -> Number:
    """`value` rounded to a float dtype, or wrapped into an integer one."""
    if is_complex(dtype):
        part = dtype[len("complex<") : -1]
        return complex(representable(value.real, part), representable(value.imag, part))
    if is_float(dtype):
        return _rounded(float(value), dtype)
    bits = bit_width(dtype)
    if bits == 1 or is_unsigned(dtype):
        return int(value) % 2**bits
    return (int(value) + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def _rounded(value: float, dtype: str) -> float:
    if dtype == "f64" or value == 0 or not math.isfinite(value):
        return value
    precision, least, greatest = float_format(dtype)
    exponent = math.frexp(value)[1] - 1
    if exponent <= greatest:
        unit = max(exponent, least) - precision + 1
        result = math.ldexp(round(math.ldexp(value, -unit)), unit)
        if abs(result) < 2.0 ** (greatest + 1):
            return math.copysign(result, value)
    return math.copysign(math.inf, value)


def pack(value: Number, dtype: str) -> bytes:
    """The little-endian bytes of one element."""
    value = representable(value, dtype)
    if dtype == "bf16":
        return struct.pack("<f", value)[2:]
    parts = (value.real, value.imag) if is_complex(dtype) else (value,)
    return struct.pack("<" + ELEMENTS[dtype].host, *parts)


def unpack(data: bytes | memoryview, dtype: str) -> Number:
    if dtype == "bf16":
        return struct.unpack("<f", b"\0\0" + bytes(data))[0]
    parts = struct.unpack("<" + ELEMENTS[dtype].host, data)
    if is_complex(dtype):
        return complex(*parts)
    return int(parts[0]) if dtype == "i1" else parts[0]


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
