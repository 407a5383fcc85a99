"""Lets tensors whose lifetimes do not overlap share a buffer."""

from __future__ import annotations

from collections import defaultdict

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import functions
from compiler_bridge.ir.index import Index, bounds
from compiler_bridge.ir.ops import Op, ops_of, producer, yielded
from compiler_bridge.ir.rewriting import replace


class ReuseBuffers(Pass):
    name = "reuse-buffers"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if compilation.opt_level:
            for function in functions(module):
                # In version 2 a caller may hold on to a result, and so to all of its buffer.
                is_held = compilation.program_version == 2
                _reuse(function.body, _result_buffers(function.body) if is_held else set())


def _result_buffers(body: Block) -> set[Op | None]:
    results = set(map(producer, yielded(body)))
    joins = [op for op in results if op and op.name == "core.join"]
    return results | {producer(piece) for join in joins for piece in join.inputs}


class _Lifetimes:
    """The first and the last command at which each scratch buffer's contents matter."""

    def __init__(self, block: Block) -> None:
        self.first: dict[Op, int] = {}
        self.last: dict[Op, int] = {}
        self._now = 0
        self._visit(block)

    def _visit(self, block: Block) -> set[Op]:
        used: set[Op] = set()
        for op in ops_of(block):
            start = self._now = self._now + 1
            for buffer in map(producer, op.inputs):
                if buffer and buffer.name == "core.buffer" and not buffer.attrs["fixed"]:
                    self.first.setdefault(buffer, start)
                    self.last[buffer] = start
                    used.add(buffer)
            inside = set().union(*map(self._visit, op.blocks))
            # What was written before a loop is needed again by each of its steps.
            for buffer in inside:
                if self.first[buffer] <= start:
                    self.last[buffer] = self._now
            used |= inside
        return used


def _take(free: list[Op], size: Index) -> Op | None:
    """The smallest free buffer that is large enough, or else the largest, grown."""
    if not free:
        return None
    chosen = free[-1]
    if isinstance(size, int):
        spare = {op: bounds(op.bytes)[0] - size for op in free}
        chosen = min(free, key=lambda op: (spare[op] < 0, abs(spare[op])))
        chosen.bytes = size + max(spare[chosen], 0)
    free.remove(chosen)
    return chosen


def _reuse(block: Block, unshared: set[Op | None]) -> None:
    lifetimes = _Lifetimes(block)
    events = [(start, 0, k, op) for k, (op, start) in enumerate(lifetimes.first.items())]
    events = [event for event in events if event[-1] not in unshared]
    events += [(lifetimes.last[op], 1, k, op) for _, _, k, op in events]
    # Sizes that are known share one pool. Each expression of `?` sizes has its own.
    pools: dict[Index, list[Op]] = defaultdict(list)
    homes: dict[Op, Op] = {}
    for _, is_end, _, op in sorted(events):
        size = op.bytes
        pool = pools[0 if isinstance(size, int) else size]
        if is_end:
            pool.append(homes[op])
        else:
            homes[op] = _take(pool, size) or op
    for op, home in homes.items():
        if home is not op:
            replace(op, [home.result])
