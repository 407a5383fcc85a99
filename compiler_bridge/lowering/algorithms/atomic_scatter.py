"""Scatters by integer atomics, where the order of the updates cannot change the result."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from compiler_bridge.ir import threads
from compiler_bridge.ir.core import typical
from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Index,
    ceil_divide,
    delinearize,
    linearize,
    product,
)
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.ir.types import bit_width, is_float
from compiler_bridge.lowering.algorithms.scatter_updates import Updates, Write
from compiler_bridge.lowering.algorithms.sort_keys import total_order_key
from compiler_bridge.lowering.algorithms.workgroups import THREADS, word
from compiler_bridge.lowering.context import Lowering


class _Atomic(NamedTuple):
    kind: str
    identity: int


_MAXIMUM, _MINIMUM = _Atomic("maxsi", INT32_MIN), _Atomic("minsi", INT32_MAX)
_ATOMICS = {
    "arith.addi": _Atomic("add", 0),
    "arith.andi": _Atomic("and", -1),
    "arith.ori": _Atomic("or", 0),
    "arith.xori": _Atomic("xor", 0),
    **dict.fromkeys(("arith.maxsi", "arith.maxui", "arith.maximumf"), _MAXIMUM),
    **dict.fromkeys(("arith.minsi", "arith.minui", "arith.minimumf"), _MINIMUM),
}
# Threads would queue for the few elements of a table this small, so each workgroup has a copy.
_MOST_PRIVATE = 4096
# A pass over the whole destination pays only where it is not much larger than the updates.
_MOST_PASSED_OVER = 64


def by_atomics(updates: Updates, dest: Value, name: str) -> Value | None:
    """The result, where `name` is an op that an atomic can do on some i32 form of the elements."""
    b, dtype = updates.b, dest.type.dtype
    if name not in _ATOMICS or dtype == "i64":
        return None
    is_plain = dtype == "i32" and not name.endswith("ui")
    if not is_plain and not _is_dense(product(dest.type.shape), product(updates.domain)):
        return None

    def update(i: Indices) -> Write:
        happens, place, values = updates.update(i)
        return happens, place, [_encoded(b, b.scalar(values[0]), name)]

    if is_plain:
        return _launch(b, dest, updates.domain, update, _ATOMICS[name])
    words = b.elementwise(lambda x: _encoded(b, x, name), dest)
    words = _launch(b, words, updates.domain, update, _ATOMICS[name])
    return b.elementwise(lambda x: _decoded(b, x, name, dtype), words)


def by_last_update(updates: Updates, dests: Values) -> list[Value] | None:
    """Where updates overwrite, the one with the greatest number wins, and it alone writes."""
    b = updates.b
    if not _is_dense(updates.key_count, updates.count):
        return None
    keys = updates.keys()

    def bid(i: Indices) -> Write:
        return b.all([]), [b.as_index(b.load(keys, i))], [b.index(i[0])]

    winners = _launch(b, b.splat([updates.key_count], -1, "i32"), [updates.count], bid, _MAXIMUM)

    def write(i: Indices, _: Values) -> Write:
        key = b.load(keys, i[:1])
        wins = b.compare("eq", b.load(winners, [b.as_index(key)]), b.index(i[0]))
        values = updates.at(i[0], i[1:])[2]
        return b.all([updates.is_kept(key), wins]), updates.place(key, i[1:]), values

    return list(b.scatter(dests, [updates.count, *updates.lanes], write))


def _is_dense(elements: Index, updates: Index) -> bool:
    return typical(elements) <= _MOST_PASSED_OVER * typical(updates)


def _encoded(b: Lowering, x: Value, name: str) -> Value:
    """An i32 that the atomic combines as the op combines `x`. A NaN beats everything."""
    if is_float(x.type.dtype):
        winner = b.constant(~_ATOMICS[name].identity, "i32")
        return b.select(b.op("math.isnan", x, dtype="i1"), winner, total_order_key(b, x))
    if name.endswith("ui"):
        return word(b, "xori", b.convert(x, "i32", from_unsigned=True), INT32_MIN)
    return x if x.type.dtype == "i32" else b.op("arith.extsi", x, dtype="i32")


def _decoded(b: Lowering, x: Value, name: str, dtype: str) -> Value:
    if is_float(dtype):
        bits = b.op("arith.xori", x, word(b, "shrui", word(b, "shrsi", x, 31), 1))
        return b.convert(b.op("arith.bitcast", bits, dtype="f32"), dtype)
    x = word(b, "xori", x, INT32_MIN) if name.endswith("ui") else x
    return b.op("arith.trunci", x, dtype=dtype) if bit_width(dtype) < 32 else x


def _launch(
    b: Lowering, dest: Value, domain: Indices, update: Callable[[Indices], Write], atomic: _Atomic
) -> Value:
    shape, count = dest.type.shape, product(domain)
    size = product(shape)
    private = size if isinstance(size, int) and size <= _MOST_PRIVATE else 0
    slots = -(-private // THREADS)
    turns = b.compilation.profile.private_updates * max(slots // 4, 1) if private else 1

    def apply(memory: Value, number: Index) -> None:
        happens, place, [value] = update(delinearize(number, domain))
        applies = b.all([b.less(number, count), happens, b.inside(place, shape)])
        position = linearize(place, shape)
        threads.when(b, applies, lambda: threads.atomic(b, atomic.kind, memory, position, value))

    def each(count: int, thread: Index, work: Callable[[Index], object]) -> None:
        def turn(number: Index, _: Values) -> Values:
            work(number * THREADS + thread)
            return ()

        b.for_(count, (), turn)

    def body(group: Index, thread: Index, memories: Values) -> None:
        if not private:
            apply(memories[0], group * THREADS + thread)
            return
        table, identity = (
            threads.alloc(b, "table", slots * THREADS, "i32"),
            b.index(atomic.identity),
        )

        def flush(slot: Index) -> None:
            own = threads.read(b, table, slot)
            changed = b.compare("ne", own, identity)
            threads.when(b, changed, lambda: threads.atomic(b, atomic.kind, memories[0], slot, own))

        each(slots, thread, lambda slot: threads.write(b, table, slot, identity))
        threads.barrier(b)
        threads.comment(b, "Gather this workgroup's updates in its own copy of the table.")
        each(turns, thread, lambda k: apply(table, group * turns * THREADS + k))
        threads.barrier(b)
        threads.comment(b, "Pass on each element that changed.")
        each(slots, thread, flush)

    groups = ceil_divide(count, turns * THREADS)
    return threads.launch(b, "atomic_scatter", groups, THREADS, body, updated=[dest])[0]
