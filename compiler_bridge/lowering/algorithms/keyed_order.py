"""The order of a stable sort by integer keys, by whichever method suits the rows."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.ir.index import Index, bounds, linearize, product
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.lowering.algorithms.bitonic_sort import MOST_SELECTED, first_entries
from compiler_bridge.lowering.algorithms.radix_sort import radix_sort
from compiler_bridge.lowering.algorithms.sort_keys import Key, entry, index_in
from compiler_bridge.lowering.algorithms.workgroups import PAIRS, Lines, pays
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.views import replaced
from compiler_bridge.target import BINDING_SIZE

# Ranking each element of a shorter row against all the others is as fast.
_SHORTEST_ROW = 16
# Each row of a `?` length costs a whole tile, however short it turns out.
_MOST_OPEN_ROWS = 1024


def suits(b: Lowering, shape: Indices, axis: int) -> bool:
    lines = Lines(shape, axis)
    is_safe = isinstance(lines.length, int) or bounds(lines.count)[1] <= _MOST_OPEN_ROWS
    is_long = bounds(lines.length)[1] > _SHORTEST_ROW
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
        return entry(
            b, b.load(key.words, lines.indices(i[0], b.as_index(named(*i)))), b.index(i[1])
        )

    entries, longest = b.generate([lines.count, lines.length], element), bounds(lines.length)[1]
    if isinstance(wanted, int) and wanted > 0 and (longest <= PAIRS or wanted <= MOST_SELECTED):
        entries = first_entries(b, entries, wanted)
    else:
        entries = radix_sort(b, entries, key.bits)
    if earlier is None:
        return entries
    return b.generate(
        entries.type.shape,
        lambda i: b.load(earlier, [i[0], b.as_index(index_in(b, b.load(entries, i)))]),
    )
