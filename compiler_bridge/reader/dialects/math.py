"""The math dialect."""

from __future__ import annotations

from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    check_arity,
    family,
    operands_and_attributes,
    truth_like,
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
    **family(
        "math",
        "absf absi ceil floor round roundeven trunc sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 "
        "log1p erf erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh "
        "ctlz cttz ctpop",
        uniform(1),
    ),
    **family("math", "atan2 copysign powf ipowi", uniform(2)),
    **family("math", "isnan isinf isfinite isnormal", typed(truth_like, 1)),
    "math.clampf": _clamp,
    "math.fma": uniform(3),
    "math.fpowi": integer_power,
    "math.sincos": typed(lambda type: [type, type], 1),
}
