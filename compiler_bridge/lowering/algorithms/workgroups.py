"""What the algorithms that choose their own threads have in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from compiler_bridge.ir.index import Index, bounds, delinearize, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Combiner, Indices
from compiler_bridge.ir.types import scalar
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.target import WORKGROUP_THREADS

THREADS = 256
"""A workgroup's, and the most that WebGPU promises outside compatibility mode."""
PAIRS = 2048
"""The elements of two words that fill the workgroup memory that WebGPU promises."""


def pays(b: Lowering, shape: Indices) -> bool:
    """Whether to give a tensor of this shape to workgroups, and not to the plain form."""
    is_large = bounds(product(shape))[1] >= b.compilation.profile.algorithm_elements
    fits = b.compilation.target.limit(WORKGROUP_THREADS) >= THREADS
    return bool(b.compilation.opt_level) and not b.in_body and is_large and fits


def power_of_two(count: int) -> int:
    """The least that is no less than `count`."""
    return 1 << max(count - 1, 0).bit_length()


class Lines:
    """A tensor's elements as numbered *lines* along one axis."""

    def __init__(self, shape: Indices, axis: int) -> None:
        self.shape, self.axis, self.length = shape, axis, shape[axis]
        self._others = [*shape[:axis], *shape[axis + 1 :]]
        self.count = product(self._others)
        self.stride = product(shape[axis + 1 :])

    def indices(self, line: Index, place: Index) -> list[Index]:
        others = delinearize(line, self._others)
        return [*others[: self.axis], place, *others[self.axis :]]

    def position(self, line: Index, place: Index) -> Index:
        """The row-major position of an element."""
        return (line // self.stride * self.length + place) * self.stride + line % self.stride


@contextmanager
def traced(b: Lowering, dtypes: Sequence[str], function: Combiner) -> Iterator[Op]:
    """An op, in no block, whose body applies a function to two sets of scalars of these dtypes."""
    count = len(dtypes)
    types = [*map(scalar, dtypes)] * 2
    scope = b.region(lambda both: function(both[:count], both[count:]), types, body=True)
    draft = Op("core.for", blocks=[scope.block])
    try:
        yield draft
    finally:
        draft.remove()


def word(b: Lowering, name: str, x: Value, constant: int) -> Value:
    """An `arith` op on an integer and a constant."""
    return b.op(f"arith.{name}", x, b.like(x, constant))
