"""A large generic that reads along one axis and writes along another.

A workgroup covers a block of those two axes, so that both its reads and its writes fill whole
cache lines.
"""

from __future__ import annotations

import itertools
from typing import NamedTuple

from compiler_bridge.analysis.dependence import is_contiguous, largest_load, strides_over
from compiler_bridge.ir.core import VECTOR, extents, trip_count, typical
from compiler_bridge.ir.index import Var, ceil_divide, delinearize, product
from compiler_bridge.ir.ops import Op, ops_of
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.parallel import is_large_and_straight
from compiler_bridge.schedules.points import LaunchBuilder

_SHORTEST_AXIS = 16


class Parameters(NamedTuple):
    """A workgroup is `width` threads along the written axis. Each moves a square of `side`."""

    threads: int
    width: int
    side: int


def _read_axis(nest: Nest) -> Var | None:
    *outer, last = nest.domain
    strided = (op for op in nest.inner_ops if op.name == "core.load" and strides_over(op, last))
    load = largest_load(strided)
    if load is None or 4 * typical(product(load.inputs[0].type.shape)) < trip_count(nest.domain):
        return None
    var = next((var for var in outer if is_contiguous(load, var)), None)
    return var if var and min(trip_count([var]), trip_count([last])) >= _SHORTEST_AXIS else None


def matches(nest: Nest) -> bool:
    return is_large_and_straight(nest) and _read_axis(nest) is not None


def candidates(nest: Nest) -> list[Parameters]:
    profile, axes = nest.profile, (_read_axis(nest), nest.domain[-1])
    divides = all(var and extents([var])[0] % VECTOR == 0 for var in axes)
    sides = [VECTOR, 1] if divides and len(nest.inner_ops) <= profile.transposed_body_ops else [1]
    return [Parameters(profile.workgroup, profile.transposed_width, side) for side in sides]


def build(nest: Nest, parameters: Parameters) -> Op:
    threads, width, side = parameters
    spans = {_read_axis(nest): threads // width, nest.domain[-1]: width}
    block = [spans.get(var, 1) for var in nest.domain]
    steps = [side if var in spans else 1 for var in nest.domain]
    shape = list(map(ceil_divide, extents(nest.domain), steps))
    blocks = list(map(ceil_divide, shape, block))
    b = LaunchBuilder(nest, product(blocks), threads)
    corners, offsets = delinearize(b.group, blocks), delinearize(b.thread, block)
    choices = []
    for axis, var in enumerate(nest.domain):
        index = b.guard(var.name, corners[axis] * block[axis] + offsets[axis], shape[axis])
        choices.append([index * steps[axis] + k for k in range(steps[axis])])
    points = [dict(zip(nest.domain, own, strict=True)) for own in itertools.product(*choices)]
    b.run(ops_of(nest.op.body)[:-1], points)
    b.store_results(points)
    return b.finish("transpose", per_thread=side * side)
