"""Finds how often a `while` loop turns, so that the host need not read its condition back."""

from __future__ import annotations

from compiler_bridge.ir.index import Index, Var, maximum, stride, substitute
from compiler_bridge.ir.ops import Op, Value, arguments, producer, walk, yielded
from compiler_bridge.lowering.sizes.evaluation import Evaluator, NotKnown, Point, margin
from compiler_bridge.lowering.sizes.solver import SizeSolver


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
            return counters.setdefault(position, Var("n", -(2**63), 2**63)).expr
        return solver.argument_size(x)

    evaluator, point = Evaluator(given, exact=True), Point()
    predicate = comparison.attrs["predicate"]
    try:
        sides = [evaluator.scalar(x, point) for x in comparison.inputs]
        [(position, counter)] = counters.items()
        step = evaluator.element(yielded(body)[position], ()) - counter.expr
        first = {counter: solver.for_counts.element(loop.inputs[position], ())}
        room = margin(predicate, *(substitute(side, first) for side in sides))
        slope = stride(margin("s" + predicate[-2:], *sides), counter)
    except (NotKnown, ValueError):
        return None
    if not (isinstance(step, int) and isinstance(slope, int)) or step * slope >= 0:
        return None
    return None if predicate[0] == "u" and step < 0 else maximum(room // -(step * slope) + 1, 0)
