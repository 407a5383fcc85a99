"""Global variables, for `ml_program` and `util`. A Program keeps no state between calls."""

from __future__ import annotations

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value, parent, walk
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import result_dtype


def _declaration(b: Lowering, op: Op) -> Op:
    declaration = b.symbols.get(op.attrs["global"])
    if declaration is None or not declaration.name.endswith(".global"):
        raise Refusal(f"there is no global named @{op.attrs['global']}")
    return declaration


def _last_store(b: Lowering, load: Op) -> Op | None:
    """The store that `load` sees, where the order of the source tells."""
    name, function = load.attrs["global"], parent(load)
    assert function is not None
    ops = [op for symbol in b.symbols.values() for block in symbol.blocks for op in walk(block)]
    stores = [op for op in ops if op.name.endswith("store") and op.attrs.get("global") == name]
    entry = function.attrs.get("sym_name")
    runs_once = entry is not None and all(op.attrs.get("callee") != entry for op in ops)
    if stores and not (runs_once and all(store.parent is load.parent for store in stores)):
        raise Refusal(
            f"@{name} is changed in another function or region; "
            "pass it as an argument and return its new value"
        )
    return next((op for op in reversed(ops[: ops.index(load)]) if op in stores), None)


def loading(initial_attribute: str) -> Rule:
    def rule(b: Lowering, op: Op) -> Value:
        declaration = _declaration(b, op)
        if "is_mutable" in declaration.attrs and (last := _last_store(b, op)):
            stored: Value = b.lowered(last.inputs[0])
            return stored
        value = declaration.attrs.get(initial_attribute)
        if isinstance(value, Dense):
            return b.dense(value)
        if isinstance(value, int | float):
            return b.constant(value, result_dtype(op))
        raise Refusal(f"@{op.attrs['global']} has no value in this file; pass it as an argument")

    return rule


def store(b: Lowering, op: Op, value: Value) -> list[Value]:
    if "is_mutable" not in _declaration(b, op).attrs:
        raise Refusal(f"@{op.attrs['global']} is not mutable")
    b.warn(
        f"@{op.attrs['global']} is not kept between calls, so each starts from its initial value; "
        "to keep it, pass it as an argument and return its new value"
    )
    return []
