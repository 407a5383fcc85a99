"""Memrefs that a condition chooses among, while the program runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.memory.buffers import Memref


def choices(x: Memref) -> list[Memref]:
    return [replace(x, alternatives=()), *(other for _, other in x.alternatives)]


def chosen(b: Lowering, first: Memref, others: Sequence[tuple[Value, Memref]]) -> Memref:
    """The last of the others whose condition holds, or else the first."""
    alternatives = list(first.alternatives)
    for condition, x in others:
        for pair in zip(first.sizes, x.sizes, strict=True):
            b.same(*pair)
        conditions = [condition, *(b.all([condition, own]) for own, _ in x.alternatives)]
        alternatives += zip(conditions, choices(x), strict=True)
    return replace(first, alternatives=tuple(alternatives))
