"""A launch whose author chose its threads, memory and barriers. Its reductions become loops."""

from __future__ import annotations

from compiler_bridge.analysis.workgroups import workgroup_bytes
from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import bounds
from compiler_bridge.ir.ops import Op, ops_of
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder
from compiler_bridge.target import WORKGROUP_THREADS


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
    needs = {
        WORKGROUP_THREADS: (threads, "threads"),
        "maxComputeWorkgroupStorageSize": (workgroup_bytes(nest.op), "bytes of memory"),
    }
    for name, (needed, noun) in needs.items():
        if needed > (limit := nest.target.limit(name)):
            message = f"a workgroup needs {needed} {noun}, over the target's {name} of {limit}"
            raise CompileError.at(nest.op.position, message)
