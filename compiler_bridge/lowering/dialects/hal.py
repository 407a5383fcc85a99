"""IREE's `hal` ops at a function's edge. The reader has given each buffer view its tensor type."""

from __future__ import annotations

from typing import Any

from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.context import Bundle, Lowering, Rule
from compiler_bridge.lowering.operands import identity, result_dtype
from compiler_bridge.lowering.views import check_axes


def _dimension(b: Lowering, op: Op, x: Value) -> Value:
    check_axes([op.attrs["index"]], x.type.rank)
    return b.index(x.type.shape[op.attrs["index"]], "i64")


def _ordering(b: Lowering, op: Op) -> Any:
    """One queue runs everything in order, so a fence holds nothing, and waiting never fails."""
    return Bundle(()) if op.result.type.container == "opaque" else b.constant(0, result_dtype(op))


RULES: dict[str, Rule] = {
    "hal.tensor.import": identity,
    "hal.tensor.export": identity,
    "hal.tensor.barrier": identity,
    "hal.devices.get": _ordering,
    "hal.fence.create": _ordering,
    "hal.fence.await": _ordering,
    "hal.buffer_view.dim": _dimension,
}
