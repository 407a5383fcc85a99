"""The `builtin` dialect: the casts that exporters leave between types of the same bits."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import signless
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import expect_count


def _cast(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    expect_count(len(op.outputs), operands, "operands")
    for source, result in zip(op.inputs, op.outputs, strict=True):
        if signless(source.type.dtype) != signless(result.type.dtype):
            raise Refusal(f"a cast from {source.type} to {result.type} has no defined meaning")
    return operands


RULES: dict[str, Rule] = {"builtin.unrealized_conversion_cast": _cast}
