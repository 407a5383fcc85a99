"""The `affine` dialect's index arithmetic, and the meaning of an affine map."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeVar

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineSymExpr,
)

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import (
    DYNAMIC_ENTRY,
    INTEGER,
    expect,
    expect_count,
    mixed_scalars,
)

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


def _combine(b: Lowering, kind: str, x: Value, y: Value) -> Value:
    if kind == "Mod":
        return b.sub(x, b.mul(_combine(b, "FloorDiv", x, y), y))
    return b.op(_ON_SCALARS[kind], x, y)


def _results(b: Lowering, op: Op, operands: Sequence[Value]) -> list[Value]:
    """The map's results, in 64 bits: an index that is not a tensor's may need them all."""
    mapping = op.attrs["map"]
    expect_count(mapping.num_dims + mapping.num_symbols, operands, "operands")
    for operand in operands:
        expect(INTEGER, operand)
    return [
        _evaluate(
            expression,
            operands[: mapping.num_dims],
            operands[mapping.num_dims :],
            lambda number: b.constant(number, "i64"),
            lambda kind, x, y: _combine(b, kind, x, y),
        )
        for expression in mapping.results
    ]


def _extreme(name: str) -> Rule:
    return lambda b, op, *operands: reduce(lambda x, y: b.op(name, x, y), _results(b, op, operands))


def _inner_basis(b: Lowering, op: Op, operands: Sequence[Value], rank: int) -> list[Value]:
    """The extents of all axes but the outermost, which may be left out."""
    basis = mixed_scalars(b, op.attrs["static_basis"], iter(operands))
    if len(basis) not in (rank, rank - 1):
        raise Refusal(f"the basis must have {rank} or {rank - 1} entries, but has {len(basis)}")
    return basis[len(basis) - rank + 1 :]


def _delinearize(b: Lowering, op: Op, position: Value, *operands: Value) -> list[Value]:
    inner = []
    for extent in reversed(_inner_basis(b, op, operands, len(op.outputs))):
        inner.append(_combine(b, "Mod", position, extent))
        position = _combine(b, "FloorDiv", position, extent)
    return [position, *reversed(inner)]


def _linearize(b: Lowering, op: Op, *operands: Value) -> Value:
    rank = len(operands) - list(op.attrs["static_basis"]).count(DYNAMIC_ENTRY)
    position = operands[0]
    basis = _inner_basis(b, op, operands[rank:], rank)
    for index, extent in zip(operands[1:rank], basis, strict=True):
        position = b.add(b.mul(position, extent), index)
    return position


RULES: dict[str, Rule] = {
    "affine.apply": lambda b, op, *operands: _results(b, op, operands),
    "affine.min": _extreme("arith.minsi"),
    "affine.max": _extreme("arith.maxsi"),
    "affine.delinearize_index": _delinearize,
    "affine.linearize_index": _linearize,
}
