"""The steps of some loops that are taken at once, as the points of a box."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from compiler_bridge.ir.core import extents, indices_of
from compiler_bridge.ir.index import (
    Apply,
    Expr,
    Index,
    Var,
    ceil_divide,
    is_size,
    maximum,
    minimum,
    stride,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Indices

_LARGEST_BOX = 2**24


@dataclass(frozen=True)
class Domain:
    """A point *counts* where each of `conditions` is as given, and each of `cut` is in its range.

    An axis is a loop's counter, or several that tiling had made of one.
    """

    axes: tuple[Var, ...] = ()
    places: tuple[Index, ...] = ()
    """Each axis, in terms of the draft's counters."""
    counters: Mapping[Var, Index] = field(default_factory=dict)
    """Each counter, in terms of the axes and of the host's own counters."""
    conditions: tuple[tuple[Value, bool], ...] = ()
    cut: tuple[Var, ...] = ()
    loops: frozenset[Op] = frozenset()
    """Those that the axes stand for."""

    @property
    def shape(self) -> list[Index]:
        return extents(self.axes)

    @property
    def is_guarded(self) -> bool:
        return bool(self.conditions or self.cut)

    def at(self, point: Indices) -> dict[Var, Index]:
        values = dict(zip(self.axes, point, strict=True))
        return {var: substitute(index, values) for var, index in self.counters.items()}

    def where(self, condition: Value, holds: bool) -> Domain:
        return replace(self, conditions=(*self.conditions, (condition, holds)))

    def fixed(self, counter: Var, value: Index, is_cut: bool = False) -> Domain:
        """Within one step of a loop that the host repeats."""
        cut = (*self.cut, *[counter] * is_cut)
        return replace(self, counters={**self.counters, counter: value}, cut=cut)

    def extended(self, loop: Op, indices: Sequence[Index], most: Index | None) -> Domain | None:
        """With a loop's steps too, where there is a bound on their number.

        `indices` are those that the loop's body uses, and `most` a bound that comes from them.
        """
        if untiled := self.untiled(loop, indices, range(len(self.axes))):
            return untiled
        [counter] = loop.vars
        bound = upper_bound(counter.steps)
        if bound is None and (bound := most) is None:
            return None
        axis = Var.below("i", maximum(bound, 0))
        return Domain(
            (*self.axes, axis),
            (*self.places, counter.expr),
            {**self.counters, counter: indices_of([axis])[0]},
            self.conditions,
            (*self.cut, *[counter] * (bound != counter.extent)),
            self.loops | {loop},
        )

    def untiled(self, loop: Op, indices: Sequence[Index], axes: Iterable[int]) -> Domain | None:
        """With a loop joined to one of these axes, where it runs within that axis's tiles."""
        [counter] = loop.vars
        for number in axes:
            axis, place = self.axes[number], self.places[number]
            tiling = _tiling(counter, place, extents([axis])[0])
            if tiling is None or not _move_together(indices, place, counter, tiling[0]):
                continue
            tile, whole = tiling[0], Var.below("i", maximum(tiling[1], 0))
            counters = {
                var: substitute(index, {axis: whole.expr // tile})
                for var, index in self.counters.items()
            }
            return replace(
                self,
                axes=(*self.axes[:number], whole, *self.axes[number + 1 :]),
                places=(
                    *self.places[:number],
                    place * tile + counter.expr,
                    *self.places[number + 1 :],
                ),
                counters={**counters, counter: whole.expr % tile},
                loops=self.loops | {loop},
            )
        return None


def _tiling(counter: Var, tile_number: Index, tiles: Index) -> tuple[int, Index] | None:
    """The size of a tile and of the whole, where a counter's extent is that of a tile."""
    extent = counter.extent
    if isinstance(extent, int):
        return extent, extent * tiles
    atom = extent.atom if extent is not None else None
    if not isinstance(atom, Apply) or atom.operator != "min":
        return None
    for tile, rest in ((atom.left, atom.right), (atom.right, atom.left)):
        if isinstance(tile, int) and tile > 0 and is_size(whole := rest + tile * tile_number):
            is_covered = tiles == maximum(ceil_divide(whole, tile), 0)
            return tile, whole if is_covered else minimum(whole, tile * tiles)
    return None


def _move_together(indices: Sequence[Index], place: Index, counter: Var, tile: int) -> bool:
    """Whether the indices see a tile's number and the counter only as `number * tile + counter`."""
    assert isinstance(place, Expr)
    [finest] = next(monomial for monomial, weight in place.terms if weight == 1)
    assert isinstance(finest, Var)
    steps = [(stride(index, finest), stride(index, counter)) for index in indices]
    return any(fine for _, fine in steps) and all(
        fine is not None and coarse == fine * tile for coarse, fine in steps
    )


def upper_bound(index: Index) -> Index | None:
    """A size that an index never exceeds, whatever the counters and the data in it are."""
    if is_size(index):
        return index
    assert isinstance(index, Expr)
    if index.high <= _LARGEST_BOX:
        return index.high
    atom = index.atom
    if isinstance(atom, Apply) and atom.operator == "min":
        return next(filter(None, map(upper_bound, (atom.left, atom.right))), None)
    if isinstance(atom, Apply) and atom.operator == "//" and isinstance(atom.right, int):
        whole = upper_bound(atom.left)
        return None if whole is None else whole // atom.right
    var = max((var for var in variables(index) if not var.is_size), key=lambda var: var.order)
    step = stride(index, var)
    if not isinstance(step, int) or var.extent is None:
        return None
    last = upper_bound(var.extent) if step > 0 else 1
    return None if last is None else upper_bound(substitute(index, {var: last - 1}))
