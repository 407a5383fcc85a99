"""A value that is equal for kernels that differ only in their buffers and their source lines."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from compiler_bridge.ir.dense import Dense, pack
from compiler_bridge.ir.elements import ELEMENTS
from compiler_bridge.ir.index import Var, show
from compiler_bridge.ir.ops import Op, Value, arguments


def fingerprint(ops: Sequence[Op], captured: Sequence[Value]) -> Hashable:
    """`ops` are all of a kernel's, each before those that it holds. They use `captured`."""
    numbers: dict[Value | Var, int] = {x: k for k, x in enumerate(captured)}

    def name(var: Var) -> str:
        return var.name if var.is_size else f"v{numbers.setdefault(var, len(numbers))}"

    def attribute(op: Op, key: str, value: Any) -> Hashable:
        if key == "indices":
            return tuple([show(index, name) for index in value])
        if key in ("vars", "bound"):
            return tuple((name(v), v.low, v.high, show(v.extent or 0, name)) for v in value)
        if key in ("label", "lines"):
            return None
        if key == "value":
            dtype = op.result.type.dtype
            if isinstance(value, Dense):
                return value.resource or bytes(value.data or b"")
            return pack(value, dtype) if dtype in ELEMENTS else repr(value)
        return (repr(value), op.position.line) if key == "message" else repr(value)

    parts: list[Hashable] = [tuple(x.type.dtype for x in captured)]
    for op in ops:
        operands = tuple([numbers.get(x) for x in op.inputs])
        attrs = tuple([attribute(op, key, value) for key, value in op.attrs.items()])
        defined = [*op.outputs, *(x for block in op.blocks for x in arguments(block))]
        parts.append((op.name, operands, attrs, tuple([x.type.dtype for x in defined])))
        if op.name in ("kernel.alloc", "kernel.launch"):
            parts.append(tuple([x.type.shape for x in op.outputs]))

        for x in defined:
            numbers[x] = len(numbers)
    return tuple(parts)
