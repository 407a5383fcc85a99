"""A tensor after a write from each point of a box: a generic if that is cheap, else a scatter."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.ir.core import extents, trip_count, typical
from compiler_bridge.ir.index import (
    Index,
    Var,
    bounds,
    is_size,
    linearize,
    never_negative,
    product,
    stride,
    substitute,
)
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values

# Up to this many elements, rewriting a tensor costs no more than a dispatch, and it fuses.
_SMALL_TENSOR = 256


class _Subscript(NamedTuple):
    """`start + digit * weight + ...`, heaviest first. A digit is an axis, or one run backwards."""

    start: Index
    digits: list[tuple[Var, Index, bool]]


class Inverse(NamedTuple):
    """Finds the one point of a box that writes an element. `is_flat` goes by its position."""

    subscripts: list[_Subscript]
    is_flat: bool

    def covers(self, shape: Indices) -> bool:
        """Whether each element of a tensor is written."""
        sizes = [product(shape)] if self.is_flat else shape
        return all(
            each.start == 0
            and product(extents(var for var, _, _ in each.digits)) == size
            and all(
                weight == product(extents(var for var, _, _ in each.digits[k + 1 :]))
                for k, (_, weight, _) in enumerate(each.digits)
            )
            for each, size in zip(self.subscripts, sizes, strict=True)
        )

    def writer(
        self, b: TensorBuilder, indices: Indices, shape: Indices
    ) -> tuple[Value, dict[Var, Index]]:
        """Whether there is such a point, and its axes."""
        conditions, point = [], {}
        given = [linearize(indices, shape)] if self.is_flat else indices
        for subscript, index in zip(self.subscripts, given, strict=True):
            rest = index - subscript.start
            for var, weight, is_reversed in subscript.digits:
                digit, rest, [extent] = rest // weight, rest % weight, extents([var])
                conditions.append(b.inside([digit], [extent]))
                point[var] = extent - 1 - digit if is_reversed else digit
            conditions.append(b.equal(rest, 0))
        return b.all(conditions), point


def _subscript(index: Index, axes: Sequence[Var]) -> _Subscript | None:
    digits = []
    for var in axes:
        weight = stride(index, var)
        if weight is None or not is_size(weight):
            return None
        if weight != 0:
            is_reversed = bounds(weight)[1] < 0
            digits.append((var, -weight if is_reversed else weight, is_reversed))
    digits.sort(key=lambda digit: typical(digit[1]))
    span: Index = 0
    for var, weight, _ in digits:
        if not never_negative(weight - span - 1):
            return None
        span += weight * (extents([var])[0] - 1)
    first = {var: extents([var])[0] - 1 if is_reversed else 0 for var, _, is_reversed in digits}
    return _Subscript(substitute(index, first), digits[::-1])


def inverse_of(place: Indices, axes: Sequence[Var], shape: Indices) -> Inverse | None:
    """Where no two points of a box have the same place, and that is plain to see."""
    moving = [var for var in axes if var.extent != 1]
    place = [substitute(index, {var: 0 for var in axes if var.extent == 1}) for index in place]
    attempts = [(place, False)]
    # A position stands for its indices only where all but the first are in range.
    pairs = list(zip(place, shape, strict=True))[1:]
    if pairs and all(never_negative(i) and never_negative(n - 1 - i) for i, n in pairs):
        attempts.append(([linearize(place, shape)], True))
    for indices, is_flat in attempts:
        found = [subscript for index in indices if (subscript := _subscript(index, moving))]
        used = [var for subscript in found for var, _, _ in subscript.digits]
        if len(found) == len(indices) and len(used) == len(set(used)) == len(moving):
            return Inverse(found, is_flat)
    return None


def updated(
    b: TensorBuilder,
    x: Value,
    axes: Sequence[Var],
    place: Indices,
    values: Value,
    mask: Value | None = None,
) -> Value:
    """`x` with each element of `values`, a tensor over the axes, at its place.

    Only the elements where `mask` holds are written, and no two of those have the same place.
    """
    shape, inverse = x.type.shape, inverse_of(place, axes, x.type.shape)
    if 0 in shape or 0 in extents(axes):
        return x
    is_cheap = typical(product(shape)) <= max(_SMALL_TENSOR, 2 * trip_count(axes))

    def element(i: Indices) -> Value:
        assert inverse is not None
        written, found = inverse.writer(b, i, shape)
        point = [found.get(var, 0) for var in axes]
        written = b.all([written, b.load(mask, point)]) if mask else written
        return b.select(written, b.load(values, point), b.load(x, i))

    def write(i: Indices, _: Values) -> tuple[Value, Indices, Values]:
        at = [substitute(index, dict(zip(axes, i, strict=True))) for index in place]
        written = b.all([b.inside(at, shape), b.load(mask, i)]) if mask else b.inside(at, shape)
        return written, at, [b.load(values, i)]

    if inverse and (is_cheap or b.in_body or inverse.covers(shape)):
        return b.generate(shape, element)
    return b.scatter([x], extents(axes), write)[0]
