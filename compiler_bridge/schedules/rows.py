"""Several threads share each row of a generic's reductions, and then join their results.

A short row is written out with no loop, so what one pass loads the next finds in registers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.analysis.dependence import LIGHT_REDUCTION, reductions, row_vars, steps
from compiler_bridge.analysis.row_sharing import RowSharing, share_rows
from compiler_bridge.ir.core import extents, number, trip_count, vector_width
from compiler_bridge.ir.elements import split_vector
from compiler_bridge.ir.index import Index, Var, ceil_divide, minimum, product
from compiler_bridge.ir.ops import Op, Value, ops_of, walk
from compiler_bridge.schedules.joining import Joiner, scratch_arrays
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import (
    PARTIALS,
    LaunchBuilder,
    Point,
    Values,
    flat,
    grouped,
    points_along,
)

_WIDEST_SUBGROUP = 128


class Parameters(NamedTuple):
    sharing: RowSharing
    subgroups: bool


class _Run(NamedTuple):
    """Neighbouring steps that one thread takes, and the condition that they are in range."""

    steps: Sequence[Point]
    is_present: Value | None


_Visit: TypeAlias = Callable[[Sequence[_Run], Values], Values]


def _shared_reductions(nest: Nest, rows: Sequence[Var]) -> list[Op]:
    return [op for op in reductions(nest.op) if nest.dependence[op.result] <= set(rows)]


def matches(nest: Nest) -> bool:
    return nest.is_optimized_generic and bool(reductions(nest.op))


def candidates(nest: Nest) -> list[Parameters]:
    rows, longest = row_vars(nest.op, nest.dependence), max(reductions(nest.op), key=steps)
    inner = [var for var in nest.domain if var not in rows]
    if max(steps(longest), trip_count(inner)) <= LIGHT_REDUCTION:
        return []
    sharing = share_rows(nest.profile, longest, rows, trip_count(inner))
    if sharing.threads_per_row == 1 and not inner:
        return []
    shared = _shared_reductions(nest, rows)
    options = [sharing, sharing._replace(rows_per_thread=1)]
    return [
        Parameters(option, _joins_by_subgroup(nest, option, shared))
        for option in dict.fromkeys(options)
        if _scratch_bytes(option, shared) <= nest.target.limit("maxComputeWorkgroupStorageSize")
    ]


def _scratch_bytes(sharing: RowSharing, shared: Sequence[Op]) -> int:
    arrays = {array for op in shared for array in scratch_arrays(op)}
    words = sum(split_vector(dtype)[0] for _, dtype in arrays)
    return 4 * words * sharing.threads_per_row * sharing.sets * sharing.rows_per_thread


def _joins_by_subgroup(nest: Nest, sharing: RowSharing, shared: Sequence[Op]) -> bool:
    return (
        "subgroups" in nest.target.features
        and (sharing.sets, sharing.rows_per_thread) == (1, 1)
        and sharing.threads_per_row >= _WIDEST_SUBGROUP
        and not any(op.ordered for op in shared)
        and all(x.type.dtype != "i1" for op in shared for x in op.outputs)
    )


def build(nest: Nest, parameters: Parameters) -> Op:
    sharing = parameters.sharing
    return (
        _RowBuilder(nest, parameters)
        .build()
        .finish(
            "columns" if sharing.columnwise else "rows",
            threads_per_row=sharing.threads_per_row,
            vector=max(sharing.rows_per_thread, sharing.vector),
            joined_by="subgroups" if parameters.subgroups else "barriers",
        )
    )


class _RowBuilder:
    def __init__(self, nest: Nest, parameters: Parameters) -> None:
        self.nest = nest
        self.sharing, self.subgroups = parameters
        self.rows = row_vars(nest.op, nest.dependence)
        threads, sets, columnwise, together, _ = self.sharing
        self.set_count = product(extents(self.rows)) // together
        self.b = b = LaunchBuilder(nest, ceil_divide(self.set_count, sets), threads * sets)
        if columnwise:
            self.own_set, lane = b.thread % sets, b.thread // sets
        else:
            self.own_set, lane = b.thread // threads, b.thread % threads
        self.lane = b.let("lane", lane, threads)
        self.joiner = Joiner(b, self.sharing, self.own_set, self.lane)

    def build(self) -> LaunchBuilder:
        b, nest = self.b, self.nest
        inner = [var for var in nest.domain if var not in self.rows]
        set_number = b.group * self.sharing.sets + self.own_set
        # Spare threads repeat the last row, since every thread must reach each barrier.
        is_real = b.less(set_number, self.set_count)
        row = b.let("row", minimum(set_number, self.set_count - 1), self.set_count)
        points = points_along(self.rows, row, self.sharing.rows_per_thread)
        shared, per_element = _shared_reductions(nest, self.rows), []
        for op in ops_of(nest.op.body)[:-1]:
            if op in shared:
                self._reduce(op, b.distinct(op, points))
            elif nest.dependence.of_op(op).isdisjoint(inner):
                b.run([op], points)
            else:
                per_element.append(op)
        b.comment("Write the results.")

        def write(runs: Sequence[_Run], nothing: Values) -> Values:
            for run in runs:
                both = [{**point, **step} for step in run.steps for point in points]
                b.run(per_element, both)
                with b.when(is_real, run.is_present):
                    b.store_results(both)
            return nothing

        if inner:
            self._sweep(inner, len(per_element), False, write, ())
        else:
            write([_Run([{}], b.less(self.lane, 1))], ())
        return b

    def _sweep(
        self, domain: Sequence[Var], cost: int, ordered: bool, visit: _Visit, values: Values
    ) -> Values:
        """Carry values through this thread's share of a domain, a batch of runs at a time.

        Where order matters a thread's share is contiguous. Otherwise threads read side by side.
        """
        b, profile, threads = self.b, self.nest.profile, self.sharing.threads_per_row
        width = 1 if self.sharing.columnwise else vector_width(domain)
        count = product(extents(domain)) // width
        share = ceil_divide(count, threads)
        room = max(profile.unrolled_ops // (max(cost, 1) * width * self.sharing.rows_per_thread), 1)
        batch = min(room, profile.loads_in_flight)
        is_short = isinstance(share, int) and share <= min(room, profile.unrolled_turns)
        if ordered and not is_short:
            share = ceil_divide(share, batch) * batch

        def runs(turns: Sequence[Index], are_present: bool) -> list[_Run]:
            found = []
            for turn in turns:
                run = self.lane * share + turn if ordered else turn * threads + self.lane
                is_present = None if are_present else b.less(run, count)
                if is_present is None:
                    found.append(_Run(points_along(domain, run, width), None))
                elif number(is_present) is None:
                    last = minimum(run, count - 1)
                    found.append(_Run(points_along(domain, last, width), is_present))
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

    def _reduce(self, op: Op, points: Sequence[Point]) -> None:
        b = self.b
        b.comment(f"Each thread reduces its share of the row (line {op.position.line}).")
        loads = [x for x in ops_of(op.body) if x.name == "core.load" and not x.bound]

        def take(runs: Sequence[_Run], values: Values) -> Values:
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
        cost = sum(1 for _ in walk(op.body))
        partials = grouped(self._sweep(op.vars, cost, op.ordered, take, starts), len(points))
        if self.sharing.threads_per_row > 1:
            partials = self.joiner.join(op, points, partials, self.subgroups)
        for point, values in zip(points, partials, strict=True):
            b.bind(op.outputs, point, values)
