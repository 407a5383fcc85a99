"""Builds a `kernel.launch` at the tensor level, for code that chooses its own threads.

In its body, arithmetic, loads of tensors and control flow are built as in any other. The ops here
stay where they are put, in order.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from compiler_bridge.ir.core import indices_of
from compiler_bridge.ir.index import Index, Var
from compiler_bridge.ir.ops import Value, set_name
from compiler_bridge.ir.tensor_builder import TensorBuilder, Values
from compiler_bridge.ir.types import Type, scalar, tensor


def launch(
    b: TensorBuilder,
    label: str,
    groups: Index,
    threads: int,
    body: Callable[[Index, Index, Values], object],
    updated: Values = (),
    fresh: Sequence[Type] = (),
) -> Values:
    """The `updated` tensors, then new ones of the types `fresh`, as the threads leave them.

    `body` is given the workgroup's number, the thread's, and a memory for each result.
    """
    own = (Var.below("group", groups), Var.below("thread", threads))
    types = [*(x.type for x in updated), *fresh]

    def build(memories: Values) -> Values:
        group, thread = indices_of(own)
        body(group, thread, memories)
        return ()

    scope = b.region(build, types, own, body=True)
    return b.structured("kernel.launch", updated, types, [scope], vars=own, label=label).outputs


def alloc(b: TensorBuilder, name: str, count: int, dtype: str, space: str = "workgroup") -> Value:
    [memory] = b.in_order("kernel.alloc", (), None, [tensor([count], dtype)], space=space)
    return set_name(memory, name)


def read(b: TensorBuilder, memory: Value, position: Index) -> Value:
    return b.in_order("kernel.load", [memory], position, [scalar(memory.type.dtype)])[0]


def write(b: TensorBuilder, memory: Value, position: Index, *values: Value) -> None:
    b.in_order("kernel.store", [memory, *map(b.scalar, values)], position)


def atomic(b: TensorBuilder, kind: str, memory: Value, position: Index, value: Value) -> Value:
    return b.in_order("kernel.atomic", [memory, value], position, [value.type], kind=kind)[0]


def update(
    b: TensorBuilder, memory: Value, position: Index, change: Callable[[Value], Value]
) -> Value:
    types = [scalar(memory.type.dtype)]
    scope = b.region(lambda old: [change(old[0])], types)
    return b.in_order("kernel.update", [memory], position, types, [scope])[0]


def barrier(b: TensorBuilder, space: str = "workgroup") -> None:
    b.in_order("kernel.barrier", (), None, space=space)


def subgroup(b: TensorBuilder, kind: str, x: Value, *lane: Value) -> Value:
    return b.in_order("kernel.subgroup", [x, *lane], None, [x.type], kind=kind)[0]


def builtin(b: TensorBuilder, kind: str) -> Value:
    return b.in_order("kernel.builtin", (), None, [scalar("i32")], kind=kind)[0]


def comment(b: TensorBuilder, message: str) -> None:
    b.in_order("kernel.comment", (), None, message=message)


def when(b: TensorBuilder, condition: Value, then: Callable[[], object]) -> None:
    def build() -> Values:
        then()
        return ()

    b.if_(condition, build, tuple)
