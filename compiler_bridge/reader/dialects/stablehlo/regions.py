"""Ops whose custom syntax holds regions."""

from __future__ import annotations

from compiler_bridge.ir.ops import Value, arguments
from compiler_bridge.ir.quantized_type import QuantizedType
from compiler_bridge.ir.types import tensor
from compiler_bridge.reader.parser import Draft, Parser
from compiler_bridge.reader.syntax import functional


def reduce(p: Parser, op: Draft) -> None:
    """`(%a init: %i), ... across dimensions = [0] : types`, with `applies OP` or a `reducer`."""

    def input_and_init() -> tuple[Value, Value]:
        p.expect("(")
        operand = p.operand()
        p.expect("init", ":")
        init = p.operand()
        p.expect(")")
        return operand, init

    pairs = p.separated(input_and_init)
    op.operands = [operand for operand, _ in pairs] + [init for _, init in pairs]
    applied = p.keyword() if p.accept("applies") else None
    p.expect("across", "dimensions", "=")
    op.attrs["dimensions"] = p.integers()
    p.attr_dict(op)
    p.signature(op)
    if applied is not None:
        init = op.operands[-1].type
        element = init if isinstance(init, QuantizedType) else tensor((), init.dtype)
        block = p.block([element] * 2)
        p.add(block, "stablehlo.return", p.add(block, applied, arguments(block), [element]).outputs)
        op.blocks = [block]
        return
    # Each bracket holds one input's two arguments, but the block takes all first ones first.
    p.expect("reducer")
    start, brackets = p.start, [p.arguments() for _ in pairs]
    if any(len(bracket) != 2 for bracket in brackets):
        p.fail("a reducer has two arguments, in a bracket of their own, for each input", start)
    op.blocks = [p.region([bracket[side] for side in (0, 1) for bracket in brackets])]


def while_loop(p: Parser, op: Draft) -> None:
    """`(%i = %a) : types cond {...} do {...}`"""
    names, op.operands = p.assignments()
    if names:
        p.expect(":")
        op.types = p.types()
        p.check_types(op.operands, op.types)
    p.keyword_attr_dict(op)
    for keyword in ("cond", "do"):
        p.expect(keyword)
        op.blocks.append(p.region(list(zip(names, op.types, strict=True))))


def composite(p: Parser, op: Draft) -> None:
    """`"name" %a, %b ({...}) {attrs} : types`"""
    op.attrs["name"] = p.string()
    op.operands = p.operands()
    if p.token == "(":
        op.blocks = p.listed("(", p.region)
    functional(p, op)
