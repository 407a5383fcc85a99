"""A scatter's updates, numbered, each with the key of the element or the row that it lands on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from compiler_bridge.ir.index import Index, delinearize, linearize, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.lowering.context import Lowering

Write: TypeAlias = tuple[Value, Sequence[Index], Sequence[Value]]
"""Whether an update happens, the indices that it lands on, and a scalar for each destination."""

DROPPED = -1
"""The key of an update that does not happen."""


@dataclass
class Updates:
    """The updates, numbered from 0 to `count`. Each has a *lane* for every whole-axis index."""

    b: Lowering
    shape: Sequence[Index]
    domain: Sequence[Index]
    update: Callable[[Sequence[Index]], Write]
    whole_axes: Mapping[int, int]

    def __post_init__(self) -> None:
        self.lanes = [self.domain[axis] for axis in self.whole_axes]
        self.count = product(_without(self.domain, list(self.whole_axes)))
        self.key_count = product(_without(self.shape, list(self.whole_axes.values())))

    def at(self, number: Index, lane: Sequence[Index]) -> Write:
        return self.update(_indices(number, self.domain, list(self.whole_axes), lane))

    def place(self, key: Value, lane: Sequence[Index]) -> list[Index]:
        position = self.b.clamp_index(key, 2**31 - 1)
        return _indices(position, self.shape, list(self.whole_axes.values()), lane)

    def is_kept(self, key: Value) -> Value:
        return self.b.compare("ne", key, self.b.like(key, DROPPED))

    def keys(self) -> Value:
        b, whole = self.b, list(self.whole_axes.values())

        def key(i: Sequence[Index]) -> Value:
            happens, place, _ = self.at(i[0], [0] * len(whole))
            position = linearize(_without(place, whole), _without(self.shape, whole))
            kept = b.all([happens, b.inside(place, self.shape)])
            return b.select(kept, b.index(position), b.constant(DROPPED, "i32"))

        return b.generate([self.count], key)


def _without(entries: Sequence[Index], axes: Sequence[int]) -> list[Index]:
    return [entry for axis, entry in enumerate(entries) if axis not in axes]


def _indices(
    position: Index, shape: Sequence[Index], whole: Sequence[int], lane: Sequence[Index]
) -> list[Index]:
    """The indices with `lane` on the whole axes, and this row-major position on the others."""
    others = iter(delinearize(position, _without(shape, whole)))
    return [lane[whole.index(k)] if k in whole else next(others) for k in range(len(shape))]
