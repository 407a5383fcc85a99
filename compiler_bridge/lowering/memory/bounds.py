"""At opt-level 0, an access out of bounds fails the call, with its line and its indices.

The first one writes a record, as a print would, of a format that is marked as a fault.
"""

from __future__ import annotations

from collections.abc import Callable

from compiler_bridge.diagnostics import Position
from compiler_bridge.ir.core import number
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.memory.printing import format_number
from compiler_bridge.program.printing import Field

FAULT_WORDS = 2 + 2 * 64
"""The format's number, the indices and the sizes of the highest rank, and the closing 0."""

_NUMBER: Field = {"style": "vector", "dtype": "i32", "rank": 0}


def _listed(count: int, separator: str) -> list[str | Field]:
    return [piece for _ in range(count) for piece in (separator, _NUMBER)][1:]


def check(
    b: Lowering,
    memref: Memref,
    shape: Indices,
    at: Callable[[Indices], tuple[Value | None, Indices]],
) -> None:
    """`at` gives, for each point of a shape, any condition for its access, and the indices."""
    memory = b.memory
    if memory.fault is None or not memref.sizes:
        return
    fault, name = Memref.of(memory.fault), memory.op.name if memory.op else "memref"
    if b.in_body and not memory.draft:
        holds = b.inside(at([0] * len(shape))[1], memref.sizes)
        b.add_assertion(holds, f"{name}: an index is outside {memref.buffer.name}")
        return
    rank = len(memref.sizes)
    pieces = [f"{name}: the index [", *_listed(rank, ", "), "] is outside a memref of shape "]
    format = format_number(
        memory,
        {"line": b.position.line, "pieces": [*pieces, *_listed(rank, "x")], "is_fault": True},
    )

    def record(indices: Indices) -> None:
        def claimed(old: Value) -> Value:
            return b.select(b.compare("eq", old, b.like(old, 0)), b.like(old, format), old)

        def details() -> None:
            for k, index in enumerate([*indices, *memref.sizes], 1):
                access.store(b, fault, [k], b.index(index))

        old = access.update(b, fault, [0], claimed)
        access.when(b, b.compare("eq", old, b.like(old, 0)), details)

    def visit(point: Indices) -> None:
        condition, indices = at(point)
        # Each side of each axis has a branch of its own, so that analysis can rule it out.
        for index, size in zip(indices, memref.sizes, strict=True):
            for is_outside in (b.less(index, 0), b.less(size - 1, index)):
                if number(is_outside) != 0:
                    happens = b.all([is_outside, condition]) if condition else is_outside
                    access.when(b, happens, lambda: record(indices))

    access.for_each(b, shape, visit)


def check_element(b: Lowering, memref: Memref, indices: Indices) -> None:
    check(b, memref, (), lambda _: (None, [*indices, *[0] * memref.lanes]))


def report(b: Lowering, unused: Value) -> None:
    """Hand the record to the runtime. Version 1 has no logs, so it is told only the line."""
    memory = b.memory
    if memory.fault is None or memory.fault.contents is unused:
        return
    if b.compilation.use_version_2():
        memory.logs.append(memory.fault.tensor)
        return
    first = b.extract(memory.fault.tensor, [0])
    for found, format in enumerate(memory.formats, 1):
        b.position = Position(format["line"], 1)
        b.check(b.compare("ne", first, b.like(first, found)), "an index is outside its memref")
