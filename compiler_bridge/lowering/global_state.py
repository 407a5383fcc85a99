"""Loads and stores of global variables, for `ml_program` and `util`."""

from __future__ import annotations

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import DYNAMIC, Type, signless, tensor
from compiler_bridge.lowering import state
from compiler_bridge.lowering.context import Lowering


def _declaration(b: Lowering, op: Op) -> Op:
    declaration = b.symbols.get(op.attrs["global"])
    if declaration is None or not declaration.name.endswith(".global"):
        raise Refusal(f"there is no global named @{op.attrs['global']}")
    return declaration


def _first_value(declaration: Op, dtype: str) -> Dense | None:
    value = declaration.attrs.get("value", declaration.attrs.get("initial_value"))
    if isinstance(value, int | float):
        return Dense.of([value], (), dtype)
    return value if isinstance(value, Dense) else None


def load(b: Lowering, op: Op) -> Value:
    name, declaration = op.attrs["global"], _declaration(b, op)
    if "is_mutable" in declaration.attrs:
        return _current(b, declaration, op.result.type)
    if (value := _first_value(declaration, op.result.type.dtype)) is None:
        raise Refusal(f"@{name} has no value in this file; pass it as an argument")
    return b.dense(value)


def _current(b: Lowering, declaration: Op, declared: Type) -> Value:
    name = declaration.sym_name
    if name not in b.compilation.globals:
        if DYNAMIC in declared.shape:
            raise Refusal(f"@{name} has a ? size; pass it as an argument, and donate that")
        type, first = (
            tensor(declared.shape, signless(declared.dtype)),
            _first_value(declaration, declared.dtype),
        )
        b.compilation.globals[name] = state.declare(
            b.block, name, type, first, declaration.position
        )
    return b.compilation.globals[name]


def store(b: Lowering, op: Op, value: Value) -> list[Value]:
    name, declaration = op.attrs["global"], _declaration(b, op)
    if "is_mutable" not in declaration.attrs:
        raise Refusal(f"@{name} is not mutable")
    if len(b._scopes) > 1:
        raise Refusal(f"@{name} is changed in another function or region")
    old = _current(b, declaration, op.inputs[0].type).type
    if (value.type.shape, value.type.dtype) != (old.shape, old.dtype):
        raise Refusal(f"@{name} is a {old}, and cannot hold a {value.type}")
    b.compilation.globals[name] = value
    return []
