"""IREE's functions, globals and barriers."""

from __future__ import annotations

from compiler_bridge.reader.dialects import arith, func, ml_program
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, passthrough, terminator


def _global(p: Parser, op: Draft) -> None:
    ml_program.global_name(p, op)
    p.attr_dict(op)
    if p.accept(":"):
        op.attrs["type"] = p.type()
    if p.accept("="):
        op.attrs["initial_value"] = p.attribute()
        op.attrs.setdefault("type", p.constant_type)


def _store(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["global"] = p.symbol()
    p.attr_dict(op)
    p.expect(":")
    p.check_types(op.operands, [p.type()])


SYNTAX: dict[str, Syntax] = {
    **family("util", "optimization_barrier do_not_optimize", passthrough),
    "util.call": func.call,
    "util.func": func.function,
    "util.global": _global,
    "util.global.load": ml_program.load,
    "util.global.store": _store,
    "util.return": terminator,
    "util.unfoldable_constant": arith.constant,
}
NORMALIZE: dict[str, Syntax] = {
    "util.call": func.renamed("func.call"),
    "util.func": func.as_function,
    "util.return": func.renamed("func.return"),
}
