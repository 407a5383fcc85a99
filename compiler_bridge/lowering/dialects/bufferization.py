"""The ops of the `bufferization` dialect that take and give only tensors."""

from __future__ import annotations

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import result_dtype, shape_from


def _allocate(b: Lowering, op: Op, *operands: Value) -> Value:
    sizes, copies, _ = op.attrs.get("operandSegmentSizes", (len(operands), 0, 0))
    if copies:
        return operands[int(sizes)]
    return b.splat(shape_from(b, op.result.type, operands[:sizes]), 0, result_dtype(op))


RULES: dict[str, Rule] = {
    "bufferization.alloc_tensor": _allocate,
    "bufferization.dealloc_tensor": lambda b, op, x: [],
    "bufferization.materialize_in_destination": lambda b, op, source, destination: source,
}
