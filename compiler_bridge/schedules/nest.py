"""What a schedule is given, and what it must offer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

from compiler_bridge.analysis.dependence import Contraction, Dependence, find_contraction
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import Index, linearize
from compiler_bridge.ir.ops import Op, ops_of, walk


class Nest:
    """An outlined kernel: `op` is its loop nest, and `prologue` the ops before that."""

    def __init__(self, kernel: Op, compilation: Compilation) -> None:
        *self.prologue, self.op, _ = ops_of(kernel.body)
        self.domain = self.op.vars
        self.dependence = Dependence(self.op)
        self.target, self.profile = compilation.target, compilation.profile
        self.optimizes = bool(compilation.opt_level)

    @property
    def is_optimized_generic(self) -> bool:
        return self.optimizes and self.op.name == "core.generic"

    @cached_property
    def inner_ops(self) -> list[Op]:
        """The ops of the body, nested ones too."""
        return list(walk(self.op.body))

    @cached_property
    def position(self) -> Index:
        """Where a generic stores the element at a point of its domain."""
        return linearize([var.expr for var in self.domain], extents(self.domain))

    @cached_property
    def contraction(self) -> Contraction | None:
        return find_contraction(self.op, self.dependence, self.profile)


class Schedule(Protocol):
    """The functions of a schedule's module. Its parameters are a `NamedTuple` of plain data."""

    def matches(self, nest: Nest) -> bool:
        """Whether the schedule suits the nest."""

    def candidates(self, nest: Nest) -> Sequence[Any]:
        """Parameters that give the right result, the likely quickest first."""

    def build(self, nest: Nest, parameters: Any) -> Op:
        """The launch that does the nest's work."""
