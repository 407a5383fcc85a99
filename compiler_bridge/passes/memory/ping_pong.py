"""Spares a counted loop the copies that end each of its steps.

A step that cannot work in place writes a scratch buffer, and copies that back:

    repeat 5:  b = f(a); a = b

Two steps that swap the buffers' roles need no copy. An odd step is left as it was:

    repeat 2:  b = f(a); a = f(b)
    repeat 1:  b = f(a); a = b
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.ir.index import bounds
from compiler_bridge.ir.ops import Op, Value, new_block, ops_of

_FEWEST_STEPS = 4


def ping_pong(repeat: Op, carried: Sequence[Value], scratch: set[Value]) -> list[Op]:
    """What to run in place of `repeat`. `scratch` are the buffers that only its body uses."""
    commands, count = ops_of(repeat.body), repeat.count
    partners: dict[Value, Value] = {}
    for copy in reversed(list(commands)):
        if copy.name != "core.copy" or copy.inputs[1] not in carried:
            break
        source, target = copy.inputs
        if source in scratch and source not in partners:
            partners |= {source: target, target: source}
            commands.remove(copy)
    if not partners or any(op.regions for op in commands) or bounds(count)[1] < _FEWEST_STEPS:
        return [repeat]
    two_steps = new_block()
    for renaming in ({}, partners):
        for op in commands:
            operands = [renaming.get(x, x) for x in op.inputs]
            two_steps.add_op(Op(op.name, operands, (), dict(op.attrs), (), op.position))
    pairs = Op(repeat.name, (), (), {"count": count // 2}, [two_steps], repeat.position)
    repeat.count = count % 2
    return [pairs] if count % 2 == 0 else [pairs, repeat]
