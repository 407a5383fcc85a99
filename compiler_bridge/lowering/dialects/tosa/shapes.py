"""Arithmetic on `!tosa.shape` values, which the host does on index expressions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir import index
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import Rules, attribute, single
from compiler_bridge.lowering.operands import tensor_of

_ARITHMETIC: dict[str, Callable[[Index, Index], Index]] = {
    "add_shape": lambda x, y: x + y,
    "sub_shape": lambda x, y: x - y,
    "mul_shape": lambda x, y: x * y,
    "max_shape": index.maximum,
    "min_shape": index.minimum,
}
_DIVISIONS: dict[str, Callable[[Index, Index], Index]] = {
    "div_ceil_shape": index.ceil_divide,
    "div_floor_shape": index.floor_divide,
    "mod_shape": index.modulo,
}
# Each function, and the numbers that it is defined for.
_POWERS: dict[str, tuple[Callable[[int], int], range]] = {
    "exp2_shape": (lambda n: 1 << n, range(31)),
    "log2_ceil_shape": (lambda n: (n - 1).bit_length(), range(1, 2**63)),
    "log2_floor_shape": (lambda n: n.bit_length() - 1, range(1, 2**63)),
}


def _shape(b: Lowering, extents: Sequence[Index]) -> Value:
    return tensor_of(b, [b.index(extent, "i64") for extent in extents], [len(extents)], "i64")


def _pairs(b: Lowering, x: Value, y: Value) -> list[tuple[Index, Index]]:
    b.same_shape(x.type, y.type)
    return list(zip(b.sizes(x), b.sizes(y), strict=True))


def _binary(name: str, b: Lowering, op: Op, x: Value, y: Value) -> Value:
    pairs = _pairs(b, x, y)
    if name in _DIVISIONS and any(index.bounds(divisor)[1] < 1 for _, divisor in pairs):
        raise Refusal("each divisor must be at least 1")
    return _shape(b, [(_ARITHMETIC | _DIVISIONS)[name](*pair) for pair in pairs])


def _power(name: str, b: Lowering, op: Op, x: Value) -> Value:
    function, domain = _POWERS[name]
    numbers = [b.static(extent) for extent in b.sizes(x)]
    if not all(number in domain for number in numbers):
        raise Refusal(f"it is not defined for {numbers}")
    return _shape(b, [function(number) for number in numbers])


def _dim(b: Lowering, op: Op, x: Value) -> Value:
    axis = attribute(op, "axis")
    views.check_axes([axis], x.type.rank)
    return _shape(b, [x.type.shape[axis]])


def _concat_shape(b: Lowering, op: Op, *shapes: Value) -> Value:
    return _shape(b, [extent for shape in shapes for extent in b.sizes(shape)])


def _slice_shape(b: Lowering, op: Op, x: Value, start: Value, size: Value) -> Value:
    extents = b.sizes(x)
    first, count = (b.static(b.size(single(b, value))) for value in (start, size))
    if not 0 <= first < first + count <= len(extents):
        raise Refusal(f"cannot take {count} extents from {first} on, of {len(extents)}")
    return _shape(b, extents[first : first + count])


def _assert_equal_shape(b: Lowering, op: Op, x: Value, y: Value) -> list[Value]:
    for one, other in _pairs(b, x, y):
        agree = b.equal(one, other)
        if op.attrs.get("allow_broadcast"):
            agree = b.op("arith.ori", agree, b.op("arith.ori", b.equal(one, 1), b.equal(other, 1)))
        b.check(agree, "the two shapes must be equal")
    return []


RULES: Rules = {
    **{name: partial(_binary, name) for name in _ARITHMETIC | _DIVISIONS},
    **{name: partial(_power, name) for name in _POWERS},
    "assert_equal_shape": _assert_equal_shape,
    "concat_shape": _concat_shape,
    "dim": _dim,
    "slice_shape": _slice_shape,
}
