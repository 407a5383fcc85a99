"""The complex dialect."""

from __future__ import annotations

from compiler_bridge.reader.dialects.math import integer_power
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    SHARED_SYNTAX,
    family,
    part_like,
    result_only,
    truth_like,
    typed,
)


def _constant(p: Parser, op: Draft) -> None:
    op.attrs["value"] = p.listed("[", p.attribute)
    result_only(p, op)


def _create(p: Parser, op: Draft) -> None:
    result_only(p, op)
    p.check_types(op.operands, part_like(op.types[0]) * 2)


SYNTAX: dict[str, Syntax] = {
    **SHARED_SYNTAX,
    **family("complex", "eq neq", typed(truth_like, 2)),
    "complex.constant": _constant,
    "complex.create": _create,
    "complex.powi": integer_power,
}
