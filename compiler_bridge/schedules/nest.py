"""What a schedule is given, and what it must offer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

from compiler_bridge.analysis.dependence import Contraction, Dependence, find_contraction
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import VECTOR, extents, trip_count, typical, vector_width
from compiler_bridge.ir.elements import ELEMENTS
from compiler_bridge.ir.index import Index, Var, linearize, product
from compiler_bridge.ir.ops import Op, ops_of, walk

_VECTOR_BITS = 128


class Nest:
    """An outlined kernel: `op` is its loop nest, and `prologue` the ops before that."""

    def __init__(self, kernel: Op, compilation: Compilation, is_small: bool = False) -> None:
        self.is_small = is_small
        *self.prologue, self.op, _ = ops_of(kernel.body)
        self.domain = self.op.vars
        self.dependence = Dependence(self.op)
        self.target, self.profile = compilation.target, compilation.profile
        self.storage = compilation.storage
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

    def count(self, domain: Sequence[Var]) -> int:
        """A domain's typical number of points. A variant for small sizes takes each `?` as 1."""
        if self.is_small:
            return math.prod(n for n in extents(domain) if isinstance(n, int))
        return trip_count(domain)

    def run_length(self, load: Op | None, domain: Sequence[Var]) -> int:
        """How many neighbouring points of a domain a thread takes, so that it loads 16 bytes."""
        if load is None:
            return vector_width(domain)
        source = load.inputs[0].type
        # Several steps may read one element, as where a byte holds two weights.
        repeats = trip_count(self.dependence[load.result]) // typical(product(source.shape))
        bits = ELEMENTS[source.dtype].stored_bits(self.storage) // min(max(repeats, 1), 2)
        length = max(_VECTOR_BITS // bits, VECTOR)
        while length > 1 and not _has_whole_runs(domain, length):
            length = length // 2 if length > VECTOR else 1
        return length


def _has_whole_runs(domain: Sequence[Var], length: int) -> bool:
    """Whether runs of this length cover the last axes evenly."""
    for extent in reversed(extents(domain)):
        if extent % length == 0:
            return True
        if not isinstance(extent, int) or not extent or length % extent:
            return False
        length //= extent
    return False


class Schedule(Protocol):
    """The functions of a schedule's module. Its parameters are a `NamedTuple` of plain data."""

    __name__: str

    def matches(self, nest: Nest) -> bool:
        """Whether the schedule suits the nest."""

    def candidates(self, nest: Nest) -> Sequence[Any]:
        """Parameters that give the right result, the likely quickest first."""

    def build(self, nest: Nest, parameters: Any) -> Op:
        """The launch that does the nest's work."""
