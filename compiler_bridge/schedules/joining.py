"""Joins the partial results of the threads that share a row, through workgroup memory."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from compiler_bridge.analysis.row_sharing import RowSharing
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, new_block
from compiler_bridge.schedules.points import LaunchBuilder, Point, Values


def scratch_arrays(reduction: Op) -> list[tuple[int, str]]:
    """The number and dtype of each accumulator's array. Reductions share equal ones."""
    return [(k, x.type.dtype) for k, x in enumerate(reduction.outputs)]


def combine(b: LaunchBuilder, op: Op, point: Point, left: Values, right: Values) -> list[Value]:
    """Join two sets of a reduction's accumulators."""
    with b.scope():
        return b.evaluate(op.blocks[1], point, [*left, *right])


class Joiner:
    """`lane` is the thread's number among those of its row, and `own_set` the number of those."""

    def __init__(self, b: LaunchBuilder, sharing: RowSharing, own_set: Index, lane: Index) -> None:
        self.b, self.sharing, self.own_set, self.lane = b, sharing, own_set, lane
        self._arrays: dict[tuple[int, str], Value] = {}

    def join(
        self, op: Op, points: Sequence[Point], partials: list[list[Value]], subgroups: bool
    ) -> list[list[Value]]:
        """The whole row's results, in each of its threads."""
        b, threads = self.b, self.sharing.threads_per_row
        b.comment(f"Join the partial results of the row's {threads} threads.")
        if self._arrays:
            b.barrier()
        arrays = [self._array(*key) for key in scratch_arrays(op)]

        def write(row: int, lane: Index, partial: Values) -> None:
            for array, x in zip(arrays, partial, strict=True):
                b.store(array, self._slot(row, lane), x)

        def gather(row: int, lanes: Sequence[Index]) -> list[Value]:
            read = ([b.load(array, self._slot(row, lane)) for array in arrays] for lane in lanes)
            return reduce(lambda x, y: combine(b, op, points[row], x, y), read)

        for row, partial in enumerate(partials):
            write(row, self.lane, partial)
        b.barrier()
        if subgroups:
            return [self._join_by_subgroup(op, points[0], arrays)]
        lanes: Sequence[Index] = range(threads)
        if threads > b.nest.profile.serial_join:
            leaders = 1 << (threads.bit_length() - 1) // 2
            each = threads // leaders
            # A leader takes neighbours where order matters, and otherwise avoids bank conflicts.
            apart, between = (each, 1) if op.ordered else (1, leaders)
            with b.when(b.less(self.lane, leaders)):
                first = self.lane * apart
                for row in range(len(points)):
                    write(row, first, gather(row, [first + k * between for k in range(each)]))
            b.barrier()
            lanes = range(0, leaders * apart, apart)
        return [gather(row, lanes) for row in range(len(points))]

    def _array(self, number: int, dtype: str) -> Value:
        if (number, dtype) not in self._arrays:
            threads, sets, _, rows, _ = self.sharing
            self._arrays[number, dtype] = self.b.alloc("partials", threads * sets * rows, dtype)
        return self._arrays[number, dtype]

    def _slot(self, row: int, lane: Index) -> Index:
        threads, sets, columnwise, _, _ = self.sharing
        thread = lane * sets + self.own_set if columnwise else self.own_set * threads + lane
        return row * threads * sets + thread

    def _join_by_subgroup(self, op: Op, point: Point, arrays: Values) -> list[Value]:
        """Each subgroup joins all of the partial results, whichever threads it has."""
        b, threads = self.b, self.sharing.threads_per_row
        lane = b.op("kernel.builtin", dtype="i32", kind="subgroup_lane")
        size = b.op("kernel.builtin", dtype="i32", kind="subgroup_size")

        def read(other: Value) -> list[Value]:
            return [b.load(array, b.as_index(other, 0, threads - 1)) for array in arrays]

        def take_next(other: Value, partial: Values) -> Values:
            joined = combine(b, op, point, partial, read(other))
            return [b.op("arith.addi", other, size), *joined]

        def exchange(apart: Value, partial: Values) -> Values:
            others = [
                b.add("kernel.subgroup", [x, apart], [x.type], kind="shuffle_xor").result
                for x in partial
            ]
            return [halved(apart), *combine(b, op, point, partial, others)]

        def halved(x: Value) -> Value:
            return b.op("arith.shrsi", x, b.index(1))

        partial = _while(
            b, [b.op("arith.addi", lane, size), *read(lane)], "slt", threads, take_next
        )
        return _while(b, [halved(size), *partial], "sgt", 0, exchange)


def _while(
    b: LaunchBuilder,
    starts: Values,
    predicate: str,
    limit: int,
    step: Callable[[Value, Values], Values],
) -> list[Value]:
    """A loop on a counter and partial results, while the counter compares so with the limit."""
    types = [x.type for x in starts]
    test, body = new_block(types), new_block(types)
    with b.inside(test) as (counter, *_):
        b.end([b.op("arith.cmpi", counter, b.index(limit), dtype="i1", predicate=predicate)])
    with b.inside(body) as (counter, *partial):
        b.end(step(counter, partial))
    return list(b.add("core.while", starts, types, [test, body]).outputs[1:])
