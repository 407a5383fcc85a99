"""Which loop variables each scalar of a kernel depends on, and what that makes the kernel."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xdsl.ir import Block

from compiler_bridge.ir.core import VECTOR, extents, trip_count, typical
from compiler_bridge.ir.definitions import has_effects
from compiler_bridge.ir.index import Index, Var, product, stride, variables
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, walk, yielded
from compiler_bridge.profiles import Profile

LIGHT_REDUCTION = 8
"""A reduction of no more steps than this is treated as ordinary arithmetic."""
_LONG_SUM = 64
_SUMS_OF_PRODUCTS = {"arith.addf": "arith.mulf", "arith.addi": "arith.muli"}

Vars = frozenset[Var]
_NONE: Vars = frozenset()


class Dependence:
    """Maps a value to the loop variables that can change it."""

    def __init__(self, kernel: Op) -> None:
        self._vars: dict[Value, Vars] = {}
        self._visit(kernel.body)

    def __getitem__(self, value: Value) -> Vars:
        return self._vars.get(value, _NONE)

    def of_op(self, op: Op) -> Vars:
        found = _NONE
        for value in op.inputs:
            found |= self._vars.get(value, _NONE)
        for index in op.attrs.get("indices", ()):
            found |= {var for var in variables(index) if var.extent is not None}
        if op.regions:
            for block in op.blocks:
                for inner in ops_of(block):
                    found |= self.of_op(inner)
            found -= set(op.attrs.get("vars", ()))
        return found

    def _visit(self, block: Block) -> None:
        for op in ops_of(block):
            found = self.of_op(op)
            for inner in op.blocks if op.regions else ():
                # What a loop carries changes with each of its steps.
                carried = found.union(op.attrs.get("vars", ()) if inner is op.body else ())
                self._vars.update(dict.fromkeys(arguments(inner), carried))
                self._visit(inner)
            for result in op.outputs:
                self._vars[result] = found


def needed_ops(
    blocks: Iterable[Block], values: Iterable[Value], given: Sequence[Op] = ()
) -> list[Op]:
    """The ops of the blocks that compute these values, in order, short of those that are given."""
    wanted = set(values)
    found = []
    for op in reversed([op for block in blocks for op in ops_of(block)]):
        if op not in given and any(result in wanted for result in op.outputs):
            found.append(op)
            wanted.update(op.inputs)
            for block in op.blocks if op.regions else ():
                wanted.update(x for inner in walk(block) for x in inner.inputs)
    return found[::-1]


def reductions(kernel: Op) -> list[Op]:
    """The reductions that stand directly in a kernel's body."""
    return [op for op in ops_of(kernel.body) if op.name == "core.reduce"]


def steps(loop: Op) -> int:
    return trip_count(loop.vars)


def largest_load(ops: Iterable[Op]) -> Op | None:
    loads = [op for op in ops if op.name == "core.load"]
    return max(loads, key=lambda op: typical(product(op.inputs[0].type.shape)), default=None)


def is_contiguous(load: Op | None, var: Var) -> bool:
    """Whether a flattened load reads neighbours as the variable grows."""
    return load is not None and stride(load.indices[0], var) in (1, -1)


def strides_over(load: Op, var: Var) -> bool:
    """Whether it moves with the variable, but not to a neighbour."""
    return var in variables(load.indices[0]) and not is_contiguous(load, var)


@dataclass(frozen=True)
class Factor:
    """One side of a contraction's product, and the variables that the other side lacks."""

    value: Value
    ops: list[Op]
    free: tuple[Var, ...]


@dataclass(frozen=True)
class Contraction:
    """A sum of products, whatever op it came from. `columns` has the later axis of the result."""

    reduction: Op
    rows: Factor
    columns: Factor
    batch: tuple[Var, ...]

    @property
    def summed(self) -> tuple[Var, ...]:
        return tuple(self.reduction.vars)

    @property
    def domains(self) -> tuple[tuple[Var, ...], ...]:
        """The variables of the batch, M, N and K."""
        return self.batch, self.rows.free, self.columns.free, self.summed

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(trip_count, self.domains))


def factors_of(reduction: Op) -> Sequence[Value] | None:
    """The two values that each step multiplies, in a sum of products."""
    if len(reduction.results) != 1 or reduction.ordered:
        return None
    total, carried = producer(yielded(reduction.body)[0]), arguments(reduction.body)[0]
    if total is None or total.name not in _SUMS_OF_PRODUCTS or total.inputs[0] is not carried:
        return None
    term = producer(total.inputs[1])
    if term is None or term.name != _SUMS_OF_PRODUCTS[total.name]:
        return None
    return term.inputs if term.result.type.dtype in ("f32", "f64", "i32") else None


def find_contraction(kernel: Op, dependence: Dependence, profile: Profile) -> Contraction | None:
    """The kernel's longest reduction, where it is a contraction large enough to gain from tiles."""
    reduction = max(reductions(kernel), key=steps, default=None)
    if kernel.name != "core.generic" or reduction is None or steps(reduction) <= LIGHT_REDUCTION:
        return None
    values = factors_of(reduction)
    if values is None or has_effects(kernel):
        return None
    domain: tuple[Var, ...] = kernel.vars
    sides = []
    for value, other in (values, values[::-1]):
        free = tuple(var for var in domain if var in dependence[value] - dependence[other])
        ops = needed_ops([kernel.body, reduction.body], [value])
        if not free or any(op.regions for op in ops):
            return None
        sides.append(Factor(value, ops, free))
    rows, columns = sorted(sides, key=lambda side: domain.index(side.free[-1]))
    batch = tuple(var for var in domain if var not in rows.free + columns.free)
    contraction = Contraction(reduction, rows, columns, batch)
    count, m, n, k = contraction.sizes
    if m * n < profile.tiled_results or count * m * n * k < profile.tiled_products:
        return None
    is_long = k >= _LONG_SUM and sum(extent != 1 for extent in extents(contraction.summed)) < 3
    thin_side = profile.thin_side if count * m * n * k <= profile.thin_products else VECTOR
    return None if is_long and min(m, n) <= thin_side else contraction


def row_vars(kernel: Op, dependence: Dependence) -> tuple[Var, ...]:
    """The variables that the kernel's longest reduction depends on."""
    longest = max(reductions(kernel), key=steps)
    return tuple(var for var in kernel.vars if var in dependence[longest.result])


def index_ops(block: Block) -> list[Op]:
    return [op for op in walk(block) if "indices" in op.attrs]


def indices_in(block: Block) -> list[Index]:
    return [index for op in index_ops(block) for index in op.indices]
