"""The `bufferization` dialect, which passes between tensors and memrefs."""

from __future__ import annotations

from typing import Any

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects import memref
from compiler_bridge.lowering.memory import access, views
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.operands import expect_count, result_dtype, shape_from

HARMLESS = {"restrict", "writable", "read_only", "memory_space"}


def _allocate(b: Lowering, op: Op, *operands: Value) -> Value:
    segments = op.attrs.get("operandSegmentSizes", (len(operands), 0, 0))
    expect_count(3, segments, "groups of operands")
    expect_count(sum(segments), operands, "operands")
    sizes, copies, _ = segments
    if copies:
        return operands[int(sizes)]
    return b.splat(shape_from(b, op.result.type, operands[:sizes]), 0, result_dtype(op))


def _to_tensor(b: Lowering, op: Op, x: Memref) -> Value:
    return access.contents(b, x)


def _to_buffer(b: Lowering, op: Op, x: Value) -> Memref:
    type, name = memref.result_type(op), memref.name_of(b, op.result)
    buffer = views.laid_out(b, name, type, x.type.shape[: x.type.rank - type.element.rank])
    access.assign(b, buffer, x)
    return buffer


def _clone(b: Lowering, op: Op, x: Memref) -> Memref:
    return _to_buffer(b, op, access.contents(b, x))


def _materialize(b: Lowering, op: Op, source: Value, destination: Any) -> list[Value]:
    if not isinstance(destination, Memref):
        return [source]
    access.assign(b, destination, source)
    return []


def _deallocate(b: Lowering, op: Op, *operands: Any) -> list[Value]:
    """Whether each retained memref is one that would have been freed."""
    count = (len(operands) - len(op.outputs)) // 2
    freed = [memref.pointer(b, op, memref.expect_memref(x)) for x in operands[:count]]
    results = []
    for retained in operands[2 * count :]:
        own, owned = memref.pointer(b, op, memref.expect_memref(retained)), b.constant(0, "i1")
        for other, condition in zip(freed, operands[count:], strict=False):
            owned = b.op("arith.ori", owned, b.all([condition, b.compare("eq", own, other)]))
        results.append(owned)
    return results


RULES: dict[str, Rule] = {
    "bufferization.alloc_tensor": _allocate,
    "bufferization.clone": _clone,
    "bufferization.dealloc": _deallocate,
    "bufferization.dealloc_tensor": lambda b, op, x: [],
    "bufferization.materialize_in_destination": _materialize,
    "bufferization.to_buffer": _to_buffer,
    "bufferization.to_tensor": _to_tensor,
}
