"""IREE's `flow` dialect, before its dispatches are outlined. They are fused anew here."""

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import DYNAMIC
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.util import unfoldable_constant
from compiler_bridge.lowering.operands import identity, shape_from


def _reshape(b: Lowering, op: Op, x: Value, *sizes: Value) -> Value:
    own = op.inputs[0].type.shape.count(DYNAMIC)
    return b.reshape(x, shape_from(b, op.result.type, sizes[own:]))


RULES: dict[str, Rule] = {
    **dict.fromkeys(("flow.tensor.constant", "flow.tensor.dynamic_constant"), unfoldable_constant),
    **{f"flow.tensor.{name}": identity for name in ("clone", "transfer", "barrier", "tie_shape")},
    "flow.dispatch.region": lambda b, op, *sizes: b.inline(op.body, []),
    "flow.tensor.reshape": _reshape,
}
