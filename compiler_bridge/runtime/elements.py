"""Elements as NumPy holds them, and as a device buffer does."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from compiler_bridge.program.format import Storage

Array: TypeAlias = NDArray[Any]

# The NumPy dtype of each element type: as results have it, at its own width, and in a word.
_FORMS = {
    "i1": ("bool", "bool", "int32"),
    "i8": ("int8", "int8", "int32"),
    "i16": ("int16", "int16", "int32"),
    "i32": ("int32", "int32", "int32"),
    "i64": ("int64", "int64", "int64"),
    "index": ("int64", "int64", "int64"),
    "ui8": ("uint8", "uint8", "uint32"),
    "ui16": ("uint16", "uint16", "uint32"),
    "ui32": ("uint32", "uint32", "uint32"),
    "ui64": ("uint64", "uint64", "uint64"),
    "f16": ("float16", "float16", "float32"),
    "f32": ("float32", "float32", "float32"),
    "f64": ("float64", "float64", "float32"),
    "complex<f32>": ("complex64", "complex64", "complex64"),
    "complex<f64>": ("complex128", "complex128", "complex64"),
    # NumPy itself has none of the rest.
    "bf16": ("float32", ml_dtypes.bfloat16, "float32"),
    "i4": ("int8", ml_dtypes.int4, "int32"),
    "ui4": ("uint8", ml_dtypes.uint4, "uint32"),
    "f8E3M4": ("float32", ml_dtypes.float8_e3m4, "float32"),
    "f8E4M3": ("float32", ml_dtypes.float8_e4m3, "float32"),
    "f8E4M3FN": ("float32", ml_dtypes.float8_e4m3fn, "float32"),
    "f8E4M3FNUZ": ("float32", ml_dtypes.float8_e4m3fnuz, "float32"),
    "f8E4M3B11FNUZ": ("float32", ml_dtypes.float8_e4m3b11fnuz, "float32"),
    "f8E5M2": ("float32", ml_dtypes.float8_e5m2, "float32"),
    "f8E5M2FNUZ": ("float32", ml_dtypes.float8_e5m2fnuz, "float32"),
    "f8E8M0FNU": ("float32", ml_dtypes.float8_e8m0fnu, "float32"),
}
HOST_DTYPES, OWN_DTYPES, WORD_DTYPES = (
    {dtype: np.dtype(forms[k]) for dtype, forms in _FORMS.items()} for k in range(3)
)
ELEMENT_TYPES = {own: dtype for dtype, own in reversed(OWN_DTYPES.items())}
"""The element type that a NumPy dtype stands for, where nothing says otherwise."""
NIBBLES = ("i4", "ui4")


def type_name(shape: Iterable[int | None], dtype: str) -> str:
    return "".join(f"{'?' if extent is None else extent}x" for extent in shape) + dtype


def is_narrow(dtype: str) -> bool:
    """Whether packed storage differs from a word for each element."""
    return OWN_DTYPES[dtype].itemsize < 4


def _stored_dtype(dtype: str, storage: Storage) -> np.dtype[Any]:
    return OWN_DTYPES[dtype] if storage == "packed" and is_narrow(dtype) else WORD_DTYPES[dtype]


def stored_bytes(count: int, dtype: str, storage: Storage) -> int:
    if storage == "packed" and dtype in NIBBLES:
        return (count + 1) // 2
    return count * _stored_dtype(dtype, storage).itemsize


def to_stored(array: Array, dtype: str, storage: Storage) -> Array:
    """The bytes of an array in a buffer. They are the array's own wherever that is possible."""
    with np.errstate(over="ignore", invalid="ignore"):
        elements = np.ascontiguousarray(array, _stored_dtype(dtype, storage))
    data = elements.reshape(-1).view(np.uint8)
    if storage == "packed" and dtype in NIBBLES:
        pairs = data[::2] & 15
        pairs[: data.size // 2] |= data[1::2] << 4
        return pairs
    return data


def from_stored(data: Array, count: int, dtype: str, storage: Storage) -> Array:
    """The inverse of `to_stored`, as a flat array."""
    if storage == "packed" and dtype in NIBBLES:
        data = _nibbles(data)[:count]
    elements = data.view(_stored_dtype(dtype, storage))
    if storage == "word" and dtype == "i1":
        elements = elements & 1
    elif storage == "word" and dtype in NIBBLES:
        elements = (elements & 15).astype(np.uint8).view(OWN_DTYPES[dtype])
    with np.errstate(over="ignore", invalid="ignore"):
        return elements.astype(HOST_DTYPES[dtype], copy=False)


def _nibbles(data: Array) -> Array:
    return np.stack([data & 15, data >> 4], axis=-1).reshape(-1)


def packed_size(dtype: str) -> int:
    """The bytes of one element in a raw file or a `dense_resource`."""
    return OWN_DTYPES[dtype].itemsize


def own_elements(data: bytes | memoryview | Array, dtype: str, count: int | None = None) -> Array:
    """The elements that raw bytes hold. `count` tells whether 4-bit ones come in pairs."""
    raw: Array = np.frombuffer(data, np.uint8)
    if dtype in NIBBLES:
        raw = raw & 15 if count in (None, raw.size) else _nibbles(raw)[:count]
    return np.asarray(raw != 0) if dtype == "i1" else raw.view(OWN_DTYPES[dtype])


def from_packed(data: bytes | memoryview, dtype: str) -> Array:
    return own_elements(data, dtype).astype(HOST_DTYPES[dtype], copy=False)
