"""WGSL has no multiplication that gives its high word, and no addition that gives its carry."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.rewriting import Rule, rewrite
from compiler_bridge.ir.types import bit_width
from compiler_bridge.legalize.calls import is_register

Expansion: TypeAlias = Callable[[Builder, Value, Value], list[Value]]


def _add_with_carry(b: Builder, x: Value, y: Value) -> list[Value]:
    total = b.add(x, y)
    return [total, b.compare("lt", total, x, unsigned=True)]


def _multiply_unsigned(b: Builder, x: Value, y: Value) -> list[Value]:
    """Long multiplication of two digits by two, each of half a word. No partial sum overflows."""
    half = bit_width(x.type.dtype) // 2

    def low(value: Value) -> Value:
        return b.op("arith.andi", value, b.like(value, 2**half - 1))

    def high(value: Value) -> Value:
        return b.op("arith.shrui", value, b.like(value, half))

    if half == 0:
        return [b.mul(x, y), b.like(x, 0)]
    first = b.add(b.mul(high(x), low(y)), high(b.mul(low(x), low(y))))
    second = b.add(b.mul(low(x), high(y)), low(first))
    return [b.mul(x, y), b.add(b.add(b.mul(high(x), high(y)), high(first)), high(second))]


def _multiply_signed(b: Builder, x: Value, y: Value) -> list[Value]:
    """Read as unsigned, a negative factor adds the other factor to the high word."""
    low, high = _multiply_unsigned(b, x, y)
    for factor, other in ((x, y), (y, x)):
        sign = b.op("arith.shrsi", factor, b.like(factor, bit_width(x.type.dtype) - 1))
        high = b.sub(high, b.op("arith.andi", sign, other))
    return [low, high]


def _two_results(expand: Expansion) -> Rule:
    return lambda b, op: expand(b, *op.inputs) if is_register(op.result.type) else None


def _one_struct(expand: Expansion) -> Rule:
    def rule(b: Builder, op: Op) -> Value:
        low, high = expand(b, *op.inputs)
        members = [low, b.convert(high, low.type.dtype)]
        struct = Op("spirv.CompositeConstruct", members, [op.result.type], position=op.position)
        return b.insert(struct)[0]

    return rule


_RULES = {
    "arith.addui_extended": _two_results(_add_with_carry),
    "arith.mului_extended": _two_results(_multiply_unsigned),
    "arith.mulsi_extended": _two_results(_multiply_signed),
    "spirv.IAddCarry": _one_struct(_add_with_carry),
    "spirv.UMulExtended": _one_struct(_multiply_unsigned),
    "spirv.SMulExtended": _one_struct(_multiply_signed),
}


class ExpandExtendedArithmetic(Pass):
    name = "expand-extended-arithmetic"

    def apply(self, module: Op, compilation: Compilation) -> None:
        rewrite(module, _RULES)
