"""Finds how often a `while` loop turns, so that the host need not read its condition back."""

from __future__ import annotations

from compiler_bridge.ir.index import (
    Index,
    Var,
    fits_word,
    maximum,
    never_negative,
    stride,
    substitute,
)
from compiler_bridge.ir.ops import Op, Value, arguments, producer, walk, yielded
from compiler_bridge.ir.types import bit_width
from compiler_bridge.lowering.sizes.evaluation import Evaluator, Frame, NotKnown, margin
from compiler_bridge.lowering.sizes.solver import SizeSolver, is_computable


def trip_count(loop: Op, solver: SizeSolver) -> Index | None:
    """Where a while loop compares a counter that takes even steps with a size."""
    test, body = loop.blocks
    generic = producer(yielded(test)[0])
    if generic is None or generic.name != "core.generic" or len(generic.results) > 1:
        return None
    comparison = producer(yielded(generic.body)[0])
    if comparison is None or comparison.name != "arith.cmpi":
        return None
    if any(op.name == "core.check" for op in walk(test)):
        return None
    counters: dict[int, Var] = {}

    def given(x: Value) -> Index | None:
        if x.owner in (test, body) and not x.type.shape and x.type.dtype in ("i32", "i64"):
            position = arguments(test if x.owner is test else body).index(x)
            reach = 1 << bit_width(x.type.dtype) - 1
            return counters.setdefault(position, Var("n", -reach, reach - 1)).expr
        return solver.argument_size(x)

    in_test, in_step = Evaluator(given, assumes=True), Evaluator(given, assumes=True)
    predicate = comparison.predicate
    try:
        sides = [in_test.scalar(x, Frame()) for x in comparison.inputs]
        for side in sides if predicate[0] == "u" else ():
            in_test.assume(side)
        if len(counters) != 1:
            return None
        [(position, counter)] = counters.items()
        step = in_step.element(yielded(body)[position], ()) - counter.expr
        first = solver.for_counts.element(loop.inputs[position], ())
    except NotKnown:
        return None
    room = margin(predicate, *sides)
    slope = stride(room, counter)
    if not (isinstance(step, int) and isinstance(slope, int)) or step * slope >= 0:
        return None
    count = maximum(substitute(room, {counter: first}) // -(step * slope) + 1, 0)
    # The test sees the counter once more than the step does.
    ends = ((in_test, first + count * step), (in_step, first + (count - 1) * step))
    for evaluator, last in ends:
        if not all(_holds(x, counter, first, last) for x in evaluator.assumptions or ()):
            return None
    return count if fits_word(count) and is_computable(count) else None


def _holds(assumption: Index, counter: Var, first: Index, last: Index) -> bool:
    """Whether nothing wraps while the counter runs from one end to the other."""
    is_linear = stride(assumption, counter) is not None
    return is_linear and all(
        never_negative(substitute(assumption, {counter: n})) for n in (first, last)
    )
