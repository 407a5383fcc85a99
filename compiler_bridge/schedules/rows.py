"""Several threads share each row of a generic's reductions, and then join their results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.analysis.dependence import (
    LIGHT_REDUCTION,
    reductions,
    row_vars,
    steps,
)
from compiler_bridge.analysis.row_sharing import RowSharing, share_rows
from compiler_bridge.ir.core import extents, trip_count, vector_width
from compiler_bridge.ir.elements import split_vector
from compiler_bridge.ir.index import Var, ceil_divide, minimum, product
from compiler_bridge.ir.ops import Op, ops_of
from compiler_bridge.schedules.code_size import code_size
from compiler_bridge.schedules.joining import Joiner, scratch_arrays
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import (
    LaunchBuilder,
    Point,
    Values,
    points_along,
)
from compiler_bridge.schedules.sweeping import Run, Sweeper

_WIDEST_SUBGROUP = 128


class Parameters(NamedTuple):
    sharing: RowSharing
    subgroups: bool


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
    # A join by subgroups saves a barrier and takes more instructions, which many rows cannot spare.
    joins = (True, False) if nest.count(rows) < nest.profile.many_rows else (False, True)
    return [
        Parameters(option, subgroups)
        for option in dict.fromkeys(options)
        if _scratch_bytes(option, shared) <= nest.target.limit("maxComputeWorkgroupStorageSize")
        for subgroups in joins
        if not subgroups or _can_join_by_subgroup(nest, option, shared)
    ]


def _scratch_bytes(sharing: RowSharing, shared: Sequence[Op]) -> int:
    arrays = {array for op in shared for array in scratch_arrays(op)}
    words = sum(split_vector(dtype)[0] for _, dtype in arrays)
    return 4 * words * sharing.threads_per_row * sharing.sets * sharing.rows_per_thread


def _can_join_by_subgroup(nest: Nest, sharing: RowSharing, shared: Sequence[Op]) -> bool:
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
        self.sweeper = Sweeper(b, self.lane, threads)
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

        def write(runs: Sequence[Run], nothing: Values) -> Values:
            for run in runs:
                both = [{**point, **step} for step in run.steps for point in points]
                b.run(per_element, both)
                with b.when(is_real, run.is_present):
                    b.store_results(both)
            return nothing

        if inner:
            cost = code_size(per_element) * len(points)
            self.sweeper.sweep(inner, self._width(inner), cost, write)
        else:
            write([Run([{}], b.less(self.lane, 1))], ())
        return b

    def _width(self, domain: Sequence[Var]) -> int:
        return 1 if self.sharing.columnwise else vector_width(domain)

    def _reduce(self, op: Op, points: Sequence[Point]) -> None:
        partials = self.sweeper.reduce(op, points, self._width(op.vars))
        if self.sharing.threads_per_row > 1:
            partials = self.joiner.join(op, points, partials, self.subgroups)
        for point, values in zip(points, partials, strict=True):
            self.b.bind(op.outputs, point, values)
