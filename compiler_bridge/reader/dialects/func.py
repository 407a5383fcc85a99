"""Functions. Other dialects' functions, calls and returns are read as these too."""

from __future__ import annotations

from typing import Any

from compiler_bridge.ir.types import Type
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import terminator
from compiler_bridge.reader.values import Argument

_NAMES = ("jax.arg_info", "jax.result_info", "iree.abi.name")
_DONORS = ("jax.buffer_donor", "tf.aliasing_output")


def visibility_and_name(p: Parser, op: Draft) -> None:
    if p.token in ("public", "private", "nested"):
        op.attrs["sym_visibility"] = p.take()
    op.attrs["sym_name"] = p.symbol()


def function(p: Parser, op: Draft) -> None:
    """`function_type` is the pair (argument types, result types)."""
    notes: list[tuple[dict[str, Any], str]] = []

    def annotated_type() -> Type:
        type = p.type()
        attributes = p.dictionary() if p.token == "{" else {}
        notes.append((attributes, p.locations.read() if p.token == "loc" else ""))
        return type

    def argument() -> Argument:
        name = p.name()
        p.expect(":")
        return name, annotated_type()

    visibility_and_name(p, op)
    named = p.listed("(", argument) if p.peek()[:1] in ("%", ")") else None
    inputs = p.listed("(", annotated_type) if named is None else [type for _, type in named]
    results = []
    if p.accept("->"):
        results = p.listed("(", annotated_type) if p.token == "(" else [p.type()]
    op.attrs["arg_attrs"] = [attributes for attributes, _ in notes[: len(inputs)]]
    op.attrs["res_attrs"] = [attributes for attributes, _ in notes[len(inputs) :]]
    p.locations.name_arguments(op.attrs, [location for _, location in notes[: len(inputs)]])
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
    _keep_annotations(op.attrs)


def _keep_annotations(attrs: dict[str, Any]) -> None:
    """Of what exporters say about arguments and results, only names and donations matter."""
    on_arguments, on_results = (
        [each if isinstance(each, dict) else {} for each in given]
        if isinstance(given, list)
        else []
        for given in (attrs.pop("arg_attrs", None), attrs.pop("res_attrs", None))
    )
    for key, given in (("argument_names", on_arguments), ("result_names", on_results)):
        names = [next((str(each[k]) for k in _NAMES if k in each), "") for each in given]
        if any(names):
            attrs[key] = names
    if donated := [k for k, each in enumerate(on_arguments) if not each.keys().isdisjoint(_DONORS)]:
        attrs["donated"] = donated


def renamed(name: str) -> Syntax:
    def normalize(p: Parser, op: Draft) -> None:
        op.name = name

    return normalize


SYNTAX: dict[str, Syntax] = {"func.func": function, "func.call": call, "func.return": terminator}
NORMALIZE: dict[str, Syntax] = {"func.func": as_function}
