"""Ops between devices, for a program that runs on one: replica 0 of partition 0."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering.dialects.stablehlo.attributes import (
    integer,
    integers,
    operand_dtype,
    result_dtype,
)
from compiler_bridge.lowering.dialects.stablehlo.conversion import convert

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering

ONE_DEVICE = "there is one device here; export without pmap, shard_map or a mesh of several devices"


def _expect_one_device(b: Lowering) -> None:
    """An op that names no group involves every device that the module is for."""
    for what in ("replicas", "partitions"):
        if (count := integer(b.module.attrs, f"mhlo.num_{what}", 1)) > 1:
            raise Refusal(f"the module is for {count} {what}, but {ONE_DEVICE}")


def _devices(b: Lowering, op: Op, name: str) -> list[int]:
    """The devices that an attribute names, all of which must be ours. A -1 only pads a group."""
    devices = [device for device in integers(op.attrs, name, []) if device != -1]
    if any(devices):
        raise Refusal(f"it involves device {max(devices)}, but {ONE_DEVICE}")
    _expect_one_device(b)
    return devices


def _among_one(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    """A group of one has nothing to exchange. A reducer may still widen the type."""
    _devices(b, op, "replica_groups")
    sent = enumerate(operands[: len(op.outputs)])
    return [convert(b, x, operand_dtype(op, k), result_dtype(op, k)) for k, x in sent]


def _permute(b: Lowering, op: Op, x: Value) -> Value:
    """A device that nothing is sent to gets zeros."""
    return x if _devices(b, op, "source_target_pairs") else b.splat(x.type.shape, 0, x.type.dtype)


def _own_id(b: Lowering, op: Op) -> Value:
    _expect_one_device(b)
    return b.splat((), 0, "i32")


_GROUP_OPS = (
    "all_gather",
    "all_reduce",
    "all_to_all",
    "collective_broadcast",
    "collective_reduce",
    "cross-replica-sum",
    "reduce_scatter",
)

RULES = {
    **dict.fromkeys(_GROUP_OPS, _among_one),
    "collective_permute": _permute,
    "partition_id": _own_id,
    "replica_id": _own_id,
}
