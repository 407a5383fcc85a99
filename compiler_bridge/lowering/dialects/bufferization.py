"""The ops of the `bufferization` dialect that take and give only tensors."""

from __future__ import annotations

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.operands import expect_count, result_dtype, shape_from


def _allocate(b: Lowering, op: Op, *operands: Value) -> Value:
    segments = op.attrs.get("operandSegmentSizes", (len(operands), 0, 0))
    expect_count(3, segments, "groups of operands")
    expect_count(sum(segments), operands, "operands")
    sizes, copies, _ = segments
    if copies:
        return operands[int(sizes)]
    return b.splat(shape_from(b, op.result.type, operands[:sizes]), 0, result_dtype(op))


RULES: dict[str, Rule] = {
    "bufferization.alloc_tensor": _allocate,
    "bufferization.dealloc_tensor": lambda b, op, x: [],
    "bufferization.materialize_in_destination": lambda b, op, source, destination: source,
}
