"""The affine dialect's index arithmetic."""

from __future__ import annotations

from xdsl.ir.affine import AffineMap

from compiler_bridge.ir.ops import Value
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import INDEX, family, index_operands, mixed_list, set_segments


def _apply(p: Parser, op: Draft) -> None:
    op.attrs["map"] = map = p.attribute()
    if not isinstance(map, AffineMap):
        p.fail(f"{op.name} takes an affine map", op.start)
    dimensions = index_operands(p, "(")
    symbols = index_operands(p, "[") if p.token == "[" else []
    if (len(dimensions), len(symbols)) != (map.num_dims, map.num_symbols):
        takes = f"{map.num_dims} dimension(s) and {map.num_symbols} symbol(s)"
        p.fail(f"this map takes {takes}, not {len(dimensions)} and {len(symbols)}", op.start)
    op.operands, op.types = dimensions + symbols, [INDEX]
    p.attr_dict(op)


def _basis(p: Parser, op: Draft, word: str) -> list[Value]:
    """`by (%n, 4) : index`"""
    p.expect(word)
    op.attrs["static_basis"], values = mixed_list(p, "(")
    p.attr_dict(op)
    p.expect(":")
    op.types = p.types()
    return values


def _delinearize(p: Parser, op: Draft) -> None:
    op.operands = [p.operand(), *_basis(p, op, "into")]


def _linearize(p: Parser, op: Draft) -> None:
    if p.accept("disjoint"):
        op.attrs["disjoint"] = True
    set_segments(op, index_operands(p, "["), _basis(p, op, "by"))


SYNTAX: dict[str, Syntax] = {
    **family("affine", "apply min max", _apply),
    "affine.delinearize_index": _delinearize,
    "affine.linearize_index": _linearize,
}
