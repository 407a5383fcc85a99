"""TOSA. Parameters may be operands, as they are from version 1.0, or the attributes of before."""

from compiler_bridge.lowering.dialects.tosa import (
    contractions,
    control_flow,
    elementwise,
    layout,
    quantized,
    reductions,
    resize,
    shapes,
    transforms,
)

_FAMILIES = (
    contractions,
    control_flow,
    elementwise,
    layout,
    quantized,
    reductions,
    resize,
    shapes,
    transforms,
)

RULES = {f"tosa.{name}": rule for family in _FAMILIES for name, rule in family.RULES.items()}
