"""Computes a costly generic once, where the source spells it out more than once.

A variance repeats its mean, and each layer of a model repeats the sines and cosines of a rotary
embedding. Cheap generics are left alone, since a copy of its own can be fused into each reader.
"""

from __future__ import annotations

from collections.abc import Hashable

from compiler_bridge.analysis.dependence import reductions, steps
from compiler_bridge.ir.core import host_ops, trip_count
from compiler_bridge.ir.fingerprint import fingerprint
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, walk
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.profiles import Profile

_LARGEST_TABLE = 2**16
# Two generics are the same if so many behind them are.
_DEPTH = 8
_MOST_SOURCES = 2
_COSTLY = ("math.sin", "math.cos", "math.powf", "math.log", "math.exp")


def merge_duplicates(function: Op, profile: Profile) -> bool:
    """Says whether any was merged."""
    generics = [op for op in host_ops(function.body) if op.name == "core.generic"]
    costly = [op for op in generics if _is_table(op) or _has_long_rows(op, profile)]
    first: dict[Hashable, Op] = {}
    for op in costly if len(costly) > 1 else ():
        model = first.setdefault((op.parent, _identity(op, _DEPTH)), op)
        if model is not op:
            replace(op, model.outputs)
    return len(costly) > max(len(first), 1)


def _has_long_rows(op: Op, profile: Profile) -> bool:
    """A shorter row's reduction is taken in the kernel that reads it, at little cost."""
    return any(steps(reduction) > profile.fused_row for reduction in reductions(op))


def _is_table(op: Op) -> bool:
    is_costly = any(inner.name in _COSTLY for inner in ops_of(op.body))
    return is_costly and _is_elementwise(op) and trip_count(op.vars) <= _LARGEST_TABLE


def _is_elementwise(op: Op) -> bool:
    is_single = op.name == "core.generic" and len(op.results) == 1
    return is_single and not any(x.regions for x in ops_of(op.body))


def _identity(op: Op, depth: int) -> Hashable:
    """Equal for generics that are computed alike from the same tensors."""
    inner = list(walk(op.body))
    own = {x for each in inner for x in each.outputs}
    own |= {x for each in inner for block in each.blocks for x in arguments(block)}
    used = list(dict.fromkeys(x for each in inner for x in each.inputs if x not in own))

    def source(x: Value) -> Hashable:
        maker = producer(x)
        if maker is None or not depth or len(used) > _MOST_SOURCES or not _is_elementwise(maker):
            return x
        return _identity(maker, depth - 1)

    return op.result.type, fingerprint([op, *inner], used), tuple(map(source, used))
