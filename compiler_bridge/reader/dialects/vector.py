"""The vector dialect's basic ops."""

from __future__ import annotations

from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    conversion,
    family,
    mixed_list,
    operands_and_attributes,
    result_only,
    uniform,
)


def _position(p: Parser, op: Draft) -> Type:
    """`%v[0, %i] : T`"""
    op.operands.append(p.operand())
    op.attrs["static_position"], positions = mixed_list(p)
    op.operands += positions
    p.attr_dict(op)
    p.expect(":")
    return p.type()


def _extract(p: Parser, op: Draft) -> None:
    op.types = [_position(p, op)]
    p.expect("from")
    p.check_type(op.operands[0], p.type())


def _insert(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    p.check_type(op.operands[0], _position(p, op))
    p.expect("into")
    op.types = [p.type()]
    p.check_type(op.operands[1], op.types[0])


def _reduction(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = p.plain()
    p.expect(",")
    operands_and_attributes(p, op)
    p.expect(":")
    p.check_types(op.operands[:1], [p.type()])
    p.expect("into")
    op.types = [p.type()]


def _multi_reduction(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = p.plain()
    p.expect(",")
    operands_and_attributes(p, op)
    op.attrs["reduction_dims"] = p.integers()
    p.expect(":")
    source = p.type()
    p.expect("to")
    op.types = [p.type()]
    p.check_types(op.operands, [source, *op.types])


def _transpose(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["permutation"] = p.integers()
    conversion(p, op)


def _shuffle(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    op.attrs["mask"] = mask = p.integers()
    p.attr_dict(op)
    p.expect(":")
    types = p.types()
    p.check_types(op.operands, types)
    op.types = [Type("vector", types[0].dtype, (len(mask), *types[0].shape[1:]))]


def _to_elements(p: Parser, op: Draft) -> None:
    uniform(1)(p, op)
    op.types = [scalar(op.types[0].dtype)] * op.result_count


SYNTAX: dict[str, Syntax] = {
    **family("vector", "broadcast shape_cast bitcast extract_strided_slice", conversion),
    **family("vector", "splat from_elements step", result_only),
    "vector.extract": _extract,
    "vector.fma": uniform(3),
    "vector.insert": _insert,
    "vector.multi_reduction": _multi_reduction,
    "vector.reduction": _reduction,
    "vector.shuffle": _shuffle,
    "vector.to_elements": _to_elements,
    "vector.transpose": _transpose,
}
