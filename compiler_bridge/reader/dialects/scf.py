"""Structured control flow."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    arrow_types,
    family,
    index_operands,
    mixed_list,
    set_segments,
    terminated,
    terminator,
)
from compiler_bridge.reader.values import Argument


def _body(p: Parser, named: Sequence[Argument] = ()) -> Block:
    return terminated(p, p.region(named), "scf.yield")


def carried(p: Parser, op: Draft, word: str) -> tuple[list[Argument], list[Value]]:
    """`iter_args(%a = %x) -> (f32)`, or nothing."""
    if not p.accept(word):
        return [], []
    names, values = p.assignments()
    p.expect("->")
    op.types = p.result_types()
    p.check_types(values, op.types)
    return list(zip(names, op.types, strict=True)), values


def _for(p: Parser, op: Draft) -> None:
    if p.accept("unsigned"):
        op.attrs["unsignedCmp"] = True
    counter = p.name()
    for word in ("=", "to", "step"):
        p.expect(word)
        op.operands.append(p.operand())
    named, initial = carried(p, op, "iter_args")
    type = p.type() if p.accept(":") else INDEX
    p.check_types(op.operands, [type] * 3)
    op.operands += initial
    op.blocks = [_body(p, [(counter, type), *named])]
    p.attr_dict(op)


def _condition_operand(p: Parser) -> Value:
    condition = p.operand()
    p.check_type(condition, scalar("i1"))
    return condition


def _if(p: Parser, op: Draft) -> None:
    op.operands = [_condition_operand(p)]
    op.types = arrow_types(p)
    op.blocks = [_body(p), _body(p) if p.accept("else") else None]
    if op.types and op.blocks[1] is None:
        p.expected("'else', since this scf.if has results")
    p.attr_dict(op)


def _while(p: Parser, op: Draft) -> None:
    names, op.operands = p.assignments() if p.token == "(" else ([], [])
    p.signature(op)
    types = [value.type for value in op.operands]
    before = p.region(list(zip(names, types, strict=True)))
    p.expect("do")
    op.blocks = [before, _body(p)]
    p.keyword_attr_dict(op)


def _condition(p: Parser, op: Draft) -> None:
    p.expect("(")
    condition = _condition_operand(p)
    p.expect(")")
    terminator(p, op)
    op.operands.insert(0, condition)


def _index_switch(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.attr_dict(op)
    if p.accept("->"):
        op.types = p.result_types() if p.token == "(" else p.types()
    op.attrs["cases"] = []
    while p.accept("case"):
        op.attrs["cases"].append(p.integer())
        op.blocks.append(_body(p))
    p.expect("default")
    op.blocks.insert(0, _body(p))


def _execute_region(p: Parser, op: Draft) -> None:
    op.types = arrow_types(p)
    p.accept("no_inline")
    op.blocks = [_body(p)]
    p.attr_dict(op)


def _counters(p: Parser) -> list[Argument]:
    return [(name, INDEX) for name in p.listed("(", p.name)]


def _forall(p: Parser, op: Draft) -> None:
    counters = _counters(p)
    if p.accept("in"):
        bounds = [([0] * len(counters), []), mixed_list(p, "("), ([1] * len(counters), [])]
    else:
        bounds = []
        for word in ("=", "to", "step"):
            p.expect(word)
            bounds.append(mixed_list(p, "("))
    for name, (entries, _) in zip(("LowerBound", "UpperBound", "Step"), bounds, strict=True):
        op.attrs[f"static{name}"] = entries
    shared, outputs = carried(p, op, "shared_outs")
    set_segments(op, *(values for _, values in bounds), outputs)
    op.blocks = [terminated(p, p.region([*counters, *shared]), "scf.forall.in_parallel")]
    p.attr_dict(op)


def _in_parallel(p: Parser, op: Draft) -> None:
    op.blocks = [p.region()]
    p.attr_dict(op)


def _parallel(p: Parser, op: Draft) -> None:
    counters = _counters(p)
    bounds = []
    for word in ("=", "to", "step"):
        p.expect(word)
        bounds.append(index_operands(p, "("))
    set_segments(op, *bounds, p.listed("(", p.operand) if p.accept("init") else [])
    op.types = arrow_types(p)
    op.blocks = [terminated(p, p.region(counters), "scf.reduce")]
    p.attr_dict(op)


def _reduce(p: Parser, op: Draft) -> None:
    if p.accept("("):
        op.operands = p.typed_operands()
        p.expect(")")
        op.blocks = p.separated(p.region)
    p.attr_dict(op)


SYNTAX: dict[str, Syntax] = {
    **family("scf", "yield reduce.return", terminator),
    "scf.condition": _condition,
    "scf.execute_region": _execute_region,
    "scf.for": _for,
    "scf.forall": _forall,
    "scf.forall.in_parallel": _in_parallel,
    "scf.if": _if,
    "scf.index_switch": _index_switch,
    "scf.parallel": _parallel,
    "scf.reduce": _reduce,
    "scf.while": _while,
}
