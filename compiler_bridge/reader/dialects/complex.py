"""The complex dialect."""

from __future__ import annotations

from compiler_bridge.ir.types import Type, part_dtype
from compiler_bridge.reader.dialects.math import integer_power
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    conversion,
    family,
    result_only,
    truth_like,
    typed,
    uniform,
)


def _part_of(type: Type) -> list[Type]:
    return [type.with_dtype(part_dtype(type.dtype))]


def _constant(p: Parser, op: Draft) -> None:
    op.attrs["value"] = p.listed("[", p.attribute)
    result_only(p, op)


def _create(p: Parser, op: Draft) -> None:
    result_only(p, op)
    p.check_types(op.operands, _part_of(op.types[0]) * 2)


SYNTAX: dict[str, Syntax] = {
    **family(
        "complex", "neg conj sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh", uniform(1)
    ),
    **family("complex", "add sub mul div pow atan2", uniform(2)),
    **family("complex", "re im abs angle", typed(_part_of, 1)),
    **family("complex", "eq neq", typed(truth_like, 2)),
    "complex.bitcast": conversion,
    "complex.constant": _constant,
    "complex.create": _create,
    "complex.powi": integer_power,
}
