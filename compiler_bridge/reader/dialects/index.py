"""The index dialect, whose ops write no types."""

from __future__ import annotations

from compiler_bridge.ir.types import scalar
from compiler_bridge.reader.dialects import arith
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    conversion,
    family,
    index_operands,
    operands_and_attributes,
)


def _on_indices(arity: int) -> Syntax:
    def syntax(p: Parser, op: Draft) -> None:
        operands_and_attributes(p, op)
        p.check_types(op.operands, [INDEX] * arity)
        op.types = [INDEX]

    return syntax


def _constant(p: Parser, op: Draft) -> None:
    p.attr_dict(op)
    start = p.start
    op.attrs["value"] = p.typed_number(str(p.integer()), INDEX, start)
    op.types = [INDEX]
    p.attr_dict(op)


def _compare(p: Parser, op: Draft) -> None:
    op.attrs["pred"] = p.keyword(*arith.PREDICATES["arith.cmpi"])
    op.operands, op.types = index_operands(p, "("), [scalar("i1")]
    p.attr_dict(op)


SYNTAX: dict[str, Syntax] = {
    **family(
        "index",
        "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu "
        "shl shrs shru and or xor",
        _on_indices(2),
    ),
    **family("index", "casts castu", conversion),
    "index.bool.constant": arith.constant,
    "index.cmp": _compare,
    "index.constant": _constant,
    "index.sizeof": _on_indices(0),
}
