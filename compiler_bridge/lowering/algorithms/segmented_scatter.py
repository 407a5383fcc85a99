"""Scatters with an op such as a float sum, whose grouping must be the same on every run.

Sorted by key, the updates of one element form a *run*. A thread joins the runs in a short chunk.
It applies each run that ends before the chunk does, and no other thread has such a run with that
key. Its last run may go on, so that becomes an update of the next level, which is that much
shorter and still sorted. However the keys are spread, no thread does more than a chunk.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from compiler_bridge.ir import threads
from compiler_bridge.ir.index import Index, bounds, ceil_divide, delinearize, linearize, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.ir.types import tensor
from compiler_bridge.lowering.algorithms.keyed_order import order_by
from compiler_bridge.lowering.algorithms.scatter_updates import DROPPED, Updates
from compiler_bridge.lowering.algorithms.sort_keys import Key
from compiler_bridge.lowering.algorithms.workgroups import THREADS


def by_segments(updates: Updates, dest: Value, name: str) -> Value:
    """`name` is a commutative and associative op."""
    b, unsorted = updates.b, updates.keys()
    shifted = b.add(unsorted, b.like(unsorted, -DROPPED))
    bits = min(bounds(updates.key_count)[1].bit_length(), 32)
    order = order_by(b, [Key(shifted, bits)], 0, updates.count)

    def source(place: Index) -> Index:
        return b.clamp_index(b.load(order, [place]), updates.count - 1)

    def value(place: Index, lane: Indices) -> Value:
        return b.scalar(updates.at(source(place), lane)[2][0])

    keys = b.generate([updates.count], lambda i: b.load(unsorted, [source(i[0])]))
    dest, *rest = _level(updates, dest, name, keys, value)
    while rest:
        keys, values = rest
        dest, *rest = _level(
            updates, dest, name, keys, lambda k, lane, x=values: b.load(x, [k, *lane])
        )
    return dest


def _level(
    updates: Updates, dest: Value, name: str, keys: Value, value: Callable[..., Value]
) -> Values:
    """The destination and, unless this level has one chunk, the next one's keys and values."""
    b, [count], lanes = updates.b, keys.type.shape, product(updates.lanes)
    step = b.compilation.profile.segment_chunk
    length = min(bounds(count)[1], step)
    is_last, chunks = bounds(count)[1] <= step, ceil_divide(count, step)

    def join(number: Index, memories: Values) -> None:
        chunk, lane = number // lanes, delinearize(number % lanes, updates.lanes)
        places = [chunk * step + k for k in range(length)]
        # All the loads come first, so that they wait for memory together.
        own = [b.select(b.less(k, count), b.load(keys, [k]), b.index(DROPPED)) for k in places]
        values = [value(k, lane) for k in places]

        def apply(key: Value, total: Value) -> None:
            position = linearize(updates.place(key, lane), dest.type.shape)
            old = threads.read(b, memories[0], position)
            threads.write(b, memories[0], position, b.op(name, old, total))

        total = values[0]
        for key, following, x in zip(own, own[1:], values[1:], strict=False):
            ends = b.compare("ne", key, following)
            threads.when(b, b.all([ends, updates.is_kept(key)]), partial(apply, key, total))
            total = b.select(ends, x, b.op(name, total, x))
        if is_last:
            threads.when(b, updates.is_kept(own[-1]), partial(apply, own[-1], total))
        else:
            is_first = b.equal(number % lanes, 0)
            threads.when(b, is_first, lambda: threads.write(b, memories[1], chunk, own[-1]))
            threads.write(b, memories[2], number, total)

    def body(group: Index, thread: Index, memories: Values) -> None:
        number = group * THREADS + thread
        threads.when(b, b.less(number, chunks * lanes), partial(join, number, memories))

    following = [tensor([chunks], "i32"), tensor([chunks, *updates.lanes], dest.type.dtype)]
    groups, fresh = ceil_divide(chunks * lanes, THREADS), [] if is_last else following
    return threads.launch(b, "segmented_scatter", groups, THREADS, body, [dest], fresh)
