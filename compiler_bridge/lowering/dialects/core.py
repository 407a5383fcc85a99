"""The core's own scalar ops, which a source may name too, and `core.watch`."""

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.operands import FLOAT, expect, scalar_rules
from compiler_bridge.lowering.watch import WATCH, lower_watch

RULES: dict[str, Rule] = {
    WATCH: lower_watch,
    **scalar_rules("core", "quantize_to_f16 lgamma digamma erf_inv bessel_i1e", FLOAT, 1),
    **scalar_rules("core", "zeta polygamma next_after", FLOAT, 2),
    "core.reduce_precision": lambda b, op, x: b.op(
        op.name,
        x,
        dtype=expect(FLOAT, x),
        exponent_bits=max(int(op.attrs["exponent_bits"]), 1),
        mantissa_bits=max(int(op.attrs["mantissa_bits"]), 0),
    ),
}
