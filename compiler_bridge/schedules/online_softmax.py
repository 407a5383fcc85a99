"""What both schedules of attention share: its parts, and a softmax that sees each score once.

The *online softmax* keeps the largest score so far, and weighs each key by `exp(score - largest)`.
When the largest grows, all that has been summed is scaled down to match.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.analysis.dependence import needed_ops
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, ops_of, yielded
from compiler_bridge.schedules.nest import Nest
from compiler_bridge.schedules.points import LaunchBuilder, Point

LOWEST = -3.4028234663852886e38
"""The largest score starts as the lowest finite float, so that no difference is inf - inf."""


class Attention(NamedTuple):
    """A nest's `core.attend`, and the three values that it yields for each key."""

    nest: Nest
    op: Op
    score: Value
    value: Value
    ceiling: Value

    @classmethod
    def of(cls, nest: Nest) -> Attention | None:
        found = [op for op in ops_of(nest.op.body) if op.name == "core.attend"]
        return cls(nest, found[0], *yielded(found[0].body)) if len(found) == 1 else None

    @property
    def is_partial(self) -> bool:
        """Whether it gives its sums undivided, for another kernel to join."""
        return len(self.op.outputs) > 1

    def ops_for(self, x: Value, *given: Op) -> list[Op]:
        return needed_ops([self.nest.op.body, self.op.body], [x], given)

    def at(self, b: LaunchBuilder, x: Value, points: Sequence[Point], *given: Op) -> list[Value]:
        b.run(self.ops_for(x, *given), points)
        return [b.get(x, point) for point in points]

    def normalized(self, b: LaunchBuilder, weighted: Value, total: Value) -> Value:
        callee = "softmax_mean_or_zero" if self.op.attrs["empty_is_zero"] else "softmax_mean"
        return b.call(callee, weighted, total)


def start_largest(b: LaunchBuilder, largest: Value, position: Index) -> None:
    b.store(largest, position, b.call("ordered_bits", b.constant(LOWEST, "f32"), dtype="i32"))


def raise_largest(b: LaunchBuilder, largest: Value, position: Index, score: Value) -> None:
    """Integer maxima of a float's ordered bits give the same result in any order."""
    bits = b.call("ordered_bits", score, dtype="i32")
    b.add_indexed("kernel.atomic", [largest, bits], [position], [bits.type], kind="maxsi")


def read_largest(b: LaunchBuilder, largest: Value, position: Index) -> Value:
    return b.call("from_ordered_bits", b.load(largest, position), dtype="f32")


def weight(b: LaunchBuilder, score: Value, largest: Value) -> Value:
    return b.call("softmax_weight", score, largest)


def may_count(b: LaunchBuilder, ceiling: Value, largest: Value) -> Value:
    """Whether a key whose score is at most `ceiling` may have any weight."""
    return b.call("softmax_may_count", ceiling, largest, dtype="i1")
