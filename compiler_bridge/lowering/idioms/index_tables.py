"""Finds the formula behind a constant table of indices.

Exporters fold an `arange`, or the coordinates of a strided view, into a constant. Read from memory,
it would make a gather of what is only a view, and nothing could be fused across it.
"""

from __future__ import annotations

from typing import NamedTuple

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.index import Index, delinearize, fits_word, weighted_sum

# Any very short list has a formula, and is more likely a shape or a seed.
_SHORTEST = 8
# Each element is looked at in Python.
_LONGEST = 2**16
_MOST_DIGITS = 4


class Formula(NamedTuple):
    """Write a position with digits below `radices`: its element is `start` plus their strides."""

    start: int
    radices: list[int]
    strides: list[int]

    def at(self, position: Index) -> Index:
        digits = delinearize(position, self.radices)
        return weighted_sum(zip(digits, self.strides, strict=True), self.start)


def find_formula(table: Dense) -> Formula | None:
    count = table.count
    if table.dtype not in ("i32", "i64") or table.data is None or table.is_splat:
        return None
    if not _SHORTEST <= count <= _LONGEST:
        return None
    formula, period = Formula(table.at(0), [], []), 1
    while period < count:
        stride, radix = table.at(period) - formula.start, 2
        while period * radix < count and table.at(period * radix) == formula.start + radix * stride:
            radix += 1
        period *= radix
        formula = Formula(formula.start, [radix, *formula.radices], [stride, *formula.strides])
        if count % period or len(formula.radices) > _MOST_DIGITS:
            return None
    expected = [formula.start]
    for radix, stride in zip(formula.radices, formula.strides, strict=True):
        expected = [x + digit * stride for x in expected for digit in range(radix)]
    if not (fits_word(min(expected)) and fits_word(max(expected))):
        return None
    return formula if all(table.at(k) == x for k, x in enumerate(expected)) else None
