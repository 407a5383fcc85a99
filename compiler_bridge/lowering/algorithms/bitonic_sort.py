"""Sorts short rows of entries in workgroup memory, and selects the first few of long ones.

Sorted runs are merged in pairs by Batcher's network: each entry is exchanged with its mirror image
in the other run, and then with partners ever nearer. Where only the first k are wanted, runs stop
growing at k: the mirror step leaves the lesser half of a pair in its first run, and the second is
dropped. A long row is cut into chunks, whose first k make a shorter row.
"""

from __future__ import annotations

from collections.abc import Callable

from compiler_bridge.ir import threads
from compiler_bridge.ir.index import Index, bounds, ceil_divide
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Values
from compiler_bridge.ir.types import tensor
from compiler_bridge.lowering.algorithms.workgroups import PAIRS, THREADS, power_of_two, word
from compiler_bridge.lowering.context import Lowering

MOST_SELECTED = PAIRS // 4
"""With more, a chunk would shrink too little."""


def first_entries(b: Lowering, entries: Value, k: int) -> Value:
    """The least `k` of each row, in order. Rows over `PAIRS` need k <= `MOST_SELECTED`."""
    while True:
        rows, length = entries.type.shape
        chunk = min(power_of_two(bounds(length)[1]), PAIRS)
        chunks = 1 if bounds(length)[1] <= chunk else ceil_divide(length, chunk)
        entries = _first_of_chunks(b, entries, rows, chunks, chunk, k)
        if chunks == 1:
            return entries


def _first_of_chunks(
    b: Lowering, entries: Value, rows: Index, chunks: Index, chunk: int, k: int
) -> Value:
    held = max(chunk, 2 * THREADS)
    together, length = held // chunk, entries.type.shape[1]

    def body(group: Index, thread: Index, memories: Values) -> None:
        shared = threads.alloc(b, "entries", held, "i64")

        def fetch(slot: Index) -> None:
            number = group * together + slot // chunk
            place = number % chunks * chunk + slot % chunk
            own = b.load(entries, [number // chunks, place])
            threads.write(b, shared, slot, b.select(b.less(place, length), own, b.like(own, -1)))

        def store(slot: Index) -> None:
            number = group * together + slot // k
            own = threads.read(b, shared, slot // k * chunk + slot % k)
            position = group * together * k + slot
            threads.when(
                b,
                b.less(number, rows * chunks),
                lambda: threads.write(b, memories[0], position, own),
            )

        threads.comment(
            b, "Fetch the chunk. Entries past the row's end are all ones, and sort last."
        )
        _share(b, thread, held, fetch)
        _Network(b, shared, held, thread).sort(chunk, power_of_two(k))
        threads.barrier(b)
        _share(b, thread, together * k, store)

    result, groups = tensor([rows, chunks * k], "i64"), ceil_divide(rows * chunks, together)
    label = "bitonic_sort" if k == length else "bitonic_select"
    return threads.launch(b, label, groups, THREADS, body, fresh=[result])[0]


def _share(b: Lowering, thread: Index, count: Index, work: Callable[[Index], None]) -> None:
    """The workgroup does the work for each number below `count`."""

    def turn(number: Index, _: Values) -> Values:
        own = number * THREADS + thread
        threads.when(b, b.less(own, count), lambda: work(own))
        return ()

    b.for_(ceil_divide(count, THREADS), (), turn)


class _Network:
    def __init__(self, b: Lowering, shared: Value, held: int, thread: Index) -> None:
        self.b, self.shared, self.held, self.thread = b, shared, held, thread

    def _step(self, count: Index, partners: Callable[[Value], tuple[Value, Value]]) -> None:
        """Put each of `count` pairs of entries in order."""
        b, shared = self.b, self.shared

        def exchange(pair: Index) -> None:
            low, high = (b.as_index(x, 0, self.held - 1) for x in partners(b.index(pair)))
            first, second = threads.read(b, shared, low), threads.read(b, shared, high)

            def swap() -> None:
                threads.write(b, shared, low, second)
                threads.write(b, shared, high, first)

            threads.when(b, b.compare("lt", second, first, unsigned=True), swap)

        threads.barrier(b)
        _share(b, self.thread, count, exchange)

    def _spread(self, number: Value, kept_bits: Value, gap: Value) -> Value:
        """The number with `gap` zero bits put in above its lowest `kept_bits`."""
        b = self.b
        high = b.op("arith.shli", b.op("arith.shrui", number, kept_bits), kept_bits)
        return b.add(b.op("arith.shli", high, gap), b.sub(number, high))

    def _power(self, exponent: Value) -> Value:
        return self.b.op("arith.shli", self.b.index(1), exponent)

    def sort(self, chunk: int, kept: int) -> None:
        b, one = self.b, self.b.index(1)
        kept_bits, levels = kept.bit_length() - 1, chunk.bit_length() - 1

        def merge(level: Index, _: Values) -> Values:
            # Runs have 2^level places, of which the first 2^live_bits still matter.
            live_bits = word(b, "minsi", b.index(level), kept_bits)
            dropped = b.sub(b.index(level), live_bits)
            pairs = b.op("arith.shrui", b.index(self.held // 2), dropped)

            def mirrored(pair: Value) -> tuple[Value, Value]:
                low = self._spread(pair, live_bits, b.add(dropped, one))
                flipped = b.op("arith.xori", low, b.sub(self._power(live_bits), one))
                return low, b.add(flipped, self._power(b.index(level)))

            self._step(b.as_index(pairs, 0, self.held // 2), mirrored)
            halves = b.convert(b.less(kept_bits - 1, level), "i32")
            pairs, gap = b.op("arith.shrui", pairs, halves), b.add(dropped, halves)

            def nearer(step: Index, _: Values) -> Values:
                bit = b.sub(live_bits, b.index(step + 1))

                def partners(pair: Value) -> tuple[Value, Value]:
                    low = self._spread(self._spread(pair, bit, one), live_bits, gap)
                    return low, b.add(low, self._power(bit))

                self._step(b.as_index(pairs, 0, self.held // 2), partners)
                return ()

            return b.for_(b.as_index(live_bits, 0, kept_bits), (), nearer)

        threads.comment(b, "Merge sorted runs in pairs, until a chunk is one run.")
        b.for_(levels, (), merge)
