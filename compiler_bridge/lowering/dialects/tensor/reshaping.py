"""The `tensor` ops that read or change a shape, and leave the elements in their order."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, minimum, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import DYNAMIC
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.arith import bitcast
from compiler_bridge.lowering.operands import (
    INTEGER,
    expect,
    expect_count,
    mixed,
    require,
    tensor_of,
)


def extents(b: Lowering, shape: Sequence[Index], dtype: str = "i64") -> Value:
    """A shape as a tensor of rank 1."""
    return tensor_of(b, [b.index(extent, dtype) for extent in shape], [len(shape)], dtype)


def dimension(b: Lowering, op: Op, x: Value, axis: Value) -> Value:
    expect(INTEGER, axis)
    number, shape = b.as_index(axis), x.type.shape
    for margin in (number, len(shape) - 1 - number):
        require(b, margin, f"{x.type} has no such dimension")
    if isinstance(number, int):
        return b.index(shape[number] if 0 <= number < len(shape) else 0, "i64")
    return b.extract(extents(b, shape), [number])


def _groups(op: Op, rank: int) -> Sequence[Sequence[int]]:
    groups: Sequence[Sequence[int]] = op.attrs["reassociation"]
    axes = [axis for group in groups for axis in group]
    if groups and (axes != list(range(rank)) or not all(groups)):
        raise Refusal(f"the reassociation must group the {rank} dimensions in their order")
    return groups


def _collapse(b: Lowering, op: Op, x: Value) -> Value:
    groups = _groups(op, x.type.rank)
    return b.reshape(x, [product(x.type.shape[axis] for axis in group) for group in groups])


def _expand(b: Lowering, op: Op, x: Value, *sizes: Value) -> Value:
    declared, entries = op.result.type.shape, op.attrs.get("static_output_shape")
    shape = mixed(entries, iter(sizes), b.size) if entries else list(declared)
    expect_count(len(declared), shape, "sizes in output_shape")
    groups = _groups(op, len(shape))
    expect_count(x.type.rank, groups, "groups in the reassociation")
    for group, extent in zip(groups, x.type.shape, strict=True):
        # Before LLVM 19 there is no output_shape, and a group's one `?` takes what is left.
        unknown = [] if entries else [axis for axis in group if shape[axis] == DYNAMIC]
        if len(unknown) == 1:
            shape[unknown[0]] = extent // product(shape[k] for k in group if k not in unknown)
        b.same(extent, product(shape[axis] for axis in group))
    return b.reshape(x, shape)


def _reshape(b: Lowering, op: Op, x: Value, shape: Value) -> Value:
    expect(INTEGER, shape)
    declared = op.result.type
    if declared.container == "tensor" and DYNAMIC not in declared.shape:
        for want, have in zip(declared.shape, b.try_sizes(shape) or (), strict=False):
            b.same(want, have)
        return b.reshape(x, declared.shape)
    return b.reshape(x, b.sizes(shape))


def _cast(b: Lowering, op: Op, x: Value) -> Value:
    """Every result is held to its declared type. This only explains a cast that users meet."""
    source, result = op.inputs[0].type, op.result.type
    if source.shape.count(DYNAMIC) > 1 and DYNAMIC in result.shape:
        for axis, (extent, claimed) in enumerate(zip(x.type.shape, result.shape, strict=False)):
            if claimed == 1:
                message = (
                    f"dimension {axis} of {source} is cast to 1, so it must be 1. torch-mlir "
                    "writes this cast by mistake where it merges two dynamic dimensions: export "
                    "with only one of them dynamic, or as StableHLO"
                )
                b.require(minimum(extent - 1, 1 - extent), message)
    return x


RULES: dict[str, Rule] = {
    "tensor.dim": dimension,
    "tensor.rank": lambda b, op, x: b.constant(x.type.rank, "i64"),
    "tensor.cast": _cast,
    "tensor.bitcast": bitcast,
    "tensor.collapse_shape": _collapse,
    "tensor.expand_shape": _expand,
    "tensor.reshape": _reshape,
}
