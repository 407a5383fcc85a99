"""IREE's push constants."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import result_only


def _load(p: Parser, op: Draft) -> None:
    """`[5] alignment(16) : index`, or the newer `layout(...) ordinal(5) : index`."""
    if p.accept("["):
        op.attrs["ordinal"] = p.integer()
        p.expect("]")
    while p.token in ("layout", "ordinal", "alignment", "values"):
        name = p.take()
        p.expect("(")
        op.attrs[name] = p.attribute()
        p.expect(")")
    result_only(p, op)
    p.attr_dict(op)


def _check_ordinal(p: Parser, op: Draft) -> None:
    ordinal = op.attrs.get("ordinal")
    if not isinstance(ordinal, int) or ordinal < 0 or len(op.types) != 1:
        p.fail(f"expected an ordinal and one result, as in {op.name}[0] : i32", op.start)


SYNTAX: dict[str, Syntax] = {"hal.interface.constant.load": _load}
NORMALIZE: dict[str, Syntax] = {"hal.interface.constant.load": _check_ordinal}
