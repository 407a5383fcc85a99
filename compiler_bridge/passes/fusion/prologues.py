"""Moves the norm of a short vector into the matvecs that read it.

Each of their workgroups then takes the norm for itself. Where they are small, as in decoding one
token, that costs less than a dispatch.
"""

from __future__ import annotations

from compiler_bridge.analysis.costs import is_long, measure
from compiler_bridge.analysis.dependence import reductions, steps
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import host_ops, is_static, loaded_tensors
from compiler_bridge.ir.ops import Op, parent, users
from compiler_bridge.passes.fusion.groups import rebuild

_LONGEST_VECTOR = 2**13


def fuse_prologues(function: Op, compilation: Compilation) -> bool:
    """Says whether any was moved."""
    has_moved = False
    for op in host_ops(function.body):
        if op.parent is not None and _is_norm(op, compilation):
            readers = list(dict.fromkeys(map(_matvec_of, users(op.result))))
            matvecs = [x for x in readers if x is not None and _has_room(x, op, compilation)]
            for matvec in matvecs if len(matvecs) == len(readers) else ():
                rebuild(matvec, {op})
                has_moved = True
    return has_moved


def _is_norm(op: Op, compilation: Compilation) -> bool:
    """A vector whose reductions are the same for all of its elements."""
    if op.name != "core.generic" or len(op.results) > 1 or not reductions(op):
        return False
    costs = measure(op, compilation.profile)
    is_short = is_static(op.vars) and costs.row_steps <= costs.points <= _LONGEST_VECTOR
    return is_short and is_long(costs) and costs.rows == () and not costs.is_serial


def _matvec_of(load: Op) -> Op | None:
    reduction = parent(load)
    kernel = parent(reduction) if reduction and reduction.name == "core.reduce" else None
    return kernel if kernel and kernel.name == "core.generic" and not load.bound else None


def _has_room(matvec: Op, norm: Op, compilation: Compilation) -> bool:
    profile, costs = compilation.profile, measure(matvec, compilation.profile)
    tensors = {*loaded_tensors(matvec), *loaded_tensors(norm)} - {norm.result}
    return (
        matvec.parent is norm.parent
        and is_static(matvec.vars)
        and not (costs.is_contraction or costs.is_serial)
        and costs.rows == tuple(var for var in matvec.vars if var.extent != 1) != ()
        and costs.points * sum(map(steps, reductions(matvec))) <= profile.prologue_products
        and len(tensors) + len(matvec.results)
        <= compilation.target.limit("maxStorageBuffersPerShaderStage")
    )
