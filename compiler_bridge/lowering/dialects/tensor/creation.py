"""The `tensor` ops that make a tensor from scalars, or from others laid side by side."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, product
from compiler_bridge.ir.ops import Op, Value, arguments
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import (
    common_dtype,
    expect_count,
    mixed,
    result_dtype,
    shape_from,
    tensor_of,
)


def _empty(b: Lowering, op: Op, *sizes: Value) -> Value:
    return b.splat(shape_from(b, op.result.type, sizes), 0, result_dtype(op))


def splat(b: Lowering, op: Op, value: Value, *sizes: Value) -> Value:
    if value.type.rank:
        raise Refusal(f"the value must be a scalar, but is a {value.type}")
    return b.generate(shape_from(b, op.result.type, sizes), lambda _: b.load(value, ()))


def from_elements(b: Lowering, op: Op, *elements: Value) -> Value:
    shape = shape_from(b, op.result.type, ())
    expect_count(b.static(product(shape)), elements, "elements")
    return tensor_of(b, elements, shape, result_dtype(op))


def _yielded_at(b: Lowering, op: Op, indices: Sequence[Index]) -> Value:
    expect_count(len(indices), arguments(op.body), "index arguments of the body")
    values = b.inline(op.body, [b.index(index, "i64") for index in indices])
    expect_count(1, values, "yielded value")
    return b.load(values[0], ())


def _generate(b: Lowering, op: Op, *sizes: Value) -> Value:
    return b.generate(shape_from(b, op.result.type, sizes), lambda i: _yielded_at(b, op, i))


def _pad(b: Lowering, op: Op, x: Value, *amounts: Value) -> Value:
    given = iter(amounts)
    low, high = (mixed(op.attrs[name], given, b.size) for name in ("static_low", "static_high"))
    views.check_rank(x.type.rank, low_paddings=low, high_paddings=high)
    shape = [p + n + q for p, n, q in zip(low, x.type.shape, high, strict=True)]

    def element(i: Sequence[Index]) -> Value:
        padding = _yielded_at(b, op, i)
        common_dtype(x, padding)
        if 0 in x.type.shape:
            return padding
        inner = [index - before for index, before in zip(i, low, strict=True)]
        return b.select(b.inside(inner, x.type.shape), b.load(x, inner), padding)

    return b.generate(shape, element)


RULES: dict[str, Rule] = {
    "tensor.empty": _empty,
    "tensor.splat": splat,
    "tensor.from_elements": from_elements,
    "tensor.generate": _generate,
    "tensor.pad": _pad,
    "tensor.concat": lambda b, op, *parts: views.concatenate(b, parts, op.attrs["dim"]),
}
