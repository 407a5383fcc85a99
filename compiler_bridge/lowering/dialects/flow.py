"""The constants of IREE's `flow` dialect, with which its tests hide a value from folding."""

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.dialects.util import unfoldable_constant

RULES: dict[str, Rule] = dict.fromkeys(
    ("flow.tensor.constant", "flow.tensor.dynamic_constant"), unfoldable_constant
)
