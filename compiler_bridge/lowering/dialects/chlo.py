"""CHLO: StableHLO's elementwise ops with broadcasting, special functions, and a few larger ops."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import reduce
from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, maximum, minimum
from compiler_bridge.ir.ops import Op, Value, yielded
from compiler_bridge.ir.types import DYNAMIC, is_integer, is_unsigned, signless
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.scan import scan
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.stablehlo import contraction, elementwise, shapes, sorting
from compiler_bridge.lowering.dialects.stablehlo.attributes import (
    integer,
    integers,
    operand_dtype,
    required,
    result_dtype,
)
from compiler_bridge.lowering.dialects.stablehlo.quantized import apply_quantized
from compiler_bridge.lowering.dialects.stablehlo.regions import blocks_of
from compiler_bridge.lowering.dialects.stablehlo.special_functions import SPECIAL_FUNCTIONS
from compiler_bridge.lowering.source_ops import check_operands

_BROADCASTING = """
    add and atan2 compare complex divide maximum minimum multiply next_after or polygamma power
    remainder select shift_left shift_right_arithmetic shift_right_logical subtract xor zeta
"""
_SAME_SHAPE: dict[str, Any] = {**elementwise.RULES, **SPECIAL_FUNCTIONS}


def _broadcasting(rule: Rule) -> Rule:
    """NumPy's rule, unless `broadcast_dimensions` places the axes of the operand with fewer."""

    def broadcast_first(b: Lowering, op: Op, *operands: Value) -> Any:
        rank = max(x.type.rank for x in operands)
        shape: list[Index] = [1] * rank
        placed = []
        for x in operands:
            axes = list(range(rank - x.type.rank, rank))
            if x.type.rank < rank:
                axes = integers(op.attrs, "broadcast_dimensions", []) or axes
            views.check_rank(x.type.rank, broadcast_dimensions=axes)
            views.check_axes(axes, rank, "the broadcast dimensions")
            for axis, extent in zip(axes, x.type.shape, strict=True):
                shape[axis] = _longer(shape[axis], extent)
            placed.append(axes)
        pairs = zip(operands, placed, strict=True)
        check_operands(rule, op, operands, on_tuples=False)
        return rule(b, op, *(shapes.broadcast_dynamically(b, x, shape, axes) for x, axes in pairs))

    return broadcast_first


def _longer(one: Index, other: Index) -> Index:
    """The extent that two broadcast to, if they fit each other at all."""
    if one in (1, other) or other == 1:
        return other if one == 1 else one
    if isinstance(one, int) or isinstance(other, int):
        return one if isinstance(one, int) else other
    return maximum(one, other) * minimum(minimum(one, other), 1)


def _constant_like(b: Lowering, op: Op, x: Value) -> Value:
    value = required(op.attrs, "value")
    if not isinstance(value, int | float | complex):
        raise Refusal("its value must be one number")
    return b.splat(x.type.shape, value, signless(result_dtype(op)))


def _ragged_dot(b: Lowering, op: Op, lhs: Value, rhs: Value, sizes: Value) -> Value:
    """A contraction with a copy of the lhs for each group, zero outside that group's range."""
    numbers = required(op.attrs, "ragged_dot_dimension_numbers")
    left, right, kept = contraction.dot_labels(numbers, lhs, rhs)
    ragged = integers(numbers, "lhs_ragged_dimensions")
    grouped = integers(numbers, "rhs_group_dimensions", [])
    views.check_rank(1, ragged_dimensions=ragged)
    views.check_axes(ragged, lhs.type.rank, "the ragged dimensions")
    views.check_axes(grouped, rhs.type.rank, "the group dimensions")
    label = left[ragged[0]]
    views.check_rank(int(label not in right), group_dimensions=grouped)
    batch = [name for name in kept if name in left and name in right]
    if label in batch:
        return contraction.contract(b, op, (lhs, rhs), (left, right), kept)

    # The sizes may differ along the batch axes, and along earlier axes of the ragged one's kind.
    kin = [name for name in left if name not in batch and (name in right) == (label in right)]
    kin.sort(key=repr)
    leading = [left.index(name) for name in [*batch, *kin[: kin.index(label)]]]
    if not is_integer(sizes.type.dtype) or sizes.type.rank not in (1, len(leading) + 1):
        raise Refusal(f"{sizes.type} cannot be the group sizes of {lhs.type}")
    for axis, extent in zip(leading, sizes.type.shape[:-1], strict=False):
        b.same(lhs.type.shape[axis], extent)
    sizes = b.convert(sizes, "i32", is_unsigned(operand_dtype(op, 2)))
    ends = scan(b, [sizes], sizes.type.rank - 1, lambda x, y: [b.add(x[0], y[0])])[0]

    def masked(indices: Sequence[Index]) -> Value:
        group, *i = indices
        at = [*(i[axis] for axis in leading[: sizes.type.rank - 1]), group]
        size, end = (b.as_index(b.load(x, at)) for x in (sizes, ends))
        member = b.inside([i[ragged[0]] - (end - size)], [size])
        return b.select(member, b.load(lhs, i), b.constant(0, lhs.type.dtype))

    copies = b.generate([sizes.type.shape[-1], *lhs.type.shape], masked)
    group_label: Hashable = right[grouped[0]] if grouped else "group"
    kept = [name for name in kept if name != group_label] if grouped else [group_label, *kept]
    return contraction.contract(b, op, (copies, rhs), ([group_label, *left], right), kept)


def _scan(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    """The body maps one slice of each input, and the carries, to slices and new carries."""
    (body,), axis = blocks_of(op, 1), integer(op.attrs, "dimension")
    count = integers(op.attrs, "operandSegmentSizes")[0]
    inputs, carries = operands[:count], operands[count:]
    for x in inputs:
        views.check_axes([axis], x.type.rank)
    lengths = [x.type.shape[axis] for x in inputs]
    if "scan_dim_size" in op.attrs or not inputs:
        lengths.append(integer(op.attrs, "scan_dim_size"))
    length = reduce(b.same, lengths)
    stacks = []
    for result in yielded(body)[: len(op.outputs) - len(carries)]:
        shape = result.type.shape
        if DYNAMIC in shape:
            raise Refusal(f"its body must give slices of a static shape, not {result.type}")
        stacks.append(
            b.splat([*shape[:axis], length, *shape[axis:]], 0, signless(result.type.dtype))
        )

    def step(turn: Index, state: Sequence[Value]) -> list[Value]:
        place = length - 1 - turn if op.attrs.get("is_reverse") else turn

        def take(x: Value) -> Value:
            rest = [*x.type.shape[:axis], *x.type.shape[axis + 1 :]]
            return b.generate(rest, lambda i: b.load(x, [*i[:axis], place, *i[axis:]]))

        def put(stack: Value, piece: Value) -> Value:
            piece = b.reshape(piece, views.replaced(stack.type.shape, axis, 1))
            offsets = views.replaced([0] * stack.type.rank, axis, place)
            return views.update_slice(b, stack, piece, offsets)

        results = b.inline(body, [*map(take, inputs), *state[len(stacks) :]])
        return [*map(put, state[: len(stacks)], results), *results[len(stacks) :]]

    return b.for_(length, [*stacks, *carries], step)


RULES: dict[str, Rule] = {
    **{f"chlo.{name}": rule for name, rule in SPECIAL_FUNCTIONS.items()},
    **{f"chlo.broadcast_{n}": _broadcasting(_SAME_SHAPE[n]) for n in _BROADCASTING.split()},
    "chlo.constant": shapes.constant,
    "chlo.constant_like": _constant_like,
    "chlo.ragged_dot": _ragged_dot,
    "chlo.scan": _scan,
    "chlo.top_k": lambda b, op, x: sorting.top_k(b, op, x, integer(op.attrs, "k")),
}
ON_QUANTIZED = apply_quantized
