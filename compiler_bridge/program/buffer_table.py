"""Numbers a Program's buffers. Functions share those of a weight, and those of a global."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence

from compiler_bridge.analysis.constness import weight_key
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import byte_size
from compiler_bridge.ir.elements import ELEMENTS
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, parent, producer, users
from compiler_bridge.program.format import Buffer, Constant, Piece, Size


def _count(x: Value) -> int:
    return math.prod(n for n in x.type.shape if isinstance(n, int))


def _is_in_setup(op: Op) -> bool:
    owner = parent(op)
    return owner is not None and owner.name == "core.setup"


def _identity(x: Value) -> Hashable:
    op = producer(x)
    if op and op.name == "core.constant":
        return weight_key(op.value), op.value.shape, op.attrs.get("start"), _count(x)
    return op.attrs["global"] if op and op.name == "core.state" else x


class BufferTable:
    def __init__(self, compilation: Compilation, size: Callable[[Index], Size]) -> None:
        self.buffers: list[Buffer] = []
        self.constants: list[Constant] = []
        self.status: int | None = None
        self._storage, self._size = compilation.storage, size
        self._is_version_2 = compilation.program_version == 2
        self._numbers: dict[Hashable, int] = {}

    def number(self, x: Value) -> int:
        if x not in self._numbers:
            identity = _identity(x)
            if identity not in self._numbers:
                self.buffers.append(self._buffer(x))
                self._numbers[identity] = len(self.buffers) - 1
            self._numbers[x] = self._numbers[identity]
            buffer = self.buffers[self._numbers[x]]
            if buffer["role"] == "setup" and not all(map(_is_in_setup, users(x))):
                buffer["role"] = "constant"
        return self._numbers[x]

    def status_number(self) -> int:
        if self.status is None:
            self.status = len(self.buffers)
            self.buffers.append({"bytes": 4, "role": "call"})
        return self.status

    def pieces(self, parts: Sequence[Value]) -> list[Piece]:
        bits = ELEMENTS[parts[0].type.dtype].stored_bits(self._storage)
        return [{"buffer": self.number(x), "bytes": -(-_count(x) * bits // 8)} for x in parts]

    def _buffer(self, x: Value) -> Buffer:
        op = producer(x)
        size = op.bytes if op and op.name == "core.buffer" else byte_size(x.type, self._storage)
        buffer: Buffer = {"bytes": self._size(size), "role": "call"}
        if op is None:
            return buffer
        if op.name == "core.state":
            buffer["role"] = "state"
            if op.inputs:
                buffer["initial"] = self.number(op.inputs[0])
        elif op.name == "core.constant":
            buffer["role"], buffer["constant"] = "setup", len(self.constants)
            self.constants.append(self._constant(op))
        elif op.attrs.get("fixed"):
            buffer["role"] = "setup"
        return buffer

    def _constant(self, op: Op) -> Constant:
        value = op.value
        constant: Constant = {
            "dtype": value.dtype,
            "count": _count(op.result),
            "data": value.data,
            "resource": value.resource,
        }
        if self._is_version_2:
            constant["storage"], constant["shape"] = self._storage, list(value.shape)
        if "start" in op.attrs:
            constant["start"] = op.attrs["start"]
        return constant
