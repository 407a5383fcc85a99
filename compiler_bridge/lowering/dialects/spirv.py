"""The few `spirv` ops that WGSL has no spelling for."""

from __future__ import annotations

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Bundle, Lowering, Rule
from compiler_bridge.lowering.dialects.arith import constant, extended, resize
from compiler_bridge.lowering.operands import FLOAT, expect


def _classify(name: str) -> Rule:
    def rule(b: Lowering, op: Op, x: Value) -> Value:
        expect(FLOAT, x)
        return b.op(name, x, dtype="i1")

    return rule


def _two_words(name: str) -> Rule:
    def rule(b: Lowering, op: Op, x: Value, y: Value) -> Bundle:
        low, high = extended(b, name, x, y)
        return Bundle((low, resize(b, high, x.type.dtype, unsigned=True)))

    return rule


RULES: dict[str, Rule] = {
    "spirv.Constant": constant,
    "spirv.IsNan": _classify("math.isnan"),
    "spirv.IsInf": _classify("math.isinf"),
    "spirv.UMulExtended": _two_words("arith.mului_extended"),
    "spirv.SMulExtended": _two_words("arith.mulsi_extended"),
    "spirv.IAddCarry": _two_words("arith.addui_extended"),
}
