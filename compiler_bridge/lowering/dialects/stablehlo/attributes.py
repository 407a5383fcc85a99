"""Reading an op's attributes, and what its types in the source say."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op

# No list in an attribute is longer than a tensor's rank or a mesh's devices.
_LONGEST_LIST = 4096


def required(attrs: Mapping[str, Any], name: str) -> Any:
    if name not in attrs:
        raise Refusal(f"the attribute `{name}` is missing")
    return attrs[name]


def integer(attrs: Mapping[str, Any], name: str, default: int | None = None) -> int:
    value = required(attrs, name) if default is None else attrs.get(name, default)
    if not isinstance(value, int):
        raise Refusal(f"the attribute `{name}` must be an integer")
    return value


def integers(attrs: Mapping[str, Any], name: str, default: list[int] | None = None) -> list[int]:
    """A list written as `array<i64: ...>`, as `[...]`, or as dense elements of any rank."""
    value = required(attrs, name) if default is None else attrs.get(name, default)
    if isinstance(value, Dense) and value.data is not None and value.count <= _LONGEST_LIST:
        value = value.values()
    if not isinstance(value, list | tuple) or not all(isinstance(n, int) for n in value):
        raise Refusal(f"the attribute `{name}` must be a list of integers")
    return list(value)


def operand_dtype(op: Op, position: int = 0) -> str:
    """With its sign, which the lowered operand lacks."""
    return op.inputs[position].type.dtype


def result_dtype(op: Op, position: int = 0) -> str:
    return op.outputs[position].type.dtype
