"""Keeps drivers from cancelling the terms of a float sum.

They fold `(a + b) - a` to `b`, which undoes compensated sums, and `a + -a` to 0, which loses a
NaN. They also fuse `x - a * b`, which leaves a layer norm's `x - mean` short of zero.
"""

from __future__ import annotations

from typing import NamedTuple

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import number
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.legalize.calls import call

SUMS = ("arith.addf", "arith.subf")
_COMMUTATIVE = ("arith.addf", "arith.mulf")


class _Term(NamedTuple):
    value: Value
    sign: int


def _term(x: Value, sign: int) -> _Term:
    """`sign * x`, with the negations around `x` moved into the sign."""
    op = producer(x)
    if op is not None and op.name == "arith.negf":
        return _term(op.inputs[0], -sign)
    if op is not None and op.name == "arith.mulf":
        for factor, other in (op.inputs, op.inputs[::-1]):
            if number(other) == -1:
                return _term(factor, -sign)
    return _Term(x, sign)


def _terms(total: Op, sign: int) -> list[_Term]:
    left, right = total.inputs
    return [_term(left, sign), _term(right, -sign if total.name == "arith.subf" else sign)]


def _inner_terms(term: _Term) -> list[_Term]:
    op = producer(term.value)
    return _terms(op, term.sign) if op is not None and op.name in SUMS else []


def _is_product(term: _Term) -> bool:
    op = producer(term.value)
    return op is not None and op.name == "arith.mulf"


def _cancel(one: _Term, other: _Term) -> bool:
    if one.sign == other.sign:
        return False
    first, second = producer(one.value), producer(other.value)
    if first is not None and second is not None and first.name == second.name in _COMMUTATIVE:
        return set(first.inputs) == set(second.inputs)
    return one.value is other.value


def _rounding_shows(op: Op, term: _Term, other: _Term) -> bool:
    """Whether adding `other` may cancel all of `term` but its rounding error."""
    if _is_product(term):
        return op.name == "arith.subf" or term.sign != other.sign
    others = [other, *_inner_terms(other)]
    return any(_cancel(inner, each) for inner in _inner_terms(term) for each in others)


def keep_terms(b: Builder, op: Op) -> Value | None:
    """The rule for a sum or a difference."""
    x, y = op.inputs
    left, right = _terms(op, 1)
    if _cancel(left, right):
        return b.op("math.absf", b.mul(call(b, "opaque", x), b.like(x, 0)))
    if _rounding_shows(op, left, right):
        return b.op(op.name, call(b, "opaque", x), y)
    if _rounding_shows(op, right, left):
        return b.op(op.name, x, call(b, "opaque", y))
    return None
