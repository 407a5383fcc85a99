"""Counts the steps that one thread's loops take."""

from __future__ import annotations

from xdsl.ir import Block

from compiler_bridge.ir.core import extents, trip_count
from compiler_bridge.ir.index import INT32_MAX, Index, bounds, variables
from compiler_bridge.ir.ops import Op, ops_of

MOST_STEPS = 2**15
"""What a thread may take in one dispatch. lavapipe ends its loops after 65,535 steps in all."""

# No tensor's extent is larger, so a bound of this order comes from a `?` size.
_OPEN_BOUND = 2**29


def count_of(loop: Op) -> Index:
    """The steps of a `core.for`."""
    return extents(loop.vars)[0]


def own_steps(op: Op, *, typical_sizes: bool) -> int:
    """At most how often an op runs its regions. A `?` size may be taken at its typical value."""
    if op.name == "core.while":
        return int(op.attrs.get("most_steps", INT32_MAX))
    if op.name == "core.for":
        count = count_of(op)
        is_from_shapes = all(var.value is None and var.low >= 0 for var in variables(count))
        if not (typical_sizes and is_from_shapes and bounds(count)[1] >= _OPEN_BOUND):
            return bounds(count)[1]
    return trip_count(op.attrs.get("vars", ()))


def steps_in(block: Block) -> int:
    """The steps of a block's loops, those of inner loops included."""
    return sum(
        (1 + sum(map(steps_in, op.blocks))) * own_steps(op, typical_sizes=True)
        for op in ops_of(block)
        if op.regions
    )


def work_in(block: Block) -> int:
    """The ops that a block typically runs, with one step for each `while`."""
    return sum(
        1 + sum(map(work_in, op.blocks)) * trip_count(op.attrs.get("vars", ()))
        for op in ops_of(block)
    )
