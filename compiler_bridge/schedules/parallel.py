"""No two threads work together: each computes a few neighbouring elements. It suits any nest."""

from __future__ import annotations

from typing import NamedTuple

from compiler_bridge.analysis.dependence import largest_load, strides_over
from compiler_bridge.analysis.rounding import power_of_two
from compiler_bridge.ir.core import VECTOR, extents, number, trip_count
from compiler_bridge.ir.elements import ELEMENTS, WORD_BITS
from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    bounds,
    ceil_divide,
    delinearize,
    product,
    stride,
)
from compiler_bridge.ir.ops import Op, ops_of, yielded
from compiler_bridge.ir.types import device_words
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Point


class Parameters(NamedTuple):
    threads: int
    per_thread: int


def matches(nest: Nest) -> bool:
    return True


def candidates(nest: Nest) -> list[Parameters]:
    widths = [*dict.fromkeys([_run_length(nest), VECTOR]), 1] if _suits_vectors(nest) else [1]
    return [Parameters(_threads(nest, width), width) for width in widths]


def _run_length(nest: Nest) -> int:
    """Enough elements to store a whole word of each result, and up to 16 bytes."""
    widths = [ELEMENTS[x.type.dtype].stored_bits(nest.storage) for x in nest.op.outputs]
    narrowest, widest = min(widths), max(widths)
    length, last = VECTOR * max(WORD_BITS // narrowest, 1), extents(nest.domain)[-1]
    while length > VECTOR and (
        (last % length != 0 and (len(nest.domain) > 1 or length * widest > VECTOR * WORD_BITS))
        or length * len(nest.inner_ops) > VECTOR * nest.profile.vector_body_ops
    ):
        length //= 2
    return length


def _threads(nest: Nest, per_thread: int) -> int:
    profile, most = nest.profile, bounds(product(extents(nest.domain)))[1] // per_thread
    is_small = most <= profile.small_domain
    return min(power_of_two(most), profile.small_workgroup if is_small else profile.workgroup)


def is_large_and_straight(nest: Nest) -> bool:
    """Whether a generic has many elements, and the same steps for each."""
    profile, names = nest.profile, {op.name for op in nest.inner_ops}
    least = profile.vector_reductions if "core.reduce" in names else profile.vector_elements
    return (
        nest.is_optimized_generic
        and trip_count(nest.domain) >= least
        and names.isdisjoint(("core.for", "core.while", "core.if", "core.assert"))
    )


def _suits_vectors(nest: Nest) -> bool:
    if not is_large_and_straight(nest) or len(nest.inner_ops) > nest.profile.vector_body_ops:
        return False
    # Elements of two words are stored one by one, which four apart takes twice as long.
    if any(device_words(x.type.dtype) > 1 for x in nest.op.outputs):
        return False
    last, load = nest.domain[-1], largest_load(nest.inner_ops)
    # With four strided windows in each, neighbouring threads would read far apart.
    if load and strides_over(load, last) and any(op.regions for op in nest.inner_ops):
        is_packed = ELEMENTS[load.inputs[0].type.dtype].stored_bits(nest.storage) < WORD_BITS
        if not is_packed or stride(load.indices[0], last) not in range(VECTOR + 1):
            return False
    # A buffer ends on a whole vector, so a flat kernel may write a little past its tensor.
    return len(nest.domain) == 1 or extents([last])[0] % VECTOR == 0


def build(nest: Nest, parameters: Parameters) -> Op:
    threads, width = parameters
    shape = extents(nest.domain)
    if shape:
        shape[-1] = ceil_divide(shape[-1], width)
    count = product(shape)
    b = LaunchBuilder(nest, ceil_divide(count, threads), threads)
    indices = delinearize(b.guard("item", b.group * threads + b.thread, count), shape)
    point = {
        var: b.let(var.name, index, extent)
        for var, index, extent in zip(nest.domain, indices, shape, strict=True)
    }
    points = [point]
    if width > 1:
        last = nest.domain[-1]
        points = [{**point, last: point[last] * width + k} for k in range(width)]
    b.run(ops_of(nest.op.body)[:-1], points)
    if nest.op.name == "core.scatter":
        _scatter(b, point)
    else:
        b.store_results(points)
    return b.finish("parallel" if nest.optimizes else "plain", per_thread=width)


def _scatter(b: LaunchBuilder, point: Point) -> None:
    condition, position, *values = (b.get(x, point) for x in yielded(b.nest.op.body))
    with b.when(None if number(condition) else condition):
        for memory, value in zip(b.outputs, values, strict=True):
            b.store(memory, b.as_index(position, INT32_MIN, INT32_MAX), value)
