"""The math dialect."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    SHARED_SYNTAX,
    check_arity,
    operands_and_attributes,
    typed,
    uniform,
)


def integer_power(p: Parser, op: Draft) -> None:
    operands_and_attributes(p, op)
    check_arity(p, op, 2)
    p.expect(":")
    p.check_types(op.operands, p.types())
    op.types = [op.operands[0].type]


def _clamp(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect("to")
    op.operands += p.listed("[", p.operand)
    uniform(3)(p, op)


SYNTAX: dict[str, Syntax] = {
    **SHARED_SYNTAX,
    "math.clampf": _clamp,
    "math.fma": uniform(3),
    "math.fpowi": integer_power,
    "math.sincos": typed(lambda type: [type, type], 1),
}
