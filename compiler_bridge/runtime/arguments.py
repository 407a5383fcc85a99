"""Checks a call's arguments, and works out the sizes that they imply."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

import numpy as np

from compiler_bridge.program.format import Input, Program, Size
from compiler_bridge.runtime.elements import HOST_DTYPES, Array, type_name
from compiler_bridge.runtime.errors import ArgumentError

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "min": min,
    "max": max,
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
}


def evaluate(size: Size, sizes: Sequence[int]) -> int:
    if isinstance(size, int):
        return size
    if size[0] == "size":
        return int(sizes[size[1]])
    return _OPERATORS[size[0]](evaluate(size[1], sizes), evaluate(size[2], sizes))


def check_count(function: str, types: Sequence[str], given: int) -> None:
    if given != len(types):
        plural = "" if len(types) == 1 else "s"
        raise ArgumentError(
            f"@{function} takes {len(types)} argument{plural} ({', '.join(types)}), but got {given}"
        )


def fits(shape: Sequence[int], declared: Sequence[int | None]) -> bool:
    return len(shape) == len(declared) and all(
        wanted in (None, extent) for extent, wanted in zip(shape, declared, strict=True)
    )


def as_signless(array: Array, dtype: str) -> Array:
    """MLIR's `i8` has no sign, so PyTorch's uint8 array is the `i8` with the same bits."""
    is_twin = array.dtype.kind == "u" and dtype == f"i{8 * array.dtype.itemsize}"
    return array.astype(HOST_DTYPES[dtype]) if is_twin else array


def checked_arguments(program: Program, arguments: Sequence[object]) -> list[Array]:
    types = [type_name(declared["shape"], declared["dtype"]) for declared in program.inputs]
    check_count(program.function, types, len(arguments))
    return [_checked(k, declared, arguments[k]) for k, declared in enumerate(program.inputs)]


def _checked(position: int, declared: Input, value: object) -> Array:
    host = HOST_DTYPES[declared["dtype"]]
    expected = (
        f"argument {position + 1} ({declared['name']}): "
        f"expected {type_name(declared['shape'], declared['dtype'])} (NumPy {host})"
    )
    try:
        array = np.asarray(value)
        # Python's numbers have no width of their own, so they take the signature's.
        is_plain = not hasattr(value, "dtype")
        if is_plain and np.can_cast(array.dtype, int if host.kind == "u" else host, "same_kind"):
            array = np.asarray(value, host)
    except (ValueError, OverflowError) as error:
        raise ArgumentError(f"{expected}: {error}") from error
    array = as_signless(array, declared["dtype"])
    if array.dtype.newbyteorder("=") != host or not fits(array.shape, declared["shape"]):
        raise ArgumentError(f"{expected}, but got {type_name(array.shape, str(array.dtype))}")
    return array


def bound_sizes(program: Program, arrays: Sequence[Array]) -> list[int]:
    """The values of `program.sizes`, which meet its requirements."""
    sizes = []
    for source in program.sizes:
        array = arrays[source["input"]]
        sizes.append(int(array) if source["axis"] is None else array.shape[source["axis"]])
    for requirement in program.requirements:
        if evaluate(requirement["size"], sizes) < 0:
            named = sorted(_sizes_in(requirement["size"]))
            facts = " and ".join(_describe_size(program, k, sizes[k]) for k in named)
            message = requirement["message"] + (f": {facts}" if facts else "")
            raise ArgumentError(message, requirement["line"])
    return sizes


def _sizes_in(size: Size) -> set[int]:
    if isinstance(size, int):
        return set()
    return {size[1]} if size[0] == "size" else _sizes_in(size[1]) | _sizes_in(size[2])


def _describe_size(program: Program, k: int, value: int) -> str:
    position, axis = program.sizes[k]["input"], program.sizes[k]["axis"]
    argument = f"argument {position + 1} ({program.inputs[position]['name']})"
    return f"{argument} is {value}" if axis is None else f"axis {axis} of {argument} is {value}"
