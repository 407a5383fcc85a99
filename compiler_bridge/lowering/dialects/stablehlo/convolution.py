"""Convolution in any layout, as a sum of products over a padded and dilated view."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, integers, required
from compiler_bridge.lowering.dialects.stablehlo.contraction import sum_of_products
from compiler_bridge.lowering.dialects.stablehlo.window import Window

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


class Layout(NamedTuple):
    """The axes of one tensor. A kernel has its output features where the others have a batch."""

    batch: int
    feature: int
    spatial: list[int]

    @classmethod
    def of(
        cls, numbers: Mapping[str, Any], tensor: str, batch: str, feature: str, rank: int
    ) -> Layout:
        layout = cls(
            integer(numbers, f"{tensor}_{batch}_dimension", 0),
            integer(numbers, f"{tensor}_{feature}_dimension", 0),
            integers(numbers, f"{tensor}_spatial_dimensions", []),
        )
        views.check_rank(rank, **{f"{tensor}_dimensions": layout.axes})
        views.check_axes(layout.axes, rank, f"the {tensor} dimensions")
        return layout

    @property
    def axes(self) -> list[int]:
        return [self.batch, self.feature, *self.spatial]

    def arrange(self, *entries: Index) -> list[Index]:
        """The batch's, the feature's and the spatial entries, in the tensor's own order."""
        by_axis = dict(zip(self.axes, entries, strict=True))
        return [by_axis[axis] for axis in range(len(entries))]

    def pick(self, entries: Sequence[Index]) -> list[Index]:
        """The inverse of `arrange`."""
        return [entries[axis] for axis in self.axes]


def _share(b: Lowering, extent: Index, groups: int, what: str) -> Index:
    """The part of `extent` that falls to each group."""
    if isinstance(extent, int) and extent % groups:
        raise Refusal(f"{groups} groups do not divide the {what}, which is {extent}")
    b.same(extent % groups, 0)
    return extent // groups


def _convolution(
    b: Lowering, op: Op, lhs: Value, rhs: Value, padding: Value | None = None
) -> Value:
    numbers, rank = required(op.attrs, "dimension_numbers"), lhs.type.rank
    if rhs.type.rank != rank:
        raise Refusal(f"the input {lhs.type} and the kernel {rhs.type} must have one rank")
    image = Layout.of(numbers, "input", "batch", "feature", rank)
    kernel = Layout.of(numbers, "kernel", "output_feature", "input_feature", rank)
    output = Layout.of(numbers, "output", "batch", "feature", rank)
    batch, features = image.pick(lhs.type.shape)[:2]
    filters, depth, *taps = kernel.pick(rhs.type.shape)

    feature_groups = integer(op.attrs, "feature_group_count", 1)
    batch_groups = integer(op.attrs, "batch_group_count", 1)
    if min(feature_groups, batch_groups) != 1:
        raise Refusal("one of the two group counts must be 1, and the other positive")
    groups = feature_groups * batch_groups
    batch = _share(b, batch, batch_groups, "batch size")
    group_filters = _share(b, filters, groups, "number of output features")
    if isinstance(features, int) and isinstance(depth, int) and features != depth * feature_groups:
        wanted = depth * feature_groups
        raise Refusal(f"the input has {features} features, but the kernel takes {wanted}")
    b.same(features, depth * feature_groups)

    window = Window.of(op.attrs, taps, "lhs_dilation", "rhs_dilation")
    if padding is not None:
        window = replace(window, padding=b.sizes(padding))
    padded = window.pad(b, lhs, b.splat((), 0, lhs.type.dtype), image.spatial)
    places = window.counts(image.pick(padded.type.shape)[2:])
    reversal = integers(op.attrs, "window_reversal", [])
    if any(reversal):
        views.check_rank(len(taps), window_reversals=reversal)
        rhs = views.reverse(
            b, rhs, [a for a, on in zip(kernel.spatial, reversal, strict=True) if on]
        )

    # The sum runs in the input's own order of axes, so that it reads neighbouring elements.
    summed = [axis for axis in range(rank) if axis != image.batch]
    extents = image.arrange(1, depth, *taps)

    def element(group: Index, indices: Sequence[Index]) -> Value:
        sample, own_filter, *place = output.pick(indices)
        first_feature = group * depth if feature_groups > 1 else 0
        if batch_groups > 1:
            sample += group * batch

        def factors(k: Sequence[Index]) -> list[Value]:
            _, feature, *tap = image.pick([*k[: image.batch], 0, *k[image.batch :]])
            at = image.arrange(sample, first_feature + feature, *window.position(place, tap))
            weight = kernel.arrange(group * group_filters + own_filter, feature, *tap)
            return [b.load(padded, at), b.load(rhs, weight)]

        return sum_of_products(b, op, [extents[axis] for axis in summed], factors)

    shape, axis = output.arrange(batch, filters, *places), output.feature
    if groups == 1:
        return b.generate(shape, lambda i: element(0, i))
    if group_filters == 1:
        return b.generate(shape, lambda i: element(i[axis], views.replaced(i, axis, 0)))
    # With the groups as an axis of their own, this is a batched contraction.
    split = [*shape[:axis], groups, group_filters, *shape[axis + 1 :]]
    grouped = b.generate(split, lambda i: element(i[axis], [*i[:axis], *i[axis + 1 :]]))
    return b.reshape(grouped, shape)


RULES = {"convolution": _convolution, "dynamic_conv": _convolution}
