"""Fits the weights of the tile cost model to this adapter, and prints them for `profiles.py`.

It times every tile on products of several sizes whose sums are not split, and minimises the mean
squared logarithm of the model's time over the measured one.
"""

from __future__ import annotations

import argparse
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks import stablehlo
from benchmarks.workloads import Workload
from compiler_bridge import Target, compile_mlir
from compiler_bridge.analysis.tiling import TILES, Tile, cycles, ranked_tiles
from compiler_bridge.profiles import PROFILES, Profile
from compiler_bridge.runtime import load
from compiler_bridge.timing.clocks import Clocks
from compiler_bridge.timing.measurement import call_us

_SIZES = ((512, 512, 64), (1024, 1024, 256), (2048, 2048, 1024), (4096, 256, 128), (64, 8192, 64))
_WEIGHTS = ("read", "fetch", "latency", "ramp")
_STEPS = (2, 1.5, 1.2, 1.1, 1.05)
_SAMPLES = 3


class Timed(NamedTuple):
    """`sizes` are the batch, M, N and K."""

    tile: Tile
    sizes: tuple[int, ...]
    microseconds: float


def time_tiles(profile: str, m: int, n: int, k: int) -> Iterator[Timed]:
    workload, sizes = Workload("fit", "matmul", [(m, k), (k, n)]), (1, m, n, k)
    source, target = stablehlo.source(workload), Target(profile=profile)
    for trial, tile in enumerate(ranked_tiles(PROFILES[profile], sizes)):
        program = compile_mlir(source, target=target, tuning={"version": 1, "trial": trial})
        if [kernel["schedule"].get("tile") for kernel in program.kernels] == [tile.name]:
            with load(program) as module:
                plan = module.upload(workload.inputs())
                yield Timed(tile, sizes, call_us(module, plan, Clocks(module.device), _SAMPLES))


def misfit(profile: Profile, times: Sequence[Timed]) -> float:
    """The variance ignores a common factor, which is the length of a cycle."""
    return statistics.pvariance(
        [math.log(cycles(profile, each.tile, each.sizes) / each.microseconds) for each in times]
    )


def fitted(profile: Profile, times: Sequence[Timed]) -> Profile:
    """Scales one weight at a time, for as long as that helps, and then in finer steps."""

    def scaled(name: str, factor: float) -> Profile:
        weight = float(f"{getattr(profile.tile_costs, name) * factor:.3g}")
        return replace(profile, tile_costs=replace(profile.tile_costs, **{name: weight}))

    for step in _STEPS:
        while True:
            near = [scaled(name, factor) for name in _WEIGHTS for factor in (step, 1 / step)]
            best = min(near, key=lambda each: misfit(each, times))
            if misfit(best, times) > 0.999 * misfit(profile, times):
                break
            profile = best
    return profile


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit", description=__doc__)
    parser.add_argument("--profile", choices=PROFILES, default="discrete", help="to start from")
    name = parser.parse_args().profile
    times = [each for sizes in _SIZES for each in time_tiles(name, *sizes)]
    print(f"{len(times)} times of {len(TILES)} tiles")
    for title, profile in (("Now", PROFILES[name]), ("Fitted", fitted(PROFILES[name], times))):
        error = math.expm1(math.sqrt(misfit(profile, times)))
        print(f"{title}, with a typical error of {error:.0%}: {profile.tile_costs}")


if __name__ == "__main__":
    main()
