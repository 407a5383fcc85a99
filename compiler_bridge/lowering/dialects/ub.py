"""The `ub` dialect. Poison may be any value, so it is zero."""

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.operands import result_dtype, shape_from

RULES: dict[str, Rule] = {
    "ub.poison": lambda b, op: b.splat(shape_from(b, op.result.type, ()), 0, result_dtype(op)),
}
