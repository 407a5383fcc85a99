"""The sliding windows of convolution and pooling. Images are laid out batch, space, channel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.operands import require


@dataclass(frozen=True)
class Window:
    """One entry for each spatial axis; `padding` has two, before and after."""

    extents: Sequence[Index]
    strides: Sequence[int]
    dilations: Sequence[int]
    padding: Sequence[Index]

    def padded(self, b: Lowering, x: Value, fill: Number, gaps: Sequence[int] = ()) -> Value:
        low, high = ([0, *self.padding[side::2], 0] for side in (0, 1))
        interior = [0, *gaps, 0] if gaps else None
        return views.pad(b, x, b.splat([], fill, x.type.dtype), low, high, interior)

    def places(self, b: Lowering, padded: Value) -> list[Index]:
        """The result's extents, but for its channels."""
        batch, *space, _ = padded.type.shape
        axes = zip(space, self.extents, self.strides, self.dilations, strict=True)
        counts = [(n - 1 - (k - 1) * dilation) // stride + 1 for n, k, stride, dilation in axes]
        for count in counts:
            require(b, count - 1, "the window is larger than the padded input")
        return [batch, *counts]

    def source(self, place: Sequence[Index], offset: Sequence[Index]) -> list[Index]:
        """The padded input's indices, but for its channel. Later entries of both are unused."""
        axes = zip(place[1:], offset, self.strides, self.dilations, strict=False)
        return [place[0], *(i * stride + k * dilation for i, k, stride, dilation in axes)]
