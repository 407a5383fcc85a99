"""The order of a stable sort by integer keys, by whichever method suits the rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from compiler_bridge.ir.core import typical
from compiler_bridge.ir.index import Index, bounds, ceil_divide, linearize, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.lowering.algorithms.bitonic_sort import MOST_SELECTED, first_entries
from compiler_bridge.lowering.algorithms.radix_sort import radix_sort
from compiler_bridge.lowering.algorithms.sort_keys import Key, entry, index_in
from compiler_bridge.lowering.algorithms.workgroups import PAIRS, Lines, pays, power_of_two
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced
from compiler_bridge.profiles import Profile
from compiler_bridge.target import BINDING_SIZE

# Each row of a `?` length costs a whole tile, however short it turns out.
_MOST_OPEN_ROWS = 1024


def suits(b: Lowering, shape: Indices, axis: int) -> bool:
    lines = Lines(shape, axis)
    is_safe = isinstance(lines.length, int) or bounds(lines.count)[1] <= _MOST_OPEN_ROWS
    is_long = bounds(lines.length)[1] > b.compilation.profile.ranked_row
    return pays(b, shape) and is_long and is_safe and entries_fit(b, product(shape))


def entries_fit(b: Lowering, count: Index) -> bool:
    """They take twice the bytes of a plain order."""
    return 8 * bounds(count)[0] <= b.compilation.target.limit(BINDING_SIZE)


def order_by(b: Lowering, keys: Sequence[Key], axis: int, wanted: Index) -> Value:
    """The first `wanted` places of the order. A later key decides among earlier ties."""
    shape = keys[0].words.type.shape
    lines, entries = Lines(shape, axis), None
    for number in reversed(range(len(keys))):
        entries = _sorted(b, keys[number], lines, entries, lines.length if number else wanted)

    def element(i: Indices) -> Value:
        assert entries is not None
        line = linearize([*i[:axis], *i[axis + 1 :]], [*shape[:axis], *shape[axis + 1 :]])
        return index_in(b, b.load(entries, [line, i[axis]]))

    return b.generate(replaced(shape, axis, wanted), element)


def _sorted(b: Lowering, key: Key, lines: Lines, earlier: Value | None, wanted: Index) -> Value:
    """Rows whose entries name the elements by `key`, and among ties as the `earlier` rows do."""

    def named(line: Index, place: Index) -> Value:
        return b.index(place) if earlier is None else index_in(b, b.load(earlier, [line, place]))

    def element(i: Indices) -> Value:
        own = b.load(key.words, lines.indices(i[0], b.as_index(named(*i))))
        return entry(b, own, b.index(i[1]))

    shape = [lines.count, lines.length]
    if isinstance(wanted, int) and (size := _group_size(shape, wanted, b.compilation.profile)):
        candidates = _candidates(b, shape, element, size, wanted, key.bits)
    else:
        candidates = b.generate(shape, element)
    entries = _in_order(b, candidates, wanted, key.bits)
    if earlier is None:
        return entries
    return b.generate(
        entries.type.shape,
        lambda i: b.load(earlier, [i[0], b.as_index(index_in(b, b.load(entries, i)))]),
    )


def _in_order(b: Lowering, entries: Value, wanted: Index, bits: int) -> Value:
    """At least the first `wanted` of each row. For a radix sort, indices must ascend."""
    if isinstance(wanted, int) and _fits_network(entries.type.shape[1], wanted):
        return first_entries(b, entries, wanted)
    return radix_sort(b, entries, bits)


def _fits_network(length: Index, wanted: int) -> bool:
    return wanted > 0 and (bounds(length)[1] <= PAIRS or wanted <= MOST_SELECTED)


def _group_size(shape: Indices, wanted: int, profile: Profile) -> int | None:
    """The size that leaves as many groups as candidates, where so few are wanted that it pays."""
    length = shape[1]
    if (
        not isinstance(length, int)
        or length <= PAIRS
        or not 0 < wanted <= length // profile.sparse_selection
    ):
        return None
    is_heavy = wanted > MOST_SELECTED or typical(product(shape)) >= profile.selected_entries
    return power_of_two(math.isqrt(length // wanted)) if is_heavy else None


def _candidates(
    b: Lowering,
    shape: Indices,
    element: Callable[[Indices], Value],
    size: int,
    wanted: int,
    bits: int,
) -> Value:
    """The first k entries lie in the k groups of neighbours whose own first entries come first."""
    rows, length = shape
    count = b.static(ceil_divide(length, size))

    def member(row: Index, place: Index) -> Value:
        return b.select(b.less(place, length), element([row, place]), b.constant(-1, "i64"))

    def least(i: Indices) -> Value:
        return b.reduce("arith.minui", [size], lambda k: member(i[0], i[1] * size + k[0]))

    def by_index(i: Indices) -> Value:
        index = index_in(b, b.load(leaders, i))
        return entry(b, index, index)

    chosen = leaders = _in_order(b, b.generate([rows, count], least), wanted, bits)
    if not _fits_network(wanted * size, wanted):
        index_bits = b.static(length).bit_length()
        chosen = _in_order(b, b.generate([rows, wanted], by_index), wanted, index_bits)

    def candidate(i: Indices) -> Value:
        leader = b.as_index(index_in(b, b.load(chosen, [i[0], i[1] // size])), 0, count * size - 1)
        return member(i[0], leader // size * size + i[1] % size)

    return b.generate([rows, wanted * size], candidate)
