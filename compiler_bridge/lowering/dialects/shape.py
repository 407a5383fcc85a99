"""The `shape` dialect. A shape is a tensor of extents, and a constraint is checked where it is."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.ir.index import Index, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Bundle, Lowering, Rule
from compiler_bridge.lowering.dialects.arith import renamed
from compiler_bridge.lowering.dialects.tensor.reshaping import dimension, extents
from compiler_bridge.lowering.operands import INTEGER, expect_count, identity, integers

_WITNESS = Bundle(())
_ARITHMETIC = {"add": "addi", "mul": "muli", "div": "floordivsi", "max": "maxsi", "min": "minsi"}


def _broadcast(b: Lowering, shapes: Sequence[Value]) -> list[Index]:
    return views.common_shape(b, [b.sizes(shape) for shape in shapes])


def _require_broadcastable(b: Lowering, op: Op, *shapes: Value) -> Bundle:
    _broadcast(b, shapes)
    return _WITNESS


def _require_equal(b: Lowering, op: Op, first: Value, *others: Value) -> Bundle:
    wanted = b.sizes(first)
    for other in map(b.sizes, others):
        expect_count(len(wanted), other, "extents in each shape")
        for pair in zip(wanted, other, strict=True):
            b.same(*pair)
    return _WITNESS


def _require(b: Lowering, op: Op, condition: Value) -> Bundle:
    b.check(condition, str(op.attrs["msg"]))
    return _WITNESS


def _constant_witness(b: Lowering, op: Op) -> Bundle:
    b.check(b.constant(op.attrs["passing"], "i1"), "a shape constraint does not hold")
    return _WITNESS


def _equal(b: Lowering, op: Op, *shapes: Value) -> Value:
    first, *others = map(b.sizes, shapes)
    if any(len(other) != len(first) for other in others):
        return b.constant(0, "i1")
    return b.all([b.equal(*pair) for other in others for pair in zip(first, other, strict=True)])


RULES: dict[str, Rule] = {
    **{f"shape.{name}": renamed(f"arith.{twin}", INTEGER) for name, twin in _ARITHMETIC.items()},
    **dict.fromkeys(("shape.to_extent_tensor", "shape.from_extent_tensor"), identity),
    **dict.fromkeys(("shape.index_to_size", "shape.size_to_index"), identity),
    "shape.shape_of": lambda b, op, x: extents(b, x.type.shape),
    "shape.const_shape": lambda b, op: extents(b, integers(op.attrs["shape"])),
    "shape.const_size": lambda b, op: b.constant(op.attrs["value"], "i64"),
    "shape.from_extents": lambda b, op, *sizes: extents(b, [b.size(size) for size in sizes]),
    "shape.dim": dimension,
    "shape.get_extent": lambda b, op, shape, axis: b.extract(shape, [b.as_index(axis)]),
    "shape.rank": lambda b, op, shape: b.index(shape.type.shape[0], "i64"),
    "shape.num_elements": lambda b, op, shape: b.index(product(b.sizes(shape)), "i64"),
    "shape.broadcast": lambda b, op, *shapes: extents(b, _broadcast(b, shapes)),
    "shape.concat": lambda b, op, x, y: extents(b, [*b.sizes(x), *b.sizes(y)]),
    "shape.any": lambda b, op, first, *others: first,
    "shape.shape_eq": _equal,
    "shape.cstr_broadcastable": _require_broadcastable,
    "shape.cstr_eq": _require_equal,
    "shape.cstr_require": _require,
    "shape.const_witness": _constant_witness,
    "shape.assuming_all": lambda b, op, *witnesses: _WITNESS,
    "shape.assuming": lambda b, op, witness: b.inline(op.body, []),
}
ON_TUPLES = {"shape.assuming", "shape.assuming_all"}
"""A witness is lowered as a token is."""
