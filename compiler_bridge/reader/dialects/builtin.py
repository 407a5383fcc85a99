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


SYNTAX: dict[str, Syntax] = {"builtin.module": _module}
