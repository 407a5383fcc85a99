"""What a launch asks of a workgroup."""

from __future__ import annotations

from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.ir.elements import register_dtype, split_vector
from compiler_bridge.ir.index import bounds, product
from compiler_bridge.ir.ops import Op, walk

_COOPERATIVE = ("kernel.barrier", "kernel.uniform_load", "kernel.subgroup", "kernel.builtin")


def workgroup_bytes(launch: Op) -> int:
    """WebGPU counts each array up to a multiple of 16."""
    total = 0
    for op in walk(launch.body):
        if op.name == "kernel.alloc" and op.space == "workgroup":
            type = op.result.type
            words = split_vector(register_dtype(type.dtype))[0] * bounds(product(type.shape))[1]
            total += 16 * ceiling(words, 4)
    return total


def needs_whole_workgroup(launch: Op) -> bool:
    """Whether its threads work together, so that none may be left out."""
    return any(op.name in _COOPERATIVE for op in walk(launch.body))
