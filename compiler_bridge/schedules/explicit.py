"""A launch whose author chose its threads, memory and barriers. Its reductions become loops."""

from __future__ import annotations

from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import bounds
from compiler_bridge.ir.ops import Op, ops_of
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder


def matches(nest: Nest) -> bool:
    return nest.op.name == "kernel.launch"


def candidates(nest: Nest) -> list[tuple[()]]:
    return [()]


def build(nest: Nest, parameters: tuple[()]) -> Op:
    groups, threads = extents(nest.domain)
    b = LaunchBuilder(nest, groups, bounds(threads)[1])
    b.run(ops_of(nest.op.body)[:-1], [dict(zip(nest.domain, (b.group, b.thread), strict=True))])
    return b.finish("explicit")
