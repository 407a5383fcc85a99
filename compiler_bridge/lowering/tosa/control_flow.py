"""TOSA's branches and loops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.tosa.parameters import Rules, single

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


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


RULES: Rules = {"cond_if": _cond_if, "while_loop": _while_loop}
