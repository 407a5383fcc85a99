"""The bufferization dialect's ops on tensors."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    functional,
    index_operands,
    result_only,
    set_segments,
    terminator,
)


def _allocate(p: Parser, op: Draft) -> None:
    sizes = index_operands(p, "(")
    copied = p.listed("(", p.operand) if p.accept("copy") else []
    hint = []
    if p.accept("size_hint"):
        p.expect("=")
        hint.append(p.operand())
    set_segments(op, sizes, copied, hint)
    result_only(p, op)


def _materialize(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect("in")
    p.accept("restrict")
    p.accept("writable")
    functional(p, op)


SYNTAX: dict[str, Syntax] = {
    "bufferization.alloc_tensor": _allocate,
    "bufferization.dealloc_tensor": terminator,
    "bufferization.materialize_in_destination": _materialize,
}
