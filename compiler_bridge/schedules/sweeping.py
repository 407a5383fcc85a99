"""Walks one thread through its share of a domain that several threads share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.ir.core import number, point_count
from compiler_bridge.ir.index import Index, Var, ceil_divide, minimum
from compiler_bridge.ir.ops import Op, Value, ops_of, walk
from compiler_bridge.schedules.code_size import code_size
from compiler_bridge.schedules.points import (
    PARTIALS,
    LaunchBuilder,
    Point,
    Values,
    flat,
    grouped,
    points_along,
)


class Run(NamedTuple):
    """Neighbouring steps that one thread takes, and the condition that they are in range."""

    steps: Sequence[Point]
    is_present: Value | None


Visit: TypeAlias = Callable[[Sequence[Run], Values], Values]


class Sweeper(NamedTuple):
    """`lane` is the thread's number among the `threads` that share the domain."""

    b: LaunchBuilder
    lane: Index
    threads: int

    def sweep(
        self,
        domain: Sequence[Var],
        width: int,
        cost: int,
        visit: Visit,
        values: Values = (),
        ordered: bool = False,
    ) -> Values:
        """Carry values through runs of `width` steps, each step of `cost` ops, a batch at a time.

        Where order matters a thread's share is contiguous. Otherwise threads read side by side. A
        short share is written out, so what one sweep loads the next finds in registers.
        """
        b, lane, threads = self
        profile, count = b.nest.profile, point_count(domain) // width
        share = ceil_divide(count, threads)
        room = max(profile.unrolled_ops // (max(cost, 1) * width), 1)
        batch = min(room, profile.loads_in_flight)
        is_short = isinstance(share, int) and share <= min(room, profile.unrolled_turns)
        if ordered and not is_short:
            share = ceil_divide(share, batch) * batch

        def runs(turns: Sequence[Index], are_present: bool) -> list[Run]:
            found = []
            for turn in turns:
                run = lane * share + turn if ordered else turn * threads + lane
                is_present = None if are_present else b.less(run, count)
                if is_present is None:
                    found.append(Run(points_along(domain, run, width), None))
                elif number(is_present) is None:
                    last = minimum(run, count - 1)
                    found.append(Run(points_along(domain, last, width), is_present))
            return found

        if isinstance(share, int) and is_short:
            return visit(runs(range(share), False), values)
        batches = (share if ordered else count // threads) // batch
        if batches != 0:
            with b.loop("turn", batches, values, PARTIALS) as loop:
                turns = [loop.step * batch + k for k in range(batch)]
                loop.values = visit(runs(turns, not ordered), loop.values)
            values = loop.values
        if not ordered and (rest := share - batches * batch) != 0:
            with b.loop("turn", rest, values, PARTIALS) as loop:
                loop.values = visit(runs([batches * batch + loop.step], False), loop.values)
            values = loop.values
        return values

    def reduce(self, op: Op, points: Sequence[Point], width: int) -> list[list[Value]]:
        """This thread's partial results of a reduction, at each point."""
        b = self.b
        b.comment(f"Each thread reduces its share of the steps (line {op.position.line}).")
        loads = [x for x in ops_of(op.body) if x.name == "core.load" and not x.bound]

        def take(runs: Sequence[Run], values: Values) -> Values:
            # A batch's loads start together, before any arithmetic waits for one.
            b.run(loads, [{**p, **step} for run in runs for step in run.steps for p in points])
            for run in runs:
                partials = grouped(values, len(points))
                for step in run.steps:
                    partials = b.evaluate_all(op.body, [{**p, **step} for p in points], partials)
                pairs = zip(flat(partials), values, strict=True)
                values = [b.select(run.is_present, new, old) for new, old in pairs]
            return values

        starts = [b.get(x, point) for point in points for x in op.inputs]
        cost = code_size(walk(op.body)) * len(points)
        return grouped(self.sweep(op.vars, width, cost, take, starts, op.ordered), len(points))
