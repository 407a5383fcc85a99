"""Globals, as torch-mlir writes them."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, result_only


def global_name(p: Parser, op: Draft) -> None:
    """`private mutable @name`"""
    if p.token in ("public", "private", "nested"):
        op.attrs["sym_visibility"] = p.take()
    if p.accept("mutable"):
        op.attrs["is_mutable"] = True
    op.attrs["sym_name"] = p.symbol()


def _global(p: Parser, op: Draft) -> None:
    global_name(p, op)
    if p.accept("("):
        op.attrs["value"] = p.attribute()
        p.expect(")")
    p.expect(":")
    op.attrs["type"] = p.type()
    p.attr_dict(op)


def load(p: Parser, op: Draft) -> None:
    p.accept("immutable")
    op.attrs["global"] = p.symbol()
    result_only(p, op)
    p.attr_dict(op)


def _store(p: Parser, op: Draft) -> None:
    op.attrs["global"] = p.symbol()
    p.expect("=")
    op.operands = p.typed_operands()
    p.attr_dict(op)


SYNTAX: dict[str, Syntax] = {
    **family("ml_program", "global_load global_load_const", load),
    "ml_program.global": _global,
    "ml_program.global_store": _store,
}
