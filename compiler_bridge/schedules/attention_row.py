"""Attention for one query at a time, as in decoding against a cache. It suits any `core.attend`.

A workgroup takes one query, and as many keys at once as it has threads. Each thread scores one
key. Then the threads regroup: each takes a few columns of the values, for a few of the keys.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from compiler_bridge.analysis.dependence import largest_load, needed_ops
from compiler_bridge.analysis.rounding import ceiling, power_of_two
from compiler_bridge.ir.core import VECTOR, point_count, trip_count
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, minimum, product
from compiler_bridge.ir.ops import Op, Value, walk, yielded
from compiler_bridge.schedules import online_softmax as online
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.online_softmax import Attention
from compiler_bridge.schedules.points import LaunchBuilder, Point, Values, point_at, points_along
from compiler_bridge.schedules.sweeping import Sweeper
from compiler_bridge.target import WORKGROUP_THREADS

_MOST_RUNS = 32
_FEWEST_THREADS = 64


class Parameters(NamedTuple):
    """A workgroup's columns are `runs` runs of `width`."""

    threads: int
    runs: int
    width: int


def _axes(attention: Attention) -> tuple[list[Var], list[Var]]:
    """The variables that pick a query, and those that pick a column of the values."""
    nest = attention.nest
    scored = nest.dependence[attention.score] | nest.dependence[attention.ceiling]
    return [var for var in nest.domain if var in scored], [
        var for var in nest.domain if var not in scored
    ]


def matches(nest: Nest) -> bool:
    return Attention.of(nest) is not None


def candidates(nest: Nest) -> list[Parameters]:
    attention = Attention.of(nest)
    assert attention is not None
    queries, columns = _axes(attention)
    width = nest.run_length(largest_load(attention.ops_for(attention.value)), columns)
    width = min(width, 2 * VECTOR)
    runs = min(power_of_two(ceiling(trip_count(columns), width)), _MOST_RUNS)
    most = min(
        nest.target.limit(WORKGROUP_THREADS),
        nest.target.limit("maxComputeWorkgroupStorageSize") // (4 * (width + 3)),
        # With many queries, small workgroups fill the cores better.
        max(2 * nest.profile.busy_threads // nest.count(queries), nest.profile.rows_workgroup),
        max(power_of_two(trip_count(attention.op.vars)), _FEWEST_THREADS),
    )
    threads = [1 << bits for bits in reversed(range(most.bit_length()))]
    return [Parameters(own, runs, width) for own in threads if own >= _FEWEST_THREADS]


def build(nest: Nest, parameters: Parameters) -> Op:
    attention = Attention.of(nest)
    assert attention is not None
    return (
        _Builder(attention, parameters).build().finish("attention", keys_at_once=parameters.threads)
    )


def _sum(b: LaunchBuilder, terms: Sequence[Value]) -> Value:
    return reduce(lambda x, y: b.op("arith.addf", x, y), terms)


class _Builder:
    def __init__(self, attention: Attention, parameters: Parameters) -> None:
        self.attention, (self.threads, self.runs, self.width) = attention, parameters
        queries, self.columns = _axes(attention)
        self.key_count, self.run_count = (
            point_count(attention.op.vars),
            point_count(self.columns) // self.width,
        )
        grid = [point_count(queries), ceil_divide(self.run_count, self.runs)]
        self.b = b = LaunchBuilder(attention.nest, product(grid), self.threads)
        query, part = map(b.let, ("query", "part"), delinearize(b.group, grid), grid)
        self.query, self.first_run = point_at(queries, query), part * self.runs
        self.sets = self.threads // self.runs
        self.own_set = b.let("set", b.thread // self.runs, self.sets)
        self.own_run = b.thread % self.runs

    def _points(self, key: Index | None = None) -> list[Point]:
        """Those of the thread's columns. Past an edge they repeat the last."""
        run = minimum(self.first_run + self.own_run, self.run_count - 1)
        return [{**self._at(key), **own} for own in points_along(self.columns, run, self.width)]

    def _at(self, key: Index | None) -> Point:
        if key is None:
            return self.query
        return {**self.query, self.attention.op.vars[0]: minimum(key, self.key_count - 1)}

    def build(self) -> LaunchBuilder:
        b = self.b
        largest, weights = b.alloc("largest", 1, "i32"), b.alloc("weights", self.threads, "f32")
        with b.when(b.less(b.thread, 1)):
            online.start_largest(b, largest, 0)
        b.barrier()
        starts = [b.constant(online.LOWEST, "f32"), *[b.zero("f32")] * (1 + self.width)]
        names = ["largest", "total", *["weighted"] * self.width]
        with b.loop("keys", ceil_divide(self.key_count, self.threads), starts, names) as loop:
            old, *sums = loop.values
            first = loop.step * self.threads
            score = self._score(first + b.thread, old)
            online.raise_largest(b, largest, 0, score)
            b.barrier()
            b.comment("Weigh the keys against the largest score so far.")
            new = online.read_largest(b, largest, 0)
            b.store(weights, b.thread, online.weight(b, score, new))
            b.barrier()
            scale = online.weight(b, old, new)
            loop.values = [
                new,
                *self._mix(weights, first, [b.op("arith.mulf", x, scale) for x in sums]),
            ]
        self._finish(loop.values[0], loop.values[1:])
        return b

    def _score(self, key: Index, largest: Value) -> Value:
        b, attention, point = self.b, self.attention, self._at(key)
        b.comment("Each thread scores one key, unless the mask rules it out.")
        [ceiling] = attention.at(b, attention.ceiling, [point])
        counts, is_present = online.may_count(b, ceiling, largest), b.less(key, self.key_count)
        counts = counts if is_present is None else b.op("arith.andi", counts, is_present)
        with b.changing(counts, [b.constant(-math.inf, "f32")]) as score:
            for op in attention.ops_for(attention.score):
                if op.name == "core.reduce" and not op.ordered:
                    width = b.nest.run_length(largest_load(walk(op.body)), op.vars)
                    b.bind(op.outputs, point, Sweeper(b, 0, 1).reduce(op, [point], width)[0])
                else:
                    b.run([op], [point])
            score.values = [b.get(attention.score, point)]
        return score.values[0]

    def _mix(self, weights: Value, first: Index, sums: Values) -> Values:
        """`sums` are the total of the weights, and a weighted sum for each column."""
        b, zero = self.b, self.b.zero("f32")
        b.comment("Each thread adds up a few keys' values, unless none of them has any weight.")
        keys = [self.own_set * self.runs + k for k in range(self.runs)]
        own = [b.load(weights, key) for key in keys]
        total = _sum(b, own)
        has_weight = b.call("unordered_ne", total, zero, dtype="i1")
        with b.changing(has_weight, sums[1:]) as weighted:
            values = [
                self.attention.at(b, self.attention.value, self._points(first + key))
                for key in keys
            ]
            for key, factor, row in zip(keys, own, values, strict=True):
                is_present = b.less(first + key, self.key_count)
                weighted.values = [
                    b.op("math.fma", factor, b.select(is_present, x, zero), so_far)
                    for x, so_far in zip(row, weighted.values, strict=True)
                ]
        return [b.op("arith.addf", sums[0], total), *weighted.values]

    def _finish(self, largest: Value, sums: Values) -> None:
        b, attention, nest = self.b, self.attention, self.attention.nest
        b.comment("Join the sets' sums, and store the results.")
        array = b.alloc("partials", self.threads * len(sums), "f32")

        def gather(sets: Sequence[Index]) -> list[Value]:
            return [
                _sum(
                    b,
                    [
                        b.load(array, k * self.threads + own * self.runs + self.own_run)
                        for own in sets
                    ],
                )
                for k in range(len(sums))
            ]

        def put(values: Values) -> None:
            for k, x in enumerate(values):
                b.store(array, k * self.threads + b.thread, x)

        put(sums)
        b.barrier()
        leaders = 1 << (self.sets.bit_length() - 1) // 2
        with b.when(b.less(self.own_set, leaders)):
            put(gather([self.own_set + k for k in range(0, self.sets, leaders)]))
        b.barrier()
        with b.when(b.less(self.own_set, 1), b.less(self.first_run + self.own_run, self.run_count)):
            (total, *weighted), points = gather(range(leaders)), self._points()
            for point, x in zip(points, weighted, strict=True):
                if attention.is_partial:
                    b.bind(attention.op.outputs, point, [x, total, largest])
                else:
                    b.bind(attention.op.outputs, point, [attention.normalized(b, x, total)])
            b.run(needed_ops([nest.op.body], yielded(nest.op.body), [attention.op]), points)
            b.store_results(points)
