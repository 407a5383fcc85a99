"""Computes a draft's values for one point of a domain, in the body that is being built."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xdsl.ir import Block

from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.index import Index, recombine, substitute, variables
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, yielded
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.loops.domain import Domain
from compiler_bridge.lowering.loops.nest import (
    Nest,
    Slice,
    access_of,
    carried_positions,
    initial_values,
    inside,
    maker,
)
from compiler_bridge.lowering.memory.buffers import Buffer


class Spread(NamedTuple):
    """A value or a buffer for each point of a domain: a tensor that starts with its axes."""

    tensor: Value
    domain: Domain


@dataclass
class State:
    """What the host has computed of a draft so far."""

    b: Lowering
    nest: Nest
    buffers: dict[Buffer, Spread] = field(default_factory=dict)
    values: dict[Value, Spread] = field(default_factory=dict)
    """Snapshots, and what loops and branches give or carry. The rest is computed where used."""

    def contents(self, buffer: Buffer) -> Spread:
        return self.buffers.get(buffer) or Spread(buffer.tensor, Domain())


class Replay(Copier):
    """Copies the ops of a slice. A subclass says what a write does."""

    def __init__(self, state: State, domain: Domain, point: Indices, wanted: Slice) -> None:
        super().__init__(state.b, domain.at(point))
        self.b: Lowering = state.b
        self.state, self.domain, self.wanted = state, domain, wanted
        self.inlined = set(domain.loops)
        """Loops of which only one step is taken here, because their counters are known."""
        self._snapshots: dict[Value, Spread] = {}

    def value(self, x: Value) -> Value:
        """A value from the blocks around the one that is being copied."""
        order, needed, pending = self.state.nest.order, set(), [x]
        while pending:
            value = pending.pop()
            if value in self.values:
                continue
            op = producer(value)
            if spread := self.state.values.get(value):
                self._take(value, op, spread)
            elif op in order and op is not None and op not in needed:
                needed.add(op)
                pending += op.inputs
        self.ops(sorted(needed, key=order.__getitem__))
        return self.values.get(x, x)

    def _take(self, x: Value, op: Op | None, spread: Spread) -> None:
        if op is not None and op.name == "memory.snapshot":
            self._snapshots[x] = spread
        else:
            self.values[x] = self.element(spread, ())

    def index(self, index: Index) -> Index:
        for var in sorted(variables(index), key=lambda var: var.order):
            if var.value is not None:
                self.indices[var] = self.b.as_index(self.value(var.value), var.low, var.high)
        return recombine(substitute(index, self.indices))

    def place(self, spread: Spread, indices: Indices) -> list[Index]:
        return [*map(self.index, spread.domain.places), *indices]

    def element(self, spread: Spread, indices: Indices) -> Value:
        return self.b.load(spread.tensor, self.place(spread, indices))

    def counts(self) -> Value:
        """Whether the source reaches this point of the domain."""
        b, conditions = self.b, []
        for condition, holds in self.domain.conditions:
            found = self.value(condition)
            conditions.append(found if holds else b.op("arith.xori", found, b.like(found, 1)))
        for var in self.domain.cut:
            conditions.append(b.less(self.index(var.expr), self.index(var.extent or 0)))
        return b.all(conditions)

    def fetch(self, op: Op) -> None:
        """Compute what an op takes from outside, ahead of its regions, which may all use it."""
        ops = [op, *inside(op, self.wanted)]
        ends = (x for each in ops for block in each.blocks for x in yielded(block))
        for x in (*(x for each in ops for x in each.inputs), *ends):
            source = maker(x)
            if x in self.wanted and not (source and op.is_ancestor(source)):
                self.value(x)

    def read(self, buffer: Buffer, load: Op) -> Value:
        spread = self._snapshots.get(load.inputs[0]) or self.state.contents(buffer)
        return self.element(spread, self._indices(load))

    def is_earlier(self, load: Op) -> bool:
        """Whether a load reads a snapshot that the host took before what is being copied."""
        return load.inputs[0] in self._snapshots

    def _indices(self, op: Op) -> list[Index]:
        return list(map(recombine, super()._indices(op)))

    def _copy(self, op: Op) -> Sequence[Value]:
        if op.name in ("memory.snapshot", "memory.alloc"):
            return op.outputs
        if op.name == "core.load" and (access := access_of(op)):
            return [self.read(access.buffer, op)]
        if op.name not in ("core.for", "core.while", "core.if"):
            return super()._copy(op)
        positions = carried_positions(op, self.wanted)
        results = dict(zip(positions, self.control(op, positions), strict=True))
        return [results.get(k, x) for k, x in enumerate(op.outputs)]

    def block(self, block: Block, given: Sequence[Value] = ()) -> list[Value]:
        self.values.update(zip(arguments(block), given, strict=False))
        self.ops(op for op in ops_of(block) if op in self.wanted)
        return self.get(yielded(block))

    def run(self, block: Block, positions: Sequence[int], given: Values = ()) -> list[Value]:
        """Copy a block, which takes and gives only the values at these positions."""
        taken = [arguments(block)[k] for k in positions] if given else []
        self.values.update(zip(taken, given, strict=True))
        results = self.block(block)
        return [results[k] for k in positions]

    def initial(self, op: Op, positions: Iterable[int]) -> list[Value]:
        return self.get(initial_values(op)[k] for k in positions)

    def control(self, op: Op, positions: Sequence[int]) -> Values:
        b, first, last = self.b, op.blocks[0], op.blocks[-1]
        if op in self.inlined:
            return self.run(first, positions, self.initial(op, positions))
        if op.name == "core.if":
            [condition] = self.get(op.inputs)
            return b.if_(
                condition, lambda: self.run(first, positions), lambda: self.run(last, positions)
            )
        if op.name == "core.while":

            def test(carried: Values) -> Value:
                self.values.update(
                    zip((arguments(first)[k] for k in positions), carried, strict=True)
                )
                return self.block(first)[0]

            return b.while_(
                self.initial(op, positions), test, lambda old: self.run(last, positions, old)
            )
        [counter] = op.vars

        def step(n: Index, old: Values) -> Values:
            self.indices[counter] = n
            return self.run(first, positions, old)

        return b.for_(self.index(counter.steps), self.initial(op, positions), step)


def used_indices(op: Op, wanted: Slice, nest: Nest) -> list[Index]:
    """The indices with which a loop's body reaches outside the draft, or computes."""
    found: list[Index] = []
    for inner in inside(op, wanted):
        access = access_of(inner)
        is_count = inner.name == "core.index" and _only_counts(inner.result, wanted)
        if not is_count and not (access and access.buffer in nest.allocations):
            found += inner.attrs.get("indices", ())
    return found


def _only_counts(x: Value, wanted: Slice) -> bool:
    return all(use.operation.name == "core.for" for use in x.uses if use.operation in wanted)
