"""Reductions whose neighbouring results share their loads: a matvec, a thin matmul, n bodies.

Threads share the steps, as in `rows`. But each thread takes its steps for a whole *block* of
results, so what they have in common, such as a matvec's vector, is loaded and decoded once. Loads
are 16 bytes wide whatever the element. One thread then finishes each result.

A reduction that the others depend on, such as the norm of a matvec's vector, is a *prologue*. The
whole workgroup takes it first.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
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
from compiler_bridge.ir.core import VECTOR, extents, is_static, trip_count
from compiler_bridge.ir.definitions import has_effects
from compiler_bridge.ir.elements import split_vector
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value, ops_of, walk, yielded
from compiler_bridge.schedules.code_size import code_size
from compiler_bridge.schedules.joining import Joiner, combine
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Point, Values, flat
from compiler_bridge.schedules.sweeping import Sweeper
from compiler_bridge.target import WORKGROUP_THREADS

_SIDE_BY_SIDE = 8


class Parameters(NamedTuple):
    """A workgroup has `sets` sets of `threads_per_block` threads, for neighbouring blocks.

    Where those lie side by side in memory (`columnwise`), so do the sets' threads.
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
        and not any(nest.dependence[op.result] for op in prologues)
        and 0 not in extents(nest.domain)
        and bool(_shared_axes(nest, longest))
        and not _is_window(nest, longest)
    )


def _is_window(nest: Nest, reduction: Op) -> bool:
    return len(reduction.vars) > 1 and steps(reduction) <= nest.profile.largest_window


def candidates(nest: Nest) -> list[Parameters]:
    longest = max(_long_reductions(nest)[1], key=steps)
    load, last = largest_load(walk(longest.body)), nest.domain[-1]
    columnwise = is_contiguous(load, last) and not is_contiguous(load, longest.vars[-1])
    columnwise &= trip_count([last]) >= _SIDE_BY_SIDE
    usual = nest.profile.blocked_workgroup
    shapes = [(usual, 16), (usual, 8), (usual, 4), (usual, 2), (usual, 1), (2 * usual, 16)]
    if columnwise:
        shapes.insert(0, (2 * usual, 32))
    options = dict.fromkeys(_parameters(nest, longest, columnwise, *shape) for shape in shapes)
    limit = nest.target.limit("maxComputeWorkgroupStorageSize")
    fitting = [x for x in options if x and _scratch_bytes(nest, x) <= limit]
    # Large blocks save the most loads, but there must be workgroups for every core.
    return sorted(fitting, key=lambda x: -min(_groups(nest, x), nest.profile.blocked_groups))


def _parameters(
    nest: Nest, longest: Op, columnwise: bool, threads: int, most: int
) -> Parameters | None:
    """The largest block of at most `most` results, for a workgroup of `threads`."""
    profile, last = nest.profile, nest.domain[-1]
    width = 1 if columnwise else _run_length(nest, longest, longest.vars)
    block = dict.fromkeys(nest.domain, 1)
    if columnwise and is_static([last]):
        block[last] = min(_run_length(nest, longest, [last]), max(most, VECTOR))
    most = min(most, 2 * profile.unrolled_ops // (width * code_size(walk(longest.body))))
    axes = [var for var in _shared_axes(nest, longest) if is_static([var]) and block[var] == 1]
    for var in sorted(axes, key=lambda var: trip_count([var])):
        room, extent = max(most // math.prod(block.values()), 1), trip_count([var])
        block[var] = extent if extent <= room else min(1 << room.bit_length() - 1, VECTOR)
    runs = power_of_two(ceiling(steps(longest), width))
    sharing = threads // _SIDE_BY_SIDE if columnwise else min(runs, threads)
    sharing = max(sharing, power_of_two(math.prod(block.values())))
    if sharing > threads or threads > nest.target.limit(WORKGROUP_THREADS):
        return None
    return Parameters(tuple(block.values()), sharing, threads // sharing, columnwise)


def _run_length(nest: Nest, reduction: Op, domain: Sequence[Var]) -> int:
    return nest.run_length(largest_load(walk(reduction.body)), domain)


def _grid(nest: Nest, parameters: Parameters) -> list[Index]:
    """The blocks along each axis."""
    return list(map(ceil_divide, extents(nest.domain), parameters.block))


def _groups(nest: Nest, parameters: Parameters) -> int:
    """With each `?` as 1, since this schedule is chosen where they are small."""
    blocks = math.prod(n for n in _grid(nest, parameters) if isinstance(n, int))
    return ceiling(blocks, parameters.sets)


def _scratch_bytes(nest: Nest, parameters: Parameters) -> int:
    prologues, main = _long_reductions(nest)
    threads = parameters.threads_per_block * parameters.sets
    line_ends = math.prod(parameters.block) + VECTOR

    def words(ops: Sequence[Op]) -> int:
        return sum(split_vector(x.type.dtype)[0] for op in ops for x in op.outputs)

    each = math.prod(parameters.block) * threads + line_ends
    return 4 * (words(prologues) * threads + words(main) * each)


def build(nest: Nest, parameters: Parameters) -> Op:
    return (
        _Builder(nest, parameters)
        .build()
        .finish(
            "blocked",
            block="x".join(map(str, parameters.block)),
            threads_per_block=parameters.threads_per_block,
        )
    )


class _Builder:
    """A workgroup's results are numbered by their set, and then by their place in its block."""

    def __init__(self, nest: Nest, parameters: Parameters) -> None:
        self.nest = nest
        self.block, self.threads, self.sets, self.columnwise = parameters
        self.size, self.grid = math.prod(self.block), _grid(nest, parameters)
        self.prologues, self.main = _long_reductions(nest)
        groups = ceil_divide(product(self.grid), self.sets)
        self.b = LaunchBuilder(nest, groups, self.threads * self.sets)

    def _place(self, result: Index) -> list[Index]:
        """A result's indices. Spare sets repeat the last block, since all must reach a barrier."""
        number = minimum(self.b.group * self.sets + result // self.size, product(self.grid) - 1)
        corner, offsets = (
            delinearize(number, self.grid),
            delinearize(result % self.size, self.block),
        )
        return [n * side + k for n, side, k in zip(corner, self.block, offsets, strict=True)]

    def _point(self, result: Index) -> Point:
        triples = zip(self.nest.domain, self._place(result), self.block, strict=True)
        return {
            var: index if extents([var])[0] % side == 0 else minimum(index, extents([var])[0] - 1)
            for var, index, side in triples
        }

    def _prepare(self, values: Iterable[Value], points: Sequence[Point]) -> None:
        given = [*self.prologues, *self.main]
        self.b.run(needed_ops([self.nest.op.body], values, given), points)

    def build(self) -> LaunchBuilder:
        b, everyone = self.b, self.threads * self.sets
        if self.columnwise:
            own_set, lane = b.thread % self.sets, b.thread // self.sets
        else:
            own_set, lane = b.thread // self.threads, b.thread % self.threads
        sweeper = Sweeper(b, b.let("lane", lane, self.threads), self.threads)
        joiner = Joiner(b, RowSharing(everyone, 1, False, 1, 1), 0, b.thread)
        for op in self.prologues:
            self._prepare(_operands(op), [{}])
            width = _run_length(self.nest, op, op.vars)
            own = Sweeper(b, b.thread, everyone).reduce(op, [{}], width)
            b.bind(op.outputs, {}, joiner.join(op, [{}], own, False)[0])
        points, partials = [self._point(own_set * self.size + k) for k in range(self.size)], []
        for op in self.main:
            self._prepare(_operands(op), points)
            width = 1 if self.columnwise else _run_length(self.nest, op, op.vars)
            partials.append(sweeper.reduce(op, points, width))
        self._finish(partials)
        return b

    def _slot(self, result: Index, lane: Index) -> Index:
        """A line is one longer than the workgroup, so that lines start in different banks."""
        own_set, line = result // self.size, self.threads * self.sets + 1
        thread = lane * self.sets + own_set if self.columnwise else own_set * self.threads + lane
        return result % self.size * line + thread

    def _gather(
        self, arrays: Sequence[Values], result: Index, lanes: Sequence[Index]
    ) -> list[list[Value]]:
        b, point, joined = self.b, self._point(result), []
        for op, own in zip(self.main, arrays, strict=True):
            self._prepare((x for inner in walk(op.blocks[1]) for x in inner.inputs), [point])
            read = ([b.load(array, self._slot(result, lane)) for array in own] for lane in lanes)
            joined.append(reduce(partial(combine, b, op, point), read))
        return joined

    def _finish(self, partials: Sequence[list[list[Value]]]) -> None:
        """Join the partial results in one or two stages, and give each result to one thread."""
        b, nest, results = self.b, self.nest, self.size * self.sets
        b.comment("Put the partial results in workgroup memory, to be joined.")
        line = self.threads * self.sets + 1
        arrays = [
            [b.alloc("partials", self.size * line, x.type.dtype) for x in op.outputs]
            for op in self.main
        ]
        for own, of_block in zip(arrays, partials, strict=True):
            for k, values in enumerate(of_block):
                for array, x in zip(own, values, strict=True):
                    b.store(array, k * line + b.thread, x)
        b.barrier()
        leaders = min(self.threads // power_of_two(self.size), math.isqrt(self.threads))
        leaders = 1 << leaders.bit_length() - 1
        if leaders > 1 and self.threads > 2 * nest.profile.serial_join:
            result, first = b.thread % results, b.thread // results
            with b.when(b.less(first, leaders)):
                lanes = [first + k for k in range(0, self.threads, leaders)]
                joined = self._gather(arrays, result, lanes)
                for array, x in zip(flat(arrays), flat(joined), strict=True):
                    b.store(array, self._slot(result, first), x)
            b.barrier()
        else:
            leaders = self.threads
        b.comment("One thread finishes each result.")
        result = b.thread % results
        is_real = b.less(b.group * self.sets + result // self.size, product(self.grid))
        is_inside = map(b.less, self._place(result), extents(nest.domain))
        with b.when(b.less(b.thread, results), is_real, *is_inside):
            point = self._point(result)
            totals = self._gather(arrays, result, range(leaders))
            for op, values in zip(self.main, totals, strict=True):
                b.bind(op.outputs, point, values)
            self._prepare(yielded(nest.op.body), [point])
            b.store_results([point])


def _operands(reduction: Op) -> list[Value]:
    """All that a reduction and its regions use."""
    inner = (op for block in reduction.blocks for op in walk(block))
    return [x for op in (reduction, *inner) for x in op.inputs]
