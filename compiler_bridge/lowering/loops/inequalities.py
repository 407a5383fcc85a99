"""Whether linear constraints may have a solution in integers: Fourier-Motzkin elimination.

Each inequality is tightened to the integers, as in the Omega test. The answer "no" is a proof;
"yes" may be wrong, which only keeps a loop in order.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

Row: TypeAlias = dict[int, int]
"""The coefficient of each unknown, by its number from 1, and at `CONSTANT` the constant term."""

CONSTANT = 0
_MOST_ROWS = 400


def combined(*parts: tuple[Row, int]) -> Row:
    """The sum of some rows, each with a weight."""
    total: Row = {}
    for row, weight in parts:
        for unknown, coefficient in row.items():
            total[unknown] = total.get(unknown, 0) + weight * coefficient
    return {unknown: coefficient for unknown, coefficient in total.items() if coefficient}


def _divisor(row: Row) -> int:
    return math.gcd(*(coefficient for unknown, coefficient in row.items() if unknown != CONSTANT))


def is_feasible(equal_to_zero: Iterable[Row], at_least_zero: Iterable[Row]) -> bool:
    equalities, inequalities = list(equal_to_zero), list(at_least_zero)
    while equalities:
        row = equalities.pop()
        divisor, constant = _divisor(row), row.get(CONSTANT, 0)
        if constant % divisor if divisor else constant:
            return False
        row = {unknown: coefficient // (divisor or 1) for unknown, coefficient in row.items()}
        unit = next((u for u, c in row.items() if u != CONSTANT and abs(c) == 1), None)
        if unit is None:
            inequalities += [row, combined((row, -1))]
            continue
        for rows in (equalities, inequalities):
            rows[:] = [
                combined((other, 1), (row, -other[unit] * row[unit])) if unit in other else other
                for other in rows
            ]
    return _has_solution(inequalities)


def _tightened(rows: Iterable[Row]) -> list[Row] | None:
    """The strongest of each set of parallel rows. None where one is plainly false."""
    strongest: dict[tuple[tuple[int, int], ...], int] = {}
    for row in rows:
        divisor, constant = _divisor(row), row.get(CONSTANT, 0)
        if divisor:
            key = tuple(sorted((u, c // divisor) for u, c in row.items() if u != CONSTANT and c))
            strongest[key] = min(strongest.get(key, constant // divisor), constant // divisor)
        elif constant < 0:
            return None
    return [{**dict(key), CONSTANT: constant} for key, constant in strongest.items()]


def _has_solution(given: Iterable[Row]) -> bool:
    rows = _tightened(given)
    while rows and len(rows) <= _MOST_ROWS:
        signs = Counter((u, c > 0) for row in rows for u, c in row.items() if u != CONSTANT)
        free = {unknown for unknown, sign in signs if (unknown, not sign) not in signs}
        if free:
            rows = [row for row in rows if free.isdisjoint(row)]
            continue
        # Elimination loses nothing where an unknown's coefficients are all 1 or -1.
        inexact = {u for row in rows for u, c in row.items() if abs(c) > 1}
        _, _, unknown = min((u in inexact, signs[u, True] * signs[u, False], u) for u, _ in signs)
        lower = [row for row in rows if row.get(unknown, 0) > 0]
        upper = [row for row in rows if row.get(unknown, 0) < 0]
        joined = [combined((a, -b[unknown]), (b, a[unknown])) for a in lower for b in upper]
        rows = _tightened([*joined, *(row for row in rows if unknown not in row)])
    return rows is not None
