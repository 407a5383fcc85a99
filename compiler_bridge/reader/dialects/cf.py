"""Assertions and branches. A branch's `successors` are labels, each with its count of operands."""

from __future__ import annotations

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.types import is_integer, scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family


def _assert(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["msg"] = p.string()
    p.attr_dict(op)


def _successor(p: Parser, op: Draft) -> None:
    """`^next(%a : f32)`"""
    label, operands = p.label(), []
    if p.accept("("):
        operands = p.typed_operands()
        p.expect(")")
    op.operands += operands
    op.attrs.setdefault("successors", []).append((label, len(operands)))


def _branch(p: Parser, op: Draft) -> None:
    _successor(p, op)
    p.attr_dict(op)


def _conditional(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.check_type(op.operands[0], scalar("i1"))
    if p.accept("weights"):
        p.skip_brackets()
    for _ in range(2):
        p.expect(",")
        _successor(p, op)
    p.attr_dict(op)


def _switch(p: Parser, op: Draft) -> None:
    op.operands, op.attrs["case_values"] = [p.operand()], []
    p.expect(":")
    p.check_type(op.operands[0], p.type())
    p.expect(",", "[", "default", ":")
    _successor(p, op)
    while p.accept(","):
        op.attrs["case_values"].append(p.integer())
        p.expect(":")
        _successor(p, op)
    p.expect("]")
    p.attr_dict(op)


def _count_operands(p: Parser, op: Draft) -> None:
    """Generic syntax gives the labels alone, and the counts as attributes."""
    values = op.attrs.get("case_values", [])
    cases = op.attrs["case_values"] = values.values() if isinstance(values, Dense) else values
    if op.labels:
        counts = op.attrs.get("operandSegmentSizes", [0, len(op.operands)])[1:]
        if op.name == "cf.switch":
            counts = [*counts[:1], *op.attrs.get("case_operand_segments", [])]
        op.attrs["successors"] = list(zip(op.labels, counts, strict=False))
    successors, flags = op.attrs.get("successors", []), int(op.name != "cf.br")
    wanted = {"cf.br": 1, "cf.cond_br": 2, "cf.switch": 1 + len(cases)}[op.name]
    if len(successors) != wanted or flags + sum(n for _, n in successors) != len(op.operands):
        p.fail(f"{op.name} must have {wanted} successor(s), and operands for each", op.start)
    if flags and not is_integer(op.operands[0].type.dtype) and op.labels:
        p.fail(f"{op.name} chooses by an integer, not by {op.operands[0].type}", op.start)


SYNTAX: dict[str, Syntax] = {
    "cf.assert": _assert,
    "cf.br": _branch,
    "cf.cond_br": _conditional,
    "cf.switch": _switch,
}
NORMALIZE = family("cf", "br cond_br switch", _count_operands)
