"""The shape dialect, as StableHLO's dynamic shapes use it."""

from __future__ import annotations

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    arrow_types,
    conversion,
    family,
    operands_and_attributes,
    result_only,
    terminated,
    terminator,
)

_SHAPE, _SIZE, _WITNESS = (
    Type("opaque", f"!shape.{name}") for name in ("shape", "size", "witness")
)


def _giving(result: Type) -> Syntax:
    """`%a, %b`, whose types may follow, and whose result's type is not written."""

    def syntax(p: Parser, op: Draft) -> None:
        operands_and_attributes(p, op)
        if p.accept(":"):
            p.check_types(op.operands, p.types())
        op.types = [result]

    return syntax


def _constant_shape(p: Parser, op: Draft) -> None:
    p.attr_dict(op)
    extents = p.integers()
    op.attrs["shape"] = Dense.of(extents, [len(extents)], "index")
    result_only(p, op)


def _constant(attribute: str, result: Type) -> Syntax:
    def syntax(p: Parser, op: Draft) -> None:
        op.attrs[attribute] = p.plain()
        op.types = [result]
        p.attr_dict(op)

    return syntax


def _require(p: Parser, op: Draft) -> None:
    op.operands, op.types = [p.operand()], [_WITNESS]
    p.expect(",")
    op.attrs["msg"] = p.string()
    p.attr_dict(op)


def _assuming(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    op.types = arrow_types(p)
    op.blocks = [terminated(p, p.region(), "shape.assuming_yield")]
    p.attr_dict(op)


SYNTAX: dict[str, Syntax] = {
    **family(
        "shape",
        "shape_of broadcast num_elements get_extent dim rank to_extent_tensor value_as_shape "
        "add mul div max min meet any concat",
        conversion,
    ),
    **family("shape", "cstr_broadcastable cstr_eq assuming_all", _giving(_WITNESS)),
    **family("shape", "from_extents from_extent_tensor", _giving(_SHAPE)),
    **family("shape", "shape_eq is_broadcastable", _giving(scalar("i1"))),
    "shape.assuming": _assuming,
    "shape.assuming_yield": terminator,
    "shape.const_shape": _constant_shape,
    "shape.const_size": _constant("value", _SIZE),
    "shape.const_witness": _constant("passing", _WITNESS),
    "shape.cstr_require": _require,
    "shape.index_to_size": _giving(_SIZE),
    "shape.size_to_index": _giving(INDEX),
}
