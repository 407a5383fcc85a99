"""The cost model that picks a contraction's tile, and into how many parts its sum is cut."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.profiles import Profile

_SPLITS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256)
_SHORTEST_PART = 32
_SUBGROUP = 32
_SUBGROUPS_AT_ONCE = 4


class Tile(NamedTuple):
    """A workgroup's rows, columns and steps of the sum; and one thread's rows and columns."""

    rows: int
    columns: int
    depth: int
    thread_rows: int
    thread_columns: int

    @property
    def name(self) -> str:
        return f"{self.rows}x{self.columns}x{self.depth}"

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


def cycles(profile: Profile, tile: Tile, sizes: Sequence[int], parts: int = 1) -> float:
    """A rough time for a batch, M, N and K: a step costs its latency, or its share of a core."""
    costs, (batch, m, n, k) = profile.tile_costs, sizes
    groups = batch * ceiling(m, tile.rows) * ceiling(n, tile.columns) * parts
    subgroups = ceiling(groups, profile.cores) * ceiling(tile.threads, _SUBGROUP)
    products = tile.thread_rows * tile.thread_columns
    reads = tile.thread_rows + tile.thread_columns
    fetches = (tile.rows + tile.columns) / tile.threads
    issue = tile.depth * (products + costs.read * reads + costs.fetch * fetches)
    latency, share = costs.latency + issue / 2, subgroups / _SUBGROUPS_AT_ONCE * issue
    step = math.sqrt(latency * latency + share * share)
    joining = costs.join + batch * m * n * parts / costs.joined_per_cycle if parts > 1 else 0
    return step * (ceiling(ceiling(k, parts), tile.depth) + costs.ramp) + joining


@lru_cache(maxsize=256)
def ranked_tiles(profile: Profile, sizes: tuple[int, ...]) -> list[Tile]:
    """The tiles, quickest first."""
    return sorted(TILES, key=lambda tile: cycles(profile, tile, sizes))


@lru_cache(maxsize=256)
def contraction_parts(profile: Profile, sizes: tuple[int, ...], most: int) -> int:
    """The number of parts, up to `most`, with which some tile is quickest."""
    limit = max(min(most, sizes[-1] // _SHORTEST_PART), 1)
    return min(
        (parts for parts in _SPLITS if parts <= limit),
        key=lambda parts: min(cycles(profile, tile, sizes, parts) for tile in TILES),
    )
