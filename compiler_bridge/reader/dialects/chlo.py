"""CHLO. An op that is not listed has only the generic syntax."""

from __future__ import annotations

from compiler_bridge.reader.dialects.stablehlo.dimensions import DOT_FIELDS, struct
from compiler_bridge.reader.dialects.stablehlo.simple import constant
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import conversion, family, functional, set_segments

_ELEMENTWISE = """
    acos acosh asin asinh atan atanh bessel_i1e conj cosh digamma erf erf_inv erfc is_inf
    is_neg_inf is_pos_inf lgamma mulhi next_after polygamma sinh square tan zeta
"""
_BROADCASTING = """
    add and atan2 compare complex divide maximum minimum multiply next_after or polygamma power
    remainder select shift_left shift_right_arithmetic shift_right_logical subtract xor zeta
"""


def _top_k(p: Parser, op: Draft) -> None:
    """`(%a, k = 2, is_stable = true) : type -> (type, type)`"""
    p.expect("(")
    op.operands = [p.operand()]
    while p.accept(","):
        name = p.keyword("k", "is_stable")
        p.expect("=")
        op.attrs[name] = p.plain()
    p.expect(")")
    p.attr_dict(op)
    p.expect(":")
    p.check_types(op.operands, [p.type()])
    p.expect("->")
    op.types = p.result_types()


def _scan(p: Parser, op: Draft) -> None:
    """`(%a) inits (%i) dimension = 0 attributes {attrs} {...} : types`"""
    inputs = p.listed("(", p.operand)
    p.expect("inits")
    set_segments(op, inputs, p.listed("(", p.operand))
    p.expect("dimension", "=")
    op.attrs["dimension"] = p.integer()
    p.keyword_attr_dict(op)
    op.blocks = [p.region()]
    p.signature(op)


SYNTAX: dict[str, Syntax] = {
    **family("chlo", _ELEMENTWISE, conversion),
    **family("chlo", [f"broadcast_{name}" for name in _BROADCASTING.split()], functional),
    "chlo.constant": constant,
    "chlo.scan": _scan,
    "chlo.top_k": _top_k,
}
ATTRIBUTES = {"chlo.ragged_dot": struct(f"{DOT_FIELDS} lhs_ragged_dimensions rhs_group_dimensions")}
