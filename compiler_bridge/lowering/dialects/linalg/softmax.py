"""`linalg.softmax`, spelled out as exporters spell it, so that it reaches the same kernel."""

from __future__ import annotations

import math
from collections.abc import Sequence

from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import FLOAT, expect


def softmax(b: Lowering, x: Value, axis: int, *, masked: bool = False) -> Value:
    """Where it is `masked`, a row that is all -inf gives zeros, and not NaN."""
    shape = x.type.shape
    views.check_axes([axis], len(shape))
    others = [k for k in range(len(shape)) if k != axis]

    def spread(kind: str, terms: Value) -> Value:
        def total(i: Sequence[Index]) -> Value:
            return b.reduce(
                kind, [shape[axis]], lambda k: b.load(terms, [*i[:axis], *k, *i[axis:]])
            )

        return views.broadcast(b, b.generate([shape[k] for k in others], total), shape, others)

    def unless_empty(value: Value, empty: float, instead: float) -> Value:
        if not masked:
            return value
        return b.elementwise(
            lambda v: b.select(b.compare("eq", v, b.like(v, empty)), b.like(v, instead), v), value
        )

    largest = unless_empty(spread("arith.maximumf", x), -math.inf, 0)
    powers = b.op("math.exp", b.sub(x, largest))
    return b.op("arith.divf", powers, unless_empty(spread("arith.addf", powers), 0, 1))


def _softmax(b: Lowering, op: Op, x: Value, output: Value) -> Value:
    expect(FLOAT, x, output)
    b.same_shape(x.type, output.type)
    return softmax(b, x, op.attrs["dimension"])


RULES: dict[str, Rule] = {"linalg.softmax": _softmax}
