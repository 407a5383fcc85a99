"""IREE's functions, globals and barriers."""

from __future__ import annotations

from compiler_bridge.ir.ops import producer
from compiler_bridge.ir.types import scalar
from compiler_bridge.reader.dialects import arith, func, ml_program
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, passthrough, result_only, terminator
from compiler_bridge.reader.types import UNREAD


def _global(p: Parser, op: Draft) -> None:
    ml_program.global_name(p, op)
    p.attr_dict(op)
    if p.accept(":"):
        op.attrs["type"] = p.type()
    if p.accept("="):
        op.attrs["initial_value"] = value = p.attribute()
        op.attrs.setdefault("type", scalar("i1") if isinstance(value, bool) else p.constant_type)
        if op.attrs["type"] is UNREAD:
            p.fail("this global needs a type, as in `= 0 : i32`", op.start)


def _store(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["global"] = p.symbol()
    p.attr_dict(op)
    p.expect(":")
    p.check_types(op.operands, [p.type()])


def _indirect(p: Parser, op: Draft) -> None:
    """`%pointer : P -> T` loads, and `%value, %pointer : T -> P` stores."""
    p.accept("immutable")
    op.operands = p.operands()
    p.attr_dict(op)
    p.expect(":")
    first = p.type()
    p.expect("->")
    if op.name == "util.global.load.indirect":
        op.types = [p.type()]
        p.check_types(op.operands, [first])
    else:
        p.check_types(op.operands, [first, p.type()])


def _assume(p: Parser, op: Draft) -> None:
    """`%a<umin = 1>, %b[<udiv = 2>] : index, index`"""

    def assumed() -> None:
        op.operands.append(p.operand())
        p.skip_brackets()

    p.separated(assumed)
    p.expect(":")
    op.types = p.types()
    p.check_types(op.operands, op.types)


def _direct(p: Parser, op: Draft) -> None:
    """An access through a global's address is read as an access of that global."""
    address = producer(op.operands[-1]) if op.operands else None
    if address is None or address.name != "util.global.address":
        p.fail("the pointer must come straight from a util.global.address", op.start)
    op.name, op.attrs["global"] = op.name.removesuffix(".indirect"), address.attrs.get("global")
    op.operands.pop()


SYNTAX: dict[str, Syntax] = {
    **family("util", "optimization_barrier do_not_optimize", passthrough),
    **family("util", "global.load.indirect global.store.indirect", _indirect),
    "util.assume.int": _assume,
    "util.call": func.call,
    "util.global.address": ml_program.load,
    "util.null": result_only,
    "util.func": func.function,
    "util.global": _global,
    "util.global.load": ml_program.load,
    "util.global.store": _store,
    "util.return": terminator,
    "util.unfoldable_constant": arith.constant,
}
NORMALIZE: dict[str, Syntax] = {
    **family("util", "global.load.indirect global.store.indirect", _direct),
    "util.call": func.renamed("func.call"),
    "util.func": func.as_function,
    "util.return": func.renamed("func.return"),
}
