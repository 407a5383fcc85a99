"""What the conflicts between accesses allow: steps at once, statements apart, buffers private."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from compiler_bridge.ir.index import variables
from compiler_bridge.ir.ops import Op, Value, parent, producer
from compiler_bridge.lowering.loops.conflicts import is_linear, may_meet, may_precede
from compiler_bridge.lowering.loops.nest import (
    LOOPS,
    STATEMENTS,
    Access,
    Nest,
    Slice,
    accesses,
    ancestors,
    inside,
)
from compiler_bridge.lowering.memory.buffers import Buffer

# Statements are compared in pairs.
_MOST_DISTRIBUTED = 24


class Dependence(NamedTuple):
    """An access in one step of a loop, and one in a later step that may touch its element."""

    earlier: Access
    later: Access


def loops_around(op: Op) -> list[Op]:
    return [owner for owner in ancestors(op) if owner.name in LOOPS]


def _pairs(found: Iterable[Access]) -> Iterator[tuple[Access, Access]]:
    """Those on one buffer of which one writes, in both orders. Writes before reads come first."""
    groups: dict[Buffer, list[Access]] = defaultdict(list)
    for access in found:
        groups[access.buffer].append(access)
    for group in groups.values():
        writes, reads = ([a for a in group if a.is_write is kind] for kind in (True, False))
        for sides in ((writes, reads), (reads, writes), (writes, writes)):
            yield from itertools.product(*sides)


def _shared_accesses(nest: Nest, loop: Op, wanted: Slice) -> list[Access]:
    """Those to buffers that outlast a step."""

    def is_private(buffer: Buffer) -> bool:
        return buffer in nest.allocations and loop.is_ancestor(nest.allocations[buffer])

    return [access for access in accesses(loop, wanted) if not is_private(access.buffer)]


def carried_by(nest: Nest, loop: Op, wanted: Slice) -> Dependence | None:
    """A dependence that keeps a loop's steps in order.

    Where the source says that a loop is parallel, it is believed of subscripts that come from data.
    """
    source, same = nest.source(loop), loops_around(loop)
    for earlier, later in _pairs(_shared_accesses(nest, loop, wanted)):
        is_believed = (
            source and source.is_declared and not (is_linear(earlier) and is_linear(later))
        )
        if is_believed and _moves_with(nest, loop, earlier) and _moves_with(nest, loop, later):
            continue
        if may_meet(nest, earlier, later, same, loop):
            return Dependence(earlier, later)
    return None


def _moves_with(nest: Nest, loop: Op, access: Access) -> bool:
    """Whether its subscripts come from the loop's counter, and from no memory that it writes."""
    used = {var for index in access.indices for var in variables(index)}
    sources = nest.slice([var.value for var in used if var.value is not None], loop)
    written = {other.buffer for other in accesses(loop, nest.everything) if other.is_write}
    if any(other.buffer in written for other in accesses(loop, sources)):
        return False
    for op in inside(loop, sources):
        used.update(var for index in op.attrs.get("indices", ()) for var in variables(index))
    return nest.counters(loop)[0] in used


def can_move_out(nest: Nest, inner: Op, outer: Op, wanted: Slice, same: Collection[Op]) -> bool:
    """Whether no two steps of an inner loop meet, whichever steps of the outer one they are in."""
    for a, b in _pairs(_shared_accesses(nest, inner, wanted) + _beside(inner, outer, wanted)):
        are_inside = inner.is_ancestor(a.op) and inner.is_ancestor(b.op)
        if may_meet(nest, a, b, same, inner if are_inside else None):
            return False
    return True


def _beside(inner: Op, outer: Op, wanted: Slice) -> list[Access]:
    return [access for access in accesses(outer, wanted) if not inner.is_ancestor(access.op)]


def distributed(nest: Nest, loop: Op, wanted: Slice) -> list[Slice]:
    """Slices of a loop, each of which can take all its steps before the next begins.

    A *statement* is a write or an assertion, or else the loop's results. Statements stay together
    where they depend on each other in a cycle, or share a buffer that a step allocates.
    """
    roots: list[Sequence[Op | Value]] = [
        [op] for op in inside(loop, wanted) if op.name in STATEMENTS
    ]
    if results := [x for x in loop.outputs if x in wanted]:
        roots.append(results)
    if not 1 < len(roots) <= _MOST_DISTRIBUTED:
        return [wanted]
    slices = [nest.slice(root, loop) for root in roots]
    touched, same = [accesses(loop, own) for own in slices], loops_around(loop)
    private = {buffer for buffer, op in nest.allocations.items() if loop.is_ancestor(op)}

    def must_precede(first: int, second: int) -> bool:
        return any(
            a.buffer in private or ((a.is_write or b.is_write) and may_precede(nest, a, b, same))
            for a, b in itertools.product(touched[first], touched[second])
            if a.buffer is b.buffer
        )

    numbers = range(len(roots))
    after = [{k for k in numbers if k == j or must_precede(j, k)} for j in numbers]
    for middle, j in itertools.product(numbers, numbers):
        if middle in after[j]:
            after[j] |= after[middle]
    groups = dict.fromkeys(tuple(k for k in sorted(after[j]) if j in after[k]) for j in numbers)
    ordered = sorted(groups, key=lambda group: -len(after[group[0]]))
    return [set().union(*(slices[k] for k in group)) for group in ordered]


def stale_reads(nest: Nest) -> set[Op | None]:
    """The source ops whose vectors are used after the memory that they came from may have changed.

    A vector's element is read where it is used, which is right unless a write comes between.
    """
    found, stale = accesses(nest.root, nest.everything), set()
    for read in (access for access in found if not access.is_write):
        snapshot = producer(read.op.inputs[0])
        assert snapshot is not None
        if "source" not in snapshot.attrs or snapshot.attrs["source"] in stale:
            continue
        owner, same = parent(snapshot), loops_around(snapshot)
        for write in (a for a in found if a.is_write and a.buffer is read.buffer):
            is_after = nest.order[write.op] > nest.order[snapshot]
            is_between = is_after and owner and owner.is_ancestor(write.op)
            if is_between and may_precede(nest, write, read, same):
                stale.add(snapshot.attrs["source"])
    return stale
