"""StableHLO, by its specification. Each module has the rules of one family of ops."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.stablehlo import (
    batch_norm,
    collectives,
    contraction,
    control_flow,
    conversion,
    convolution,
    custom_calls,
    elementwise,
    indexing,
    random_numbers,
    reduction,
    shapes,
    sorting,
    transforms,
)
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, required
from compiler_bridge.lowering.dialects.stablehlo.special_functions import SPECIAL_FUNCTIONS

_FAMILIES = (
    batch_norm,
    collectives,
    contraction,
    control_flow,
    conversion,
    convolution,
    custom_calls,
    elementwise,
    indexing,
    random_numbers,
    reduction,
    shapes,
    sorting,
    transforms,
)

RULES: dict[str, Rule] = {
    f"stablehlo.{name}": rule for family in _FAMILIES for name, rule in family.RULES.items()
}


def _top_k(b: Lowering, op: Op, x: Value) -> Sequence[Value]:
    return sorting.top_k(b, op, x, integer(required(op.attrs, "composite_attributes"), "k"))


COMPOSITES: dict[str, Rule] = {
    **{f"chlo.{name}": rule for name, rule in SPECIAL_FUNCTIONS.items()},
    "chlo.top_k": _top_k,
}
"""The composites that are better done directly than by their decomposition."""
