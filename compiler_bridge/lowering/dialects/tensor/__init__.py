"""The `tensor` dialect."""

from compiler_bridge.lowering.dialects.tensor import creation, reshaping, slicing

RULES = creation.RULES | reshaping.RULES | slicing.RULES
HARMLESS = {"nofold", "unique"}
