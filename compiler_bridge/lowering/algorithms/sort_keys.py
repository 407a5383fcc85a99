"""Finds the integer keys that a comparator compares, so that a sort need not call it.

JAX sorts floats by `key(a) < key(b)`, and several operands by `<` on the first, or `==` on the
first and `<` on the rest. An *entry* is an i64 with an unsigned key in its high word and an
element's index in its low one, so entries in ascending order are a stable sort.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, yielded
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.ir.types import bit_width
from compiler_bridge.lowering.algorithms.workgroups import traced, word
from compiler_bridge.lowering.context import Lowering


class Key(NamedTuple):
    """A tensor of i32, of which only the low `bits` are ever set. Read as unsigned, they ascend."""

    words: Value
    bits: int


def entry(b: Lowering, key: Value, index: Value) -> Value:
    high, low = (b.convert(x, "i64", from_unsigned=True) for x in (key, index))
    return b.op("arith.ori", word(b, "shli", high, 32), low)


def key_of(b: Lowering, x: Value) -> Value:
    return b.convert(word(b, "shrui", x, 32), "i32")


def index_in(b: Lowering, x: Value) -> Value:
    return b.convert(x, "i32")


def total_order_key(b: Lowering, x: Value) -> Value:
    """An i32 that sorts as IEEE 754's total order sorts `x`, from -NaN through -0 and 0 to NaN."""
    bits = b.op("arith.bitcast", b.convert(x, "f32"), dtype="i32")
    return b.op("arith.xori", bits, word(b, "shrui", word(b, "shrsi", bits, 31), 1))


def _made_by(x: Value, name: str) -> Op | None:
    op = producer(x)
    return op if op is not None and op.name == name else None


def _comparisons(outcome: Value) -> list[Op] | None:
    """The integer comparisons of a lexicographic order, the one that decides first."""
    if (alone := _made_by(outcome, "arith.cmpi")) is not None:
        return None if alone.predicate in ("eq", "ne") else [alone]
    either = _made_by(outcome, "arith.ori")
    both = either and _made_by(either.inputs[1], "arith.andi")
    if either is None or both is None:
        return None
    first, tie = _made_by(either.inputs[0], "arith.cmpi"), _made_by(both.inputs[0], "arith.cmpi")
    if first is None or tie is None or set(first.inputs) != set(tie.inputs):
        return None
    rest = _comparisons(both.inputs[1])
    is_order = tie.predicate == "eq" and first.predicate[1:] in ("lt", "gt")
    return [first, *rest] if is_order and rest else None


def _reached(draft: Op, given: Values) -> set[Value]:
    found = set(given)
    for op in ops_of(draft.body):
        if op.regions or found.intersection(op.inputs):
            found.update(op.outputs)
    return found


def _ascending(b: Lowering, x: Value, predicate: str, descends: bool) -> list[Value]:
    """The words of a key, the high one first."""
    bits = bit_width(x.type.dtype)
    x = word(b, "xori", x, (1 << bits - 1) * (predicate[0] == "s") ^ -descends)
    if bits == 64:
        return [key_of(b, x), index_in(b, x)]
    return [b.convert(x, "i32", from_unsigned=True)]


def find_keys(
    b: Lowering, operands: Values, before: Callable[[Values, Values], Value]
) -> list[Key] | None:
    """Keys whose lexicographic order is the comparator's, if it is written as such an order."""
    dtypes, count = [x.type.dtype for x in operands], len(operands)
    with traced(b, dtypes, lambda x, y: [before(x, y), before(y, x)]) as draft:
        forward, backward = map(_comparisons, yielded(draft.body))
        if not forward or not backward:
            return None
        # The builder makes no op twice, so equal functions of equal scalars are one value.
        if [list(op.inputs) for op in forward] != [list(op.inputs)[::-1] for op in backward]:
            return None
        given = arguments(draft.body)
        of_first, of_second = _reached(draft, given[:count]), _reached(draft, given[count:])
        if any(x in of_first and x in of_second for op in forward for x in op.inputs):
            return None

        def element(i: Indices) -> Values:
            copier, own = Copier(b), [b.load(x, i) for x in operands]
            copier.block(draft.body, own * 2)
            words = []
            for op in forward:
                descends = (op.predicate[1] == "g") != (op.inputs[0] in of_second)
                words += _ascending(b, copier.get(op.inputs)[0], op.predicate, descends)
            return words

        widths = [bit_width(op.inputs[0].type.dtype) for op in forward]
        bits = [n for width in widths for n in ([32, 32] if width == 64 else [width])]
        return list(map(Key, b.generate_many(operands[0].type.shape, element), bits))
