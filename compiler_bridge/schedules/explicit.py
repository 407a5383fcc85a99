"""A launch whose author chose its threads, memory and barriers. Its reductions become loops."""

from __future__ import annotations

from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.elements import register_dtype, split_vector
from compiler_bridge.ir.index import bounds, product
from compiler_bridge.ir.ops import Op, ops_of
from compiler_bridge.ir.types import Type
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder


def matches(nest: Nest) -> bool:
    return nest.op.name == "kernel.launch"


def candidates(nest: Nest) -> list[tuple[()]]:
    return [()]


def build(nest: Nest, parameters: tuple[()]) -> Op:
    groups, threads = extents(nest.domain)
    _check_limits(nest, bounds(threads)[1])
    b = LaunchBuilder(nest, groups, bounds(threads)[1])
    b.run(ops_of(nest.op.body)[:-1], [dict(zip(nest.domain, (b.group, b.thread), strict=True))])
    return b.finish("explicit")


def _check_limits(nest: Nest, threads: int) -> None:
    allocs = (op for op in nest.inner_ops if op.name == "kernel.alloc")
    size = sum(_array_bytes(op.result.type) for op in allocs if op.space == "workgroup")
    needs = {
        "maxComputeInvocationsPerWorkgroup": (threads, "threads"),
        "maxComputeWorkgroupStorageSize": (size, "bytes of memory"),
    }
    for name, (needed, noun) in needs.items():
        if needed > (limit := nest.target.limit(name)):
            message = f"a workgroup needs {needed} {noun}, over the target's {name} of {limit}"
            raise CompileError.at(nest.op.position, message)


def _array_bytes(type: Type) -> int:
    """WebGPU counts each array up to a multiple of 16."""
    lanes = split_vector(register_dtype(type.dtype))[0]
    return 16 * ceiling(lanes * bounds(product(type.shape))[1], 4)
