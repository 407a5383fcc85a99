"""The `ml_program` dialect's globals, in which PyTorch keeps its random seed."""

from compiler_bridge.lowering.context import Rule
from compiler_bridge.lowering.global_state import loading, store

RULES: dict[str, Rule] = {
    "ml_program.global_load": loading("value"),
    "ml_program.global_load_const": loading("value"),
    "ml_program.global_store": store,
}
