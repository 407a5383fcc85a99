"""Scatter with repeated indices, for any dtype and combiner.

Updates that land on one element form a *group*, and share a *key*: that element's position.
In the plain forms here, one thread writes each group, taking its updates in row-major order. Many
updates go by atomics or by segments, where the combiner allows. Results are the same on every run.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from compiler_bridge.ir.core import loaded_tensors
from compiler_bridge.ir.index import (
    Index,
    bounds,
    ceil_divide,
    minimum,
)
from compiler_bridge.ir.ops import Value, arguments, producer, yielded
from compiler_bridge.lowering.algorithms.atomic_scatter import by_atomics, by_last_update
from compiler_bridge.lowering.algorithms.keyed_order import entries_fit
from compiler_bridge.lowering.algorithms.ordering import argsort, by_value, take
from compiler_bridge.lowering.algorithms.scan import Combiner, scan
from compiler_bridge.lowering.algorithms.scatter_updates import Updates, Write
from compiler_bridge.lowering.algorithms.segmented_scatter import by_segments
from compiler_bridge.lowering.algorithms.workgroups import pays, traced
from compiler_bridge.lowering.context import Lowering

# Up to this many updates, comparing every pair of keys is faster than sorting them.
_FEW_UPDATES = 256
# lavapipe ends a thread's loops after 65,535 steps, and real drivers have a watchdog.
_LONGEST_WALK = 16384
_COMMUTATIVE = {
    f"arith.{name}"
    for name in (
        *("addi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"),
        *("addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"),
    )
} | {"complex.add", "complex.mul"}


def scatter(
    b: Lowering,
    dests: Sequence[Value],
    domain: Sequence[Index],
    update: Callable[[Sequence[Index]], Write],
    combine: Combiner | None,
    *,
    unique: bool = False,
    associative: bool = False,
    whole_axes: Mapping[int, int] | None = None,
    batch_axes: Mapping[int, int] | None = None,
) -> list[Value]:
    """Apply `update(i)` for each i of the domain. One that lands out of range is dropped.

    An element becomes `combine(element, update)`; with no combiner, its last update.
    `unique` promises that no two updates land together. An `associative` combiner lets a large
    group be joined in parallel. `whole_axes` maps axes of the domain to axes of the destination
    with the same extent and the same index, on which neither the condition nor any other index
    depends: whole rows are then sorted, and not their elements. `batch_axes` is a like map, of axes
    on which the other indices may depend.
    """
    shape = dests[0].type.shape
    if 0 in domain or 0 in shape:
        return list(dests)
    updates = Updates(b, shape, domain, update, whole_axes or {})
    shared = {**(whole_axes or {}), **(batch_axes or {})}
    is_one_each = all(extent == 1 for axis, extent in enumerate(domain) if axis not in shared)
    if batch_axes and is_one_each and all(map(_is_filled, dests)):
        return _as_one_hot(updates, dests, combine, shared)
    if unique or is_one_each:

        def write(i: Sequence[Index], current: Sequence[Value]) -> Write:
            happens, place, values = update(i)
            if combine is not None:
                values = combine([b.load(x, place) for x in current], values)
            return b.all([happens, b.inside(place, shape)]), place, values

        return list(b.scatter(dests, domain, write))
    if bounds(updates.count)[1] <= _FEW_UPDATES:
        return _by_comparing(updates, dests, combine or (lambda _, new: new))
    if pays(b, domain) and (results := _in_workgroups(updates, dests, combine)):
        return results
    return _by_sorting(updates, dests, combine, associative)


def _is_filled(x: Value) -> bool:
    op = producer(x)
    return op is not None and op.name == "core.generic" and not loaded_tensors(op)


def _as_one_hot(
    updates: Updates, dests: Sequence[Value], combine: Combiner | None, shared: Mapping[int, int]
) -> list[Value]:
    """Each element asks whether its row's one update lands on it. Unlike a scatter, that can be
    fused, so the gradient of a cross entropy is never stored."""
    b = updates.b

    def element(i: Sequence[Index]) -> list[Value]:
        point = [i[shared[axis]] if axis in shared else 0 for axis in range(len(updates.domain))]
        happens, place, values = updates.update(point)
        offsets = [own - other for own, other in zip(i, place, strict=True)]
        lands = b.all([happens, b.inside(offsets, [1] * len(offsets))])
        old = [b.load(x, i) for x in dests]
        new = values if combine is None else combine(old, values)
        return [b.select(lands, *pair) for pair in zip(new, old, strict=True)]

    return list(b.generate_many(updates.shape, element))


def _in_workgroups(
    updates: Updates, dests: Sequence[Value], combine: Combiner | None
) -> list[Value] | None:
    if combine is None:
        return by_last_update(updates, dests)
    if len(dests) > 1:
        return None
    with traced(updates.b, [dests[0].type.dtype], combine) as draft:
        op = producer(yielded(draft.body)[0])
        if (
            op is None
            or op.name not in _COMMUTATIVE
            or set(op.inputs) != set(arguments(draft.body))
        ):
            return None
    if result := by_atomics(updates, dests[0], op.name):
        return [result]
    return (
        [by_segments(updates, dests[0], op.name)] if entries_fit(updates.b, updates.count) else None
    )


def _by_comparing(updates: Updates, dests: Sequence[Value], combine: Combiner) -> list[Value]:
    """Each update looks at every other, and the first of a group writes for it."""
    b, keys = updates.b, updates.keys()

    def write(i: Sequence[Index], current: Sequence[Value]) -> Write:
        key = b.load(keys, i[:1])
        place = updates.place(key, i[1:])

        def visit(other: Index, state: Sequence[Value]) -> list[Value]:
            leads, *so_far = state
            grouped = b.compare("eq", b.load(keys, [other]), key)
            joined = combine(so_far, updates.at(other, i[1:])[2])
            leads = b.select(b.all([grouped, b.less(other, i[0])]), b.constant(0, "i1"), leads)
            return [leads, *(b.select(grouped, *pair) for pair in zip(joined, so_far, strict=True))]

        start = [updates.is_kept(key), *(b.load(x, place) for x in current)]
        leads, *values = b.for_(updates.count, start, visit)
        return leads, place, values

    return list(b.scatter(dests, [updates.count, *updates.lanes], write))


def _by_sorting(
    updates: Updates, dests: Sequence[Value], combine: Combiner | None, associative: bool
) -> list[Value]:
    """Sorting by key makes each group a run, and one end of the run writes for it."""
    b, count, unsorted = updates.b, updates.count, updates.keys()
    order = argsort(b, [unsorted], 0, by_value(b))
    keys = take(b, unsorted, order, 0)
    domain = [count, *updates.lanes]
    values: Sequence[Value] = b.generate_many(
        domain, lambda i: updates.at(b.clamp_index(b.load(order, i[:1]), count - 1), i[1:])[2]
    )
    if combine is not None and not associative:
        return _walking_runs(updates, dests, keys, values, combine)
    totals = values if combine is None else _run_totals(b, keys, values, combine)

    def write(i: Sequence[Index], current: Sequence[Value]) -> Write:
        key = b.load(keys, i[:1])
        place = updates.place(key, i[1:])
        goes_on = b.all([b.less(i[0] + 1, count), b.compare("eq", b.load(keys, [i[0] + 1]), key)])
        new: Sequence[Value] = [b.load(x, i) for x in totals]
        if combine is not None:
            new = combine([b.load(x, place) for x in current], new)
        return b.select(goes_on, b.constant(0, "i1"), updates.is_kept(key)), place, new

    return list(b.scatter(dests, domain, write))


def _walking_runs(
    updates: Updates,
    dests: Sequence[Value],
    keys: Value,
    values: Sequence[Value],
    combine: Combiner,
) -> list[Value]:
    """The first update of a run applies them all in turn. A dispatch takes one stretch of keys."""
    b = updates.b

    def write(start: Index, i: Sequence[Index], current: Sequence[Value]) -> Write:
        own, stop = start + i[0], minimum(start + _LONGEST_WALK, updates.count)
        key = b.load(keys, [own])
        place = updates.place(key, i[1:])

        def in_run(number: Index) -> Value:
            same_key = b.compare("eq", b.load(keys, [number]), key)
            return b.all([b.less(start - 1, number), b.less(number, stop), same_key])

        def step(state: Sequence[Value]) -> list[Value]:
            new = [b.load(x, [b.as_index(state[0]), *i[1:]]) for x in values]
            return [b.add(state[0], b.like(state[0], 1)), *combine(state[1:], new)]

        kept = b.all([b.less(own, stop), updates.is_kept(key)])
        leads = b.select(in_run(own - 1), b.constant(0, "i1"), kept)
        first = [b.index(own), *(b.load(x, place) for x in current)]
        last = b.while_(
            first, lambda state: b.all([leads, in_run(b.as_index(state[0]))]), step, _LONGEST_WALK
        )
        return leads, place, last[1:]

    domain = [minimum(updates.count, _LONGEST_WALK), *updates.lanes]
    return list(
        b.for_(
            ceil_divide(updates.count, _LONGEST_WALK),
            dests,
            lambda stretch, old: b.scatter(old, domain, partial(write, stretch * _LONGEST_WALK)),
        )
    )


def _run_totals(
    b: Lowering, keys: Value, values: Sequence[Value], combine: Combiner
) -> list[Value]:
    """A scan that starts afresh at each new key."""

    def within_run(so_far: Sequence[Value], new: Sequence[Value]) -> list[Value]:
        same_key = b.compare("eq", so_far[0], new[0])
        joined = combine(so_far[1:], new[1:])
        return [new[0], *(b.select(same_key, *pair) for pair in zip(joined, new[1:], strict=True))]

    spread = b.generate(values[0].type.shape, lambda i: b.load(keys, i[:1]))
    return scan(b, [spread, *values], 0, within_run)[1:]
