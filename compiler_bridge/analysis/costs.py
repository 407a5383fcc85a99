"""What a kernel reads and how much it computes, as fusion weighs it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from xdsl.ir import Block

from compiler_bridge.analysis.dependence import (
    LIGHT_REDUCTION,
    Dependence,
    find_contraction,
    reductions,
    row_vars,
    steps,
)
from compiler_bridge.ir.core import LOOPS, trip_count
from compiler_bridge.ir.definitions import DEFINITIONS
from compiler_bridge.ir.index import Index, Var, variables
from compiler_bridge.ir.ops import Op, Value, ops_of, producer, yielded
from compiler_bridge.profiles import Profile


class Read(NamedTuple):
    """A load, and the loops round it from the outermost in."""

    tensor: Value
    indices: tuple[Index, ...]
    loops: tuple[Op, ...]


@dataclass
class Costs:
    """`work` counts the ops for one element, beyond a single load. `size` counts them as written.

    `rows` are the variables that the long reductions depend on, if there are any. A *serial*
    kernel has a loop whose steps must be taken in order.
    """

    points: int
    reads: list[Read] = field(default_factory=list)
    work: int = 0
    size: int = 0
    rows: tuple[Var, ...] | None = None
    row_steps: int = 1
    is_contraction: bool = False
    is_serial: bool = False

    @property
    def tensors(self) -> set[Value]:
        return {read.tensor for read in self.reads}


def measure(kernel: Op, profile: Profile) -> Costs:
    costs = Costs(trip_count(kernel.vars))
    _add_block(costs, kernel.body, (), 1)
    costs.reads = [read for read in costs.reads if read.tensor.owner is not kernel.body]
    loads = sum(repeats(read.loops) for read in costs.reads if read.indices)
    costs.work += max(loads - 1, 0)
    if found := reductions(kernel):
        dependence = Dependence(kernel)
        costs.rows, costs.row_steps = row_vars(kernel, dependence), max(map(steps, found))
        costs.is_contraction = find_contraction(kernel, dependence, profile) is not None
    return costs


def is_long(costs: Costs) -> bool:
    return costs.row_steps > LIGHT_REDUCTION


def is_scaling(kernel: Op, costs: Costs) -> bool:
    """Whether it only multiplies by a constant, as PyTorch's attention does to queries and keys."""
    last = producer(yielded(kernel.body)[0])
    is_product = last is not None and last.name == "arith.mulf"
    return is_product and costs.work == 1 and len(costs.reads) == 1


def repeats(loops: tuple[Op, ...]) -> int:
    total = 1
    for loop in loops:
        total *= steps(loop) if loop.name == "core.reduce" else 1
    return total


def hoisted(indices: tuple[Index, ...], loops: tuple[Op, ...]) -> tuple[Op, ...]:
    """The loops that a read stays inside, once it has left those that do not change it."""
    if not loops:
        return loops
    used = frozenset().union(*map(variables, indices))
    if any(var.value is not None for var in used):
        return loops
    while loops and used.isdisjoint(loops[-1].attrs.get("vars", ())):
        loops = loops[:-1]
    return loops


def _add_block(costs: Costs, block: Block, loops: tuple[Op, ...], times: int) -> None:
    for op in ops_of(block):
        costs.size += 1
        if op.name == "core.load":
            costs.reads.append(Read(op.inputs[0], op.indices, loops))
        elif op.name != "arith.andi" or op.result.type.dtype != "i1":
            costs.work += times * DEFINITIONS[op.name].cost
        if op.regions:
            costs.is_serial |= op.name in ("core.for", "core.while", "core.attend")
            inner = (*loops, op) if op.name in LOOPS else loops
            _add_block(costs, op.blocks[0], inner, repeats(inner))
            for other in op.blocks[1:]:
                _add_block(costs, other, inner, 0 if op.name == "core.reduce" else times)
