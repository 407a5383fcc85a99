"""The `ml_program` dialect's globals, in which PyTorch keeps its random seed."""

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.global_state import load, store

RULES: dict[str, Rule] = {
    "ml_program.global_load": load,
    "ml_program.global_load_const": load,
    "ml_program.global_store": store,
}
