"""TOSA's branches and loops, and the ops that reach outside the graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Never

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import Rules, single


def _regions(op: Op) -> list[Block]:
    if len(op.blocks) != 2:
        raise Refusal(f"expected two regions, but found {len(op.blocks)}")
    return op.blocks


def _cond_if(b: Lowering, op: Op, condition: Value, *inputs: Value) -> Sequence[Value]:
    # Older branches have no arguments, and use the values around them.
    then, otherwise = _regions(op)
    return b.if_(
        single(b, condition),
        lambda: b.inline(then, inputs if then.args else ()),
        lambda: b.inline(otherwise, inputs if otherwise.args else ()),
    )


def _while_loop(b: Lowering, op: Op, *inputs: Value) -> Sequence[Value]:
    condition, body = _regions(op)
    return b.while_(
        inputs,
        lambda values: single(b, b.inline(condition, values)[0]),
        lambda values: b.inline(body, values),
    )


def _variable(b: Lowering, op: Op, *operands: Value) -> Never:
    raise Refusal(
        "a program keeps no state between calls; "
        "pass the variable as an argument and return its new value"
    )


def _custom(b: Lowering, op: Op, *operands: Value) -> Never:
    raise Refusal(
        f"{op.attrs.get('operator_name', 'this operator')} is defined outside TOSA; "
        "export the model to linalg or StableHLO instead"
    )


RULES: Rules = {
    "cond_if": _cond_if,
    "custom": _custom,
    "variable_read": _variable,
    "variable_write": _variable,
    "while_loop": _while_loop,
}
