"""Recognises linalg's argmax and argmin, whose steps in order would leave one thread to do all."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from compiler_bridge.ir.ops import Op, Value, arguments, producer, yielded
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values

# For each strict comparison, the op that keeps its winner.
_WINNERS = {
    "ogt": "arith.maximumf",
    "olt": "arith.minimumf",
    "sgt": "arith.maxsi",
    "slt": "arith.minsi",
    "ugt": "arith.maxui",
    "ult": "arith.minui",
}


class Argmax(NamedTuple):
    """A loop whose second accumulator takes `place` where `comparison(candidate, first)` holds."""

    comparison: Op
    candidate: Value
    place: Value
    stops_at_nan: bool
    """A NaN then sticks in the first accumulator, and nothing later compares above it."""


def recognize(loop: Op, carrying: set[Op]) -> Argmax | None:
    """`carrying` has the ops of the loop that depend on its accumulators."""
    carried = arguments(loop.body)
    if len(carried) != 2:
        return None
    keep, choice = map(producer, yielded(loop.body))
    if keep is None or choice is None or choice.name != "arith.select":
        return None
    beats, place, otherwise = choice.inputs
    comparison = producer(beats)
    if comparison is None or otherwise is not carried[1]:
        return None
    winner = _WINNERS.get(comparison.attrs.get("predicate", ""))
    if winner is None or winner[-1] != comparison.name[-1]:
        return None
    candidate, best = comparison.inputs
    if best is not carried[0] or any(
        x in carried or producer(x) in carrying for x in (candidate, place)
    ):
        return None
    if keep.name == winner and set(keep.inputs) == {candidate, best}:
        return Argmax(comparison, candidate, place, comparison.name == "arith.cmpf")
    if keep.name == "arith.select" and list(keep.inputs) == [beats, candidate, best]:
        return Argmax(comparison, candidate, place, False)
    return None


def reduction(
    b: TensorBuilder,
    found: Argmax,
    extents: Indices,
    inits: Values,
    term: Callable[[Value], Callable[[Indices], Value]],
) -> Values:
    """The best candidate ahead of any NaN that stops the search, and its place."""
    never, test = b.constant(0, "i1"), found.comparison

    def join(earlier: Values, later: Values) -> Values:
        beats = b.op(test.name, later[0], earlier[0], dtype="i1", **test.attrs)
        wins = b.select(earlier[2], never, beats)
        chosen = [b.select(wins, later[k], earlier[k]) for k in (0, 1)]
        return [*chosen, b.op("arith.ori", earlier[2], later[2])]

    def step(k: Indices, so_far: Values) -> Values:
        candidate = term(found.candidate)(k)
        stops = b.op("math.isnan", candidate, dtype="i1") if found.stops_at_nan else never
        return join(so_far, [candidate, term(found.place)(k), stops])

    return b.reduction(extents, [*inits, never], step, join, ordered=True)[:2]
