"""IREE's dispatch regions, and the constants with which its tests hide a value from folding."""

from __future__ import annotations

from compiler_bridge.ir.dense import Dense
from compiler_bridge.reader.dialects import arith
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, sized_type, terminated, terminator


def _constant(p: Parser, op: Draft) -> None:
    arith.constant(p, op)
    if p.accept("->"):
        op.types = [p.type()]


def _dispatch_region(p: Parser, op: Draft) -> None:
    """The workload, and the region that counts workgroups, say how IREE would run it."""
    if p.token == "[":
        p.listed("[", p.operand)
    if p.accept("->"):
        op.types = p.listed("(", lambda: sized_type(p))
    p.keyword_attr_dict(op)
    op.blocks = [terminated(p, p.region(), "flow.return")]
    if p.accept("count"):
        named = p.arguments()
        p.expect("->")
        p.result_types()
        op.blocks.append(p.region(named))


def _reshape(p: Parser, op: Draft) -> None:
    """`%t : tensor<?xf32>{%n} -> tensor<?x1xf32>{%n}`"""
    op.operands = [p.operand()]
    p.expect(":")
    p.check_type(op.operands[0], sized_type(p, op.operands))
    p.expect("->")
    op.types = [sized_type(p, op.operands)]


def _placed(p: Parser, op: Draft) -> None:
    """`%t : T`, and for some ops `to #device` or `on #device`."""
    op.operands = [p.operand()]
    p.expect(":")
    op.types = [sized_type(p)]
    p.check_types(op.operands, op.types)
    if p.accept("to") or p.accept("on"):
        p.attribute()


SYNTAX: dict[str, Syntax] = {
    **family("flow", "tensor.constant tensor.dynamic_constant", _constant),
    **family("flow", "tensor.clone tensor.transfer tensor.barrier tensor.tie_shape", _placed),
    "flow.dispatch.region": _dispatch_region,
    "flow.return": terminator,
    "flow.tensor.reshape": _reshape,
}


def named_parameter(p: Parser) -> Dense:
    """`<"scope"::"key"> : type`, a weight that the checkpoint holds under its key."""
    start = p.start
    p.expect("<")
    name = p.string()
    while p.accept(":") or p.accept("::"):
        name = p.string() if p.at_string() else name
    if p.accept(","):
        p.dictionary()
    return p.resources.constant(name, *p.tensor_type_of_constant(), start)


ATTRIBUTES = {"flow.parameter.named": named_parameter}
