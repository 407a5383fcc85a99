"""Gather and scatter.

Both pair each element of a *domain* (gather's result, scatter's updates) with one of the operand.
The domain's *window* axes run within a slice; its other axes choose the slice's start.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, bounds
from compiler_bridge.ir.ops import Op, Value, arguments, yielded
from compiler_bridge.ir.types import bit_width, is_integer, is_unsigned
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.scatter import scatter
from compiler_bridge.lowering.algorithms.scatter_updates import Write
from compiler_bridge.lowering.dialects.stablehlo.attributes import (
    integer,
    integers,
    operand_dtype,
    required,
)
from compiler_bridge.lowering.dialects.stablehlo.reduction import shared_shape
from compiler_bridge.lowering.dialects.stablehlo.regions import (
    blocks_of,
    combiner,
    promoted,
    sole_op,
)

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering

_GATHER_NAMES = (
    "offset_dims",
    "collapsed_slice_dims",
    "operand_batching_dims",
    "start_indices_batching_dims",
    "start_index_map",
)
_SCATTER_NAMES = (
    "update_window_dims",
    "inserted_window_dims",
    "input_batching_dims",
    "scatter_indices_batching_dims",
    "scatter_dims_to_operand_dims",
)
_ASSOCIATIVE = {
    f"stablehlo.{name}" for name in ("add", "multiply", "minimum", "maximum", "and", "or", "xor")
}
# Beyond any extent, and yet far from overflowing when an offset is added.
_FAR = 2**30


class _Addressing:
    """The dimension numbers of a gather or a scatter, checked against its operands."""

    def __init__(
        self,
        b: Lowering,
        numbers: Mapping[str, Any],
        names: Sequence[str],
        shape: Sequence[Index],
        starts: Value,
    ) -> None:
        if not is_integer(starts.type.dtype):
            raise Refusal(f"the indices must be integers, not {starts.type.dtype}")
        lists = [integers(numbers, name, []) for name in names]
        window, dropped, batching, starts_batching, self.indexed = lists
        self.b, self.rank, self.vector_axis = b, len(shape), integer(numbers, "index_vector_dim", 0)
        if self.vector_axis == starts.type.rank:
            starts = b.reshape(starts, [*starts.type.shape, 1])
        self.starts, extents = starts, starts.type.shape

        views.check_axes(dropped + batching, self.rank, f"{names[1]} and {names[2]}")
        views.check_axes(self.indexed + batching, self.rank, f"{names[4]} and {names[2]}")
        what = f"index_vector_dim and {names[3]}"
        views.check_axes([self.vector_axis, *starts_batching], len(extents), what)
        views.check_rank(len(batching), **{names[3]: starts_batching})
        if isinstance(entries := extents[self.vector_axis], int):
            views.check_rank(entries, **{names[4]: self.indexed})
        b.same(entries, len(self.indexed))
        sliced = [axis for axis in range(self.rank) if axis not in dropped + batching]
        views.check_rank(len(sliced), **{names[0]: window})
        self.domain_rank = len(window) + len(extents) - 1
        views.check_axes(window, self.domain_rank, names[0])
        if window != sorted(window):
            raise Refusal(f"{names[0]} must be in ascending order")
        for axis, other in zip(batching, starts_batching, strict=True):
            b.same(shape[axis], extents[other])

        self.window = dict(zip(window, sliced, strict=True))
        """The operand's axis for each window axis of the domain."""
        self.batching = dict(zip(batching, starts_batching, strict=True))

    def domain(self, slice_sizes: Sequence[Index]) -> list[Index]:
        others = (n for k, n in enumerate(self.starts.type.shape) if k != self.vector_axis)
        return [
            slice_sizes[self.window[axis]] if axis in self.window else next(others)
            for axis in range(self.domain_rank)
        ]

    def batch_axes(self) -> dict[int, int]:
        """The operand's axis for each batching axis of the domain."""
        others = [axis for axis in range(self.domain_rank) if axis not in self.window]
        others.insert(self.vector_axis, -1)
        return {others[other]: axis for axis, other in self.batching.items()}

    def place(self, i: Sequence[Index], start: Callable[[int, Value], Index]) -> list[Index]:
        """The operand's indices. `start` makes an index of an axis and its entry in the starts."""
        at = [index for axis, index in enumerate(i) if axis not in self.window]
        at.insert(self.vector_axis, 0)
        place: list[Index] = [0] * self.rank
        for entry, axis in enumerate(self.indexed):
            loaded = self.b.load(self.starts, views.replaced(at, self.vector_axis, entry))
            place[axis] = start(axis, loaded)
        for axis, other in self.batching.items():
            place[axis] = at[other]
        for own, axis in self.window.items():
            place[axis] += i[own]
        return place


def _gather(b: Lowering, op: Op, x: Value, starts: Value, given: Value | None = None) -> Value:
    shape, unsigned = x.type.shape, is_unsigned(operand_dtype(op, 1))
    addressing = _Addressing(
        b, required(op.attrs, "dimension_numbers"), _GATHER_NAMES, shape, starts
    )
    sizes: Sequence[Index] = integers(op.attrs, "slice_sizes") if given is None else b.sizes(given)
    views.check_rank(len(shape), slice_sizes=sizes)
    for axis, (size, extent) in enumerate(zip(sizes, shape, strict=True)):
        room = (extent if axis in addressing.window.values() else 1) - size
        if bounds(size)[1] < 0 or bounds(room)[1] < 0:
            raise Refusal(f"the slice sizes {list(sizes)} do not fit {op.inputs[0].type}")
        b.check(b.less(-1, room), "a gathered slice is larger than its operand")

    def clamped(axis: int, start: Value) -> Index:
        size = sizes[axis] if axis in addressing.window.values() else 1
        return b.clamp_index(start, shape[axis] - size, unsigned)

    if 0 in shape:
        return b.splat(addressing.domain(sizes), 0, x.type.dtype)
    return b.generate(addressing.domain(sizes), lambda i: b.load(x, addressing.place(i, clamped)))


def _saturated(b: Lowering, start: Value, unsigned: bool) -> Index:
    """An integer of any type as an index that is out of range whenever the integer is."""
    if bit_width(start.type.dtype) >= 32:
        if unsigned:
            return b.clamp_index(start, _FAR, unsigned=True)
        below = b.op("arith.minsi", start, b.like(start, _FAR))
        start = b.op("arith.maxsi", below, b.like(start, -_FAR))
    return b.as_index(b.convert(start, "i32", from_unsigned=unsigned))


def _scatter(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    count, (body,) = len(operands) // 2, blocks_of(op, 1)
    if len(operands) % 2 == 0:
        raise Refusal("it takes its inputs, the indices, and one update for each input")
    combine = combiner(b, body, count)
    dests = promoted(b, op, body, 0, operands[:count])
    updates = promoted(b, op, body, count + 1, operands[count + 1 :])
    shape, domain = shared_shape(b, dests), shared_shape(b, updates)
    numbers = required(op.attrs, "scatter_dimension_numbers")
    addressing = _Addressing(b, numbers, _SCATTER_NAMES, shape, operands[count])
    views.check_rank(addressing.domain_rank, dimensions_in_the_updates=domain)
    for axis, most in enumerate(addressing.domain(shape)):
        if axis not in addressing.window:
            b.same(domain[axis], most)
        elif bounds(most - domain[axis])[1] < 0:
            raise Refusal(f"a window of size {domain[axis]} does not fit a dimension of {most}")
    unsigned = is_unsigned(operand_dtype(op, count))

    def update(i: Sequence[Index]) -> Write:
        place = addressing.place(i, lambda _, start: _saturated(b, start, unsigned))
        return b.all([]), place, [b.load(x, i) for x in updates]

    overwrites = list(yielded(body)) == list(arguments(body)[count:])
    only = sole_op(body)
    return scatter(
        b,
        dests,
        domain,
        update,
        None if overwrites else combine,
        unique=op.attrs.get("unique_indices") is True,
        associative=only is not None and only.name in _ASSOCIATIVE,
        whole_axes={
            own: axis
            for own, axis in addressing.window.items()
            if axis not in addressing.indexed and domain[own] == shape[axis]
        },
        batch_axes=addressing.batch_axes(),
    )


def _torch_index_select(b: Lowering, op: Op, x: Value, index: Value) -> Value:
    shape, unsigned = x.type.shape, is_unsigned(operand_dtype(op, 1))
    axis, shared = integer(op.attrs, "dim"), integer(op.attrs, "batch_dims")
    axis += len(shape) if axis < 0 else 0
    shared += index.type.rank if shared < 0 else 0
    if not (0 <= shared <= axis < len(shape) and shared <= index.type.rank):
        raise Refusal(f"`dim` and `batch_dims` do not fit {x.type} and {index.type}")
    for pair in zip(shape[:shared], index.type.shape, strict=False):
        b.same(*pair)
    after = axis + index.type.rank - shared

    def element(i: Sequence[Index]) -> Value:
        chosen = b.clamp_index(
            b.load(index, [*i[:shared], *i[axis:after]]), shape[axis] - 1, unsigned
        )
        return b.load(x, [*i[:axis], chosen, *i[after:]])

    return b.generate([*shape[:axis], *index.type.shape[shared:], *shape[axis + 1 :]], element)


RULES = {
    "dynamic_gather": _gather,
    "gather": _gather,
    "scatter": _scatter,
    "torch_index_select": _torch_index_select,
}
