"""A *draft*: a loop nest as the source wrote it, in the scalar ops of the core and these.

    memory.alloc     a new `buffer`, for each run of its block
    memory.snapshot  a `buffer` as a tensor, of which a `core.load` is a read of memory
    memory.write     stores its operand at `indices` of a `buffer`

The draft of a thread's program may also have those that `threads.py` names. No draft is left in a
module. A *slice* is a set of ops and values, with all that they need in order to run.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from xdsl.ir import Block

from compiler_bridge.ir.index import INT32_MAX, Index, Var
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, producer, walk, yielded
from compiler_bridge.lowering.memory.buffers import Buffer, Loop

Slice: TypeAlias = "set[Op | Value]"

LOOPS = ("core.for", "core.while", "core.reduce")
WRITES = ("memory.write", "memory.update")
STATEMENTS = (*WRITES, "core.assert", "memory.barrier")


class Access(NamedTuple):
    op: Op
    buffer: Buffer
    indices: tuple[Index, ...]
    is_write: bool


def access_of(op: Op) -> Access | None:
    if op.name in WRITES:
        return Access(op, op.attrs["buffer"], op.indices, True)
    snapshot = producer(op.inputs[0]) if op.name == "core.load" else None
    if snapshot is None or snapshot.name != "memory.snapshot":
        return None
    return Access(op, snapshot.attrs["buffer"], op.indices, False)


def ancestors(op: Op) -> list[Op]:
    """The ops around one, outermost first."""
    found = []
    while (owner := parent(op)) is not None:
        found.append(op := owner)
    return found[::-1]


def maker(x: Value) -> Op | None:
    """The op that has a value as its result, or as an argument of its region."""
    return producer(x) or parent_of(x.owner)


def parent_of(block: object) -> Op | None:
    owner = block.parent_op() if isinstance(block, Block) else None
    return owner if isinstance(owner, Op) else None


def inside(op: Op, wanted: Slice) -> Iterator[Op]:
    """The ops of a slice that an op holds, in order."""
    for block in op.blocks:
        for inner in ops_of(block):
            if inner in wanted:
                yield inner
                yield from inside(inner, wanted)


def accesses(op: Op, wanted: Slice) -> list[Access]:
    return [found for inner in inside(op, wanted) if (found := access_of(inner))]


def carried_positions(op: Op, wanted: Slice) -> list[int]:
    """Which of a loop's or a branch's values a slice computes."""
    taken = arguments(op.body) if op.name in LOOPS else op.outputs
    pairs = enumerate(zip(op.outputs, taken, strict=True))
    return [k for k, (result, argument) in pairs if result in wanted or argument in wanted]


def initial_values(op: Op) -> list[Value]:
    return list(op.inputs[op.name == "core.for" :])


class Nest:
    """`root` holds the draft. `loops` has those of its loops that the source wrote."""

    def __init__(self, root: Op, loops: Mapping[Var, Loop]) -> None:
        self.root, self.loops = root, loops
        self.order = {op: number for number, op in enumerate(walk(root.body))}
        self.allocations = {
            op.attrs["buffer"]: op for op in self.order if op.name == "memory.alloc"
        }
        self._turns: dict[Op, Var] = {}
        self.everything = self.slice((op for op in self.order if op.name in STATEMENTS), root)

    def counters(self, loop: Op) -> tuple[Var, ...]:
        """A `core.while` has no counter of its own, so one is made up."""
        if loop.name == "core.while":
            return (self._turns.setdefault(loop, Var("turn", 0, INT32_MAX)),)
        return tuple(loop.attrs.get("vars", ()))

    def source(self, loop: Op) -> Loop | None:
        if loop.name == "core.while":
            return Loop(loop.position)
        return self.loops.get(loop.vars[0]) if loop.name == "core.for" else None

    def slice(self, roots: Iterable[Op | Value], scope: Op, *, control: bool = True) -> Slice:
        """What these need within an op. The values that they take from outside it are there too.

        With `control`, an op also needs the loops and branches around it.
        """
        found: Slice = set()
        pending = list(roots)
        while pending:
            item = pending.pop()
            if item in found:
                continue
            found.add(item)
            if isinstance(item, Op):
                pending += self._needs(item, scope)
                if control and item is not scope and (owner := parent(item)):
                    pending.append(owner)
            elif (op := maker(item)) and op in self.order and scope.is_ancestor(op):
                pending += [op, *_sources(item, op)]
        return found

    def _needs(self, op: Op, scope: Op) -> list[Op | Value]:
        found: list[Op | Value] = []
        allocation = self.allocations.get(op.attrs.get("buffer"))
        if allocation is not None and scope.is_ancestor(allocation):
            found.append(allocation)
        if op.name in ("core.for", "core.if"):
            return [*found, op.inputs[0]]
        if op.name == "core.while":
            return [*found, *yielded(op.body)]
        ends = [x for block in op.blocks if op is not self.root for x in yielded(block)]
        return [*found, *op.inputs, *ends, *op.outputs]


def _sources(x: Value, op: Op) -> list[Value]:
    """What a value that a loop carries or a branch gives is made from."""
    position: int = x.index  # type: ignore[attr-defined]
    if op.name == "core.if":
        return [yielded(block)[position] for block in op.blocks]
    if op.name not in ("core.for", "core.while"):
        return []
    taken = [arguments(block)[position] for block in op.blocks]
    return [initial_values(op)[position], yielded(op.blocks[-1])[position], *taken]
