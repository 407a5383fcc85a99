"""The bufferization dialect."""

from __future__ import annotations

from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    conversion,
    family,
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
    while p.token in ("restrict", "writable"):
        op.attrs[p.take()] = True
    functional(p, op)


def _view(p: Parser, op: Draft) -> None:
    """`%a restrict : T to U`. Before LLVM 20 only the memref's type is written."""
    op.operands = [p.operand()]
    while p.token in ("restrict", "writable", "read_only"):
        op.attrs[p.take()] = True
    result_only(p, op)
    [written] = op.types
    if p.accept("to"):
        p.check_type(op.operands[0], written)
        op.types = [p.type()]
    elif op.name == "bufferization.to_tensor":
        op.types = [Type("tensor", written.dtype, written.shape)]


def _deallocate(p: Parser, op: Draft) -> None:
    """`(%a : T) if (%c) retain (%b : U)`"""
    memrefs, conditions, retained = [], [], []
    if p.accept("("):
        memrefs = p.typed_operands()
        p.expect(")", "if")
        conditions = p.listed("(", p.operand)
    if p.accept("retain"):
        p.expect("(")
        retained = p.typed_operands()
        p.expect(")")
    set_segments(op, memrefs, conditions, retained)
    op.types = [scalar("i1")] * len(retained)
    p.attr_dict(op)


def _to_buffer(p: Parser, op: Draft) -> None:
    op.name = "bufferization.to_buffer"


SYNTAX: dict[str, Syntax] = {
    "bufferization.alloc_tensor": _allocate,
    "bufferization.dealloc_tensor": terminator,
    "bufferization.materialize_in_destination": _materialize,
    "bufferization.clone": conversion,
    "bufferization.dealloc": _deallocate,
    **family("bufferization", "to_tensor to_buffer to_memref", _view),
}
NORMALIZE: dict[str, Syntax] = {"bufferization.to_memref": _to_buffer}
