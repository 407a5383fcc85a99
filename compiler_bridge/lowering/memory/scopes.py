"""Takes memory through the host's loops and branches, as more values that they carry."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import TensorBuilder, Values
from compiler_bridge.ir.types import DYNAMIC, Type, signless, tensor
from compiler_bridge.lowering import state
from compiler_bridge.lowering.memory.buffers import Buffer, Log, Memory, Memref
from compiler_bridge.lowering.memory.effects import Effects
from compiler_bridge.program.printing import MOST_WORDS_IN_LOOPS


def zeroed(b: TensorBuilder, name: str, shape: Sequence[int], dtype: str) -> Buffer:
    return Buffer(name, tuple(shape), dtype, b.splat(shape, 0, dtype))


def global_buffer(b: TensorBuilder, memory: Memory, name: str, declaration: Op | None) -> Buffer:
    """A `memref.global`, or a mutable global of another dialect."""
    if name not in memory.globals:
        type = declaration.attrs.get("type") if declaration else None
        if declaration is None or not isinstance(type, Type):
            raise Refusal(f"there is no global named @{name}")
        if DYNAMIC in type.shape:
            raise Refusal(f"@{name} has a ? size; pass it as an argument, and donate that")
        lanes = type.element.shape if isinstance(type, MemrefType) else ()
        whole = tensor((*type.shape, *lanes), signless(type.dtype))
        first, is_constant = (
            state.first_value(declaration, type.dtype),
            "constant" in declaration.attrs,
        )
        if not is_constant:
            contents = state.declare(b.block, name, whole, first, declaration.position)
        else:
            contents = b.dense(first) if first else b.splat(whole.shape, 0, whole.dtype)
        memory.globals[name] = Buffer(f"@{name}", whole.shape, whole.dtype, contents, is_constant)
    return memory.globals[name]


def reached(
    b: TensorBuilder,
    memory: Memory,
    effects: Effects,
    symbols: Mapping[str, Op],
    lowered: Callable[[Value], object],
) -> list[Buffer]:
    """The buffers that an op may write. Those that it would be the first to use are made now."""
    memrefs = [x for x in map(lowered, effects.memrefs) if isinstance(x, Memref)]
    found = [buffer for memref in memrefs for buffer in memref.buffers]
    found += [global_buffer(b, memory, name, symbols.get(name)) for name in effects.globals]
    found += memory.temporaries.get(memory.op, ())
    if effects.prints:
        memory.log = memory.log or Log(
            zeroed(b, "the output", [MOST_WORDS_IN_LOOPS + 1], "i32"),
            zeroed(b, "the output", (), "i32"),
        )
        found += memory.log
    if memory.fault and effects.uses_memory:
        found.append(memory.fault)
    return [buffer for buffer in dict.fromkeys(found) if not buffer.is_constant]


class Carried:
    """The contents of some buffers, as the last of the values that a region takes and gives."""

    def __init__(self, buffers: Sequence[Buffer]) -> None:
        self.buffers = buffers
        self.before = self.joined(())

    def joined(self, values: Values) -> Values:
        return [*values, *(buffer.tensor for buffer in self.buffers)]

    def split(self, values: Values) -> Values:
        own = len(values) - len(self.buffers)
        for buffer, contents in zip(self.buffers, values[own:], strict=True):
            buffer.contents = contents
        return values[:own]

    def arm(self, build: Callable[[], Values]) -> Values:
        """One side of a branch, which starts from the contents that there were before it."""
        self.split(self.before)
        return self.joined(build())
