"""Sort and top-k."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, arguments
from compiler_bridge.ir.types import is_complex, is_float, is_unsigned
from compiler_bridge.lowering.algorithms import ordering
from compiler_bridge.lowering.algorithms.ordering import Comparator
from compiler_bridge.lowering.algorithms.sort_keys import total_order_key
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, operand_dtype
from compiler_bridge.lowering.dialects.stablehlo.reduction import shared_shape
from compiler_bridge.lowering.dialects.stablehlo.regions import blocks_of, check_scalars, sole_op

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


def comparator(b: Lowering, block: Block, count: int) -> Comparator:
    """A block that takes each operand's two scalars side by side."""
    check_scalars(block, 2 * count, 1)
    only = sole_op(block)
    # A bare `<` on floats is no order where there are NaNs, and merging by it would lose elements.
    if only is not None and only.name == "stablehlo.compare" and is_float(operand_dtype(only)):
        direction = only.attrs.get("comparison_direction")
        if direction in ("LT", "LE", "GT", "GE") and only.attrs.get("compare_type") != "TOTALORDER":
            in_order = only.inputs[0] is arguments(block)[0]
            return ordering.by_key(b, descending=direction.startswith("G") == in_order)

    def before(first: Sequence[Value], second: Sequence[Value]) -> Value:
        paired = [x for pair in zip(first, second, strict=True) for x in pair]
        return b.scalar(b.inline(block, paired)[0])

    return before


def _sort(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    rank, axis = len(shared_shape(b, operands)), integer(op.attrs, "dimension", -1)
    before = comparator(b, blocks_of(op, 1)[0], len(operands))
    return ordering.sort(b, operands, axis + rank if axis < 0 else axis, before)


def top_k(b: Lowering, op: Op, x: Value, k: Index) -> Sequence[Value]:
    """The k largest along the last axis, and their indices. Floats are in their total order."""
    dtype = operand_dtype(op)
    if is_complex(dtype) or not x.type.rank:
        raise Refusal(f"it takes rows of real numbers, not {op.inputs[0].type}")
    b.check(b.less(k - 1, x.type.shape[-1]), "top_k asks for more elements than a row has")

    def before(first: Sequence[Value], second: Sequence[Value]) -> Value:
        keys = [total_order_key(b, s[0]) if is_float(dtype) else s[0] for s in (first, second)]
        return b.compare("gt", keys[0], keys[1], unsigned=is_unsigned(dtype) or dtype == "i1")

    return ordering.top_k(b, x, k, x.type.rank - 1, before)


RULES = {"sort": _sort}
