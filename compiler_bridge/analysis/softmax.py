"""Recognises the weights of a softmax, however an exporter spells them, before fusion."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from compiler_bridge.ir.core import extents, indices_of, number
from compiler_bridge.ir.index import Index, Var, substitute
from compiler_bridge.ir.ops import Op, Value, arguments, parent, producer, yielded

_CASTS = ("arith.extf", "arith.truncf")


class Term(NamedTuple):
    """A scalar in some generic's body, at a point that gives that generic's variables."""

    value: Value
    point: Mapping[Var, Index]

    @property
    def op(self) -> Op | None:
        return producer(self.value)

    def operands(self, name: str) -> list[Term]:
        """The traced operands, if the term is the result of such an op."""
        op = self.op
        return [traced(x, self.point) for x in op.inputs] if op and op.name == name else []

    def compared_with(self, constant: float) -> Term | None:
        """What this condition tests to equal a constant."""
        sides = self.operands("arith.cmpf")
        is_equality = bool(sides) and self.op is not None and self.op.predicate == "oeq"
        return sides[0] if is_equality and number(sides[1].value) == constant else None


def traced(value: Value, point: Mapping[Var, Index]) -> Term:
    """Where a value is computed, past any casts between floats and loads of other generics."""
    while op := producer(value):
        source = producer(op.inputs[0]) if op.name == "core.load" and not op.bound else None
        if op.name in _CASTS:
            value = op.inputs[0]
        elif source is not None and source.name == "core.generic":
            indices = [substitute(index, point) for index in op.indices]
            point = dict(zip(source.vars, indices, strict=True))
            value = yielded(source.body)[source.outputs.index(op.inputs[0])]
        else:
            break
    return Term(value, point)


class Softmax(NamedTuple):
    """The weights are `exp(score)` over its sum. A row of -inf gives NaN, or else zeros."""

    score: Term
    empty_is_zero: bool


def _unless(term: Term, special: float, instead: float) -> tuple[Term, bool]:
    """Undo `select(x == special, instead, x)`."""
    match term.operands("arith.select"):
        case [condition, then, x] if number(then.value) == instead:
            if condition.compared_with(special) == x:
                return x, True
    return term, False


def _reduced(term: Term, name: str, start: float, key: Var) -> Term | None:
    """What a reduction by this op takes at the step `key`, if it takes all of that variable's."""
    op = term.op
    if op is None or op.name != "core.reduce" or len(op.outputs) != 1:
        return None
    step, own = producer(yielded(op.body)[0]), [var for var in op.vars if var.extent != 1]
    if number(op.inputs[0]) != start or extents(own) != extents([key]):
        return None
    if step is None or step.name != name or step.inputs[0] is not arguments(op.body)[0]:
        return None
    return traced(step.inputs[1], {**term.point, own[0]: indices_of([key])[0]})


def _is_row_statistic(term: Term, key: Var) -> bool:
    """A softmax is the same whatever is subtracted from a whole row."""
    term, _ = _unless(term, -math.inf, 0)
    is_fixed = not any(key in getattr(index, "variables", ()) for index in term.point.values())
    return is_fixed and term.op is not None and term.op.name == "core.reduce"


def _quotient(term: Term) -> tuple[Term, Term] | None:
    """A division, or a product with a reciprocal, as TOSA has it."""
    if sides := term.operands("arith.divf"):
        return sides[0], sides[1]
    factors = term.operands("arith.mulf")
    for x, reciprocal in (factors, factors[::-1]) if factors else ():
        sides = reciprocal.operands("arith.divf")
        if sides and number(sides[0].value) == 1:
            return x, sides[1]
    return None


def find_softmax(weight: Term, key: Var) -> Softmax | None:
    """The softmax along the variable `key` of which this is a weight."""
    # PyTorch writes select(all(score == -inf), 0, weight).
    tested = None
    match weight.operands("arith.select"):
        case [is_empty, zero, other] if number(zero.value) == 0:
            condition = _reduced(is_empty, "arith.andi", 1, key)
            weight, tested = other, condition and condition.compared_with(-math.inf)
            if tested is None:
                return None
    quotient = _quotient(weight)
    if quotient is None:
        return None
    power, (total, is_guarded) = quotient[0], _unless(quotient[1], 0, 1)
    if _reduced(total, "arith.addf", 0, key) != power or not _is_row_statistic(total, key):
        return None
    match [x for exponent in power.operands("math.exp") for x in exponent.operands("arith.subf")]:
        case [score, shift] if _is_row_statistic(shift, key) and tested in (None, score):
            if is_guarded == _unless(shift, -math.inf, 0)[1]:
                return Softmax(score, is_guarded or tested is not None)
    return None


def generic_of(term: Term) -> Op | None:
    """The generic in whose own body a term stands."""
    owner = parent(term.op) if term.op else None
    return owner if owner is not None and owner.name == "core.generic" else None
