"""TOSA's image resizing, by nearest neighbour or bilinear, in floats or in fixed point."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, maximum, minimum
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import (
    Rules,
    accumulator,
    has_unsigned,
    integers,
    keyword,
    require_rank,
    steps,
)
from compiler_bridge.lowering.operands import require, result_dtype


class _Axis(NamedTuple):
    """Output i samples the input at `(i * step + offset) / unit`."""

    extent: Index
    unit: int
    step: int
    offset: Index

    def clamped(self, index: Index) -> Index:
        return maximum(minimum(index, self.extent - 1), 0)

    def nearest(self, i: Index) -> Index:
        return self.clamped((2 * (i * self.step + self.offset) + self.unit) // (2 * self.unit))

    def neighbours(self, b: Lowering, i: Index, dtype: str) -> list[tuple[Index, Value]]:
        """The two inputs around a sample, and their weights. Integer weights sum to `unit`."""
        position = i * self.step + self.offset
        below, fraction = position // self.unit, position % self.unit
        weights = [b.convert(b.index(part), dtype) for part in (self.unit - fraction, fraction)]
        if is_float(dtype):
            weights = [b.op("arith.divf", weight, b.like(weight, self.unit)) for weight in weights]
        return [(self.clamped(below + k), weights[k]) for k in (0, 1)]


def _resize(
    b: Lowering,
    op: Op,
    x: Value,
    scale: Value | None = None,
    offset: Value | None = None,
    border: Value | None = None,
) -> Value:
    require_rank(4, input=x)
    if is_float(x.type.dtype) != is_float(result_dtype(op)):
        raise Refusal(f"cannot resize {x.type.dtype} to {result_dtype(op)}")
    ratios = steps(b, op, "scale", 4, scale)
    offsets, borders = integers(b, op, "offset", offset, 2), integers(b, op, "border", border, 2)
    rows, columns = (
        _Axis(x.type.shape[1 + k], ratios[2 * k], ratios[2 * k + 1], offsets[k]) for k in (0, 1)
    )
    space = [
        ((axis.extent - 1) * axis.unit - axis.offset + edge) // axis.step + 1
        for axis, edge in zip((rows, columns), borders, strict=True)
    ]
    for extent in space:
        require(b, extent - 1, "the offset and the border leave no pixel")
    dtype = accumulator(result_dtype(op))
    wide = b.convert(x, dtype, from_unsigned=has_unsigned(op))

    def nearest(i: Sequence[Index]) -> Value:
        return b.load(wide, [i[0], rows.nearest(i[1]), columns.nearest(i[2]), i[3]])

    def bilinear(i: Sequence[Index]) -> Value:
        terms = [
            b.mul(b.mul(b.load(wide, [i[0], row, column, i[3]]), row_weight), column_weight)
            for row, row_weight in rows.neighbours(b, i[1], dtype)
            for column, column_weight in columns.neighbours(b, i[2], dtype)
        ]
        return b.add(b.add(terms[0], terms[1]), b.add(terms[2], terms[3]))

    modes = {"NEAREST_NEIGHBOR": nearest, "BILINEAR": bilinear}
    element = modes[keyword(op, "mode", list(modes))]
    resized = b.generate([x.type.shape[0], *space, x.type.shape[3]], element)
    return b.convert(resized, result_dtype(op))


RULES: Rules = {"resize": _resize}
