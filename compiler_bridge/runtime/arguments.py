"""Checks a call's arguments, and works out the sizes that they imply."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from compiler_bridge.program.format import Function, Input
from compiler_bridge.runtime.elements import HOST_DTYPES, OWN_DTYPES, Array, is_narrow, type_name
from compiler_bridge.runtime.errors import ArgumentError
from compiler_bridge.runtime.session import Session
from compiler_bridge.runtime.sizes import evaluate, sizes_in
from compiler_bridge.runtime.tensor import DeviceTensor

Argument: TypeAlias = "Array | DeviceTensor"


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


def checked_arguments(
    function: Function, arguments: Sequence[object], session: Session
) -> list[Argument]:
    inputs = function["inputs"]
    if len(arguments) != len(inputs):
        types = [type_name(declared["shape"], declared["dtype"]) for declared in inputs]
        check_count(function["function"], types, len(arguments))
    checked = []
    for position, (declared, value) in enumerate(zip(inputs, arguments, strict=True)):
        try:
            checked.append(_checked(declared, value, session))
        except (ValueError, OverflowError) as error:
            expected = type_name(declared["shape"], declared["dtype"])
            raise ArgumentError(
                f"argument {position + 1} ({declared['name']}): "
                f"expected {expected} (NumPy {HOST_DTYPES[declared['dtype']]}), {error}"
            ) from error
    _check_donations(inputs, arguments)
    return checked


def _checked(declared: Input, value: object, session: Session) -> Argument:
    dtype = declared["dtype"]
    host = HOST_DTYPES[dtype]
    if isinstance(value, DeviceTensor):
        if value.fate:
            raise ValueError(f"but this tensor {value.fate}")
        if value.session is not session:
            raise ValueError("but this tensor is on another device")
        if _is_stored_as(value, declared) and fits(value.shape, declared["shape"]):
            return value
    array = np.asarray(value)
    # Python's numbers have no width of their own, so they take the signature's.
    is_plain = not hasattr(value, "dtype")
    if is_plain and np.can_cast(array.dtype, int if host.kind == "u" else host, "same_kind"):
        array = np.asarray(value, host)
    array = as_signless(array, dtype)
    is_typed = array.dtype.newbyteorder("=") in (host, OWN_DTYPES[dtype])
    if not is_typed or not fits(array.shape, declared["shape"]):
        raise ValueError(f"but got {type_name(array.shape, str(array.dtype))}")
    return array


def _is_stored_as(tensor: DeviceTensor, declared: Input) -> bool:
    """Whether a kernel can read the tensor as it is. If not, it goes by way of the host."""
    dtype = declared["dtype"]
    return (
        declared["buffer"] is not None
        and (
            tensor.element_type == f"u{dtype}"
            or OWN_DTYPES[tensor.element_type] == OWN_DTYPES[dtype]
        )
        and (tensor.storage == declared.get("storage", "word") or not is_narrow(dtype))
    )


def _check_donations(inputs: Sequence[Input], arguments: Sequence[object]) -> None:
    tensors = [id(value) for value in arguments if isinstance(value, DeviceTensor)]
    if len(set(tensors)) == len(tensors):
        return
    for position, (declared, value) in enumerate(zip(inputs, arguments, strict=True)):
        if declared.get("donated") and tensors.count(id(value)) > 1:
            raise ArgumentError(
                f"argument {position + 1} ({declared['name']}) is donated, "
                "so its tensor cannot be another argument too"
            )


def bound_sizes(function: Function, arguments: Sequence[Argument]) -> list[int]:
    """The values of the function's `sizes`."""
    sizes = []
    for source in function["sizes"]:
        argument = arguments[source["input"]]
        sizes.append(int(argument) if source["axis"] is None else argument.shape[source["axis"]])
    return sizes


def check_requirements(function: Function, sizes: Sequence[int]) -> None:
    for requirement in function["requirements"]:
        if evaluate(requirement["size"], sizes) < 0:
            named = sorted(sizes_in(requirement["size"]))
            facts = " and ".join(_describe_size(function, k, sizes[k]) for k in named)
            message = requirement["message"] + (f": {facts}" if facts else "")
            raise ArgumentError(message, requirement["line"])


def _describe_size(function: Function, k: int, value: int) -> str:
    position, axis = function["sizes"][k]["input"], function["sizes"][k]["axis"]
    argument = f"argument {position + 1} ({function['inputs'][position]['name']})"
    return f"{argument} is {value}" if axis is None else f"axis {axis} of {argument} is {value}"
