"""The meaning of an affine map, on indices and on 64-bit values."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TypeVar

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
    AffineSymExpr,
)

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory.indices import address, exact_index, is_exact, is_sound
from compiler_bridge.lowering.operands import INTEGER, expect, expect_count

T = TypeVar("T")

_ON_INDICES: dict[str, Callable[[Index, Index], Index]] = {
    "Add": operator.add,
    "Mul": operator.mul,
    "Mod": operator.mod,
    "FloorDiv": operator.floordiv,
    "CeilDiv": ceil_divide,
}
_ON_SCALARS = {
    "Add": "arith.addi",
    "Mul": "arith.muli",
    "FloorDiv": "arith.floordivsi",
    "CeilDiv": "arith.ceildivsi",
}


def _evaluate(
    expression: AffineExpr,
    dimensions: Sequence[T],
    symbols: Sequence[T],
    constant: Callable[[int], T],
    combine: Callable[[str, T, T], T],
) -> T:
    def value(node: AffineExpr) -> T:
        if isinstance(node, AffineDimExpr):
            return dimensions[node.position]
        if isinstance(node, AffineSymExpr):
            return symbols[node.position]
        if isinstance(node, AffineConstantExpr):
            return constant(node.value)
        assert isinstance(node, AffineBinaryOpExpr)
        return combine(node.kind.name, value(node.lhs), value(node.rhs))

    return value(expression)


def index_of(expression: AffineExpr, dimensions: Sequence[Index]) -> Index:
    """The value of an expression that has no symbols."""
    return _evaluate(expression, dimensions, (), int, lambda kind, x, y: _ON_INDICES[kind](x, y))


def combine(b: Lowering, kind: str, x: Value, y: Value) -> Value:
    if kind == "Mod":
        return b.sub(x, b.mul(combine(b, "FloorDiv", x, y), y))
    return b.op(_ON_SCALARS[kind], x, y)


def _formulas(mapping: AffineMap, inputs: Sequence[Index]) -> list[Index]:
    dimensions, symbols = inputs[: mapping.num_dims], inputs[mapping.num_dims :]
    return [
        _evaluate(expression, dimensions, symbols, int, lambda kind, x, y: _ON_INDICES[kind](x, y))
        for expression in mapping.results
    ]


def _exact_formulas(
    b: Lowering, mapping: AffineMap, operands: Sequence[Value]
) -> list[Index] | None:
    inputs = [index for x in operands if (index := exact_index(b, x)) is not None]
    found = _formulas(mapping, inputs) if len(inputs) == len(operands) else None
    return found if found is not None and all(map(is_sound, found)) else None


def _check(mapping: AffineMap, operands: Sequence[Value]) -> None:
    if not isinstance(mapping, AffineMap):
        raise Refusal(f"expected an affine map, but found {mapping}")
    expect_count(mapping.num_dims + mapping.num_symbols, operands, "operands")
    for operand in operands:
        expect(INTEGER, operand)


def applied(b: Lowering, mapping: AffineMap, operands: Sequence[Value]) -> list[Value]:
    """The map's results, in 64 bits: an index that is not a tensor's may need them all."""
    _check(mapping, operands)
    found = _exact_formulas(b, mapping, operands) if b.memory.draft else None
    if found is not None and all(map(is_exact, found)):
        return [b.index(index, "i64") for index in found]
    return [
        _evaluate(
            expression,
            operands[: mapping.num_dims],
            operands[mapping.num_dims :],
            lambda number: b.constant(number, "i64"),
            lambda kind, x, y: combine(b, kind, x, y),
        )
        for expression in mapping.results
    ]


def subscripts(b: Lowering, mapping: AffineMap, operands: Sequence[Value]) -> list[Index]:
    _check(mapping, operands)
    found = _exact_formulas(b, mapping, operands)
    return [address(b, x) for x in applied(b, mapping, operands)] if found is None else found
