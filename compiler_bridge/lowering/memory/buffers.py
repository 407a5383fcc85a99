"""Buffers, the memrefs that view them, and all the memory that one function has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xdsl.ir import Block

from compiler_bridge.diagnostics import Position, Refusal
from compiler_bridge.ir.index import Index, Var, product
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import DYNAMIC, Type, signless
from compiler_bridge.program.printing import Format


@dataclass(eq=False)
class Buffer:
    """One allocation. `contents` is None while it exists only in a draft."""

    name: str
    shape: tuple[Index, ...]
    dtype: str
    contents: Value | None = None
    is_constant: bool = False
    is_shared: bool = False
    """Whether the threads of a workgroup have one between them."""
    source: Value | None = None
    """The result of the op that allocated it."""

    @property
    def tensor(self) -> Value:
        assert self.contents is not None
        return self.contents


def row_major(sizes: Indices) -> tuple[Index, ...]:
    return tuple(product(sizes[axis + 1 :]) for axis in range(len(sizes)))


def _unchanged(indices: Indices) -> Indices:
    return indices


@dataclass(frozen=True)
class Memref:
    """A view of a buffer. `place` takes its indices to the buffer's.

    Where an element is a vector, that vector's `lanes` axes are the last of `sizes`. `offset`
    counts from `origin`, where a `memref.view` starts. A memref that a condition chooses has
    `alternatives`: it is the last of those whose condition holds, if any.
    """

    buffer: Buffer
    dtype: str
    sizes: tuple[Index, ...]
    strides: tuple[Index, ...]
    offset: Index = 0
    place: Callable[[Indices], Indices] = _unchanged
    lanes: int = 0
    origin: Index = 0
    alternatives: tuple[tuple[Value, Memref], ...] = ()

    @classmethod
    def of(cls, buffer: Buffer, lanes: int = 0) -> Memref:
        return cls(buffer, buffer.dtype, buffer.shape, row_major(buffer.shape), lanes=lanes)

    @property
    def rank(self) -> int:
        return len(self.sizes) - self.lanes

    @property
    def is_whole(self) -> bool:
        """Whether it is its buffer, element for element."""
        return self.place is _unchanged and not self.alternatives

    @property
    def buffers(self) -> list[Buffer]:
        return [self.buffer, *(other.buffer for _, other in self.alternatives)]

    def derived(self, view: Callable[[Memref], Memref]) -> Memref:
        """Another view, of whichever buffer this one turns out to be."""
        others = tuple((condition, view(other)) for condition, other in self.alternatives)
        return replace(view(self), alternatives=others)


def declared_memref(value: object, declared: Type, what: str) -> Memref:
    """Check a value against the source's type, where either is a memref."""
    if not isinstance(value, Memref) or not isinstance(declared, MemrefType):
        raise Refusal(
            f"{what} {declared}, but it is {'a' if isinstance(value, Memref) else 'no'} memref"
        )
    sizes = (*declared.shape, *declared.element.shape)
    fits = not declared.is_ranked or (
        len(sizes) == len(value.sizes)
        and all(
            m in (n, DYNAMIC) or not isinstance(n, int)
            for m, n in zip(sizes, value.sizes, strict=True)
        )
    )
    if not fits or value.dtype != signless(declared.dtype):
        shape = "".join(f"{n}x" if isinstance(n, int) else "?x" for n in value.sizes)
        raise Refusal(f"{what} {declared}, but it is memref<{shape}{value.dtype}>")
    return value


class Loop(NamedTuple):
    """A loop that the source wrote. `is_declared` says that the source calls it parallel."""

    position: Position
    is_declared: bool = False
    has_remark: bool = True


@dataclass
class Draft:
    """A loop nest under construction, in which loads and stores are still ops in order."""

    copied: set[Op | None]
    """The source ops whose vectors must be copied out of memory, since it changes under them."""
    is_concurrent: bool = False
    """Whether this is one thread's program among many, where atomics and barriers have meaning."""
    loops: dict[Var, Loop] = field(default_factory=dict)
    latest: dict[Buffer, tuple[Value, Memref]] = field(default_factory=dict)
    """For each buffer that stands for a tensor, the value that it holds."""
    blocks: list[Block] = field(default_factory=list)
    """All that were begun, even by a rule that then refused its op."""


@dataclass
class Launch:
    """The `gpu.launch` whose body is being lowered. Each list is for x, y and z."""

    grid: Indices
    block: Indices
    block_id: Indices
    thread_id: Indices
    dynamic_bytes: Index = 0
    shared: dict[str, Buffer] = field(default_factory=dict)
    """Workgroup memory that is found by a name."""


class Log(NamedTuple):
    """Where a loop or a branch prints: `cursor` counts the words that have been written."""

    words: Buffer
    cursor: Buffer


@dataclass
class Memory:
    globals: dict[str, Buffer] = field(default_factory=dict)
    pointers: dict[Buffer, int] = field(default_factory=dict)
    op: Op | None = None
    """The source op that is being lowered."""
    draft: Draft | None = None
    temporaries: dict[Op | None, Sequence[Buffer]] = field(default_factory=dict)
    """Buffers that a loop or a branch writes, though no operand in it names them."""
    launch: Launch | None = None
    remarked: set[Position] = field(default_factory=set)
    """A loop has one remark, though its parts may each have a reason."""
    formats: list[Format] = field(default_factory=list)
    logs: list[Value] = field(default_factory=list)
    log: Log | None = None
    fault: Buffer | None = None
    """The record of the first access out of bounds, at opt-level 0."""
