"""Finds the elements of a Program's constants: in itself, in `resources`, or in a checkpoint."""

from __future__ import annotations

import difflib
import json
import math
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from compiler_bridge.program.format import Constant
from compiler_bridge.runtime.elements import (
    ELEMENT_TYPES,
    HOST_DTYPES,
    NIBBLES,
    Array,
    own_elements,
    packed_size,
    type_name,
)
from compiler_bridge.runtime.errors import RunError

Resources: TypeAlias = Mapping[str, bytes | memoryview]
Weights: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

SAFETENSORS_TYPES = {
    "BOOL": "i1",
    "BF16": "bf16",
    "C64": "complex<f32>",
    "F8_E4M3": "f8E4M3FN",
    "F8_E5M2": "f8E5M2",
    "F8_E8M0": "f8E8M0FNU",
    "F8_E4M3FNUZ": "f8E4M3FNUZ",
    "F8_E5M2FNUZ": "f8E5M2FNUZ",
    **{f"F{bits}": f"f{bits}" for bits in (16, 32, 64)},
    **{f"I{bits}": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"U{bits}": f"ui{bits}" for bits in (8, 16, 32, 64)},
}
_CONVERTIBLE = {"f16", "bf16", "f32"}
_CHUNK_ELEMENTS = 2**22


class Stored(NamedTuple):
    """A tensor that has not been read yet. `elements(start, stop)` reads some, flattened."""

    dtype: str
    shape: tuple[int, ...]
    elements: Callable[[int, int], Array]


def _in_memory(array: Array, dtype: str) -> Stored:
    return Stored(dtype, array.shape, lambda start, stop: array.reshape(-1)[start:stop])


class Checkpoint:
    """Tensors by name. Only headers are read at first, so a fault is found before any upload."""

    def __init__(self, weights: Weights | None = None, resources: Resources | None = None) -> None:
        self._resources = resources or {}
        self._given: Mapping[str, Any] | None = None
        if isinstance(weights, str | os.PathLike):
            files = _shards(Path(weights))
            self._given = {name: each for file in files for name, each in _read_header(file)}
        elif weights is not None:
            self._given = weights

    def chunks(self, constant: Constant) -> Iterator[Array]:
        """Checks the constant at once. Its elements are read as the result is iterated."""
        stored, start = self._find(constant), constant.get("start", 0)
        stop = start + constant["count"]
        firsts = range(start, stop, _CHUNK_ELEMENTS)
        return (stored.elements(first, min(first + _CHUNK_ELEMENTS, stop)) for first in firsts)

    def _find(self, constant: Constant) -> Stored:
        name, dtype = constant["resource"] or "", constant["dtype"]
        if constant["data"] is not None:
            return _in_memory(own_elements(constant["data"], dtype, constant["count"]), dtype)
        if name in self._resources:
            return _from_bytes(self._resources[name], constant)
        if self._given is None:
            raise RunError(
                f"the weights of dense_resource<{name}> are missing: give them as `weights` "
                "(--weights), or export the model with its dialect_resources block"
            )
        if name not in self._given:
            nearest = difflib.get_close_matches(name, self._given, 1, 0)
            hint = f"; the nearest name is '{nearest[0]}'" if nearest else ""
            raise RunError(f"the weights have no tensor named '{name}'{hint}")
        found = self._given[name]
        if isinstance(found, bytes | bytearray | memoryview):
            return _from_bytes(memoryview(found), constant)
        stored = found if isinstance(found, Stored) else _from_array(found)
        if not _serves(stored, constant):
            wanted = type_name(constant.get("shape", [constant["count"]]), dtype)
            has = type_name(stored.shape, stored.dtype)
            hint = self._nearest_that_serves(name, constant)
            raise RunError(f"the weight '{name}' is {has}, but the program needs {wanted}{hint}")
        return stored

    def _nearest_that_serves(self, name: str, constant: Constant) -> str:
        given = (self._given or {}).items()
        others = [key for key, x in given if isinstance(x, Stored) and _serves(x, constant)]
        nearest = difflib.get_close_matches(name, others, 1, 0)
        return f"; the nearest name of that type is '{nearest[0]}'" if nearest else ""


def _serves(stored: Stored, constant: Constant) -> bool:
    found, wanted = stored.dtype, constant["dtype"]
    is_typed = (
        {found, wanted} <= _CONVERTIBLE
        or found.removeprefix("u") == wanted.removeprefix("u")
        or HOST_DTYPES.get(found) == HOST_DTYPES[wanted] == HOST_DTYPES["i64"]
        # A checkpoint has no type of four bits, so it holds one such element in each byte.
        or (wanted in NIBBLES and found in ("i8", "ui8"))
    )
    if "shape" in constant:
        return is_typed and stored.shape == tuple(constant["shape"])
    return is_typed and math.prod(stored.shape) == constant["count"]


def _from_array(value: Any) -> Stored:
    array = np.asarray(value)
    return _in_memory(array, ELEMENT_TYPES.get(array.dtype.newbyteorder("="), str(array.dtype)))


def _from_bytes(given: bytes | memoryview, constant: Constant) -> Stored:
    data, dtype = memoryview(given).cast("B"), constant["dtype"]
    count = math.prod(constant.get("shape", [constant["count"]]))
    wanted = count * packed_size(dtype)
    if len(data) != wanted and not (dtype in NIBBLES and len(data) == (count + 1) // 2):
        raise RunError(
            f"dense_resource<{constant['resource']}> has {len(data):,} bytes, but "
            f"{count:,} elements of {dtype} take {wanted:,}"
        )
    return _in_memory(own_elements(data, dtype, count), dtype)


def _shards(path: Path) -> list[Path]:
    """A file, the files that an index names, or those of a folder."""
    if path.is_dir():
        indices = sorted(path.glob("*.safetensors.index.json"))
        files = _shards(indices[0]) if len(indices) == 1 else sorted(path.glob("*.safetensors"))
        if not files:
            raise RunError(f"{path} holds no .safetensors file")
        return files
    if path.suffix != ".json":
        return [path]
    try:
        names = set(json.loads(path.read_bytes())["weight_map"].values())
        return [path.with_name(name) for name in sorted(names)]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise RunError(f"{path} is not an index of safetensors shards: {error}") from error


def _read_header(path: Path) -> Iterator[tuple[str, Stored]]:
    from safetensors import SafetensorError, safe_open

    # The library checks the header, but cannot give NumPy a part of a tensor of every type.
    try:
        with safe_open(path, "numpy"), open(path, "rb") as file:
            length = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(length))
    except (SafetensorError, OSError) as error:
        raise RunError(f"{path} cannot be read as safetensors: {error}") from error
    header.pop("__metadata__", None)
    for name, entry in header.items():
        dtype = SAFETENSORS_TYPES.get(entry["dtype"], entry["dtype"])
        reader = _reader(path, 8 + length + entry["data_offsets"][0], dtype)
        yield name, Stored(dtype, tuple(entry["shape"]), reader)


def _reader(path: Path, offset: int, dtype: str) -> Callable[[int, int], Array]:
    def elements(start: int, stop: int) -> Array:
        size = packed_size(dtype)
        data = np.fromfile(path, np.uint8, (stop - start) * size, offset=offset + start * size)
        return own_elements(data, dtype)

    return elements
