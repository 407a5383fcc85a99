"""Mutable globals, which last from call to call.

Each starts a call as a `core.state`, and `core.keep` gives it its last value. One that no function
changes is a constant after all.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import Position
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value, ops_of, producer
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import TensorBuilder
from compiler_bridge.ir.types import Type


def first_value(declaration: Op, dtype: str) -> Dense | None:
    value = declaration.attrs.get("value", declaration.attrs.get("initial_value"))
    if isinstance(value, int | float) and declaration.name != "memref.global":
        return Dense.of([value], (), dtype)
    return value if isinstance(value, Dense) else None


def declare(body: Block, name: str, type: Type, first: Dense | None, position: Position) -> Value:
    """A global's value at the start of a function. `first` is None for zeros."""
    b = TensorBuilder(body, next(iter(ops_of(body)), None), position)
    is_zero = first is None or (first.is_splat and not any(first.data or b""))
    operands = [] if first is None or is_zero else [b.dense(first)]
    return b.insert(Op("core.state", operands, [type], {"global": name}, (), position))[0]


def keep(b: TensorBuilder, values: Mapping[str, Value]) -> None:
    """End a function by leaving these values in their globals."""

    def is_unchanged(name: str) -> bool:
        op = producer(values[name])
        return op is not None and op.name == "core.state" and op.attrs["global"] == name

    if names := [name for name in values if not is_unchanged(name)]:
        kept = [values[name] for name in names]
        b.insert(Op("core.keep", kept, (), {"globals": names}, (), b.position))


def settle(functions: Sequence[Op], compilation: Compilation) -> None:
    """Make a constant of each global that is never kept, or that Program version 1 cannot keep."""
    ops = [op for function in functions for op in ops_of(function.body)]
    states = [op for op in ops if op.name == "core.state"]
    keeps = [op for op in ops if op.name == "core.keep"]
    changed = {name for op in keeps for name in op.attrs["globals"]}
    lasts = bool(keeps) and compilation.use_version_2()
    for op in () if lasts else keeps:
        op.remove()
    for op in states:
        if (name := op.attrs["global"]) in changed:
            if lasts:
                continue
            message = f"@{name} is not kept between calls in Program version 1: ask for version 2"
            compilation.warn(op.position, message)
        type = op.result.type
        replace(op, op.inputs or [TensorBuilder.before_op(op).splat(type.shape, 0, type.dtype)])
    for function in functions if states else ():
        remove_dead_ops(function.body)
