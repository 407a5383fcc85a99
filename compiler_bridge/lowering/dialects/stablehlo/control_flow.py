"""Loops, branches, `map`, and the tuples and tokens that they may carry."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value, yielded
from compiler_bridge.lowering.context import Bundle, Lowering, bundled, flattened
from compiler_bridge.lowering.dialects.stablehlo.attributes import integer, integers
from compiler_bridge.lowering.dialects.stablehlo.reduction import shared_shape
from compiler_bridge.lowering.dialects.stablehlo.regions import blocks_of, check_scalars
from compiler_bridge.lowering.operands import identity


def _regrouped(sources: Sequence[Value], tensors: Sequence[Value]) -> list[Any]:
    return bundled([source.type for source in sources], iter(tensors))


def _check_count(values: Sequence[Value], op: Op, what: str) -> None:
    if len(values) != len(op.outputs):
        raise Refusal(f"it has {len(op.outputs)} results, but {len(values)} {what}")


def _check_single(value: Value, dtype: str, what: str) -> None:
    if value.type.container != "tensor" or (value.type.rank, value.type.dtype) != (0, dtype):
        raise Refusal(f"{what} must be a tensor<{dtype}>, not {value.type}")


def _while(b: Lowering, op: Op, *operands: Value) -> list[Any]:
    condition, body = blocks_of(op, 2)
    _check_count(op.inputs, op, "operands")
    _check_count(yielded(body), op, "values that its body returns")
    if len(yielded(condition)) != 1:
        raise Refusal("its condition must return one value")
    _check_single(yielded(condition)[0], "i1", "its condition")

    def run(block: Block, state: Sequence[Value]) -> list[Value]:
        return list(flattened(b.inline(block, _regrouped(op.inputs, state))))

    inits = list(flattened(operands))
    final = b.while_(inits, lambda s: run(condition, s)[0], lambda s: run(body, s))
    return _regrouped(op.outputs, final)


def _branch(b: Lowering, op: Op, block: Block) -> list[Value]:
    _check_count(yielded(block), op, "values that a branch returns")
    return list(flattened(b.inline(block, [])))


def _if(b: Lowering, op: Op, condition: Value) -> list[Any]:
    then, otherwise = blocks_of(op, 2)
    _check_single(op.inputs[0], "i1", "its condition")
    results = b.if_(condition, lambda: _branch(b, op, then), lambda: _branch(b, op, otherwise))
    return _regrouped(op.outputs, results)


def _case(b: Lowering, op: Op, index: Value) -> list[Any]:
    """Bisects the branches. Read as unsigned, any index out of range leads to the last."""
    _check_single(op.inputs[0], "i32", "its index")
    branches = op.blocks
    if not branches:
        raise Refusal("it needs at least one branch")

    def choose(start: int, stop: int) -> Sequence[Value]:
        if stop - start == 1:
            return _branch(b, op, branches[start])
        middle = (start + stop) // 2
        below = b.compare("lt", index, b.like(index, middle), unsigned=True)
        return b.if_(below, lambda: choose(start, middle), lambda: choose(middle, stop))

    return _regrouped(op.outputs, choose(0, len(branches)))


def _map(b: Lowering, op: Op, *operands: Value) -> Value:
    (body,) = blocks_of(op, 1)
    check_scalars(body, len(operands), 1)
    axes = list(range(len(shared_shape(b, operands))))
    if integers(op.attrs, "dimensions", axes) != axes:
        raise Refusal(f"its dimensions must be {axes}")
    return b.generate(
        shared_shape(b, operands), lambda i: b.inline(body, [b.load(x, i) for x in operands])[0]
    )


def _get_tuple_element(b: Lowering, op: Op, bundle: Value | Bundle) -> Any:
    index = integer(op.attrs, "index")
    if not isinstance(bundle, Bundle) or not 0 <= index < len(bundle.members):
        raise Refusal(f"{op.inputs[0].type} has no element {index}")
    return bundle.members[index]


def _token(b: Lowering, op: Op, *earlier: Bundle) -> Bundle:
    return Bundle(())


RULES = {
    "after_all": _token,
    "case": _case,
    "create_token": _token,
    "get_tuple_element": _get_tuple_element,
    "if": _if,
    "map": _map,
    "optimization_barrier": identity,
    "tuple": lambda b, op, *members: Bundle(members),
    "while": _while,
}
