"""The sliding window that convolution, reduce_window and select_and_scatter share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, bounds, maximum
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.dialects.stablehlo.attributes import integers

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


@dataclass(frozen=True)
class Window:
    """One entry for each axis that it slides along; `padding` has two, low and then high."""

    sizes: Sequence[Index]
    strides: Sequence[Index]
    base_dilations: Sequence[Index]
    dilations: Sequence[Index]
    padding: Sequence[Index]

    def __post_init__(self) -> None:
        rank = len(self.sizes)
        views.check_rank(
            rank,
            window_strides=self.strides,
            input_dilations=self.base_dilations,
            window_dilations=self.dilations,
        )
        views.check_rank(2 * rank, padding_amounts=self.padding)
        if any(bounds(n)[1] < 1 for n in (*self.strides, *self.base_dilations, *self.dilations)):
            raise Refusal("strides and dilations must be positive")

    @classmethod
    def of(
        cls,
        attrs: Mapping[str, Any],
        sizes: Sequence[Index],
        base_dilations: str = "base_dilations",
        dilations: str = "window_dilations",
    ) -> Window:
        """The window in an op's attributes, given the names of the two that ops spell apart."""
        names = "window_strides", base_dilations, dilations
        strides, base, spread = (integers(attrs, name, []) or [1] * len(sizes) for name in names)
        padding = integers(attrs, "padding", []) or [0, 0] * len(sizes)
        return cls(sizes, strides, base, spread, padding)

    @property
    def low(self) -> Sequence[Index]:
        return self.padding[::2]

    @property
    def high(self) -> Sequence[Index]:
        return self.padding[1::2]

    def pad(self, b: Lowering, x: Value, value: Value, axes: Sequence[int]) -> Value:
        """`x`, dilated and padded along `axes`."""

        def spread(amounts: Sequence[Index]) -> list[Index]:
            by_axis = dict(zip(axes, amounts, strict=True))
            return [by_axis.get(axis, 0) for axis in range(x.type.rank)]

        gaps = [dilation - 1 for dilation in self.base_dilations]
        return views.pad(b, x, value, spread(self.low), spread(self.high), spread(gaps))

    def counts(self, padded: Sequence[Index]) -> list[Index]:
        """How many places it takes along each padded extent."""
        axes = zip(padded, self.sizes, self.dilations, self.strides, strict=True)
        return [
            maximum((extent - maximum((size - 1) * dilation + 1, 0)) // stride + 1, 0)
            for extent, size, dilation, stride in axes
        ]

    def position(self, place: Sequence[Index], offset: Sequence[Index]) -> list[Index]:
        """The indices, in the padded tensor, of the element at `offset` within a window."""
        axes = zip(place, self.strides, offset, self.dilations, strict=True)
        return [i * stride + k * dilation for i, stride, k, dilation in axes]
