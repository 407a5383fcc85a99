"""Reads from a constant at run-time indices become reads from a flat array.

A small table is a function variable that is declared and then stored to: some drivers miscompile
one with an initializer. A large one stays a constant, and so a buffer.
"""

from __future__ import annotations

from dataclasses import replace

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import indexed
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value, parent, producer
from compiler_bridge.ir.rewriting import rewrite
from compiler_bridge.ir.types import tensor
from compiler_bridge.passes.outline_kernels import SMALL_TABLE


class LowerConstantLookups(Pass):
    name = "lower-constant-lookups"

    def apply(self, module: Op, compilation: Compilation) -> None:
        rewrite(module, {"tensor.extract": _source_lookup, "core.constant": _kernel_table})


def _flat_table(b: Builder, table: Dense) -> Value:
    type = tensor([table.count], table.dtype)
    if table.count > SMALL_TABLE or table.data is None:
        attrs = {"value": replace(table, shape=(table.count,))}
        return b.insert(Op("arith.constant", (), [type], attrs, position=b.position))[0]
    [variable] = b.insert(Op("kernel.alloc", (), [type], {"space": "private"}, (), b.position))
    elements = [b.constant(value, table.dtype) for value in table.values()]
    operands, attrs = indexed([variable, *elements], [0])
    b.insert(Op("kernel.store", operands, (), attrs, position=b.position))
    return variable


def _kernel_table(b: Builder, constant: Op) -> Value | None:
    owner = parent(constant)
    return _flat_table(b, constant.value) if owner and owner.name == "core.kernel" else None


def _source_lookup(b: Builder, extract: Op) -> Value | None:
    constant, indices = producer(extract.inputs[0]), extract.inputs[1:]
    table = constant.attrs.get("value") if constant and constant.name == "arith.constant" else None
    if not isinstance(table, Dense) or not indices or len(indices) != len(table.shape):
        return None
    if len(indices) == 1 and (table.count > SMALL_TABLE or table.data is None):
        return None
    position, stride = indices[-1], 1
    for index, extent in zip(indices[-2::-1], table.shape[::-1], strict=False):
        stride *= extent
        position = b.add(b.mul(index, b.like(index, stride)), position)
    return b.op("tensor.extract", _flat_table(b, table), position, dtype=table.dtype)
