"""Functions. Other dialects' functions, calls and returns are read as these too."""

from __future__ import annotations

from compiler_bridge.ir.types import Type
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import terminator


def visibility_and_name(p: Parser, op: Draft) -> None:
    if p.token in ("public", "private", "nested"):
        op.attrs["sym_visibility"] = p.take()
    op.attrs["sym_name"] = p.symbol()


def function(p: Parser, op: Draft) -> None:
    """`function_type` is the pair (argument types, result types)."""

    def type_alone() -> Type:
        type = p.type()
        if p.token == "{":
            p.dictionary()
        if p.token == "loc":
            p.locations.read()
        return type

    visibility_and_name(p, op)
    named = p.arguments() if p.peek()[:1] in ("%", ")") else None
    inputs = p.listed("(", type_alone) if named is None else [type for _, type in named]
    results = []
    if p.accept("->"):
        results = p.listed("(", type_alone) if p.token == "(" else [p.type()]
    op.attrs["function_type"] = (inputs, results)
    if op.name == "spirv.func" and p.at_string():
        op.attrs["function_control"] = p.string()
    p.keyword_attr_dict(op)
    if p.token != "{" and op.attrs.get("sym_visibility") != "private" and named:
        p.expected("'{' and the function's body")
    op.blocks = [p.region(named or ()) if p.token == "{" else None]


def call(p: Parser, op: Draft) -> None:
    op.attrs["callee"] = p.symbol()
    op.operands = p.listed("(", p.operand)
    p.attr_dict(op)
    p.signature(op)


def as_function(p: Parser, op: Draft) -> None:
    op.name = "func.func"
    op.attrs.setdefault("sym_visibility", "public")
    signature = op.attrs.get("function_type")
    if not isinstance(op.attrs.get("sym_name"), str) or not isinstance(signature, tuple):
        p.fail("a function needs the attributes sym_name and function_type", op.start)
    if len(op.blocks) != 1 or op.operands or op.types:
        p.fail("a function has one region, and no operands or results", op.start)


def renamed(name: str) -> Syntax:
    def normalize(p: Parser, op: Draft) -> None:
        op.name = name

    return normalize


SYNTAX: dict[str, Syntax] = {"func.func": function, "func.call": call, "func.return": terminator}
NORMALIZE: dict[str, Syntax] = {"func.func": as_function}
