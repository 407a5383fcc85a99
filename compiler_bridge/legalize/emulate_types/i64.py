"""i64 arithmetic, in two words, or in one where the ranges of all its values prove that enough."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import product, starmap

from compiler_bridge.ir.elements import WORD_PAIR
from compiler_bridge.ir.index import INT32_MAX, INT32_MIN
from compiler_bridge.ir.ops import Value
from compiler_bridge.legalize.calls import call, operand_of
from compiler_bridge.legalize.emulate_types.site import Range, Site

_ANY: Range = (-(2**63), 2**63 - 1)
_SHIFTS = ("arith.shli", "arith.shrsi", "arith.shrui")


def _corners(combine: Callable[[int, int], int]) -> Callable[[Range, Range], Range]:
    """For an op that is monotonic in each operand."""

    def bound(x: Range, y: Range) -> Range:
        low, *_, high = sorted(starmap(combine, product(x, y)))
        return (low, high) if low >= _ANY[0] and high <= _ANY[1] else _ANY

    return bound


def _masked(x: Range, y: Range) -> Range:
    masks = [high for low, high in (x, y) if low >= 0]
    return (0, min(masks)) if masks else _ANY


def _quotient(x: Range, y: Range) -> Range:
    return (min(x[0], 0), max(x[1], 0)) if y[0] > 0 else _ANY


def _remainder(x: Range, y: Range) -> Range:
    return (0 if x[0] >= 0 else 1 - y[1], y[1] - 1) if y[0] > 0 else _ANY


_RESULT_RANGES: dict[str, Callable[[Range, Range], Range]] = {
    "arith.addi": _corners(operator.add),
    "arith.subi": _corners(operator.sub),
    "arith.muli": _corners(operator.mul),
    "arith.minsi": _corners(min),
    "arith.maxsi": _corners(max),
    "arith.andi": _masked,
    "arith.divsi": _quotient,
    "arith.floordivsi": _quotient,
    "arith.remsi": _remainder,
}


def _fits(bounds: Range) -> bool:
    return bounds[0] >= INT32_MIN and bounds[1] <= INT32_MAX


def fits_word(site: Site, x: Value) -> bool:
    return _fits(site.ranges.get(x, _ANY))


def low_word(site: Site, x: Value) -> Value:
    word = operand_of(x, "i64_extsi") or operand_of(x, "i64_extui")
    return word or call(site.b, "i64_trunci", x, dtype="i32")


def _within(site: Site, x: Value, bounds: Range) -> Value:
    site.ranges[x] = bounds
    return x


def widen(site: Site, word: Value, bounds: Range) -> Value:
    """The i64 with this low word. `bounds` lie within those of a signed or an unsigned word."""
    callee = "i64_extsi" if _fits(bounds) else "i64_extui"
    return _within(site, call(site.b, callee, word, dtype=WORD_PAIR), bounds)


def select(site: Site) -> Value:
    condition, *choices = site.operands
    lows, highs = zip(*(site.ranges.get(x, _ANY) for x in choices), strict=True)
    bounds = min(lows), max(highs)
    if _fits(bounds):
        return widen(site, site.b.select(condition, *(low_word(site, x) for x in choices)), bounds)
    return _within(site, site.b.select(*site.operands), bounds)


def _compare(site: Site) -> Value:
    """Every predicate is `eq` or `lt`, perhaps with its operands swapped, perhaps negated."""
    b, predicate = site.b, site.op.predicate
    relation = predicate[-2:]
    operands = site.operands[::-1] if relation in ("gt", "le") else site.operands
    callee = "i64_eq" if relation in ("eq", "ne") else f"i64_{predicate[0]}lt"
    result = call(b, callee, *operands, dtype="i1")
    negated = relation in ("ne", "ge", "le")
    return b.op("arith.xori", result, b.like(result, 1)) if negated else result


def emulate(site: Site) -> Value:
    operands = list(site.operands)
    narrow = all(fits_word(site, x) for x in operands)
    if site.name == "arith.cmpi":
        return site.again([low_word(site, x) for x in operands]) if narrow else _compare(site)
    bounds = _ANY
    if site.name in _RESULT_RANGES:
        bounds = _RESULT_RANGES[site.name](*(site.ranges.get(x, _ANY) for x in operands))
    if narrow and _fits(bounds):
        return widen(site, site.again([low_word(site, x) for x in operands]), bounds)
    if site.name in _SHIFTS:
        operands[1] = low_word(site, operands[1])
    return _within(site, call(site.b, f"i64_{site.name.partition('.')[2]}", *operands), bounds)
