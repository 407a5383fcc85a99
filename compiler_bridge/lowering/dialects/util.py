"""The ops of IREE's `util` dialect that its tests and models hold."""

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Bundle, Lowering, Rule
from compiler_bridge.lowering.dialects.arith import constant
from compiler_bridge.lowering.global_state import load, store
from compiler_bridge.lowering.operands import identity

HARMLESS = {"global"}


def _barrier(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    return [b.op("core.opaque", x) for x in operands]


def unfoldable_constant(b: Lowering, op: Op) -> Value:
    return b.op("core.opaque", constant(b, op))


RULES: dict[str, Rule] = {
    "util.optimization_barrier": _barrier,
    "util.do_not_optimize": _barrier,
    "util.unfoldable_constant": unfoldable_constant,
    "util.assume.int": identity,
    # The reader has turned each access through an address into one of the global itself.
    **dict.fromkeys(("util.null", "util.global.address"), lambda b, op: Bundle(())),
    "util.global.load": load,
    "util.global.store": store,
}
