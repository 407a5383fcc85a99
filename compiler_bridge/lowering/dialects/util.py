"""The ops of IREE's `util` dialect that its tests and models hold."""

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.dialects.arith import constant
from compiler_bridge.lowering.global_state import loading, store
from compiler_bridge.lowering.operands import identity

RULES: dict[str, Rule] = {
    "util.optimization_barrier": identity,
    "util.do_not_optimize": identity,
    "util.unfoldable_constant": constant,
    "util.global.load": loading("initial_value"),
    "util.global.store": store,
}
