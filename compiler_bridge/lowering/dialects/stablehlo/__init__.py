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
from compiler_bridge.lowering.dialects.stablehlo.quantized import apply_quantized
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

ON_QUANTIZED = apply_quantized

ON_TUPLES = {
    f"stablehlo.{name}"
    for name in (
        "after_all",
        "custom_call",
        "get_tuple_element",
        "optimization_barrier",
        "tuple",
        "while",
    )
}

HARMLESS = {
    # Products are taken in f32 or better, and a sort is always stable.
    *("precision_config", "algorithm", "is_stable"),
    # Promises that only permit optimizations.
    *("indices_are_sorted", "unique_indices"),
    *("known_expanding_dimensions", "known_nonexpanding_dimensions"),
    # How a custom call or a composite would be called, were it not compiled in place.
    *("api_version", "backend_config", "has_side_effect", "operand_layouts", "result_layouts"),
    *("output_operand_aliases", "called_computations", "decomposition", "version"),
    # On one device, nothing is split, joined or sent.
    *("channel_handle", "use_global_device_ids", "all_gather_dim", "scatter_dimension"),
    *("split_dimension", "concat_dimension", "split_count"),
}
