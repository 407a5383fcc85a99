"""Dot products of every spelling, each as an einsum: operands whose axes carry labels."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_float, signless
from compiler_bridge.lowering import views
from compiler_bridge.lowering.dialects.stablehlo.attributes import (
    integers,
    operand_dtype,
    required,
    result_dtype,
)
from compiler_bridge.lowering.dialects.stablehlo.conversion import convert

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering

Labels: TypeAlias = Sequence[Hashable]


def sum_of_products(
    b: Lowering,
    op: Op,
    extents: Sequence[Index],
    factors: Callable[[Sequence[Index]], Sequence[Value]],
) -> Value:
    """One element of the op's result. `factors` gives an element of each leading operand.

    Narrow types are summed in 32 bits, and rounded or wrapped once.
    """
    result = result_dtype(op)
    wide = result
    if result != "i1" and bit_width(result) < 32:
        wide = "f32" if is_float(result) else "i32"

    def term(k: Sequence[Index]) -> Value:
        first, *rest = (convert(b, x, operand_dtype(op, n), wide) for n, x in enumerate(factors(k)))
        for factor in rest:
            first = b.all([first, factor]) if wide == "i1" else b.mul(first, factor)
        return first

    return b.convert(b.sum(extents, term) if extents else term(()), signless(result))


def contract(
    b: Lowering, op: Op, operands: Sequence[Value], labels: Sequence[Labels], kept: Labels
) -> Value:
    """The product of the operands, summed over every label that is not `kept`."""
    extents: dict[Hashable, Index] = {}
    for operand, names in zip(operands, labels, strict=True):
        for name, extent in zip(names, operand.type.shape, strict=True):
            extents[name] = b.same(extents.get(name, extent), extent)
    summed = [name for name in extents if name not in kept]

    def factors(indices: Sequence[Index]) -> list[Value]:
        at = dict(zip([*kept, *summed], indices, strict=True))
        return [
            b.load(x, [at[n] for n in names]) for x, names in zip(operands, labels, strict=True)
        ]

    inner = [extents[name] for name in summed]
    return b.generate(
        [extents[name] for name in kept],
        lambda i: sum_of_products(b, op, inner, lambda k: factors([*i, *k])),
    )


def dot_labels(
    numbers: Mapping[str, Any], lhs: Value, rhs: Value
) -> tuple[list[Hashable], list[Hashable], list[Hashable]]:
    """The labels of the left operand, the right one and the result."""
    sides: list[list[Hashable]] = []
    counts, free = [], []
    for side, operand in (("lhs", lhs), ("rhs", rhs)):
        batching = integers(numbers, f"{side}_batching_dimensions", [])
        contracting = integers(numbers, f"{side}_contracting_dimensions", [])
        what = f"the batching and contracting dimensions of the {side}"
        views.check_axes(batching + contracting, operand.type.rank, what)
        shared = {axis: ("batch", k) for k, axis in enumerate(batching)}
        shared |= {axis: ("sum", k) for k, axis in enumerate(contracting)}
        sides.append([shared.get(axis, (side, axis)) for axis in range(operand.type.rank)])
        free += [(side, axis) for axis in range(operand.type.rank) if axis not in shared]
        counts.append((len(batching), len(contracting)))
    if counts[0] != counts[1]:
        raise Refusal("both sides must list as many batching, and as many contracting, dimensions")
    return sides[0], sides[1], [*(("batch", k) for k in range(counts[0][0])), *free]


def _dot_with(b: Lowering, op: Op, numbers: Mapping[str, Any], lhs: Value, rhs: Value) -> Value:
    left, right, kept = dot_labels(numbers, lhs, rhs)
    return contract(b, op, (lhs, rhs), (left, right), kept)


def _dot_general(b: Lowering, op: Op, lhs: Value, rhs: Value) -> Value:
    return _dot_with(b, op, required(op.attrs, "dot_dimension_numbers"), lhs, rhs)


def _dot(b: Lowering, op: Op, lhs: Value, rhs: Value) -> Value:
    if not {lhs.type.rank, rhs.type.rank} <= {1, 2}:
        raise Refusal("it takes vectors and matrices; use dot_general for other ranks")
    numbers = {"lhs_contracting_dimensions": [lhs.type.rank - 1], "rhs_contracting_dimensions": [0]}
    return _dot_with(b, op, numbers, lhs, rhs)


def _einsum(b: Lowering, op: Op, *operands: Value) -> Value:
    config = required(op.attrs, "einsum_config")
    inputs, arrow, kept = config.replace(" ", "").partition("->")
    terms = inputs.split(",")
    if not arrow:
        kept = "".join(sorted(c for c in inputs if c.isalpha() and inputs.count(c) == 1))
    if len(terms) != len(operands):
        raise Refusal(f"the equation `{config}` must have one term for each operand")
    ranks = [x.type.rank for x in operands]
    # An ellipsis stands for the axes that have no letter, matched from the right.
    unnamed = [rank - len(term.replace("...", "")) for term, rank in zip(terms, ranks, strict=True)]
    labels = [_spelled_out(term, count) for term, count in zip(terms, unnamed, strict=True)]
    result = _spelled_out(kept if arrow else f"...{kept}", max(unnamed))
    known = all(any(name in names for names in labels) for name in result)
    if list(map(len, labels)) != ranks or not known or len(set(result)) != len(result):
        raise Refusal(f"the equation `{config}` does not fit operands of ranks {ranks}")
    return contract(b, op, operands, labels, result)


def _spelled_out(term: str, unnamed: int) -> list[Hashable]:
    before, ellipsis, after = term.partition("...")
    return [*before, *(range(-unnamed, 0) if ellipsis else ()), *after]


RULES = {"dot": _dot, "dot_general": _dot_general, "einsum": _einsum, "unary_einsum": _einsum}
