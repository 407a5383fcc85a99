"""Poison."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import result_only


def _poison(p: Parser, op: Draft) -> None:
    p.attr_dict(op)
    if p.token == "<":
        p.skip_brackets()
    result_only(p, op)


SYNTAX: dict[str, Syntax] = {"ub.poison": _poison}
