"""A scan in *tiles*, each of which the threads of one workgroup share.

Each thread scans a short run of neighbours in its registers, and the runs' totals are scanned in
workgroup memory. A line of several tiles is read twice: first for the tiles' totals, whose own scan
is then carried into each tile. The grouping is fixed, so float sums are the same on every run.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from compiler_bridge.ir import threads
from compiler_bridge.ir.index import Index, bounds, ceil_divide, maximum
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Combiner, Values
from compiler_bridge.ir.types import device_words, tensor
from compiler_bridge.lowering.algorithms.workgroups import THREADS, Lines, power_of_two
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced

MOST_OPERANDS = 2
"""Each takes three bindings: itself, what is carried into its tiles, and its result."""

# Where lines lie side by side in memory, so many share a workgroup, and their loads coalesce.
_ADJACENT_LINES = 32
# A line of a `?` length may be short, so it is not given a whole workgroup.
_OPEN_RUNS = 64


def scan_in_tiles(
    b: Lowering,
    operands: Values,
    axis: int,
    combine: Combiner,
    finish: Callable[[Values], Values] = list,
    reverse: bool = False,
) -> Values:
    """As `scan`."""
    tiling = _Tiling(b, operands, axis, combine, reverse)
    # The last tile is carried nowhere.
    carried = maximum(tiling.tiles - 1, 0)
    carries: Values = ()
    if bounds(carried)[1] > 0:
        carries = tiling.totals(carried)
    if bounds(carried)[1] > 1:
        carries = scan_in_tiles(b, carries, axis, combine)
    return tiling.results(carries, finish)


class _Tiling:
    def __init__(
        self, b: Lowering, operands: Values, axis: int, combine: Combiner, reverse: bool
    ) -> None:
        self.b, self.operands, self.combine, self.reverse = b, operands, combine, reverse
        self.lines = lines = Lines(operands[0].type.shape, axis)
        longest = bounds(lines.length)[1]
        words = sum(device_words(x.type.dtype) for x in operands)
        profile = b.compilation.profile
        run_words = profile.contiguous_run_words if lines.stride == 1 else profile.scan_run_words
        self.run = min(run_words // words, longest)
        most_runs = THREADS // min(power_of_two(bounds(lines.stride)[1]), _ADJACENT_LINES)
        if not isinstance(lines.length, int) and lines.count != 1:
            most_runs = min(most_runs, _OPEN_RUNS)
        self.runs = min(power_of_two(-(-longest // self.run)), most_runs)
        self.width = THREADS // self.runs
        self.tiles = ceil_divide(lines.length, self.runs * self.run)

    def _own(self, group: Index, thread: Index, tiles: Index) -> tuple[Index, Index, Index]:
        """A thread's line, its tile, and the number of its run in the tile."""
        if self.lines.stride == 1:
            line, run = thread // self.runs, thread % self.runs
        else:
            line, run = thread % self.width, thread // self.width
        return group // tiles * self.width + line, group % tiles, run

    def _place(self, tile: Index, run: Index, k: int) -> Index:
        place = (tile * self.runs + run) * self.run + k
        return self.lines.length - 1 - place if self.reverse else place

    def _scanned_run(self, line: Index, tile: Index, run: Index) -> list[Values]:
        """What lies past a line's end is any value, and reaches no element before it."""
        places = (self.lines.indices(line, self._place(tile, run, k)) for k in range(self.run))
        elements: list[Values] = [[self.b.load(x, at) for x in self.operands] for at in places]
        return list(accumulate(elements, self.combine))

    def _joined(self, applies: Value, earlier: Values, own: Values) -> Values:
        pairs = zip(self.combine(earlier, own), own, strict=True)
        return [self.b.select(applies, self.b.scalar(both), alone) for both, alone in pairs]

    def _scanned_totals(self, thread: Index, run: Index, total: Values) -> tuple[Values, Values]:
        """The totals of a tile's runs up to the one before this thread's, and up to its own."""
        b = self.b
        if self.runs == 1:
            return total, total
        shared = [threads.alloc(b, "totals", THREADS, x.type.dtype) for x in total]
        apart = 1 if self.lines.stride == 1 else self.width

        def exchanged(own: Values, distance: Index) -> Values:
            for memory, x in zip(shared, own, strict=True):
                threads.write(b, memory, thread, x)
            threads.barrier(b)
            source = maximum(thread - distance * apart, 0)
            return [threads.read(b, memory, source) for memory in shared]

        def double(step: Index, own: Values) -> Values:
            distance = b.as_index(b.op("arith.shli", b.index(1), b.index(step)), 1, THREADS)
            earlier = exchanged(own, distance)
            threads.barrier(b)
            return self._joined(b.less(distance - 1, run), earlier, own)

        threads.comment(b, "Scan the runs' totals: each step doubles how far back they reach.")
        total = b.for_(self.runs.bit_length() - 1, total, double)
        return exchanged(total, 1), total

    def _launch(self, label: str, tiles: Index, length: Index, body: Callable[..., None]) -> Values:
        shape = replaced(self.lines.shape, self.lines.axis, length)
        types = [tensor(shape, x.type.dtype) for x in self.operands]
        groups = ceil_divide(self.lines.count, self.width) * tiles
        return threads.launch(self.b, label, groups, THREADS, body, fresh=types)

    def totals(self, tiles: Index) -> Values:
        b, lines = self.b, self.lines
        results = Lines(replaced(lines.shape, lines.axis, tiles), lines.axis)

        def body(group: Index, thread: Index, memories: Values) -> None:
            line, tile, run = self._own(group, thread, tiles)
            _, total = self._scanned_totals(thread, run, self._scanned_run(line, tile, run)[-1])
            is_last = b.all([b.equal(run, self.runs - 1), b.less(line, lines.count)])
            threads.when(
                b, is_last, partial(self._write, memories, results.position(line, tile), [total])
            )

        return self._launch("scan_totals", tiles, tiles, body)

    def _write(self, memories: Values, position: Index, elements: list[Values]) -> None:
        for k, memory in enumerate(memories):
            threads.write(self.b, memory, position, *(element[k] for element in elements))

    def results(self, carries: Values, finish: Callable[[Values], Values]) -> Values:
        b, lines = self.b, self.lines

        def body(group: Index, thread: Index, memories: Values) -> None:
            line, tile, run = self._own(group, thread, self.tiles)
            own = self._scanned_run(line, tile, run)
            before, _ = self._scanned_totals(thread, run, own[-1])
            has_before = b.less(0, run)
            if carries:
                carry = [b.load(x, lines.indices(line, tile - 1)) for x in carries]
                both = zip(self._joined(b.less(0, tile), carry, before), carry, strict=True)
                before = [b.select(has_before, *pair) for pair in both]
                has_before = b.less(0, run + tile)
            own = [finish(self._joined(has_before, before, x)) for x in own]
            is_whole = lines.stride == 1 and lines.length % self.run == 0
            pieces = [range(self.run)] if is_whole else [range(k, k + 1) for k in range(self.run)]
            for piece in pieces:
                ordered = piece[::-1] if self.reverse else piece
                place = self._place(tile, run, ordered[0])
                write = partial(
                    self._write, memories, lines.position(line, place), [own[k] for k in ordered]
                )
                threads.when(b, b.inside([line, place], [lines.count, lines.length]), write)

        return self._launch("scan", self.tiles, lines.length, body)
