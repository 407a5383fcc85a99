"""Sorts long rows of entries by their keys, a byte at a time from the lowest.

A pass counts each byte's value, or *digit*, in each tile of a row. A scan of the counts says where
a tile's entries with each digit go, and a last kernel moves them there in their old order. It also
rotates each key by a byte, so every pass runs the same kernels.
"""

from __future__ import annotations

from functools import reduce

from compiler_bridge.ir import threads
from compiler_bridge.ir.core import typical
from compiler_bridge.ir.index import Index, ceil_divide
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Values
from compiler_bridge.ir.types import tensor
from compiler_bridge.lowering.algorithms.sort_keys import entry, index_in, key_of
from compiler_bridge.lowering.algorithms.workgroup_scan import scan_in_tiles
from compiler_bridge.lowering.algorithms.workgroups import THREADS, word
from compiler_bridge.lowering.context import Lowering

_DIGIT_BITS = 8
# Thread d also keeps the books for digit d.
_DIGITS = THREADS
_MASK_BITS = 32


def radix_sort(b: Lowering, entries: Value, bits: int) -> Value:
    """Each row in the order of the low `bits` of its keys. The keys come out rotated."""
    rows, length = entries.type.shape
    fewest, most = b.compilation.profile.radix_rounds
    rounds = min(max(typical(rows * length) // b.compilation.profile.radix_threads, fewest), most)
    for _ in range(0, bits, _DIGIT_BITS):
        one_pass = _Pass(b, entries, rounds)
        counts = one_pass.counts()
        [ends] = scan_in_tiles(b, [counts], 1, lambda x, y: [b.add(x[0], y[0])])
        entries = one_pass.moved(ends)
    return entries


class _Pass:
    def __init__(self, b: Lowering, entries: Value, rounds: int) -> None:
        self.b, self.entries, self.rounds = b, entries, rounds
        self.rows, self.length = entries.type.shape
        self.tiles = ceil_divide(self.length, rounds * THREADS)

    def _fetch(self, group: Index, thread: Index, round: Index) -> tuple[Value, Value, Index]:
        """Whether a thread has an entry in this round, the entry, and its digit."""
        b, place = self.b, (group % self.tiles * self.rounds + round) * THREADS + thread
        own = b.load(self.entries, [group // self.tiles, place])
        digit = b.as_index(word(b, "andi", key_of(b, own), _DIGITS - 1), 0, _DIGITS - 1)
        return b.less(place, self.length), own, digit

    def counts(self) -> Value:
        """For each row, by digit and then by tile."""
        b, tiles = self.b, self.tiles

        def body(group: Index, thread: Index, memories: Values) -> None:
            counts = threads.alloc(b, "counts", _DIGITS, "i32")
            threads.write(b, counts, thread, b.index(0))
            threads.barrier(b)

            def count(round: Index, nothing: Values) -> Values:
                is_present, _, digit = self._fetch(group, thread, round)
                threads.atomic(b, "add", counts, digit, b.convert(is_present, "i32"))
                return nothing

            b.for_(self.rounds, (), count)
            threads.barrier(b)
            position = (group // tiles * _DIGITS + thread) * tiles + group % tiles
            threads.write(b, memories[0], position, threads.read(b, counts, thread))

        result = tensor([self.rows, _DIGITS * tiles], "i32")
        return threads.launch(b, "radix_count", self.rows * tiles, THREADS, body, fresh=[result])[0]

    def moved(self, ends: Value) -> Value:
        b, tiles, words = self.b, self.tiles, THREADS // _MASK_BITS

        def body(group: Index, thread: Index, memories: Values) -> None:
            masks = threads.alloc(b, "masks", words * _DIGITS, "i32")
            starts = threads.alloc(b, "starts", words * _DIGITS, "i32")
            row, slot = group // tiles, thread * tiles + group % tiles
            first = b.select(b.less(0, slot), b.load(ends, [row, slot - 1]), b.index(0))
            own_bit = b.op("arith.shli", b.index(1), b.index(thread % _MASK_BITS))
            for k in range(words):
                threads.write(b, masks, k * _DIGITS + thread, b.index(0))

            def move(round: Index, free: Values) -> Values:
                is_present, own, digit = self._fetch(group, thread, round)
                mine = thread // _MASK_BITS * _DIGITS + digit
                threads.barrier(b)
                threads.comment(b, "Set this thread's bit in a mask of those that hold its digit.")
                threads.atomic(b, "or", masks, mine, b.select(is_present, own_bit, b.index(0)))
                threads.barrier(b)
                threads.comment(b, "Thread d gives each mask of digit d its first place.")
                alike = threads.read(b, masks, mine)
                following = reduce(
                    lambda x, k: allot(x, k * _DIGITS + thread), range(words), free[0]
                )
                threads.barrier(b)
                threads.comment(b, "An entry goes after those of earlier threads with its digit.")
                earlier = b.op("arith.andi", alike, word(b, "subi", own_bit, 1))
                place = b.add(threads.read(b, starts, mine), b.op("math.ctpop", earlier))
                threads.atomic(b, "and", masks, mine, b.index(0))
                position, rotated = row * self.length + b.as_index(place), _rotated(b, own)
                threads.when(
                    b, is_present, lambda: threads.write(b, memories[0], position, rotated)
                )
                return [following]

            def allot(start: Value, position: Index) -> Value:
                threads.write(b, starts, position, start)
                return b.add(start, b.op("math.ctpop", threads.read(b, masks, position)))

            b.for_(self.rounds, [first], move)

        groups, result = self.rows * tiles, self.entries.type
        return threads.launch(b, "radix_move", groups, THREADS, body, fresh=[result])[0]


def _rotated(b: Lowering, x: Value) -> Value:
    key = key_of(b, x)
    halves = word(b, "shrui", key, _DIGIT_BITS), word(b, "shli", key, 32 - _DIGIT_BITS)
    return entry(b, b.op("arith.ori", *halves), index_in(b, x))
