"""A shader compiler may assume that no float is NaN or infinite, and so fold `x != x` to false.

The ops that must notice such values look at bits instead. With `assume_finite` the tests become
constants, and comparisons, minima and maxima are left as WGSL has them.
"""

from __future__ import annotations

import math

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import number
from compiler_bridge.ir.dense import pack
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.rewriting import Rule, rewrite
from compiler_bridge.ir.types import bit_width
from compiler_bridge.legalize.calls import call, calling, is_register, on_words

# How the bits of a value's magnitude compare with those of infinity.
_CLASSES = {
    "math.isnan": "gt",
    "math.isinf": "eq",
    "math.isfinite": "lt",
    "spirv.IsNan": "gt",
    "spirv.IsInf": "eq",
}
_ORDER_TESTS = {"ord": "neither_nan", "uno": "either_nan"}
_FINITE_OUTCOMES = {"true": True, "false": False, "ord": True, "uno": False}


def _classify(b: Builder, op: Op) -> Value | None:
    x = op.inputs[0]
    if not is_register(x.type):
        return None
    width = bit_width(x.type.dtype)
    bits = b.op("arith.bitcast", x, dtype=f"i{width}")
    # With fast math, Metal's compiler knows these bits for a class test, and folds it away.
    if width == 32:
        bits = call(b, "opaque_i32", bits)
    magnitude = b.op("arith.andi", bits, b.like(bits, 2 ** (width - 1) - 1))
    infinite = int.from_bytes(pack(math.inf, x.type.dtype), "little")
    return b.compare(_CLASSES[op.name], magnitude, b.like(bits, infinite))


def _classify_finite(b: Builder, op: Op) -> Value:
    return b.like(op.result, op.name == "math.isfinite")


def _compare_finite(b: Builder, op: Op) -> Value | None:
    outcome = _FINITE_OUTCOMES.get(op.predicate)
    return None if outcome is None else b.like(op.result, outcome)


def _compare(b: Builder, op: Op) -> Value | None:
    predicate = op.predicate
    if predicate in ("true", "false"):
        return _compare_finite(b, op)
    kind = "ordered" if predicate[0] == "o" else "unordered"
    callee = _ORDER_TESTS.get(predicate, f"{kind}_{predicate[1:]}")
    return call(b, callee, *op.inputs, dtype="i1")


def _keep_operation(b: Builder, op: Op) -> Value | None:
    """Drivers fold x * 0 and x - x to 0 and x + 0 to x, which is wrong for inf, NaN or -0."""
    x, y = op.inputs
    if number(x) == 0:
        return b.op(op.name, call(b, "opaque", x), y)
    if number(y) == 0 or (x is y and op.name == "arith.subf"):
        return b.op(op.name, x, call(b, "opaque", y))
    return None


def _hide_zeros(b: Builder, op: Op) -> None:
    """A driver that writes a loop out sees its first values, and folds a zero among them."""
    for position, x in enumerate(op.inputs):
        if x.type.dtype == "f32" and number(x) == 0:
            op.operands[position] = call(b, "opaque", x)


def _keep_multiply_add(b: Builder, op: Op) -> None:
    if op.callee == "fma_f32":
        _hide_zeros(b, op)


_EXACT: dict[str, Rule] = {
    **dict.fromkeys(_CLASSES, _classify),
    **dict.fromkeys(("arith.addf", "arith.subf", "arith.mulf"), on_words(_keep_operation)),
    **dict.fromkeys(("core.for", "core.while"), _hide_zeros),
    "wgsl.call": _keep_multiply_add,
    "arith.cmpf": on_words(_compare),
    "arith.maximumf": calling("maximum"),
    "arith.minimumf": calling("minimum"),
    "arith.maxnumf": calling("maximum_number"),
    "arith.minnumf": calling("minimum_number"),
}
_FINITE: dict[str, Rule] = {
    **dict.fromkeys(_CLASSES, _classify_finite),
    "arith.cmpf": _compare_finite,
}


class ExpandNonFinite(Pass):
    name = "expand-non-finite"

    def apply(self, module: Op, compilation: Compilation) -> None:
        rewrite(module, _FINITE if compilation.assume_finite else _EXACT)
