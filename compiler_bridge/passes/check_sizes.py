"""Refuses a tensor that is too large to store, and a kernel that has too much work.

It runs once fusion has decided what is stored: a broadcast that is fused away takes no memory.
"""

from __future__ import annotations

import math

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import CompileError, Position
from compiler_bridge.ir.core import KERNELS, byte_size, extents, functions, host_ops, is_static
from compiler_bridge.ir.index import INT32_MAX, applications, fits_word, product, variables
from compiler_bridge.ir.ops import Op, Value, arguments, name_of, ops_of, users, walk
from compiler_bridge.target import BINDING_SIZE

_REMEDY = "use a smaller batch, or compute it in slices"
# A kernel with fewer steps has no index that passes 32 bits.
_MUCH_WORK = INT32_MAX


class CheckSizes(Pass):
    name = "check-sizes"

    def apply(self, module: Op, compilation: Compilation) -> None:
        for function in functions(module):
            for x in arguments(function.body):
                if any(user.name == "core.piece" for user in users(x)):
                    continue
                _check_stored(x, function.position, compilation)
            for op in host_ops(function.body):
                if op.name in (*KERNELS, "core.constant"):
                    for x in op.outputs:
                        _check_stored(x, op.position, compilation)
                if op.name in KERNELS:
                    _check_work(op, compilation)


def _check_stored(x: Value, position: Position, compilation: Compilation) -> None:
    count, size = product(x.type.shape), byte_size(x.type, compilation.storage)
    if not (isinstance(count, int) and isinstance(size, int)):
        return
    name = f"%{name_of(x)}" if name_of(x) else "this tensor"
    limit = min(compilation.limits.max_tensor_elements, INT32_MAX)
    if count > limit:
        message = f"must be stored, and is over the limit max_tensor_elements of {limit}"
        raise CompileError.at(position, f"{name}, a {x.type}, {message}: {_REMEDY}")
    limit = compilation.target.limit(BINDING_SIZE)
    if size > limit:
        needs = f"{name}, a {x.type}, takes {size / 2**20:.1f} MiB"
        over = f"{BINDING_SIZE} of {limit / 2**20:.0f} MiB"
        if BINDING_SIZE in compilation.target.limits:
            raise CompileError.at(position, f"{needs}, over the target's {over}: {_REMEDY}")
        remedy = f"run it on an adapter that allows more, {_REMEDY}"
        compilation.warn(position, f"{needs}, over WebGPU's default {over}: {remedy}")


def _points(op: Op) -> int:
    """The points of an op's domain, with 1 for each `?`."""
    known = (n for n in extents(op.attrs.get("vars", ())) if isinstance(n, int))
    return math.prod(known)


def _reduction_steps(block: Block) -> int:
    return sum(
        (_points(op) if op.name == "core.reduce" else 1) * max(_reduction_steps(op.body), 1)
        for op in ops_of(block)
        if op.regions
    )


def _check_work(kernel: Op, compilation: Compilation) -> None:
    work, limit = (
        _points(kernel) * max(_reduction_steps(kernel.body), 1),
        compilation.limits.max_work,
    )
    if work > limit:
        message = f"this takes {work:.3g} steps, over the limit max_work of {limit:.3g}"
        raise CompileError.at(kernel.position, f"{message}: {_REMEDY}")
    if work > _MUCH_WORK:
        for op in (kernel, *walk(kernel.body)):
            if _points(op) > INT32_MAX or _overflows(op):
                message = "this counts through more than 2^31 elements, and indices have 32 bits"
                raise CompileError.at(op.position, f"{message}: {_REMEDY}")


def _overflows(op: Op) -> bool:
    """Whether an index divides a position in a tensor too large to have been stored."""
    atoms = (atom for index in op.attrs.get("indices", ()) for atom in applications(index))
    return any(is_static(variables(atom.left)) and not fits_word(atom.left) for atom in atoms)
