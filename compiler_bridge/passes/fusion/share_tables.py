"""Computes a small table of costly functions once, where each layer of a model spells it out anew.

The sines and cosines of a rotary embedding are such a table. Cheap generics are left alone, since
a copy of its own can be fused into each reader.
"""

from __future__ import annotations

from collections.abc import Hashable

from compiler_bridge.ir.core import host_ops, trip_count
from compiler_bridge.ir.fingerprint import fingerprint
from compiler_bridge.ir.ops import Op, Value, ops_of, producer
from compiler_bridge.ir.rewriting import replace

_LARGEST_TABLE = 2**16
# Two tables are the same if so many generics behind them are.
_DEPTH = 8
_COSTLY = ("math.sin", "math.cos", "math.powf", "math.log", "math.exp")


def share_tables(function: Op) -> bool:
    """Says whether any was shared."""
    candidates = [op for op in host_ops(function.body) if _is_plain(op) and _is_costly(op)]
    first: dict[Hashable, Op] = {}
    for op in candidates if len(candidates) > 1 else ():
        model = first.setdefault((op.parent, _identity(op.result, _DEPTH)), op)
        if model is not op:
            replace(op, model.outputs)
    return len(candidates) > max(len(first), 1)


def _is_plain(op: Op) -> bool:
    is_small = op.name == "core.generic" and trip_count(op.vars) <= _LARGEST_TABLE
    return is_small and len(op.results) == 1 and not any(x.regions for x in ops_of(op.body))


def _is_costly(op: Op) -> bool:
    return any(inner.name in _COSTLY for inner in ops_of(op.body))


def _identity(x: Value, depth: int) -> Hashable:
    """Equal for values that are computed alike from the same tensors."""
    op = producer(x)
    if op is None or not depth or not _is_plain(op):
        return x
    inner = ops_of(op.body)
    own = {y for each in inner for y in each.outputs}
    used = list(dict.fromkeys(y for each in inner for y in each.inputs if y not in own))
    if len(used) > 2:
        return x
    return fingerprint([op, *inner], used), tuple(_identity(y, depth - 1) for y in used)
