"""Decides which generics are computed inside the kernels that read them.

Generics are visited from last to first, so every reader of one is already in a kernel. An
*access* is such a read, with its indices in terms of that kernel's own variables.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.analysis.costs import (
    Costs,
    hoisted,
    is_long,
    is_scaling,
    measure,
    repeats,
)
from compiler_bridge.analysis.dependence import reductions
from compiler_bridge.ir.core import KERNELS, host_ops, indices_of, typical
from compiler_bridge.ir.index import (
    Apply,
    Atom,
    Expr,
    Index,
    Var,
    complexity,
    product,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import Op, Value, producer, users
from compiler_bridge.passes.layout.limit_bindings import parameters
from compiler_bridge.profiles import Profile

# Inlining recurses, and multiplies index expressions.
_MOST_DEPTH = 80
_MOST_COMPLEXITY = 96


@dataclass(eq=False)
class Kernel:
    """`extra` are inlined generics whose results the kernel stores as well as its root's."""

    root: Op
    points: int
    tensors: set[Value]
    outputs: int
    size: int
    rows: frozenset[Atom] | None = None
    is_closed: bool = False
    """Whether it has a contraction or an ordered loop, so no room for a long reduction."""
    repeated_work: float = 0
    inlined: set[Op] = field(default_factory=set)
    extra: list[Op] = field(default_factory=list)
    row_counts: dict[Op, int] = field(default_factory=dict)
    """How often each outermost reduction is taken."""

    def evaluations(self, access: Access) -> int:
        if not access.loops:
            return self.points
        return self.row_counts.get(access.loops[0], self.points) * repeats(access.loops)


class Access(NamedTuple):
    indices: tuple[Index, ...]
    loops: tuple[Op, ...]


class Planner:
    def __init__(self, function: Op, bindings: int, profile: Profile, constness: Constness) -> None:
        self.bindings, self.profile = bindings, profile
        self.ops = host_ops(function.body)
        self.order = {op: position for position, op in enumerate(self.ops)}
        self.costs = {op: measure(op, profile) for op in self.ops if op.name in KERNELS}
        self.kernels: list[Kernel] = []
        # For each generic and each kernel that reads it, how deeply inlined each access is.
        self.accesses: dict[Op, dict[Kernel, dict[Access, int]]] = defaultdict(dict)
        self.constness = constness
        self.formulas = self._find_formulas()
        self.function, self.parameters = function, parameters(constness)

    def _find_formulas(self) -> dict[Value, int]:
        """The tensors that a few ops make of indices alone, and how many ops that takes.

        A kernel need keep no binding for one: if it runs out of them, it computes the elements.
        """
        formulas: dict[Value, int] = {}
        for op, costs in self.costs.items():
            if op.name == "core.generic" and costs.rows is None and not costs.is_serial:
                sizes = [
                    formulas.get(read.tensor, self.profile.formula_ops) for read in costs.reads
                ]
                if (size := costs.size + sum(sizes)) <= self.profile.formula_ops:
                    formulas.update(dict.fromkeys(op.outputs, size))
        return formulas

    def plan(self) -> list[Kernel]:
        """The kernels, from last to first."""
        for op in reversed(self.ops):
            if op.name in KERNELS and not (op.name == "core.generic" and self._absorb(op)):
                self._start_kernel(op)
            # Whatever still reads it from here on needs a binding.
            for x in op.outputs:
                self.formulas.pop(x, None)
        return self.kernels

    def _start_kernel(self, op: Op) -> None:
        costs = self.costs[op]
        kernel = Kernel(op, costs.points, set(), max(len(op.results), 1), 0)
        kernel.is_closed = op.name != "core.generic"
        self.kernels.append(kernel)
        self._add(kernel, op, {Access(tuple(indices_of(op.attrs["vars"])), ()): 0})

    def _add(self, kernel: Kernel, op: Op, accesses: dict[Access, int]) -> None:
        """Make an op's reads the kernel's own."""
        costs = self.costs[op]
        kernel.tensors.difference_update(op.outputs)
        kernel.tensors |= costs.tensors
        kernel.size += costs.size * len(accesses)
        kernel.is_closed |= costs.is_contraction or costs.is_serial
        for access, depth in accesses.items():
            values = dict(zip(op.attrs["vars"], access.indices, strict=True))
            if costs.rows is not None and not access.loops:
                atoms = _row_atoms(op, costs, access)
                if all(map(_is_digit, atoms)):
                    kernel.row_counts |= dict.fromkeys(reductions(op), _row_count(atoms))
                if is_long(costs):
                    kernel.rows = atoms
            for read in costs.reads:
                source = producer(read.tensor)
                if source is not None and source.name == "core.generic":
                    indices = tuple([substitute(index, values) for index in read.indices])
                    inner = Access(indices, hoisted(indices, access.loops + read.loops))
                    known = self.accesses[source].setdefault(kernel, {})
                    known[inner] = max(known.get(inner, 0), depth + 1)

    def _inline(self, kernel: Kernel, op: Op, accesses: dict[Access, int]) -> None:
        kernel.inlined.add(op)
        if self.costs[op].work and not self._fits_rows(kernel, op, accesses):
            kernel.repeated_work += self._repeated_work(kernel, op, accesses)
        self._add(kernel, op, accesses)

    def _absorb(self, op: Op) -> bool:
        """Put a generic in its readers' kernels. False where it needs a kernel of its own too."""
        readers, costs = self.accesses.pop(op, {}), self.costs[op]
        others = [user for x in op.outputs for user in users(x) if user.name != "core.load"]
        if op.outputs[0] in self.formulas:
            for kernel in [k for k in readers if self._bindings(k, k.tensors) > self.bindings]:
                self._inline(kernel, op, readers.pop(kernel))
        if not costs.work or (not others and len(readers) == 1) or self._is_cheap(op, len(readers)):
            accepted = [k for k, accesses in readers.items() if self._accepts(k, op, accesses)]
            if not costs.work or (len(accepted) == len(readers) and not others):
                for kernel in accepted:
                    kernel.repeated_work += costs.work * (len(accepted) > 1)
                    self._inline(kernel, op, readers[kernel])
                return len(accepted) == len(readers) and not others
        if not readers:
            return not others
        first = min(readers, key=lambda kernel: self.order[kernel.root])
        if not self._can_store(first, op, readers[first], others):
            return False
        first.outputs += len(op.results)
        first.extra.append(op)
        self._inline(first, op, readers[first])
        return True

    def _is_cheap(self, op: Op, readers: int) -> bool:
        """Whether computing it again costs less than storing it."""
        costs = self.costs[op]
        large = [x for x in costs.tensors if 2 * typical(product(x.type.shape)) > costs.points]
        return (
            readers <= self.profile.most_readers
            and costs.work <= 3
            and len(large) <= 1
            and not costs.rows
        )

    def _can_store(
        self, kernel: Kernel, op: Op, accesses: dict[Access, int], others: Sequence[Op]
    ) -> bool:
        root = kernel.root
        return (
            root.name == "core.generic"
            and root.result.type.shape == op.result.type.shape
            and list(accesses) == [(tuple(indices_of(root.attrs["vars"])), ())]
            and all(self.order[user] > self.order[root] for user in others)
            and self._accepts(kernel, op, accesses, len(op.results))
        )

    def _bindings(self, kernel: Kernel, tensors: set[Value]) -> int:
        # In a host loop, parameters would be packed again at each step.
        shared = len(tensors & self.parameters) if kernel.root.parent is self.function.body else 0
        return len(tensors) - max(shared - 1, 0) + kernel.outputs

    def _has_room(self, kernel: Kernel, op: Op, accesses: dict[Access, int], stored: int) -> bool:
        costs = self.costs[op]
        before, after = (
            self._bindings(kernel, {x for x in tensors if x not in self.formulas})
            for tensors in (kernel.tensors, kernel.tensors.difference(op.outputs) | costs.tensors)
        )
        if after + stored > max(before, self.bindings):
            return False
        outer = max(complexity(index) for access in accesses for index in (*access.indices, 0))
        inner = max((sum(map(complexity, read.indices)) for read in costs.reads), default=0)
        return (
            max(accesses.values()) < _MOST_DEPTH
            and kernel.size + costs.size * len(accesses) <= self.profile.kernel_ops
            and outer * inner <= _MOST_COMPLEXITY
        )

    def _accepts(
        self, kernel: Kernel, op: Op, accesses: dict[Access, int], stored: int = 0
    ) -> bool:
        costs = self.costs[op]
        if not self._has_room(kernel, op, accesses, stored):
            return False
        if not costs.work:
            return True
        # Neither a host loop nor each call should repeat what can be done once.
        if op.parent is not kernel.root.parent:
            return False
        if kernel.root not in self.constness.sources and self._is_for_load_time(op):
            return False
        if costs.is_serial:
            identity = Access(tuple(indices_of(kernel.root.attrs["vars"])), ())
            alone = not kernel.is_closed and kernel.rows is None
            return alone and list(accesses) == [identity] and kernel.points == costs.points
        if self._fits_rows(kernel, op, accesses):
            return True
        if is_long(costs):
            return False
        for access in accesses:
            if any(loop.name != "core.reduce" for loop in access.loops):
                return False
            is_repeated = bool(access.loops) and kernel.evaluations(access) > costs.points
            if is_repeated and not is_scaling(op, costs):
                return False
        return (
            kernel.repeated_work + self._repeated_work(kernel, op, accesses)
            <= self.profile.repeated_work
        )

    def _is_for_load_time(self, op: Op) -> bool:
        """Work on weights that is no larger than they are, in elements or in bytes."""
        is_no_larger = self.constness.largest_weight(op) >= max(self.costs[op].points, 1)
        return is_no_larger and self.constness.is_worth_keeping(op)

    def _repeated_work(self, kernel: Kernel, op: Op, accesses: dict[Access, int]) -> float:
        """Ops, for each element that the kernel handles, beyond computing the generic once."""
        costs = self.costs[op]
        counts = list(map(kernel.evaluations, accesses))
        return costs.work * max(sum(counts) - costs.points, 0) / max(*counts, 1)

    def _fits_rows(self, kernel: Kernel, op: Op, accesses: dict[Access, int]) -> bool:
        """Whether the kernel can take each of the generic's reductions once, as its own."""
        costs, access = self.costs[op], next(iter(accesses))
        if costs.rows is None or len(accesses) > 1 or access.loops or kernel.is_closed:
            return False
        atoms = _row_atoms(op, costs, access)
        if not all(map(_is_digit, atoms)):
            return False
        rows = _row_count(atoms)
        if rows > typical(product(var.extent or 0 for var in costs.rows)):
            return False
        if costs.is_contraction:
            return kernel.rows is None and kernel.points <= rows
        row_work = max(costs.row_steps, kernel.points // max(rows, 1))
        is_parallel = (
            kernel.points <= rows
            or rows >= self.profile.many_rows
            or row_work <= self.profile.fused_row
        )
        return is_parallel and kernel.rows in (None, atoms)


def _row_atoms(op: Op, costs: Costs, access: Access) -> frozenset[Atom]:
    """What picks the row of a generic's reductions, in the reading kernel's terms."""
    pairs = zip(op.attrs["vars"], access.indices, strict=True)
    indices = [index for var, index in pairs if var in (costs.rows or ())]
    terms = [term for index in indices if isinstance(index, Expr) for term, _ in index.terms]
    return frozenset(atom for term in terms for atom in term if not _is_size(atom))


def _row_count(atoms: frozenset[Atom]) -> int:
    return typical(product(map(_atom_extent, atoms)))


def _is_size(atom: Atom) -> bool:
    return all(var.is_size for var in atom.variables)


def _atom_extent(atom: Atom) -> Index:
    if isinstance(atom, Var):
        return atom.extent or 0
    if atom.operator == "%":
        return atom.right
    assert isinstance(atom.left, Expr) and atom.left.atom is not None
    return _atom_extent(atom.left.atom) // atom.right


def _is_digit(atom: Atom) -> bool:
    """Whether it is a loop variable, or becomes one when a variable is split in two."""
    if not isinstance(atom, Apply):
        return atom.extent is not None
    inner = atom.left.atom if isinstance(atom.left, Expr) else None
    return (
        atom.operator in ("//", "%")
        and inner is not None
        and all(var.is_size for var in variables(atom.right))
        and _is_digit(inner)
        and _atom_extent(inner) % atom.right == 0
    )
