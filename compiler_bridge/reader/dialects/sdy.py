"""Shardy. Meshes and shardings mean nothing on one device, so their text is passed over."""

from __future__ import annotations

from compiler_bridge.reader.dialects.stablehlo.simple import constant
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family, terminator

_ANNOTATIONS = """
    all_gather all_reduce all_slice all_to_all collective_permute data_flow_edge propagation_barrier
    reduce_scatter replicated_to_unreduced reshard sharded_to_unreduced sharding_constraint
    sharding_group
"""


def _skip_shardings(p: Parser) -> None:
    """Move past any run of `<...>`, `[...]`, `{...}` and `word = value`."""
    while p.token in ("<", "[", "{", "=") or p.at_keyword() or p.at_number():
        if p.token in ("<", "[", "{"):
            p.skip_brackets()
        else:
            p.take()


def _mesh(p: Parser, op: Draft) -> None:
    """`@mesh = <["x"=2]>`"""
    op.attrs["sym_name"] = p.symbol()
    p.expect("=")
    op.attrs["mesh"] = p.skip_brackets()
    p.attr_dict(op)


def _annotation(p: Parser, op: Draft) -> None:
    """`%a <@mesh, [{"x"}]> : type`. Some ops have axes before the operand too."""
    _skip_shardings(p)
    op.operands = [p.operand()]
    _skip_shardings(p)
    p.expect(":")
    type = p.type()
    p.check_types(op.operands, [type])
    op.types = [] if op.name == "sdy.sharding_group" else [type]


def _computation(p: Parser, op: Draft) -> None:
    """`<"name">(%a) in_shardings=[...] (%x: type) {...} : types`"""
    _skip_shardings(p)
    op.operands = p.listed("(", p.operand)
    _skip_shardings(p)
    op.blocks = [p.region(p.arguments())]
    p.attr_dict(op)
    p.signature(op)


SYNTAX: dict[str, Syntax] = {
    **family("sdy", _ANNOTATIONS, _annotation),
    **family("sdy", "manual_computation named_computation", _computation),
    "sdy.constant": constant,
    "sdy.mesh": _mesh,
    "sdy.return": terminator,
}
