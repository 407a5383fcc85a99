"""Runs a loop inside a generic, where all that it writes is a few *cells*.

A cell is an element whose place is the same in every step, as `c[i, j]` is in a loop over k. It is
read once, carried as a scalar, and written once, so a sum in memory becomes a reduction.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import TypeAlias

from compiler_bridge.ir.index import Index, Var, is_size, maximum, variables
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, yielded
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.lowering.loops.conflicts import may_meet
from compiler_bridge.lowering.loops.dependence import loops_around
from compiler_bridge.lowering.loops.domain import Domain
from compiler_bridge.lowering.loops.nest import (
    Access,
    Nest,
    Slice,
    access_of,
    accesses,
    ancestors,
    carried_positions,
    initial_values,
    inside,
    maker,
)
from compiler_bridge.lowering.loops.replay import Replay, State, used_indices
from compiler_bridge.lowering.memory.buffers import Buffer

Cell: TypeAlias = tuple[Buffer, tuple[Index, ...]]

_MOST_CELLS = 32


def _cell(access: Access) -> Cell:
    return access.buffer, access.indices


def is_fixed(index: Index, op: Op, domain: Domain) -> bool:
    """Whether an index stays the same while an op runs for one point of a domain."""

    def changes(var: Var) -> bool:
        if var.value is None:
            return not var.is_size and var not in domain.counters
        source = maker(var.value)
        return source is not None and op.is_ancestor(source)

    return not any(map(changes, variables(index)))


def find_cells(nest: Nest, op: Op, domain: Domain, wanted: Slice) -> list[Cell] | None:
    """The cells that an op writes, or None if it writes anything else."""
    found = accesses(op, wanted)
    writes = {_cell(access): access for access in found if access.is_write}
    if len(writes) > _MOST_CELLS:
        return None
    if not all(is_fixed(index, op, domain) for _, indices in writes for index in indices):
        return None
    written = {buffer for buffer, _ in writes}
    others = {_cell(a): a for a in found if a.buffer in written and _cell(a) not in writes}
    # A cell is written back even where no step wrote it, so conditions within the op do not count.
    around = {*ancestors(op), *domain.loops}
    same = [*loops_around(op), *domain.loops]
    pairs = [
        *itertools.combinations(writes.values(), 2),
        *itertools.product(writes.values(), others.values()),
    ]
    if any(may_meet(nest, a, b, same, within=around) for a, b in pairs):
        return None
    shared = [a for a in writes.values() if not _is_allocated_in(nest, a.buffer, op)]
    for a, b in itertools.product(shared, repeat=2):
        fixed = [loop for loop in same if loop not in domain.loops]
        allocation = nest.allocations.get(a.buffer)
        for loop in sorted(domain.loops, key=nest.order.__getitem__):
            is_own = allocation is not None and loop.is_ancestor(allocation)
            if not is_own and may_meet(nest, a, b, fixed, loop, around):
                return None
            fixed.append(loop)
    return list(writes)


def _is_allocated_in(nest: Nest, buffer: Buffer, op: Op) -> bool:
    return buffer in nest.allocations and op.is_ancestor(nest.allocations[buffer])


def outlasting(nest: Nest, op: Op, cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if not _is_allocated_in(nest, cell[0], op)]


class CellReplay(Replay):
    """`cells` has the value that each cell holds now."""

    def __init__(self, state: State, domain: Domain, point: Indices, wanted: Slice) -> None:
        super().__init__(state, domain, point, wanted)
        self.cells: dict[Cell, Value] = {}

    def results(self, op: Op, cells: Sequence[Cell]) -> list[Value]:
        """What an op gives, and then what it leaves in the cells that outlast it."""
        b, kept = self.b, outlasting(self.state.nest, op, cells)
        self.fetch(op)
        for cell in cells:
            buffer, indices = cell
            if cell in kept:
                place = list(map(self.index, indices))
                self.cells[cell] = self.element(self.state.contents(buffer), place)
            else:
                self.cells[cell] = b.constant(0, buffer.dtype)
        wanted, before = [x for x in op.outputs if x in self.wanted], dict(self.cells)

        def run() -> list[Value]:
            self.ops([op])
            return [*self.get(wanted), *(self.cells[cell] for cell in kept)]

        def skip() -> list[Value]:
            return [*(b.constant(0, x.type.dtype) for x in wanted), *map(before.__getitem__, kept)]

        if self.domain.is_guarded and any(map(_needs_guard, [op, *inside(op, self.wanted)])):
            return list(b.if_(self.counts(), run, skip))
        return run()

    def read(self, buffer: Buffer, load: Op) -> Value:
        cell = (buffer, load.indices)
        if cell in self.cells and not self.is_earlier(load):
            return self.cells[cell]
        if buffer.contents is None and buffer not in self.state.buffers:
            return self.b.constant(0, buffer.dtype)
        return super().read(buffer, load)

    def _copy(self, op: Op) -> Sequence[Value]:
        if op.name == "math.fma" and _is_carried(self.values.get(op.inputs[2])):
            # Taken apart, a step of a sum of products is seen for what it is.
            x, y, total = self.get(op.inputs)
            return [self.b.add(total, self.b.mul(x, y))]
        if op.name != "memory.write":
            return super()._copy(op)
        [self.cells[op.attrs["buffer"], op.indices]] = self.get(op.inputs[:1])
        return ()

    def control(self, op: Op, positions: Sequence[int]) -> Values:
        if op in self.inlined:
            return super().control(op, positions)
        written = list(dict.fromkeys(_cell(a) for a in accesses(op, self.wanted) if a.is_write))
        b, first, last, own = self.b, op.blocks[0], op.blocks[-1], len(positions)
        start = [self.cells[cell] for cell in written]

        def step(run: Callable[[Values], Values], old: Values) -> Values:
            self.cells.update(zip(written, old[len(old) - len(written) :], strict=True))
            new = run(old[: len(old) - len(written)])
            return [*new, *(self.cells[cell] for cell in written)]

        def test(carried: Values) -> Values:
            self.values.update(zip((arguments(first)[k] for k in positions), carried, strict=True))
            return self.block(first)

        def body(carried: Values) -> Values:
            return self.run(last, positions, carried)

        if op.name == "core.if":
            results = b.if_(
                self.get(op.inputs)[0],
                lambda: step(lambda _: self.run(first, positions), start),
                lambda: step(body, start),
            )
        elif op.name == "core.while":
            inits = [*self.initial(op, positions), *start]
            results = b.while_(inits, lambda old: step(test, old)[0], lambda old: step(body, old))
        else:
            inits = [*self.initial(op, positions), *start]
            results = self._fold(op, positions, inits, lambda old: step(body, old))
        self.cells.update(zip(written, results[own:], strict=True))
        return results[:own]

    def _fold(
        self, loop: Op, positions: Sequence[int], inits: Values, step: Callable[[Values], Values]
    ) -> Values:
        b, [counter] = self.b, loop.vars
        count = self.index(counter.steps)
        if len(inits) == len(positions) and _keeps_last_step(loop, positions, self.wanted):
            self.indices[counter] = count - 1
            return b.if_(b.less(0, count), lambda: step(inits), lambda: inits)
        steps = self._steps(loop) if is_size(counter.steps) else None
        self.inlined |= steps.loops - {loop} if steps else set()

        def at(k: Indices, old: Values) -> Values:
            self.indices |= steps.at(k) if steps else {counter: k[0]}
            return step(old)

        return b.fold(steps.shape if steps else [maximum(count, 0)], inits, at)

    def _steps(self, loop: Op) -> Domain:
        """A loop and those that are all of its body, as one box with the same order."""
        indices = used_indices(loop, self.wanted, self.state.nest)
        steps = Domain().extended(loop, indices, None)
        assert steps is not None
        while inner := self._only_loop(loop):
            loop, [counter] = inner, inner.vars
            if inner in self.inlined:
                continue
            joined = steps.untiled(inner, indices, [len(steps.axes) - 1])
            if joined is None and not is_size(counter.steps):
                break
            steps = joined or steps.extended(inner, (), None) or steps
        return steps

    def _only_loop(self, loop: Op) -> Op | None:
        """The inner loop that does all of a loop's work, and carries just what it carries."""
        ops = [op for op in ops_of(loop.body) if op in self.wanted]
        nested = [op for op in ops if op.regions]
        touches = [a for a in map(access_of, ops) if a and _cell(a) in self.cells]
        if touches or len(nested) != 1 or any(op.name == "core.assert" for op in ops):
            return None
        [inner] = nested
        if inner.name != "core.for":
            return None
        outer_positions, positions = (carried_positions(op, self.wanted) for op in (loop, inner))
        taken = [arguments(loop.body)[k] for k in outer_positions]
        passes = (
            taken == [initial_values(inner)[k] for k in positions]
            and [yielded(loop.body)[k] for k in outer_positions]
            == [inner.outputs[k] for k in positions]
            and all(sum(use.operation in self.wanted for use in x.uses) == 1 for x in taken)
        )
        return inner if passes else None


def _is_carried(x: Value | None) -> bool:
    return x is not None and producer(x) is None


def _needs_guard(op: Op) -> bool:
    """Whether it might fail or go on for long, at a point that the source never reaches."""
    if op.name == "core.for":
        return any(var.value is not None for var in variables(op.vars[0].steps))
    return op.name in ("core.while", "core.assert")


def _keeps_last_step(loop: Op, positions: Sequence[int], wanted: Slice) -> bool:
    """Whether no step sees anything of the one before."""
    is_used = any(arguments(loop.body)[k].first_use for k in positions)
    return not is_used and not any(op.name == "core.assert" for op in inside(loop, wanted))
