"""How threads and workgroups share a contraction or a reduction."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from compiler_bridge.analysis.dependence import is_contiguous, largest_load, steps
from compiler_bridge.ir.core import TYPICAL_SIZE, extents, is_static, trip_count
from compiler_bridge.ir.index import Var
from compiler_bridge.ir.ops import Op, walk

WORKGROUP = 256
VECTOR = 4

# A large GPU. A smaller one runs the same workgroups in more waves, and loses little.
_CORES = 132
_BUSY_THREADS = 2**16
# A row whose length is not known may be this long.
_LONG_ROW = 2**20
# One thread takes a row this short: a barrier would cost more.
_SHORT_ROW = 32
_LARGEST_WINDOW = 256
_MANY_WINDOWS = 1024
_VECTORS_EACH = 4
_ROWS_WORKGROUP = 128


class Tile(NamedTuple):
    """A workgroup's rows, columns and steps of the sum; and one thread's rows and columns."""

    rows: int
    columns: int
    depth: int
    thread_rows: int
    thread_columns: int

    @property
    def threads(self) -> int:
        return self.rows // self.thread_rows * (self.columns // self.thread_columns)


TILES = (
    Tile(64, 128, 16, 8, 8),
    Tile(128, 64, 16, 8, 8),
    Tile(64, 64, 16, 8, 8),
    Tile(64, 64, 16, 8, 4),
    Tile(32, 64, 32, 4, 4),
    Tile(32, 32, 32, 4, 4),
    Tile(32, 64, 16, 4, 4),
    Tile(64, 32, 16, 4, 4),
    Tile(16, 64, 16, 4, 4),
    Tile(64, 16, 16, 4, 4),
    Tile(16, 32, 16, 4, 4),
    Tile(4, 128, 16, 4, 4),
    Tile(128, 4, 16, 4, 4),
)
_SPLITS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256)


def ceiling(a: int, b: int) -> int:
    return -(-a // b)


def power_of_two(at_least: int) -> int:
    return 1 << max(at_least - 1, 0).bit_length()


def _cycles(tile: Tile, batch: int, m: int, n: int, k: int, split: int) -> float:
    """A rough time: a step costs its latency, or its share of the busiest core.

    The weights are fitted to an H100's times for matmuls and convolutions of 14 shapes.
    """
    groups = batch * ceiling(m, tile.rows) * ceiling(n, tile.columns) * split
    warps = ceiling(groups, _CORES) * ceiling(tile.threads, 32)
    products = tile.thread_rows * tile.thread_columns
    fetches = (tile.rows + tile.columns) / tile.threads
    issue = tile.depth * (products + 0.4 * (tile.thread_rows + tile.thread_columns) + 18 * fetches)
    latency, share = 450 + issue / 2, warps / 4 * issue
    step = math.sqrt(latency * latency + share * share)
    joining = 7900 + batch * m * n * split / 320 if split > 1 else 0
    return step * (ceiling(ceiling(k, split), tile.depth) + 0.8) + joining


@lru_cache(maxsize=256)
def choose_tile(batch: int, m: int, n: int, k: int, may_split: bool) -> tuple[Tile, int]:
    """A tile, and the number of parts that the sum is best cut into."""
    splits = [s for s in _SPLITS if s == 1 or (may_split and k // s >= 32)]
    options = [(tile, split) for split in splits for tile in TILES]
    return min(options, key=lambda option: _cycles(option[0], batch, m, n, k, option[1]))


class Team(NamedTuple):
    """`threads` share a row, and a workgroup has `rows` such teams.

    Where rows lie side by side in memory (`across`), neighbouring threads take neighbouring rows.
    `lanes` is how many rows a team takes at once, and `width` how many steps a thread does.
    """

    threads: int
    rows: int
    across: bool
    lanes: int
    width: int


def vector_width(domain: Sequence[Var]) -> int:
    return VECTOR if domain and extents(domain)[-1] % VECTOR == 0 else 1


def choose_team(reduction: Op, rows: Sequence[Var], row_elements: int = 1) -> Team:
    """`row_elements` is how many results each row has."""
    summed, row_count = reduction.attrs["vars"], max(trip_count(rows), 1)
    length = max(steps(reduction), row_elements, 0 if is_static(summed) else TYPICAL_SIZE)
    load = largest_load(walk(reduction.body))
    is_short = length <= _SHORT_ROW
    if rows and is_contiguous(load, rows[-1]) and not (summed and is_contiguous(load, summed[-1])):
        lanes = vector_width(rows) if row_count * length >= 4 * _BUSY_THREADS else 1
        teams = ceiling(row_count, lanes)
        side_by_side = min(power_of_two(teams), 32 // lanes)
        wanted = min(power_of_two(ceiling(2 * _BUSY_THREADS, teams)), power_of_two(length // 8))
        threads = 1 if is_short else min(wanted, WORKGROUP // side_by_side)
        return Team(threads, min(WORKGROUP // threads, power_of_two(teams)), True, lanes, 1)
    width = vector_width(summed)
    units = ceiling(length, width)
    each = min(max(row_count * units // _BUSY_THREADS, 1), _VECTORS_EACH)
    # A window's steps are scattered, and neighbouring outputs share them.
    is_window = len(summed) > 1 and length <= _LARGEST_WINDOW and row_count >= _MANY_WINDOWS
    threads = 1 if is_short or is_window else min(power_of_two(units // each), WORKGROUP)
    together = max(min(_ROWS_WORKGROUP // threads, power_of_two(row_count)), 1)
    return Team(threads, together, False, 1, width)


def reduction_split(reduction: Op, rows: Sequence[Var]) -> int:
    """Into how many parts a reduction is cut, so that a few long rows still fill a GPU."""
    team = choose_team(reduction, rows)
    threads = ceiling(max(trip_count(rows), 1), team.lanes) * team.threads
    length = steps(reduction) if is_static(reduction.attrs["vars"]) else _LONG_ROW
    each = length // (team.threads * team.width)
    split = min(4 * _BUSY_THREADS // threads, each // 8)
    return split if split >= 4 and each >= 32 else 1
