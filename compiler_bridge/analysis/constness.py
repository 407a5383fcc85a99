"""Which tensors are known at load, and which of those are worth computing then and keeping.

A *weight* is a constant, a parameter or a `dense_resource`. Keeping a tensor must not grow the
bytes that the device holds: narrow weights stay narrow, and are decoded where they are read.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from compiler_bridge.ir.core import KERNELS, byte_size, extents, functions
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.elements import Storage
from compiler_bridge.ir.index import product, variables
from compiler_bridge.ir.ops import Op, Value, ops_of, parent, users, walk

_LONGEST_VECTOR = 2**14
"""A vector of no more elements, such as a bias, takes too little memory to count."""


class Origin(NamedTuple):
    """What a tensor that is known at load was made from."""

    largest: int = 0
    """The elements of the largest weight behind it; 0 where it comes from indices alone."""
    has_matrix: bool = False
    """Whether any weight behind it is more than a short vector."""
    freed: int = 0
    """The bytes of the weights that nothing else reads, which keeping it would free."""


def weight_key(value: Dense) -> Hashable:
    """Equal for constants that are the same weight, in whichever function."""
    return value.dtype, value.resource if value.data is None else id(value.data)


def is_short_vector(x: Value) -> bool:
    count = product(x.type.shape)
    return isinstance(count, int) and count <= _LONGEST_VECTOR and count in (1, *x.type.shape)


class Constness:
    """For one function, before or after its kernels are outlined.

    Only what stands outside its loops and branches can move to load time.
    """

    def __init__(self, function: Op, storage: Storage) -> None:
        self.origins: dict[Value, Origin] = {}
        self.sources: dict[Op, list[Value]] = {}
        """The ops that could run at load, in order, and the tensors that each reads."""
        self._function, self._storage = function, storage
        shared = _weights_of_others(function)
        for op in ops_of(function.body):
            if op.name == "core.constant":
                freed = 0 if weight_key(op.value) in shared else self._bytes(op.result)
                has_matrix = not is_short_vector(op.result)
                self.origins[op.result] = Origin(op.value.count, has_matrix, freed)
            elif (sources := self._known_sources(op)) is not None:
                self.sources[op] = sources
                self.origins |= dict.fromkeys(op.outputs, self._origin(op, sources))

    def is_known(self, x: Value) -> bool:
        return x in self.origins

    def largest_weight(self, op: Op) -> int:
        """The elements of the largest weight behind an op; 0 unless it could run at load."""
        return max((self.origins[x].largest for x in self.sources.get(op, ())), default=0)

    def is_worth_keeping(self, op: Op) -> bool:
        """Whether an op could run at load, with its results held in place of what it reads."""
        if op not in self.sources:
            return False
        large = [x for x in op.outputs if not is_short_vector(x)]
        origin = self._origin(op, self.sources[op])
        return not origin.has_matrix or sum(map(self._bytes, large)) <= origin.freed

    def can_be_replaced(self, x: Value, reader: Op) -> bool:
        """Whether a copy of a tensor in another order, made at load for this reader, is free."""
        origin = self.origins.get(x)
        if origin is None or reader.parent is not self._function.body:
            return False
        return not origin.has_matrix or (_alone_reads(reader, x) and self._bytes(x) <= origin.freed)

    def _bytes(self, x: Value) -> int:
        size = byte_size(x.type, self._storage)
        assert isinstance(size, int)
        return size

    def _origin(self, op: Op, sources: list[Value]) -> Origin:
        origins = [self.origins[x] for x in sources]
        return Origin(
            max((origin.largest for origin in origins), default=0),
            any(origin.has_matrix for origin in origins),
            sum(self.origins[x].freed for x in sources if _alone_reads(op, x)),
        )

    def _known_sources(self, op: Op) -> list[Value] | None:
        """None where an op depends on the call: on an argument, on state, or on a `?` size."""
        if op.name not in (*KERNELS, "core.dispatch", "core.reshape"):
            return None
        if not all(isinstance(word, int) for word in op.attrs.get("words", ())):
            return None
        if not all(isinstance(n, int) for x in op.outputs for n in x.type.shape):
            return None
        found: dict[Value, None] = {}
        for inner in (op, *(walk(op.body) if op.regions else ())):
            for x in inner.inputs:
                is_outer = x.owner is self._function.body or x.owner.parent is self._function.body
                if is_outer and x not in self.origins:
                    return None
                if is_outer:
                    found[x] = None
            for index in (*inner.attrs.get("indices", ()), *extents(inner.attrs.get("vars", ()))):
                if any(var.is_size for var in variables(index)):
                    return None
        return list(found)


def _alone_reads(op: Op, x: Value) -> bool:
    return all(op.is_ancestor(user) for user in users(x))


def _weights_of_others(function: Op) -> set[Hashable]:
    module = parent(function)
    assert module is not None
    others = (other for other in functions(module) if other is not function)
    ops = (op for other in others for op in ops_of(other.body))
    return {weight_key(op.value) for op in ops if op.name == "core.constant"}
