"""How threads share the rows of a reduction. A *row* is all that one result is reduced from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.analysis.dependence import is_contiguous, largest_load, steps
from compiler_bridge.analysis.rounding import ceiling, power_of_two
from compiler_bridge.ir.core import TYPICAL_SIZE, VECTOR, is_static, trip_count, vector_width
from compiler_bridge.ir.index import Var
from compiler_bridge.ir.ops import Op, walk
from compiler_bridge.profiles import Profile

_SUBGROUP = 32
# A thread that shares a row takes at least so many steps of it.
_LEAST_STEPS = 8
_LEAST_PARTS = 4


class RowSharing(NamedTuple):
    """`threads_per_row` threads take `rows_per_thread` rows together, `vector` steps at a time.

    A workgroup has `sets` such sets of threads. Where rows lie side by side in memory
    (`columnwise`), neighbouring threads take neighbouring rows.
    """

    threads_per_row: int
    sets: int
    columnwise: bool
    rows_per_thread: int
    vector: int


def share_rows(
    profile: Profile, reduction: Op, rows: Sequence[Var], row_results: int = 1
) -> RowSharing:
    """`rows` are the variables that pick a row."""
    summed, row_count = reduction.vars, max(trip_count(rows), 1)
    length = max(steps(reduction), row_results, 0 if is_static(summed) else TYPICAL_SIZE)
    load = largest_load(walk(reduction.body))
    if rows and is_contiguous(load, rows[-1]) and not (summed and is_contiguous(load, summed[-1])):
        return _share_columns(profile, rows, length)
    width = vector_width(summed)
    vectors = ceiling(length, width)
    each = min(max(row_count * vectors // profile.busy_threads, 1), profile.loads_in_flight)
    is_window = (
        len(summed) > 1 and length <= profile.largest_window and row_count >= profile.many_windows
    )
    threads = min(power_of_two(vectors // each), profile.workgroup)
    if length <= profile.short_row or is_window:
        threads = 1
    sets = max(min(profile.rows_workgroup // threads, power_of_two(row_count)), 1)
    return RowSharing(threads, sets, False, 1, width)


def _share_columns(profile: Profile, rows: Sequence[Var], length: int) -> RowSharing:
    row_count = max(trip_count(rows), 1)
    together = vector_width(rows) if row_count * length >= VECTOR * profile.busy_threads else 1
    sets = ceiling(row_count, together)
    side_by_side = min(power_of_two(sets), _SUBGROUP // together)
    threads = min(
        power_of_two(ceiling(2 * profile.busy_threads, sets)),
        power_of_two(length // _LEAST_STEPS),
        profile.workgroup // side_by_side,
    )
    if length <= profile.short_row:
        threads = 1
    return RowSharing(
        threads, min(profile.workgroup // threads, power_of_two(sets)), True, together, 1
    )


def reduction_parts(profile: Profile, reduction: Op, rows: Sequence[Var]) -> int:
    """Into how many parts a reduction is cut, so that a few long rows still fill a GPU."""
    sharing = share_rows(profile, reduction, rows)
    threads = ceiling(max(trip_count(rows), 1), sharing.rows_per_thread) * sharing.threads_per_row
    length = steps(reduction) if is_static(reduction.vars) else profile.open_row
    each = length // (sharing.threads_per_row * sharing.vector)
    parts = min(VECTOR * profile.busy_threads // threads, each // _LEAST_STEPS)
    return parts if parts >= _LEAST_PARTS else 1
