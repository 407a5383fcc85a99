"""Reads values such as `2x2xf32=1 2 3 4`."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from compiler_bridge.ir.types import is_complex, part_dtype
from compiler_bridge.runtime.arguments import as_signless, check_count, fits
from compiler_bridge.runtime.elements import HOST_DTYPES, Array, from_packed, packed_size, type_name
from compiler_bridge.runtime.errors import ArgumentError
from compiler_bridge.values.numbers import parse_number, quoted, random_numbers, stored

Declared: TypeAlias = Mapping[str, Any]
"""A type of a signature: `dtype`, and `shape` with None for `?`."""

_TYPE = re.compile(
    rf"((?:\d{{1,18}}x){{0,32}})(si(?:4|8|16|32|64)|{'|'.join(HOST_DTYPES)})", re.ASCII
)
_RANDOM = re.compile(r"random(?:\((\d{1,9})\))?", re.ASCII)
_WORD = re.compile(r"[^ \t\r\n,\[\]()]+")
_MOST_ELEMENTS = 2**30


class _Type(NamedTuple):
    shape: tuple[int, ...]
    dtype: str

    @property
    def parts(self) -> int:
        return 2 if is_complex(self.dtype) else 1

    def __str__(self) -> str:
        return type_name(self.shape, self.dtype)


def parse_arguments(texts: Sequence[str], function: str, inputs: Sequence[Declared]) -> list[Array]:
    """One value for each of a function's arguments. `random` takes its position as its seed."""
    check_count(function, [type_name(each["shape"], each["dtype"]) for each in inputs], len(texts))
    arrays = []
    for position, declared in enumerate(inputs):
        try:
            arrays.append(parse_value(texts[position], declared, position))
        except ArgumentError as error:
            name = f"argument {position + 1} ({declared['name']})"
            raise ArgumentError(f"{name}: {error}") from error
    return arrays


def parse_value(text: str, declared: Declared | None = None, seed: int = 0) -> Array:
    """The value must fit `declared`, and takes that type where it names none."""
    whole = text.strip()
    if whole.startswith("@"):
        return _from_file(whole[1:], declared)
    head, equals, tail = (part.strip() for part in whole.partition("="))
    written = _parse_type(head)
    if not written and equals:
        raise ArgumentError(f"{quoted(head)} is not a type such as 2x3xf32")
    kind = _matched(written, declared) if written else _exactly(declared)
    # NumPy cannot make even an empty array whose other extents are vast.
    if math.prod(max(extent, 1) for extent in kind.shape) > _MOST_ELEMENTS:
        raise ArgumentError(f"a value may have at most {_MOST_ELEMENTS} elements")
    if written and not equals:
        return np.zeros(kind.shape, HOST_DTYPES[kind.dtype])
    body, count = tail if written else whole, math.prod(kind.shape)
    if body.startswith("@"):
        return _from_file(body[1:], kind._asdict())
    if random := _RANDOM.fullmatch(body):
        numbers = random_numbers(int(random[1] or seed), count * kind.parts, kind.dtype)
    elif body == "iota":
        numbers = np.zeros(count * kind.parts, np.int32)
        numbers[:: kind.parts] = np.arange(count)
    else:
        numbers = _elements(body, kind)
    return stored(numbers, kind.dtype).reshape(kind.shape)


def _parse_type(text: str) -> _Type | None:
    match = _TYPE.fullmatch(text)
    if not match:
        return None
    return _Type(tuple(map(int, match[1].split("x")[:-1])), match[2].removeprefix("s"))


def _matched(kind: _Type, declared: Declared | None) -> _Type:
    """`kind` under the signature's name for its elements: i64 may stand for index."""
    if declared is None:
        return kind
    shape, dtype = declared["shape"], declared["dtype"]
    if fits(kind.shape, shape) and (kind.dtype == dtype or (kind.dtype, dtype) == ("i64", "index")):
        return _Type(kind.shape, dtype)
    raise ArgumentError(f"expected {type_name(shape, dtype)}, but got {kind}")


def _exactly(declared: Declared | None) -> _Type:
    if declared is None:
        raise ArgumentError("write the type too, as in 2x3xf32=1")
    shape, dtype = declared["shape"], declared["dtype"]
    kind = _Type(tuple(4 if extent is None else extent for extent in shape), dtype)
    if None in shape:
        expected = type_name(shape, dtype)
        raise ArgumentError(f"expected {expected}: write its sizes too, as in {kind}=1")
    return kind


def _elements(body: str, kind: _Type) -> Array:
    words = _WORD.findall(body)
    if kind.parts == 2 and len(words) == 1:
        words.append("0")
    host = HOST_DTYPES[part_dtype(kind.dtype)]
    numbers = np.array([parse_number(word, kind.dtype) for word in words], host)
    count = math.prod(kind.shape)
    length = count * kind.parts
    if len(words) not in (length, kind.parts):
        wanted = f"{length} number{'' if length == 1 else 's'} for {kind}"
        raise ArgumentError(f"expected {wanted}, but got {len(words)}")
    return numbers if len(words) == length else np.tile(numbers, count)


def _from_file(name: str, declared: Declared | None) -> Array:
    try:
        if name.lower().endswith(".npy"):
            return _from_npy(name, declared)
        data = Path(name).read_bytes()
    except FileNotFoundError as error:
        raise ArgumentError(f"there is no file named {quoted(name)}") from error
    except ArgumentError:
        raise
    except (OSError, ValueError, EOFError) as error:
        raise ArgumentError(f"cannot read {quoted(name)}: {error}") from error
    kind = _exactly(declared)
    wanted = math.prod(kind.shape) * packed_size(kind.dtype)
    if len(data) != wanted:
        raise ArgumentError(f"{quoted(name)} has {len(data)} bytes, but {kind} takes {wanted}")
    return from_packed(data, kind.dtype).reshape(kind.shape)


def _from_npy(name: str, declared: Declared | None) -> Array:
    with open(name, "rb") as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
    wanted = declared["dtype"] if declared else None
    array = as_signless(array, wanted or "")
    host = array.dtype.newbyteorder("=")
    matches = [dtype for dtype, held in HOST_DTYPES.items() if held == host]
    if not matches:
        raise ArgumentError(f"a .npy file must hold numbers, not {quoted(array.dtype.str[1:])}")
    plain = matches[0]
    kind = _matched(_Type(array.shape, wanted if wanted in matches else plain), declared)
    array = array.astype(host, order="C", copy=False)
    return stored(array.reshape(-1), "bf16").reshape(kind.shape) if kind.dtype == "bf16" else array
