"""Loops that insert into the tensors that they carry, as tiling on tensors writes them.

In a draft such a tensor is a buffer, and an insertion into its *latest* value is a store. Should an
earlier value be read afterwards, the draft is built again with a copy of that.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from compiler_bridge.ir.ops import Op, Value, arguments, producer, yielded
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memref

_INSERTIONS = ("tensor.insert", "tensor.insert_slice", "vector.transfer_write")
_LOOPS = ("scf.for", "affine.for")


def updates_in_place(loop: Op) -> bool:
    """Whether a loop carries tensors, and each of them changes by insertions alone."""
    if loop.name not in _LOOPS or len(yielded(loop.body)) != len(loop.outputs):
        return False
    tensors = [
        k - len(loop.outputs) for k, x in enumerate(loop.outputs) if x.type.container == "tensor"
    ]
    return bool(tensors) and all(_is_chain(loop, back) for back in tensors)


def _is_chain(loop: Op, back: int) -> bool:
    """Of the value that is `back` from the end of those that a loop carries."""
    x, first = yielded(loop.body)[back], arguments(loop.body)[back]
    while x is not first:
        op = producer(x)
        if op is None or op.parent is not loop.body or len(op.inputs) < 2 - (op.name in _LOOPS):
            return False
        if op.name in _LOOPS:
            inner = op.outputs.index(x) - len(op.outputs)
            if not _is_chain(op, inner):
                return False
        elif op.name not in _INSERTIONS:
            return False
        x = op.inputs[inner if op.name in _LOOPS else 1]
    return yielded(loop.body)[back] is not first


def view(b: Lowering, memref: Memref) -> Value:
    """What a buffer holds now, which is its latest value."""
    value, draft = access.contents(b, memref), b.memory.draft
    if draft and b.memory.op not in draft.copied and not draft.is_concurrent:
        draft.latest[memref.buffer] = (value, memref)
    elif draft:
        draft.latest.pop(memref.buffer, None)
    return value


def holds(b: Lowering, memref: Memref, x: object) -> bool:
    """Whether a value is what a buffer holds, here and on every way that leads here."""
    draft = b.memory.draft
    latest = draft.latest.get(memref.buffer) if draft else None
    return latest is not None and latest[0] is x and b.is_in_this_block(latest[0])


def home(b: Lowering, x: object, beside: Sequence[object] = ()) -> Memref | None:
    """The buffer whose latest value this is, unless it is twice among those `beside` it."""
    draft = b.memory.draft
    if draft is None or sum(other is x for other in beside) > 1:
        return None
    return next((memref for _, memref in draft.latest.values() if holds(b, memref, x)), None)


def inserted(
    b: Lowering, x: Value, update: Value, place: Callable[[Indices], tuple[Value | None, Indices]]
) -> Value | None:
    """A tensor with each element of an update at its place, if it is a buffer's latest value."""
    memref = home(b, x)
    if memref is None:
        return None
    access.scatter(b, memref, update.type.shape, lambda i: (*place(i), b.load(update, i)))
    return view(b, memref)
