"""Shardy. On one device a sharding changes nothing."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value, arguments, yielded
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.stablehlo.collectives import ONE_DEVICE
from compiler_bridge.lowering.dialects.stablehlo.regions import blocks_of
from compiler_bridge.lowering.dialects.stablehlo.shapes import constant

_ANNOTATIONS = """
    all_gather all_reduce all_slice all_to_all collective_permute data_flow_edge mesh
    propagation_barrier reduce_scatter replicated_to_unreduced reshard sharded_to_unreduced
    sharding_constraint sharding_group
"""


def _annotation(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    return operands[: len(op.outputs)]


def _computation(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    (body,) = blocks_of(op, 1)
    whole, own = [*op.inputs, *op.outputs], [*arguments(body), *yielded(body)]
    if [x.type for x in whole] != [x.type for x in own]:
        raise Refusal(f"its body works on one shard of each tensor, but {ONE_DEVICE}")
    return b.inline(body, operands)


RULES: dict[str, Rule] = {
    **{f"sdy.{name}": _annotation for name in _ANNOTATIONS.split()},
    "sdy.constant": constant,
    "sdy.manual_computation": _computation,
    "sdy.named_computation": _computation,
}
