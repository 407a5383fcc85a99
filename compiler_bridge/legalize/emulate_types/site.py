"""What holds each emulated type, and what a rule is told of the op that it replaces."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Op, Value

WORD_PAIR = "vector<2xi32>"
FLOAT_PAIR = "vector<2xf32>"
HELD_IN = {
    "i8": "i32",
    "i16": "i32",
    "i64": WORD_PAIR,
    "f16": "f32",
    "bf16": "f32",
    "f64": "f32",
    "complex<f32>": FLOAT_PAIR,
    "complex<f64>": FLOAT_PAIR,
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
