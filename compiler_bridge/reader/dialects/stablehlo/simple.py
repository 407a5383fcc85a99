"""Ops written as operands, a few words, attributes and types."""

from __future__ import annotations

import re
from collections.abc import Mapping

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.types import part_dtype
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import functional, passthrough

_DIRECTIONS = ("EQ", "NE", "LT", "LE", "GT", "GE")
_COMPARE_TYPES = ("FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED", "NOTYPE")


def _has_function_type(p: Parser, op: Draft) -> bool:
    """Read `{attrs} :`, and then `(types) -> types` unless a short form follows."""
    p.attr_dict(op)
    p.expect(":")
    if p.token != "(":
        return False
    inputs, op.types = p.function_type()
    p.check_types(op.operands, inputs)
    return True


def _types(p: Parser, op: Draft) -> None:
    """A function type, or one type that the operands and the result share."""
    if not _has_function_type(p, op):
        op.types = [p.type()]
        p.check_types(op.operands, op.types * len(op.operands))


def with_keywords(names: Mapping[str, str]) -> Syntax:
    """`%a, %b, word = value {attrs} : types`; `names` gives the attribute that each word sets."""

    def syntax(p: Parser, op: Draft) -> None:
        op.operands = p.operands()
        while p.accept(",") or p.token in names:
            if not names:
                p.operand()
            word = p.keyword(*names)
            p.expect("=")
            op.attrs[names[word]] = p.plain()
        _types(p, op)

    return syntax


def constant(p: Parser, op: Draft) -> None:
    """`{attrs} dense<1> : type`, or for a quantized result `() {attrs} : () -> type`"""
    if p.accept("("):
        p.expect(")")
        p.attr_dict(op)
        p.signature(op)
        return
    p.attr_dict(op)
    start = p.start
    op.attrs["value"] = p.attribute()
    if not isinstance(op.attrs["value"], Dense):
        p.fail("expected a constant such as dense<1.0> : tensor<f32>", start)
    op.types = [p.constant_type]


def compare(p: Parser, op: Draft) -> None:
    """`LT, %a, %b, FLOAT`"""
    op.attrs["comparison_direction"] = p.keyword(*_DIRECTIONS)
    p.expect(",")
    op.operands = p.operands()
    if p.accept(","):
        op.attrs["compare_type"] = p.keyword(*_COMPARE_TYPES)
    p.attr_dict(op)
    p.signature(op)


def select(p: Parser, op: Draft) -> None:
    """The short form has the predicate's type, and then the one that the rest share."""
    op.operands = p.operands()
    if not _has_function_type(p, op):
        predicate = p.type()
        p.expect(",")
        op.types = [p.type()]
        p.check_types(op.operands, [predicate, *op.types * 2])


def complex_number(p: Parser, op: Draft) -> None:
    """The short form has the result's type."""
    op.operands = p.operands()
    if not _has_function_type(p, op):
        result = p.type()
        p.check_types(op.operands, [result.with_dtype(part_dtype(result.dtype))] * 2)
        op.types = [result]


def tuple_of(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    if not _has_function_type(p, op):
        op.types = [p.type()]
        p.check_types(op.operands, op.types[0].members)


def get_tuple_element(p: Parser, op: Draft) -> None:
    """`%t[0]`"""
    op.operands = [p.operand()]
    p.expect("[")
    op.attrs["index"] = p.integer()
    p.expect("]")
    _types(p, op)


def reduce_precision(p: Parser, op: Draft) -> None:
    """`%a, format = e5m10`"""
    op.operands = [p.operand()]
    p.expect(",", "format", "=")
    match = re.fullmatch(r"e([0-9]{1,9})m([0-9]{1,9})", p.token)
    if match is None:
        p.expected("a format such as e5m10")
    op.attrs.update(exponent_bits=int(match[1]), mantissa_bits=int(match[2]))
    p.take()
    _types(p, op)


def custom_call(p: Parser, op: Draft) -> None:
    """`@target(%a, %b)`"""
    op.attrs["call_target_name"] = p.symbol()
    op.operands = p.listed("(", p.operand)
    functional(p, op)


def optimization_barrier(p: Parser, op: Draft) -> None:
    passthrough(p, op)
    if not op.operands and p.accept("("):
        p.expect(")")
