"""Chooses the dispatches that run once, at load."""

from __future__ import annotations

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.ir.core import host_ops
from compiler_bridge.ir.ops import Op, Value, ops_of, producer


def owner_of(x: Value) -> Value:
    """The value that owns a tensor's elements: a reshape only borrows them."""
    while (op := producer(x)) and op.name == "core.reshape":
        x = op.inputs[0]
    return x


def tensors_used(op: Op) -> list[Value]:
    """By an op and by those within it, once for each use."""
    inner = [nested for block in op.blocks for nested in host_ops(block)]
    return [owner_of(x) for user in (op, *inner) for x in user.inputs]


def _dispatches_before(op: Op) -> list[Op]:
    makers = map(producer, tensors_used(op))
    return [maker for maker in makers if maker and maker.name == "core.dispatch"]


def first_values(function: Op) -> set[Op]:
    """The fills that give state its first value, which must run at load."""
    states = (op for op in ops_of(function.body) if op.name == "core.state")
    return {fill for op in states for fill in _dispatches_before(op)}


def load_time_dispatches(function: Op, constness: Constness) -> set[Op]:
    """Those whose results are worth keeping for work on the arguments, and all that they need.

    A result that comes from constants alone is still computed by the call that asks for it.
    """
    at_load = first_values(function)
    in_each_call: set[Op] = set()
    for op in reversed(ops_of(function.body)[:-1]):
        # An assertion about the weights fails the load.
        if constness.largest_weight(op) and not op.outputs:
            at_load.add(op)
        if op in at_load:
            at_load.update(_dispatches_before(op))
        elif op in in_each_call or op not in constness.sources:
            only_reads = op.name == "core.dispatch" and not op.updated
            for source in _dispatches_before(op):
                # Where a fill is overwritten, a copy of it would cost as much as filling again.
                saves_work = only_reads or constness.largest_weight(source)
                is_kept = saves_work and constness.is_worth_keeping(source)
                (at_load if is_kept else in_each_call).add(source)
    return at_load
