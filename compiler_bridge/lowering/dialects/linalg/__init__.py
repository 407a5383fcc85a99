"""The `linalg` dialect, on tensors."""

from compiler_bridge.lowering.dialects.linalg import (
    contraction,
    elementwise,
    generic,
    packing,
    softmax,
)

RULES = generic.RULES | elementwise.RULES | contraction.RULES | packing.RULES | softmax.RULES
HARMLESS = {"doc", "library_call"}
