"""The arithmetic and the memory traffic of a kernel, as a Program reports them."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.analysis.dependence import Dependence
from compiler_bridge.ir.core import extents, point_count
from compiler_bridge.ir.definitions.scalar_ops import SCALAR_OPS
from compiler_bridge.ir.elements import ELEMENTS, Storage
from compiler_bridge.ir.index import Index, Var, is_size, maximum, minimum, product
from compiler_bridge.ir.ops import Op, Value, ops_of, walk


def flops(kernel: Op) -> Index:
    """What all of a row has in common, such as a softmax's sum, counts once for the row."""
    dependence = Dependence(kernel) if kernel.name == "core.generic" else None
    counts: dict[frozenset[Var], int] = {}

    def count(block: Block, around: frozenset[Var]) -> None:
        for op in ops_of(block):
            if op.regions:
                own = [var for var in op.attrs.get("vars", ()) if is_size(extents([var])[0])]
                inside = around.union(own)
                count(op.body if own else op.blocks[-1], inside)
                if op.name == "core.attend":
                    counts[inside] = counts.get(inside, 0) + 2
            elif (
                op.name in SCALAR_OPS and SCALAR_OPS[op.name].cost and op.result.type.dtype != "i1"
            ):
                varying = around if dependence is None else around & dependence[op.result]
                counts[varying] = counts.get(varying, 0) + 1

    count(kernel.body, frozenset(kernel.vars))
    return sum(n * product(maximum(x, 0) for x in extents(own)) for own, n in counts.items())


def traffic(kernel: Op, reads: Sequence[Value], storage: Storage) -> Index:
    """The bytes that must move at least once. A gather reads no more than it asks for."""

    def bits(x: Value) -> int:
        return ELEMENTS[x.type.dtype].stored_bits(storage)

    points, is_launch = point_count(kernel.vars), kernel.name == "kernel.launch"
    total: Index = sum(
        bits(x) * (product(x.type.shape) if is_launch else points) for x in kernel.outputs
    )
    loads = [op for op in walk(kernel.body) if op.name == "core.load"]
    for x in reads:
        own = [load for load in loads if load.inputs[0] is x]
        count = product(x.type.shape)
        if all(load.parent is kernel.body for load in own):
            count = minimum(count, points * len(own))
        total += bits(x) * count
    return total // 8
