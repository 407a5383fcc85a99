"""What holds each emulated type, and what a rule is told of the op that it replaces."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.elements import ELEMENTS
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import signless

HELD_IN = {
    dtype: element.register
    for dtype, element in ELEMENTS.items()
    if dtype == signless(dtype) != element.register
}

Range: TypeAlias = tuple[int, int]
"""The least and the greatest value of an integer, read as signed."""
Ranges: TypeAlias = dict[Value, Range]


class Site(NamedTuple):
    """An op whose operands are emulated already. `sources` and `dtype` are as they were before."""

    b: Builder
    op: Op
    sources: Sequence[str]
    dtype: str
    ranges: Ranges

    @property
    def name(self) -> str:
        return self.op.name

    @property
    def operands(self) -> Sequence[Value]:
        return self.op.inputs

    @property
    def source(self) -> str:
        return self.sources[0]

    def again(self, operands: Sequence[Value]) -> Value:
        """The same op on other operands. A test gives an i1, and any other their dtype."""
        dtype = "i1" if self.dtype == "i1" and self.name in _TESTS else None
        return self.b.op(self.name, *operands, dtype=dtype, **self.op.attrs)


_TESTS = ("arith.cmpi", "arith.cmpf", "math.isnan", "math.isinf", "math.isfinite", "math.isnormal")
