"""Assertions. Branches are unknown ops here, and are refused."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax


def _assert(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["msg"] = p.string()
    p.attr_dict(op)


SYNTAX: dict[str, Syntax] = {"cf.assert": _assert}
