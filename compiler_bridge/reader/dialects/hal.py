"""IREE's push constants, and the ops with which its functions take and give tensors."""

from __future__ import annotations

from compiler_bridge.ir.types import Type, signless
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, result_only, sized_type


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


def _clauses(p: Parser) -> None:
    """`on(#device) wait(%fence) =>`: where and when a tensor is used, which one queue settles."""
    while p.at_keyword() and p.token != "join":
        p.take()
        if p.token == "(":
            p.skip_brackets()
    if p.accept("="):
        p.expect(">")


def _convert(p: Parser, op: Draft) -> None:
    """`%x "name" : T -> U`, of which the tensor may be written `T as T`."""

    def side() -> Type:
        type = sized_type(p)
        if p.accept("as") and signless(sized_type(p).dtype) != signless(type.dtype):
            p.fail("a tensor cannot be passed as one of another element type", op.start)
        return type.with_dtype(signless(type.dtype)) if type.dtype.startswith("ui") else type

    _clauses(p)
    op.operands = [p.operand()]
    if p.at_string():
        p.string()
    p.expect(":")
    side()
    p.expect("->")
    op.types = [side()]
    p.attr_dict(op)


def _barrier(p: Parser, op: Draft) -> None:
    """`join(%a : T) => %fence : !hal.fence`"""
    p.expect("join", "(")
    op.operands = p.typed_operands()
    op.types = [value.type for value in op.operands]
    p.expect(")", "=", ">")
    p.typed_operands()


def _dimension(p: Parser, op: Draft) -> None:
    """`<%view : !hal.buffer_view>[0] : index`"""
    p.expect("<")
    op.operands = p.typed_operands()
    p.expect(">", "[")
    op.attrs["index"] = p.integer()
    p.expect("]")
    result_only(p, op)


def _ordering(p: Parser, op: Draft) -> None:
    """An op on devices or fences, of which only the result's type matters."""
    _clauses(p)
    p.operands()
    p.expect(":")
    op.types = [p.type()]


SYNTAX: dict[str, Syntax] = {
    **family("hal", "tensor.import tensor.export", _convert),
    **family("hal", "devices.get fence.create fence.await", _ordering),
    "hal.buffer_view.dim": _dimension,
    "hal.interface.constant.load": _load,
    "hal.tensor.barrier": _barrier,
}
NORMALIZE: dict[str, Syntax] = {"hal.interface.constant.load": _check_ordinal}
