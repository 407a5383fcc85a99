"""Lowers source ops into a draft, and hands that to be raised."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import is_size, never_negative
from compiler_bridge.ir.ops import Op, ops_of, producer, users
from compiler_bridge.ir.tensor_builder import Values
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.loops.conflicts import may_run
from compiler_bridge.lowering.loops.dependence import stale_reads
from compiler_bridge.lowering.loops.nest import Access, Nest, accesses, ancestors
from compiler_bridge.lowering.loops.raising import Raiser
from compiler_bridge.lowering.loops.replay import State
from compiler_bridge.lowering.loops.updates import inverse_of
from compiler_bridge.lowering.memory.buffers import Buffer, Draft


@contextmanager
def drafted(
    b: Lowering, build: Callable[[], object], *, is_concurrent: bool = False
) -> Iterator[State]:
    """The draft that `build` makes. It is built again where a vector turns out to need a copy."""
    memory, position = b.memory, b.position
    source, draft = memory.op, Draft(set(), is_concurrent)

    def body(_: Values) -> Values:
        build()
        return ()

    def outer(_: Values) -> Values:
        roots.append(Op("memory.nest", blocks=[b.region(body, sealed=True).block]))
        return ()

    roots: list[Op] = []
    try:
        while True:
            memory.draft, draft.latest = draft, {}
            b.region(outer, body=True)
            memory.draft = None
            nest = Nest(roots[-1], draft.loops)
            if b.errors or (stale := stale_reads(nest)) <= draft.copied:
                break
            draft.copied |= stale
        # The host loops that raising makes carry what they write, and need no help to find it.
        memory.op = None
        yield State(b, nest if b.errors else _tidied(b, nest, source))
    finally:
        memory.draft, memory.op, b.position = None, source, position
        for block in draft.blocks:
            if block.parent is None:
                block.drop_all_references()
        for root in roots:
            root.remove()


def raise_nest(b: Lowering, build: Callable[[], object]) -> None:
    """Do what `build` does to memory: in the draft if there is one, or else as its own nest."""
    if b.memory.draft:
        build()
        return
    with drafted(b, build) as state:
        if not b.errors:
            Raiser(state).run()


def _tidied(b: Lowering, nest: Nest, source: Op | None) -> Nest:
    """Without the bounds checks that cannot fail, and with each scratch buffer made private."""
    found: dict[Buffer, list[Access]] = {}
    for access in accesses(nest.root, nest.everything):
        found.setdefault(access.buffer, []).append(access)
    is_changed = False
    for buffer, own in found.items():
        if buffer is b.memory.fault:
            for check in (a.op for a in own if a.is_write and not may_run(nest, a.op)):
                check.remove()
                is_changed = True
        elif buffer in nest.allocations or _is_used_only_in(buffer, source):
            is_changed |= _privatize(nest, buffer, own)
    return Nest(nest.root, nest.loops) if is_changed else nest


def _is_used_only_in(buffer: Buffer, source: Op | None) -> bool:
    if buffer.source is None or source is None or buffer.is_shared:
        return False
    return all(
        op.name.endswith("dealloc") or (op is not source and source.is_ancestor(op) and op.next_op)
        for op in users(buffer.source)
    )


def _privatize(nest: Nest, buffer: Buffer, own: list[Access]) -> bool:
    """Allocate a buffer in the innermost block that uses it, if each run of that first fills it."""
    first, *others = own
    ops = [a.op if a.is_write else producer(a.op.inputs[0]) or a.op for a in own]
    paths = [[*ancestors(op), op] for op in ops]
    depth = 1
    while all(
        len(path) > depth + 1 and path[depth + 1].parent is paths[0][depth + 1].parent
        for path in paths
    ):
        depth += 1
    block, loops = paths[0][depth].parent, paths[0][depth:-1]
    allocation = nest.allocations.get(buffer)
    if not first.is_write or not others or depth == 1 or block is None:
        return False
    if (allocation and allocation.parent is block) or any(op.name != "core.for" for op in loops):
        return False
    counters = [op.vars[0] for op in loops]
    if not all(is_size(n) and never_negative(n) for n in extents(counters)):
        return False
    inverse = inverse_of(first.indices, counters, buffer.shape)
    if not inverse or not inverse.covers(buffer.shape):
        return False
    if any(paths[0][depth].is_ancestor(a.op) for a in others):
        return False
    if allocation:
        allocation.remove()
    alloc = Op("memory.alloc", attrs={"buffer": buffer}, position=first.op.position)
    block.insert_op_before(alloc, ops_of(block)[0])
    return True
