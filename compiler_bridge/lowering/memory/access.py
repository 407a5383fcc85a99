"""Allocates, reads and writes memory: on the host, in a draft, or in the body of a linalg op."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, is_size, maximum, substitute, variables
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Indices, Scope, Values
from compiler_bridge.ir.types import Type, bit_width, scalar, signless, tensor
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.loops.domain import upper_bound
from compiler_bridge.lowering.loops.drafting import raise_nest
from compiler_bridge.lowering.memory.buffers import Buffer, Memref
from compiler_bridge.lowering.sizes.solver import UnknownSize

Reader: TypeAlias = Callable[[Indices], Value]
Writer: TypeAlias = Callable[[Indices], tuple["Value | None", Indices, Value]]
"""From a point, to any condition for writing, the indices and the value."""

_IN_PLACE = -1
_POISON = "poison"


def in_place(
    b: Lowering,
    name: str,
    operands: Values = (),
    types: Sequence[Type] = (),
    scopes: Sequence[Scope] = (),
    **attrs: Any,
) -> Values:
    """An op of a draft, which is neither moved nor shared."""
    if "indices" in attrs:
        held = {var for index in attrs["indices"] for var in variables(index) if var.value}
        loaded = {v: b.as_index(v.value, v.low, v.high) for v in _ordered(held) if v.value}
        attrs["indices"] = tuple(substitute(index, loaded) for index in attrs["indices"])
        found = {var for index in attrs["indices"] for var in variables(index) if var.value}
        attrs["bound"] = tuple(_ordered(found))
        operands = [*operands, *(var.value for var in attrs["bound"])]
    op = Op(name, operands, types, attrs, [scope.block for scope in scopes], b.position)
    return b.insert(op, _IN_PLACE)


def _ordered(found: set[Any]) -> list[Any]:
    return sorted(found, key=lambda var: var.order)


def allocate(b: Lowering, name: str, shape: Indices, dtype: str, lanes: int = 0) -> Memref:
    """In a loop, a buffer whose size changes from step to step has room for the largest."""
    if not b.in_body:
        zeros = b.splat(shape, 0, dtype)
        return Memref.of(Buffer(name, zeros.type.shape, dtype, zeros), lanes)
    if not b.memory.draft:
        raise Refusal("memory cannot be allocated in the body of this op")
    room = [maximum(n, 0) for n in map(upper_bound, shape) if n is not None]
    if len(room) < len(shape):
        raise UnknownSize("its size depends on data, but buffers are sized before a call starts")
    buffer = Buffer(name, tuple(room), dtype)
    in_place(b, "memory.alloc", buffer=buffer)
    whole = Memref.of(buffer, lanes)
    return whole if all(map(is_size, shape)) else replace(whole, sizes=tuple(shape), place=list)


def poison(b: Lowering, type: MemrefType) -> Memref:
    """A memref that nothing uses."""
    shape = [max(n, 0) for n in (*type.shape, *type.element.shape) if isinstance(n, int)]
    buffer = Buffer(_POISON, tuple(shape), signless(type.dtype), is_constant=True)
    buffer.contents = b.splat(shape, 0, buffer.dtype)
    return Memref.of(buffer, type.element.rank)


def is_poison(x: Memref) -> bool:
    return x.buffer.name == _POISON and not x.alternatives


def _snapshot(b: Lowering, buffer: Buffer, is_lazy: bool) -> Value:
    if not b.memory.draft or buffer.is_constant:
        return buffer.tensor
    attrs: dict[str, Any] = {"source": b.memory.op} if is_lazy else {}
    types = [tensor(buffer.shape, buffer.dtype)]
    return in_place(b, "memory.snapshot", (), types, buffer=buffer, **attrs)[0]


def _unit_count(memref: Memref) -> int:
    """How many of its buffer's elements make one of a `memref.view` of another type."""
    return max(bit_width(memref.dtype) // bit_width(memref.buffer.dtype), 1)


def as_bits(b: Lowering, x: Value, dtype: str) -> Value:
    """The same bits, or the low ones, as another dtype."""
    source, wide, narrow = x.type.dtype, f"i{bit_width(x.type.dtype)}", f"i{bit_width(dtype)}"
    if source == dtype:
        return x
    x = x if source == wide else b.op("arith.bitcast", x, dtype=wide)
    if wide != narrow:
        name = "arith.trunci" if bit_width(narrow) < bit_width(wide) else "arith.extui"
        x = b.op(name, x, dtype=narrow)
    return x if dtype == narrow else b.op("arith.bitcast", x, dtype=dtype)


def _read(b: Lowering, memref: Memref, contents: Value, indices: Indices) -> Value:
    place = memref.place(indices)
    if memref.dtype == memref.buffer.dtype:
        return b.load(contents, place)
    whole, unit = b.constant(0, f"i{bit_width(memref.dtype)}"), bit_width(memref.buffer.dtype)
    for k in range(_unit_count(memref)):
        part = as_bits(b, b.load(contents, [*place[:-1], place[-1] + k]), whole.type.dtype)
        whole = b.op("arith.ori", whole, b.op("arith.shli", part, b.like(part, k * unit)))
    return as_bits(b, whole, memref.dtype)


def _reader(b: Lowering, memref: Memref, is_lazy: bool) -> Reader:
    contents = {buffer: _snapshot(b, buffer, is_lazy) for buffer in dict.fromkeys(memref.buffers)}

    def read(indices: Indices) -> Value:
        value = _read(b, memref, contents[memref.buffer], indices)
        for condition, other in memref.alternatives:
            chosen = _read(b, other, contents[other.buffer], indices)
            value = b.select(b.load(condition, ()), chosen, value)
        return value

    return read


def gather(
    b: Lowering, memref: Memref, shape: Indices, element: Callable[[Reader, Indices], Value]
) -> Value:
    """A value of this shape, made from what a memref holds now."""
    read, draft = _reader(b, memref, bool(shape)), b.memory.draft
    value = b.generate(shape, partial(element, read))
    is_fixed = not (draft and shape) or all(buffer.is_constant for buffer in memref.buffers)
    if is_fixed or not (draft and (draft.is_concurrent or b.memory.op in draft.copied)):
        return value
    copy = allocate(b, "a vector", shape, value.type.dtype)
    assign(b, copy, value)
    return b.generate(shape, _reader(b, copy, False))


def load(b: Lowering, memref: Memref, indices: Indices) -> Value:
    """One element, which is a vector in a memref of vectors."""
    return gather(b, memref, memref.sizes[len(indices) :], lambda read, i: read([*indices, *i]))


def contents(b: Lowering, memref: Memref) -> Value:
    """All of a memref, as a tensor."""
    if memref.is_whole and not b.in_body:
        return memref.buffer.tensor
    return load(b, memref, ())


def _write(b: Lowering, memref: Memref, indices: Indices, value: Value) -> None:
    buffer, place = memref.buffer, memref.place(indices)
    if buffer.is_constant:
        raise Refusal(f"{buffer.name} is constant, so nothing may be stored in it")
    if memref.dtype == buffer.dtype:
        in_place(b, "memory.write", [value], buffer=buffer, indices=place)
        return
    bits = as_bits(b, value, f"i{bit_width(memref.dtype)}")
    for k in range(_unit_count(memref)):
        part = b.op("arith.shrui", bits, b.like(bits, k * bit_width(buffer.dtype)))
        unit = [*place[:-1], place[-1] + k]
        in_place(b, "memory.write", [as_bits(b, part, buffer.dtype)], buffer=buffer, indices=unit)


def when(
    b: Lowering,
    condition: Value | None,
    then: Callable[[], object],
    otherwise: Callable[[], object] = tuple,
) -> None:
    def arm(build: Callable[[], object]) -> Values:
        build()
        return ()

    b.if_(condition or b.constant(1, "i1"), partial(arm, then), partial(arm, otherwise))


def _write_chosen(b: Lowering, memref: Memref, indices: Indices, value: Value) -> None:
    if not memref.alternatives:
        _write(b, memref, indices, value)
        return
    *earlier, (condition, last) = memref.alternatives
    rest = replace(memref, alternatives=tuple(earlier))
    # A program that is right never writes to a constant, whichever buffers it might have chosen.
    first = tuple if last.buffer.is_constant else partial(_write, b, last, indices, value)
    if rest.buffer.is_constant and not earlier:
        when(b, condition, first)
    else:
        when(b, condition, first, partial(_write_chosen, b, rest, indices, value))


def for_each(b: Lowering, shape: Indices, visit: Callable[[Indices], object]) -> None:
    """Loops in a draft, over the points of a shape."""
    if b.in_body and not b.memory.draft:
        raise Refusal("memory cannot be written in the body of this op")

    def loops(point: Sequence[Index]) -> Values:
        if len(point) == len(shape):
            visit(point)
            return ()
        return b.for_(shape[len(point)], (), lambda k, _: loops([*point, k]))

    raise_nest(b, lambda: loops(()))


def scatter(b: Lowering, memref: Memref, shape: Indices, writer: Writer) -> None:
    """A store from each point of a shape, in row-major order."""

    def visit(point: Indices) -> None:
        condition, indices, value = writer(point)
        if value.type.dtype != memref.dtype:
            raise Refusal(f"{value.type.dtype} cannot be stored in a memref of {memref.dtype}")
        when(b, condition, lambda: _write_chosen(b, memref, indices, b.scalar(value)))

    for_each(b, shape, visit)


def store(b: Lowering, memref: Memref, indices: Indices, value: Value) -> None:
    """One element, or with fewer indices all the elements that have them."""
    shape = memref.sizes[len(indices) :]
    if value.type.rank != len(shape):
        raise Refusal(f"expected a value of rank {len(shape)}, but found {value.type}")
    scatter(b, memref, shape, lambda i: (None, [*indices, *i], b.load(value, i)))


def assign(b: Lowering, memref: Memref, value: Value) -> None:
    """Replace all of a memref with a tensor."""
    buffer = memref.buffer
    fits = (value.type.shape, value.type.dtype) == (buffer.shape, buffer.dtype)
    if memref.is_whole and fits and not b.in_body and not buffer.is_constant:
        buffer.contents = value
    else:
        store(b, memref, (), value)


def update(
    b: Lowering,
    memref: Memref,
    indices: Indices,
    change: Callable[[Value], Value],
    native: tuple[str, Value] | None = None,
) -> Value:
    """Change an element in one step, and give what it was. `native` says it as a WGSL atomic."""
    draft = b.memory.draft
    if not (draft and draft.is_concurrent):
        old = load(b, memref, indices)
        scatter(b, memref, (), lambda _: (None, indices, change(b.scalar(old))))
        return old
    if memref.alternatives or _unit_count(memref) > 1:
        raise Refusal("threads can update only a plain memref atomically")
    unit = memref.buffer.dtype
    types = [scalar(unit)]
    scope = b.region(
        lambda old: [as_bits(b, change(as_bits(b, old[0], memref.dtype)), unit)], types, sealed=True
    )
    attrs: dict[str, Any] = {"buffer": memref.buffer, "indices": memref.place(indices)}
    operands = []
    if native and memref.dtype == "i32":
        attrs["kind"], operands = native[0], [b.scalar(native[1])]
    return as_bits(
        b, in_place(b, "memory.update", operands, types, [scope], **attrs)[0], memref.dtype
    )
