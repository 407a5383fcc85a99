"""Builds a launch, in order: nothing is moved, and no pure op is made twice."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from xdsl.ir import Block

from compiler_bridge.diagnostics import Position
from compiler_bridge.ir.core import indexed
from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.elements import split_vector, vector_dtype
from compiler_bridge.ir.index import Index, Var, bounds, fits_word
from compiler_bridge.ir.ops import (
    Op,
    Value,
    append,
    arguments,
    new_block,
    ops_of,
    producer,
    set_name,
)
from compiler_bridge.ir.simplify import decide
from compiler_bridge.ir.types import Type, scalar, tensor


@dataclass
class Loop:
    """Inside a loop, set `values` to those of the next step. After it, they are its results."""

    step: Index
    values: Sequence[Value]


class KernelBuilder:
    """`known` remembers what has been made, until the block that holds it ends.

    A condition of None always holds.
    """

    def __init__(self, block: Block, position: Position) -> None:
        self.block, self.position = block, position
        self.known: dict[Hashable, Value] = {}

    def add(
        self,
        name: str,
        operands: Iterable[Value] = (),
        types: Iterable[Type] = (),
        blocks: Iterable[Block] = (),
        **attrs: Any,
    ) -> Op:
        op = Op(name, operands, types, attrs, blocks, self.position)
        append(self.block, op)
        return op

    def add_indexed(
        self,
        name: str,
        operands: Sequence[Value],
        indices: Sequence[Index],
        types: Iterable[Type] = (),
        blocks: Iterable[Block] = (),
        **attrs: Any,
    ) -> Op:
        """An op that is tied to the data that its indices depend on."""
        inputs, own = indexed(operands, indices)
        return self.add(name, inputs, types, blocks, **own, **attrs)

    # Pure ops.

    def op(self, name: str, *operands: Value, dtype: str | None = None, **attrs: Any) -> Value:
        """By default the result is of the last operand's dtype."""
        key = (name, dtype, repr(attrs) if attrs else None, *operands)
        if key not in self.known:
            type = scalar(dtype) if dtype else operands[-1].type
            self.known[key] = self.add(name, operands, (type,), **attrs).result
        return self.known[key]

    def call(self, callee: str, *operands: Value, dtype: str | None = None) -> Value:
        """A function of the WGSL library."""
        return self.op("wgsl.call", *operands, dtype=dtype, callee=callee)

    def constant(self, value: Number, dtype: str) -> Value:
        return self.op("arith.constant", dtype=dtype, value=value)

    def zero(self, dtype: str) -> Value:
        lanes, lane = split_vector(dtype)
        return self.broadcast(self.constant(0.0 if lane == "f32" else 0, lane), lanes)

    def index(self, index: Index) -> Value:
        if isinstance(index, int):
            return self.constant(index, "i32")
        if index not in self.known:
            self.known[index] = self.add_indexed("core.index", (), [index], [scalar("i32")]).result
        return self.known[index]

    def less(self, a: Index, b: Index) -> Value | None:
        outcome = decide("slt", a, b) if fits_word(a) else None
        if outcome is not None:
            return None if outcome else self.constant(0, "i1")
        return self.op("arith.cmpi", self.index(a), self.index(b), dtype="i1", predicate="slt")

    def select(self, condition: Value | None, then: Value, otherwise: Value) -> Value:
        return then if condition is None else self.op("arith.select", condition, then, otherwise)

    def element(self, x: Value, position: Index, dtype: str) -> Value:
        """An element of a tensor that the launch does not write."""
        key = (x, position, dtype)
        if key not in self.known:
            self.known[key] = self.add_indexed("core.load", [x], [position], [scalar(dtype)]).result
        return self.known[key]

    def lane(self, vector: Value, lane: int) -> Value:
        lanes, dtype = split_vector(vector.type.dtype)
        maker = producer(vector)
        if lanes == 1 or (maker and maker.name == "vector.from_elements"):
            return maker.inputs[lane] if maker and lanes > 1 else vector
        return self.op("vector.extract", vector, dtype=dtype, static_position=[lane])

    def lanes(self, vector: Value) -> list[Value]:
        return [self.lane(vector, k) for k in range(split_vector(vector.type.dtype)[0])]

    def vector(self, lanes: Sequence[Value]) -> Value:
        dtype = vector_dtype(len(lanes), lanes[0].type.dtype)
        return _whole(lanes) or self.op("vector.from_elements", *lanes, dtype=dtype)

    def broadcast(self, x: Value, lanes: int) -> Value:
        dtype = vector_dtype(lanes, x.type.dtype)
        return x if lanes == 1 else self.op("vector.broadcast", x, dtype=dtype)

    # Memory.

    def alloc(self, name: str, count: int, dtype: str, space: str = "workgroup") -> Value:
        memory = self.add("kernel.alloc", (), [tensor([count], dtype)], space=space).result
        return set_name(memory, name)

    def load(self, memory: Value, position: Index) -> Value:
        type = scalar(memory.type.dtype)
        return self.add_indexed("kernel.load", [memory], [position], [type]).result

    def store(self, memory: Value, position: Index, *values: Value) -> None:
        self.add_indexed("kernel.store", [memory, *values], [position])

    def barrier(self) -> None:
        self.add("kernel.barrier", space="workgroup")

    def comment(self, message: str) -> None:
        self.add("kernel.comment", message=message)

    # Names for indices.

    def let(self, name: str, index: Index, extent: Index, guarded: bool = False) -> Index:
        """A variable for an index that lies in [0, extent)."""
        if not guarded and (extent == 1 or isinstance(index, int) or isinstance(index.atom, Var)):
            return 0 if extent == 1 else index
        var = Var.below(name, extent)
        self.add_indexed("kernel.let", (), [index], vars=(var,), guarded=guarded)
        return 0 if extent == 1 else var.expr

    def guard(self, name: str, index: Index, extent: Index) -> Index:
        """The same for any index. Threads for which it is out of range return."""
        return self.let(name, index, extent, bounds(index)[1] >= bounds(extent)[0])

    # Control flow.

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Forget afterwards what is made inside."""
        size = len(self.known)
        yield
        while len(self.known) > size:
            self.known.popitem()

    @contextmanager
    def inside(self, block: Block) -> Iterator[Sequence[Value]]:
        """Build in another block. It is given the block's arguments."""
        outer, self.block = self.block, block
        with self.scope():
            yield arguments(block)
        self.block = outer

    def end(self, values: Iterable[Value] = ()) -> None:
        self.add("core.yield", values)

    @contextmanager
    def when(self, *conditions: Value | None) -> Iterator[None]:
        """Ops that run where every condition holds."""
        present = [condition for condition in conditions if condition is not None]
        both = partial(self.op, "arith.andi")
        with self.changing(reduce(both, present) if present else None, ()):
            yield

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        """Ops that run where the condition of the `when` that has just ended does not hold."""
        block = ops_of(self.block)[-1].blocks[1]
        ops_of(block)[-1].remove()
        with self.inside(block):
            yield
            self.end()

    @contextmanager
    def changing(self, condition: Value | None, values: Sequence[Value]) -> Iterator[Loop]:
        """Ops that run where a condition holds, and give these values new ones."""
        state = Loop(0, values)
        if condition is None:
            yield state
            return
        then, otherwise = new_block(), new_block()
        with self.inside(then):
            yield state
            self.end(state.values)
        with self.inside(otherwise):
            self.end(values)
        types = [x.type for x in values]
        state.values = self.add("core.if", [condition], types, [then, otherwise]).outputs

    @contextmanager
    def loop(
        self, name: str, count: Index, values: Sequence[Value] = (), names: Iterable[str] = ()
    ) -> Iterator[Loop]:
        """Ops that run `count` times, on carried values that start as `values`."""
        if count == 1:
            yield Loop(0, values)
            return
        var, types = Var.below(name, count), [x.type for x in values]
        operands, block = [self.index(count), *values], new_block(types)
        with self.inside(block) as carried:
            for x, own in zip(carried, names, strict=False):
                set_name(x, own)
            loop = Loop(var.expr, carried)
            yield loop
            self.end(loop.values)
        loop.values = self.add("core.for", operands, types, [block], vars=(var,)).outputs


def _whole(lanes: Sequence[Value]) -> Value | None:
    """The value that these are the lanes of, in order."""
    if len(lanes) == 1:
        return lanes[0]
    sources = set()
    for k, maker in enumerate(map(producer, lanes)):
        if maker is None or maker.attrs.get("static_position") != [k]:
            return None
        sources.add(maker.inputs[0])
    source = sources.pop()
    return None if sources or split_vector(source.type.dtype)[0] != len(lanes) else source
