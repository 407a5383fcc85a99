"""Elements as NumPy holds them, and as the 32-bit words of a device buffer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# The NumPy dtype of each element type: on the host, and on the device.
_LAYOUTS = {
    "i1": ("bool", "int32"),
    "i8": ("int8", "int32"),
    "i16": ("int16", "int32"),
    "i32": ("int32", "int32"),
    "i64": ("int64", "int64"),
    "index": ("int64", "int64"),
    "ui8": ("uint8", "uint32"),
    "ui16": ("uint16", "uint32"),
    "ui32": ("uint32", "uint32"),
    "ui64": ("uint64", "uint64"),
    "f16": ("float16", "float32"),
    "bf16": ("float32", "float32"),
    "f32": ("float32", "float32"),
    "f64": ("float64", "float32"),
    "complex<f32>": ("complex64", "complex64"),
    "complex<f64>": ("complex128", "complex64"),
}
HOST_DTYPES = {dtype: np.dtype(host) for dtype, (host, _) in _LAYOUTS.items()}
DEVICE_DTYPES = {dtype: np.dtype(device) for dtype, (_, device) in _LAYOUTS.items()}


def type_name(shape: Iterable[int | None], dtype: str) -> str:
    return "".join(f"{'?' if extent is None else extent}x" for extent in shape) + dtype


def to_words(array: Array, dtype: str) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.ascontiguousarray(array, DEVICE_DTYPES[dtype]).reshape(-1).view(np.uint32)


def from_words(words: Array, dtype: str) -> Array:
    elements = words.view(DEVICE_DTYPES[dtype])
    with np.errstate(over="ignore", invalid="ignore"):
        return (elements & 1 if dtype == "i1" else elements).astype(HOST_DTYPES[dtype], copy=False)


def packed_size(dtype: str) -> int:
    """The bytes of one element in a constant or a raw file."""
    return 2 if dtype == "bf16" else HOST_DTYPES[dtype].itemsize


def from_packed(data: bytes | memoryview, dtype: str) -> Array:
    if dtype == "bf16":
        return (np.frombuffer(data, np.uint16).astype(np.uint32) << 16).view(np.float32)
    if dtype == "i1":
        return np.asarray(np.frombuffer(data, np.uint8) != 0)
    return np.frombuffer(data, HOST_DTYPES[dtype])
