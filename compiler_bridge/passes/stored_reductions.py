"""Moves a reduction out of a kernel that it would leave with too few workgroups.

A workgroup takes whole rows. So a batch norm over 64 channels, in one kernel, would keep two
workgroups busy. Its means are stored instead, and the rest of the kernel loads them.
"""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.analysis.dependence import LIGHT_REDUCTION, needed_ops, reductions
from compiler_bridge.analysis.rounding import ceiling
from compiler_bridge.analysis.row_sharing import share_rows
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents, indices_of, trip_count
from compiler_bridge.ir.index import Index, Var, linearize
from compiler_bridge.ir.ops import Op, Value, producer, walk, yielded
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values
from compiler_bridge.passes.layout.flatten import simplify_domain
from compiler_bridge.profiles import Profile
from compiler_bridge.target import Target

# A workgroup with less to do than so many long rows is done before two more dispatches would be.
_LONG_ROWS = 4


def has_room(kernel: Op, reduction: Op, target: Target) -> bool:
    """Whether there are bindings for its results, where they are made and where they are read."""
    limit, count = target.limit("maxStorageBuffersPerShaderStage"), len(reduction.outputs)
    rest = needed_ops([kernel.body], yielded(kernel.body), [reduction])
    own = needed_ops([kernel.body], reduction.outputs)
    most = max(len(_tensors(own)), len(_tensors(rest)) + len(kernel.outputs))
    return count < limit // 2 and most + count <= limit


def _tensors(ops: Sequence[Op]) -> set[Value]:
    inner = (x for op in ops for block in op.blocks for x in walk(block))
    return {op.inputs[0] for op in (*ops, *inner) if op.name == "core.load"}


def holds_back(
    kernel: Op, reduction: Op, rows: Sequence[Var], parts: int, profile: Profile
) -> bool:
    """Whether the rest of the kernel would be left with too few workgroups."""
    points, row_count = trip_count(kernel.vars), trip_count(rows)
    if points <= row_count:
        # Each part of a later reduction would have to take this one's join.
        others = (x for op in reductions(kernel) if op is not reduction for x in op.outputs)
        is_long_join = bool(rows) and parts > LIGHT_REDUCTION
        return is_long_join and reduction in needed_ops([kernel.body], others)
    if parts > 1:
        return True
    sharing = share_rows(profile, reduction, rows, points // row_count)
    groups = ceiling(row_count, sharing.sets * sharing.rows_per_thread)
    return groups < profile.cores and points > groups * _LONG_ROWS * profile.fused_row


def store(kernel: Op, reduction: Op, rows: Sequence[Var]) -> Op:
    """Move a reduction to a generic of its own, and give that."""
    b = TensorBuilder.before_op(kernel)
    b.position = reduction.position

    def element(i: Indices) -> Values:
        copier = Copier(b, dict(zip(rows, i, strict=True)))
        copier.ops(needed_ops([kernel.body], reduction.outputs))
        return copier.get(reduction.outputs)

    stored = b.generate_many(extents(rows), element)
    loads = result_loads(reduction, stored, linearize(indices_of(rows), extents(rows)))
    kernel.body.insert_ops_before(loads, reduction)
    replace(reduction, [load.result for load in loads])
    remove_dead_ops(kernel.body)
    simplify_domain(kernel)
    generic = producer(stored[0])
    assert generic is not None
    simplify_domain(generic)
    return generic


def result_loads(reduction: Op, tensors: Sequence[Value], position: Index) -> list[Op]:
    """One for each of its results."""
    return [
        Op(
            "core.load",
            [x],
            [own.type],
            {"indices": (position,), "bound": ()},
            position=reduction.position,
        )
        for x, own in zip(tensors, reduction.outputs, strict=True)
    ]
