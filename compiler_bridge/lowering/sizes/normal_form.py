"""Shortens a size that has passed through many layers.

A Program writes each size out as a tree. A padding or a window names its input's extent twice, or
wraps it in one more maximum, so over many layers the tree would double or grow deep. Yet past some
threshold every minimum and maximum in it is decided, and what is left is short. If that formula,
held above a floor, also agrees below the threshold, it is the same size.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from compiler_bridge.ir.index import (
    OPERATORS,
    Apply,
    Atom,
    Index,
    Var,
    complexity,
    maximum,
    product,
    substitute,
    variables,
)

_SHORT = 4
_MOST_COMPARED = 512


class _NotLinear(Exception):
    """The size does not stay between two parallel lines."""


class _Band(NamedTuple):
    """A size lies between `slope * n + low` and `slope * n + high`."""

    slope: Fraction
    low: Fraction
    high: Fraction


def _band(size: Index) -> _Band:
    if isinstance(size, int):
        return _Band(Fraction(0), Fraction(size), Fraction(size))
    slope, low, high = _band(size.constant)
    for monomial, factor in size.terms:
        if len(monomial) > 1:
            raise _NotLinear
        own = _atom_band(monomial[0])
        slope += factor * own.slope
        low += min(factor * own.low, factor * own.high)
        high += max(factor * own.low, factor * own.high)
    return _Band(slope, low, high)


def _atom_band(atom: Atom) -> _Band:
    if isinstance(atom, Var):
        return _Band(Fraction(1), Fraction(0), Fraction(0))
    if atom.operator == "//" and isinstance(atom.right, int):
        slope, low, high = _band(atom.left)
        return _Band(slope / atom.right, (low - atom.right + 1) / atom.right, high / atom.right)
    if atom.operator == "%" and isinstance(atom.right, int):
        return _Band(Fraction(0), Fraction(0), Fraction(atom.right - 1))
    raise _NotLinear


def _eventually(size: Index, thresholds: list[int]) -> Index:
    """What the size is once its variable has passed all the thresholds, which this adds to."""
    if isinstance(size, int):
        return size
    total: Index = size.constant
    for monomial, factor in size.terms:
        total += factor * product(_atom_eventually(atom, thresholds) for atom in monomial)
    return total


def _atom_eventually(atom: Atom, thresholds: list[int]) -> Index:
    if isinstance(atom, Var):
        return atom.expr
    left, right = _eventually(atom.left, thresholds), _eventually(atom.right, thresholds)
    if atom.operator not in ("min", "max"):
        return OPERATORS[atom.operator](left, right)
    slope, low, high = _band(left - right)
    if slope:
        thresholds.append(math.ceil((low if slope > 0 else high) / -slope))
    elif low < 0 < high:
        raise _NotLinear
    is_left_larger = slope > 0 if slope else low >= 0
    return left if is_left_larger == (atom.operator == "max") else right


def _never_falls(size: Index) -> bool:
    def rises(atom: Atom) -> bool:
        if not isinstance(atom, Apply):
            return True
        is_extreme = atom.operator in ("min", "max") and _never_falls(atom.right)
        is_quotient = atom.operator == "//" and isinstance(atom.right, int)
        return (is_extreme or is_quotient) and _never_falls(atom.left)

    return isinstance(size, int) or all(
        factor > 0 and len(monomial) == 1 and rises(monomial[0]) for monomial, factor in size.terms
    )


def _agree(size: Index, short: Index, var: Var, threshold: int) -> bool:
    """Whether two sizes are equal from 1 up to the threshold."""
    floor = substitute(size, {var: 1})
    flat_below = _never_falls(size) and _never_falls(short)
    for n in range(threshold, max(threshold - _MOST_COMPARED, 0), -1):
        value = substitute(size, {var: n})
        if value != substitute(short, {var: n}):
            return False
        if flat_below and value == floor:
            return True
    return threshold <= _MOST_COMPARED


def shortened(size: Index) -> Index:
    """An equal size that is no longer."""
    if complexity(size) <= _SHORT:
        return size
    var, *others = variables(size)
    if others or var.low != 0:
        return size
    thresholds = [1]
    try:
        formula = _eventually(size, thresholds)
    except _NotLinear:
        return size
    for floor in (0, 1):
        short = maximum(formula, substitute(size, {var: floor}))
        # An empty input is often a case of its own.
        correction = substitute(size - short, {var: 0}) * maximum(1 - var.expr, 0)
        is_shorter = complexity(short + correction) < complexity(size)
        if is_shorter and _agree(size, short, var, max(thresholds)):
            return short + correction
    return size
