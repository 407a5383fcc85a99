"""The table of our ops: operands, attributes, regions, effects, cost and verification.

`docs/ir.md` is written from it. `ir/folding.py` has the values of those that fold.
"""

from __future__ import annotations

from compiler_bridge.ir.definitions.definition import Definition, Effect
from compiler_bridge.ir.definitions.dispatch_ops import DISPATCH_OPS
from compiler_bridge.ir.definitions.kernel_ops import KERNEL_OPS
from compiler_bridge.ir.definitions.matrix_ops import MATRIX_OPS
from compiler_bridge.ir.definitions.scalar_ops import REGISTER_OPS, SCALAR_OPS
from compiler_bridge.ir.definitions.tensor_ops import TENSOR_OPS
from compiler_bridge.ir.ops import Op, walk

DEFINITIONS: dict[str, Definition] = {
    **TENSOR_OPS,
    **KERNEL_OPS,
    **MATRIX_OPS,
    **DISPATCH_OPS,
    **SCALAR_OPS,
    **REGISTER_OPS,
}


def effect_of(op: Op) -> Effect:
    """An op's own effect, its regions aside. A source dialect's op may do anything."""
    definition = DEFINITIONS.get(op.name)
    return Effect.OUTLIVES if definition is None else definition.effect


def has_effects(op: Op) -> bool:
    """Whether an op must stay though its results are not used."""
    lasting = (Effect.OUTLIVES,) if op.name == "kernel.launch" else (Effect.OUTLIVES, Effect.WRITES)
    if effect_of(op) in lasting:
        return True
    return any(effect_of(inner) in lasting for block in op.blocks for inner in walk(block))
