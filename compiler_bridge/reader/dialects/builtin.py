"""The builtin dialect."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax


def module_body(p: Parser, op: Draft) -> None:
    p.keyword_attr_dict(op)
    op.blocks = [p.region()]


def _module(p: Parser, op: Draft) -> None:
    if p.token[:1] == "@":
        op.attrs["sym_name"] = p.symbol()
    module_body(p, op)


def _cast(p: Parser, op: Draft) -> None:
    op.operands = p.typed_operands()
    p.expect("to")
    op.types = p.types()
    p.attr_dict(op)


SYNTAX: dict[str, Syntax] = {"builtin.module": _module, "builtin.unrealized_conversion_cast": _cast}
