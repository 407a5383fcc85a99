"""Calls to the functions of wgsl/library, and the rules that make them."""

from __future__ import annotations

from collections.abc import Callable

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.rewriting import Rule
from compiler_bridge.ir.types import Type


def call(b: Builder, callee: str, *operands: Value, dtype: str | None = None) -> Value:
    """On vectors, a call stands for one call in each lane."""
    return b.op("wgsl.call", *operands, dtype=dtype, callee=callee)


def operand_of(value: Value, callee: str) -> Value | None:
    """What `callee` was called with, if that is how `value` was made."""
    op = producer(value)
    if op is not None and op.name == "wgsl.call" and op.callee == callee:
        return op.inputs[0]
    return None


def is_register(type: Type) -> bool:
    """Ops on whole tensors are left to the lowering, which takes them apart."""
    return type.container in ("scalar", "vector")


def on_words(rule: Callable[[Builder, Op], Value | None]) -> Rule:
    """`rule`, for ops on i32 and f32 alone. emulate-types brings other types to those."""

    def checked(b: Builder, op: Op) -> Value | None:
        first, result = op.inputs[0].type, op.result.type
        fits = first.dtype in ("f32", "i32") and result.dtype in ("f32", "i32", "i1")
        return rule(b, op) if fits and is_register(result) else None

    return checked


def calling(callee: str) -> Rule:
    """The rule that replaces an op by a call with the same operands."""
    return on_words(lambda b, op: call(b, callee, *op.inputs, dtype=op.result.type.dtype))
