"""Tensors that stay on the device from one call to the next."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from compiler_bridge.program.format import Assertion, Storage
from compiler_bridge.runtime.device import (
    Device,
    GPUBuffer,
    default_device,
    largest_buffer,
    reporting,
    storage_buffer,
)
from compiler_bridge.runtime.elements import (
    ELEMENT_TYPES,
    HOST_DTYPES,
    Array,
    from_stored,
    to_stored,
    type_name,
)
from compiler_bridge.runtime.errors import ArgumentError, RunError
from compiler_bridge.runtime.session import Receipt, Session
from compiler_bridge.runtime.slots import Slot
from compiler_bridge.runtime.transfers import Pieces


class DeviceTensor:
    """`dtype` is that of `numpy()`'s array, and `element_type` is MLIR's name for the elements."""

    __slots__ = (
        "element_type",
        "fate",
        "homes",
        "pieces",
        "receipt",
        "session",
        "shape",
        "storage",
    )

    def __init__(
        self,
        session: Session,
        shape: tuple[int, ...],
        element_type: str,
        storage: Storage,
        pieces: Pieces,
        homes: Sequence[Slot | None],
        receipt: Receipt | None = None,
    ) -> None:
        self.session, self.shape, self.element_type = session, shape, element_type
        self.storage, self.pieces, self.homes, self.receipt = storage, pieces, homes, receipt
        self.fate: str | None = None
        """Why it can no longer be used."""

    @property
    def dtype(self) -> np.dtype[Any]:
        return HOST_DTYPES[self.element_type]

    def numpy(self) -> Array:
        """Waits for the calls that make it, and raises what they failed with."""
        with self.session.lock, reporting(self.session.device, "read a tensor"):
            if self.fate:
                raise ArgumentError(f"this tensor {self.fate}")
            [data] = self.session.read(None, [self.pieces])
        if self.receipt and self.receipt.failed:
            raise assertion_error(self.receipt.failed)
        count = math.prod(self.shape)
        return from_stored(data, count, self.element_type, self.storage).reshape(self.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.numpy(), dtype)

    def __float__(self) -> float:
        return float(self.numpy().item())

    def __int__(self) -> int:
        return int(self.numpy().item())

    def __bool__(self) -> bool:
        return bool(self.numpy())

    def __repr__(self) -> str:
        return f"DeviceTensor({type_name(self.shape, self.element_type)})"

    def destroy(self) -> None:
        """Gives up the device memory now, rather than when the tensor is collected."""
        self.release("has been destroyed")

    __del__ = destroy

    def surrender(self, buffer: GPUBuffer) -> Slot | None:
        """Lets a result have one of a donated tensor's buffers, and gives that buffer's home."""
        position = [own for own, _ in self.pieces].index(buffer)
        self.pieces, self.homes = list(self.pieces), list(self.homes)
        del self.pieces[position]
        return self.homes.pop(position)

    def release(self, fate: str) -> None:
        pieces, self.pieces, self.fate = self.pieces, (), self.fate or fate
        for (buffer, _), home in zip(pieces, self.homes, strict=False):
            if home is None:
                buffer.destroy()
            else:
                home.give_back(buffer)


def assertion_error(assertion: Assertion) -> RunError:
    return RunError(f"assertion failed: {assertion['message']}", assertion["line"], "assertion")


def to_device(
    array: Any, element_type: str | None = None, *, device: Device = None
) -> DeviceTensor:
    """Uploads an array at its own width. `element_type` is for those that NumPy lacks: "bf16"."""
    values = np.asarray(array)
    name = element_type or ELEMENT_TYPES.get(values.dtype.newbyteorder("="))
    if name is None or name not in HOST_DTYPES:
        raise ArgumentError(f"a tensor cannot hold {element_type or values.dtype}")
    device = device or default_device()
    with reporting(device, "upload a tensor"):
        session, data = Session.of(device), to_stored(values, name, "packed")
        most = largest_buffer(device) // 16 * 16
        sizes = [min(data.size - start, most) for start in range(0, data.size or 1, most)]
        pieces = [(storage_buffer(device, size), size) for size in sizes]
        with session.lock:
            session.transfers.upload(pieces, data)
    return DeviceTensor(session, values.shape, name, "packed", pieces, [None] * len(pieces))
