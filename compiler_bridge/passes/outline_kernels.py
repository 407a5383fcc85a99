"""Moves each kernel into a `core.kernel` of its own, which a `core.dispatch` runs.

A kernel's arguments are the tensors that it reads, then those that a scatter updates. Scalar
arguments and sizes reach it as push constants. Equal kernels become one.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from typing import Any, cast

from xdsl.ir import Block, BlockArgument

from compiler_bridge.analysis.kernel_names import kernel_name
from compiler_bridge.analysis.work import flops, traffic
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import KERNELS, extents, functions, host_ops, loaded_tensors
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.elements import Storage
from compiler_bridge.ir.fingerprint import fingerprint
from compiler_bridge.ir.index import Index, Var, variables
from compiler_bridge.ir.ops import (
    Op,
    Value,
    add_arguments,
    inherit_name,
    new_block,
    producer,
    set_name,
    walk,
)
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.types import device_words, scalar

SMALL_TABLE = 32
"""A constant of no more elements, read at indices that data decides, lives in the shader."""


class OutlineKernels(Pass):
    name = "outline-kernels"
    level = Level.OUTLINED

    def apply(self, module: Op, compilation: Compilation) -> None:
        kernels: dict[Hashable, Op] = {}
        for function in functions(module):
            for op in host_ops(function.body):
                if op.name in KERNELS:
                    _outline(op, function, kernels, compilation.storage)
            remove_dead_ops(function.body)


def _is_table(x: Value, inner: Sequence[Op]) -> bool:
    op = producer(x)
    if op is None or op.name != "core.constant" or op.value.resource is not None:
        return False
    loads = (load for load in inner if load.name == "core.load" and load.inputs[0] is x)
    return op.value.count <= SMALL_TABLE and any(load.bound for load in loads)


def _sizes(ops: Sequence[Op]) -> list[Var]:
    indices: list[Index] = []
    for op in ops:
        indices += op.attrs.get("indices", ())
        indices += extents(op.attrs.get("vars", ()))
    found = {var for index in indices for var in variables(index) if var.is_size}
    return sorted(found, key=lambda var: var.order)


def _outline(op: Op, function: Op, kernels: dict[Hashable, Op], storage: Storage) -> None:
    inner, loaded = list(walk(op.body)), loaded_tensors(op)
    tables = [x for x in loaded if _is_table(x, inner)]
    reads = [x for x in loaded if x not in tables]
    used = dict.fromkeys(x for other in inner for x in other.inputs)
    scalars = [x for x in used if x.owner is function.body and x.type.container == "scalar"]
    sizes = _sizes([op, *inner])
    words: list[Any] = [var.expr for var in sizes]
    for x in scalars:
        words += [(cast("BlockArgument", x).index, k) for k in range(device_words(x.type.dtype))]
    attrs: dict[str, Any] = {
        "updated": len(op.inputs),
        "words": words,
        "lines": sorted({*op.attrs.pop("lines", ()), *(other.position.line for other in inner)}),
        "flops": flops(op),
        "bytes": traffic(op, reads, storage),
    }
    types = [x.type for x in op.outputs]
    dispatch = Op("core.dispatch", [*reads, *op.inputs], types, attrs, position=op.position)
    assert op.parent is not None and function.parent is not None
    op.parent.insert_op_before(dispatch, op)
    for old, new in zip(op.outputs, dispatch.outputs, strict=True):
        old.replace_all_uses_with(inherit_name(new, old))
    key = (fingerprint([op, *inner], [*reads, *tables, *scalars]), *tables)
    if key in kernels:
        op.remove()
    else:
        op.parent.detach_op(op)
        block = _isolated(op, inner, reads, tables, scalars, sizes)
        name = {"sym_name": f"{kernel_name(op)}_{len(kernels)}"}
        kernels[key] = Op("core.kernel", (), (), name, [block], op.position)
        function.parent.insert_op_before(kernels[key], function)
    dispatch.kernel = kernels[key].sym_name


def _isolated(
    op: Op,
    inner: Sequence[Op],
    reads: Sequence[Value],
    tables: Sequence[Value],
    scalars: Sequence[Value],
    sizes: Sequence[Var],
) -> Block:
    """A block that holds the kernel, and everything that it used from outside."""
    block = new_block()
    local = dict(zip(reads, add_arguments(block, [x.type for x in reads]), strict=True))
    for position, (x, argument) in enumerate(local.items()):
        hint = re.sub(r"\W", "", x.name_hint or "", flags=re.ASCII)[:24]
        set_name(argument, f"in{position}_{hint}" if hint else f"in{position}")
    op.operands = add_arguments(block, [x.type for x in op.inputs])
    ordinal = 0

    def push_constant(dtype: str) -> Value:
        nonlocal ordinal
        attrs = {"ordinal": ordinal}
        load = Op("hal.interface.constant.load", (), [scalar(dtype)], attrs, position=op.position)
        ordinal += device_words(dtype)
        block.add_op(load)
        return load.result

    for var in sizes:
        word = push_constant("i32")
        block.add_op(Op("core.size", [word], (), {"var": var}, position=op.position))
    local |= {x: push_constant(x.type.dtype) for x in scalars}
    for x in tables:
        constant = producer(x)
        assert constant is not None
        copy = constant.clone_without_regions()
        block.add_op(copy)
        local[x] = copy.result
    for user in inner:
        if any(x in local for x in user.inputs):
            user.operands = [local.get(x, x) for x in user.inputs]
    block.add_ops([op, Op("core.yield", op.outputs, position=op.position)])
    return block
