"""The `ub` dialect. Poison may be any value, so it is zero."""

from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.operands import result_dtype, shape_from

HARMLESS = {"value"}


def _poison(b: Lowering, op: Op) -> Value | Memref:
    type = op.result.type
    if isinstance(type, MemrefType):
        return access.poison(b, type)
    return b.splat(shape_from(b, type, ()), 0, result_dtype(op))


RULES: dict[str, Rule] = {"ub.poison": _poison}
