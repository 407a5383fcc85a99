"""The constants of IREE's tests, which hide a value or its sizes from folding."""

from __future__ import annotations

from compiler_bridge.reader.dialects import arith
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import family


def _constant(p: Parser, op: Draft) -> None:
    arith.constant(p, op)
    if p.accept("->"):
        op.types = [p.type()]


SYNTAX: dict[str, Syntax] = family("flow", "tensor.constant tensor.dynamic_constant", _constant)
