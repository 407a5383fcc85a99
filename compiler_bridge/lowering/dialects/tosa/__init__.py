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

HARMLESS = {
    # Sums are taken in f32 or i32 at least, with the tighter of the two error bounds.
    *("acc_type", "local_bound"),
    # A rescale's multipliers say the same by their shape and their type.
    *("per_channel", "scale32"),
    # An older clamp has bounds for both kinds of element, and only one pair applies.
    *("min_int", "max_int", "min_fp", "max_fp"),
}
