"""Reductions whose neighbouring results share their loads: a matvec, a thin matmul, n bodies.

Threads share the steps, as in `rows`. But each thread takes its steps for a whole *block* of
results, so what they have in common, such as a matvec's vector, is loaded and decoded once. Loads
are 16 bytes wide whatever the element. One thread then finishes each result.

A reduction that the others depend on, such as the norm of a matvec's vector, is a *prologue*. The
whole workgroup takes it first.
"""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple

from compiler_bridge.analysis.dependence import (
    LIGHT_REDUCTION,
    is_contiguous,
    largest_load,
    needed_ops,
    reductions,
    steps,
)
from compiler_bridge.analysis.rounding import ceiling, power_of_two
from compiler_bridge.analysis.row_sharing import RowSharing
from compiler_bridge.ir.core import VECTOR, extents, is_static, typical
from compiler_bridge.ir.definitions import has_effects
from compiler_bridge.ir.elements import split_vector
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value, ops_of, walk, yielded
from compiler_bridge.schedules.joining import Joiner, combine
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Point, flat
from compiler_bridge.schedules.sweeping import Sweeper

_MOST_RESULTS = 16
_SIDE_BY_SIDE = 8


class Parameters(NamedTuple):
    """A workgroup has `sets` sets of `threads_per_block` threads, side by side along the last axis.

    Where that axis is contiguous in memory (`columnwise`), neighbouring threads are of different
    sets.
    """

    block: tuple[int, ...]
    threads_per_block: int
    sets: int
    columnwise: bool


def _long_reductions(nest: Nest) -> tuple[list[Op], list[Op]]:
    """The prologues, and the rest."""
    found = [op for op in reductions(nest.op) if steps(op) > LIGHT_REDUCTION]
    needed = {x for op in found for x in needed_ops([nest.op.body], op.outputs)[:-1]}
    return [op for op in found if op in needed], [op for op in found if op not in needed]


def _shared_axes(nest: Nest, reduction: Op) -> list[Var]:
    """The axes along which results have a load of each step in common."""
    loads = (op for op in walk(reduction.body) if op.name == "core.load")
    moving = [own for op in loads if (own := nest.dependence[op.result]) & set(reduction.vars)]
    return [var for var in nest.domain if any(var not in own for own in moving)]


def matches(nest: Nest) -> bool:
    if not nest.is_optimized_generic or not nest.domain or has_effects(nest.op):
        return False
    prologues, main = _long_reductions(nest)
    if not main or any(
        op.ordered or any(x.regions and x.name != "core.reduce" for x in ops_of(op.body))
        for op in main
    ):
        return False
    longest = max(main, key=steps)
    return (
        steps(longest) > nest.profile.short_row
        and len(longest.vars) <= 3
        and all(nest.dependence[op.result] >= set(nest.domain) for op in main)
        and not any(nest.domain[-1] in nest.dependence[op.result] for op in prologues)
        and bool(_shared_axes(nest, longest))
        and not _is_window(nest, longest)
    )


def _is_window(nest: Nest, reduction: Op) -> bool:
    return len(reduction.vars) > 1 and steps(reduction) <= nest.profile.largest_window


def candidates(nest: Nest) -> list[Parameters]:
    longest = max(_long_reductions(nest)[1], key=steps)
    load = largest_load(walk(longest.body))
    columnwise = is_contiguous(load, nest.domain[-1]) and not is_contiguous(load, longest.vars[-1])
    threads = nest.profile.blocked_workgroup
    options = [
        _parameters(nest, longest, columnwise, own, most)
        for own in (threads, threads // 2, 2 * threads)
        for most in (_MOST_RESULTS, _MOST_RESULTS // 2, VECTOR, 2, 1)
    ]
    limit = nest.target.limit("maxComputeWorkgroupStorageSize")
    fitting = [x for x in dict.fromkeys(options) if _scratch_bytes(nest, x) <= limit]
    # Large blocks save the most loads, but there must be workgroups for every core.
    enough = [x for x in fitting if _groups(nest, x) >= nest.profile.blocked_groups]
    return sorted(
        fitting,
        key=lambda x: (
            x.threads_per_block * x.sets != threads,
            x not in enough,
            0 if enough else -_groups(nest, x),
        ),
    )


def _parameters(nest: Nest, longest: Op, columnwise: bool, threads: int, most: int) -> Parameters:
    last, width = nest.domain[-1], 1 if columnwise else _run_length(nest, longest)
    fixed = {var for op in _long_reductions(nest)[0] for var in nest.dependence[op.result]}
    axes = [var for var in _shared_axes(nest, longest) if var not in fixed and is_static([var])]
    block = dict.fromkeys(nest.domain, 1)
    if columnwise and is_static([last]):
        block[last] = min(_run_length(nest, longest, [last]), max(most, VECTOR))
    cost = sum(1 for _ in walk(longest.body)) * width
    for var in sorted(axes, key=lambda var: typical(extents([var])[0])):
        room = min(most, 2 * nest.profile.unrolled_ops // cost) // math.prod(block.values())
        extent = typical(extents([var])[0])
        if block[var] == 1 and room > 1:
            block[var] = (
                extent
                if extent <= room
                else min(1 << room.bit_length() - 1, nest.profile.blocked_side)
            )
    runs = ceiling(steps(longest), width)
    sharing = threads // _SIDE_BY_SIDE if columnwise else min(power_of_two(runs), threads)
    sharing = max(sharing, power_of_two(math.prod(block.values())))
    return Parameters(tuple(block.values()), sharing, threads // sharing, columnwise)


def _run_length(nest: Nest, reduction: Op, domain: Sequence[Var] | None = None) -> int:
    return nest.run_length(
        largest_load(walk(reduction.body)), reduction.vars if domain is None else domain
    )


def _grid(nest: Nest, parameters: Parameters) -> list[Index]:
    grid = list(map(ceil_divide, extents(nest.domain), parameters.block))
    return [*grid[:-1], ceil_divide(grid[-1], parameters.sets)]


def _groups(nest: Nest, parameters: Parameters) -> int:
    """With each `?` as 1, since this schedule is chosen where they are small."""
    return math.prod(n for n in _grid(nest, parameters) if isinstance(n, int))


def _scratch_bytes(nest: Nest, parameters: Parameters) -> int:
    prologues, main = _long_reductions(nest)
    threads = parameters.threads_per_block * parameters.sets

    def words(ops: Sequence[Op]) -> int:
        return sum(split_vector(x.type.dtype)[0] for op in ops for x in op.outputs)

    return 4 * (
        words(prologues) * threads
        + words(main) * ceiling(math.prod(parameters.block) * (threads + 1), 4) * 4
    )


def build(nest: Nest, parameters: Parameters) -> Op:
    block, threads, sets, columnwise = parameters
    grid = _grid(nest, parameters)
    b = LaunchBuilder(nest, product(grid), threads * sets)
    if columnwise:
        own_set, lane = b.thread % sets, b.let("lane", b.thread // sets, threads)
    else:
        own_set, lane = b.thread // threads, b.let("lane", b.thread % threads, threads)
    numbers = list(map(b.let, [var.name for var in nest.domain], delinearize(b.group, grid), grid))

    def corner(own_set: Index) -> list[Index]:
        return [
            n * side
            for n, side in zip([*numbers[:-1], numbers[-1] * sets + own_set], block, strict=True)
        ]

    offsets = itertools.product(*map(range, block))
    points = [_clamped(nest, parameters, corner(own_set), own) for own in offsets]
    prologues, main = _long_reductions(nest)
    whole = RowSharing(threads * sets, 1, False, 1, 1)
    joiner, partials = Joiner(b, whole, 0, b.thread), []
    for op in (*prologues, *main):
        b.run(
            needed_ops([nest.op.body], op.outputs, [x for x in prologues if x is not op])[:-1],
            points,
        )
        if op in prologues:
            own = Sweeper(b, b.thread, threads * sets).reduce(op, points[:1], _run_length(nest, op))
            b.bind(op.outputs, points[0], joiner.join(op, points[:1], own, False)[0])
        else:
            width = 1 if columnwise else _run_length(nest, op)
            partials.append(Sweeper(b, lane, threads).reduce(op, points, width))
    _finish(b, parameters, main, partials, corner)
    return b.finish("blocked", block="x".join(map(str, block)), threads_per_block=threads)


def _clamped(
    nest: Nest, parameters: Parameters, corner: Sequence[Index], offsets: Sequence[Index]
) -> Point:
    """A block past the edge repeats the last results, since every thread must reach the barriers."""
    point = {}
    for var, start, offset, side in zip(
        nest.domain, corner, offsets, parameters.block, strict=True
    ):
        [extent] = extents([var])
        if extent % side == 0:
            point[var] = minimum(start // side, extent // side - 1) * side + offset
        else:
            point[var] = minimum(start + offset, extent - 1)
    return point


def _finish(
    b: LaunchBuilder,
    parameters: Parameters,
    main: Sequence[Op],
    partials: Sequence[list[list[Value]]],
    corner: Callable[[Index], list[Index]],
) -> None:
    """Join the partial results in one or two stages, and give each result to one thread."""
    block, threads, sets, columnwise = parameters
    nest, count = b.nest, math.prod(block)
    # A line is one longer than the workgroup, so that lines start in different banks.
    line = threads * sets + 1
    b.comment("Put the partial results in workgroup memory, to be joined.")
    arrays = [[b.alloc("partials", count * line, x.type.dtype) for x in op.outputs] for op in main]
    for own, results in zip(arrays, partials, strict=True):
        for k, values in enumerate(results):
            for array, x in zip(own, values, strict=True):
                b.store(array, k * line + b.thread, x)
    b.barrier()

    def result(number: Index) -> tuple[Index, Index]:
        """The set, and the place in its block, of one of the workgroup's results."""
        return number // count % sets, number % count

    def slot(number: Index, lane: Index) -> Index:
        own_set, k = result(number)
        return k * line + (lane * sets + own_set if columnwise else own_set * threads + lane)

    def point_of(number: Index) -> Point:
        own_set, k = result(number)
        return _clamped(nest, parameters, corner(own_set), delinearize(k, block))

    def gather(number: Index, lanes: Sequence[Index]) -> list[list[Value]]:
        point = point_of(number)
        joined = []
        for op, own in zip(main, arrays, strict=True):
            b.run(needed_ops([nest.op.body], _combiner_operands(op), prologues), [point])
            read = ([b.load(array, slot(number, lane)) for array in own] for lane in lanes)
            joined.append(reduce(partial(combine, b, op, point), read))
        return joined

    prologues, results = _long_reductions(nest)[0], count * sets
    leaders = min(threads // power_of_two(count), 1 << (threads.bit_length() - 1) // 2)
    if leaders > 1 and threads > 2 * nest.profile.serial_join:
        number, first = b.thread % results, b.thread // results
        with b.when(b.less(first, leaders)):
            joined = gather(number, [first + k for k in range(0, threads, leaders)])
            for array, x in zip(flat(arrays), flat(joined), strict=True):
                b.store(array, slot(number, first), x)
        b.barrier()
    else:
        leaders = threads
    b.comment("One thread finishes each result.")
    own_set, k = result(b.thread)
    places = map(operator.add, corner(own_set), delinearize(k, block))
    with b.when(b.less(b.thread, results), *map(b.less, places, extents(nest.domain))):
        point = point_of(b.thread)
        for op, values in zip(main, gather(b.thread, range(leaders)), strict=True):
            b.bind(op.outputs, point, values)
        b.run(needed_ops([nest.op.body], yielded(nest.op.body), [*prologues, *main]), [point])
        b.store_results([point])


def _combiner_operands(reduction: Op) -> list[Value]:
    return [x for op in walk(reduction.blocks[1]) for x in op.inputs]
