"""Loads and stores of global variables, for `ml_program` and `util`."""

from __future__ import annotations

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import state
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.memory.scopes import global_buffer


def _declaration(b: Lowering, op: Op) -> Op:
    declaration = b.symbols.get(op.attrs["global"])
    if declaration is None or not declaration.name.endswith(".global"):
        raise Refusal(f"there is no global named @{op.attrs['global']}")
    return declaration


def load(b: Lowering, op: Op) -> Value:
    name, declaration = op.attrs["global"], _declaration(b, op)
    if "is_mutable" in declaration.attrs:
        return access.contents(b, Memref.of(global_buffer(b, b.memory, name, declaration)))
    if (value := state.first_value(declaration, op.result.type.dtype)) is None:
        raise Refusal(f"@{name} has no value in this file; pass it as an argument")
    return b.dense(value)


def store(b: Lowering, op: Op, value: Value) -> list[Value]:
    name, declaration = op.attrs["global"], _declaration(b, op)
    if "is_mutable" not in declaration.attrs:
        raise Refusal(f"@{name} is not mutable")
    buffer = global_buffer(b, b.memory, name, declaration)
    if (value.type.shape, value.type.dtype) != (buffer.shape, buffer.dtype):
        raise Refusal(f"@{name} is a {buffer.tensor.type}, and cannot hold a {value.type}")
    access.assign(b, Memref.of(buffer), value)
    return []
