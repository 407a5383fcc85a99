"""Tells the author why a loop's steps run one after another."""

from __future__ import annotations

from collections.abc import Iterable

from compiler_bridge.ir.index import Var, stride, variables
from compiler_bridge.ir.ops import Op, arguments
from compiler_bridge.lowering.loops.conflicts import is_linear
from compiler_bridge.lowering.loops.dependence import Dependence, carried_by
from compiler_bridge.lowering.loops.domain import Domain
from compiler_bridge.lowering.loops.nest import Slice, accesses, carried_positions
from compiler_bridge.lowering.loops.replay import State


def note(state: State, ops: Iterable[Op], domain: Domain, wanted: Slice) -> None:
    """A remark for each of the source's loops, among these ops, that something keeps in order."""
    memory = state.b.memory
    for loop in ops:
        source = state.nest.source(loop)
        if source is None or not source.has_remark or loop in domain.loops:
            continue
        if source.position in memory.remarked:
            continue
        checks = any(access.buffer is memory.fault for access in accesses(loop, wanted))
        if not checks and (reason := _reason(state, loop, wanted)):
            memory.remarked.add(source.position)
            state.b.compilation.warn(
                source.position, f"this loop runs in order: {reason}", "remark"
            )


def _reason(state: State, loop: Op, wanted: Slice) -> str | None:
    found = carried_by(state.nest, loop, wanted)
    if found and found.earlier.buffer in (state.b.memory.log or ()):
        return "it prints, and the output must keep its order"
    if found:
        return _described(found, state.nest.counters(loop)[0])
    if loop.name == "core.while":
        return "only a step can tell whether there is another"
    if any(arguments(loop.body)[k].first_use for k in carried_positions(loop, wanted)):
        return "each step starts from a value that the step before it yields"
    return None


def _described(dependence: Dependence, counter: Var) -> str:
    earlier, later = dependence
    distance = _distance(dependence, counter)
    when = {None: "in an earlier step", 1: "one step earlier"}.get(distance)
    when = when or f"{distance} steps earlier"
    line, other = later.op.position.line, earlier.op.position.line
    is_sure = distance is not None and is_linear(earlier) and is_linear(later)
    if not later.is_write:
        acts = f"the load on line {line} {'reads' if is_sure else 'may read'}"
        kind = "a flow"
    else:
        acts = f"the store on line {line} {'overwrites' if is_sure else 'may overwrite'}"
        kind = "an output" if earlier.is_write else "an anti"
    acted = (
        f"the store on line {other} wrote" if earlier.is_write else f"the load on line {other} read"
    )
    return f"{acts} an element of {earlier.buffer.name} that {acted} {when} ({kind} dependence)"


def _distance(dependence: Dependence, counter: Var) -> int | None:
    """How many steps apart the two are, where that is always the same."""
    pairs = list(zip(dependence.earlier.indices, dependence.later.indices, strict=True))
    if all(
        a == b and counter not in variables(a) and is_linear(dependence.earlier) for a, b in pairs
    ):
        return 1
    for a, b in pairs:
        step, gap = stride(a, counter), a - b
        if isinstance(step, int) and isinstance(gap, int) and variables(a) == {counter}:
            return gap // step if gap % step == 0 and gap // step > 0 else None
    return None
