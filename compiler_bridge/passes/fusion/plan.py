"""Decides which generics are computed inside the kernels that read them.

Generics are visited from last to first, so every reader of one is already in a group. A generic
then meets one of three fates: it is inlined into all of its readers; it is inlined into the first,
which stores it for the others; or it is the root of a new group.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.analysis.costs import hoisted, is_long, is_scaling, measure
from compiler_bridge.analysis.decoding import decoders
from compiler_bridge.analysis.dependence import reductions
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import KERNELS, VECTOR, host_ops, typical
from compiler_bridge.ir.index import complexity, product, substitute
from compiler_bridge.ir.ops import Op, Value, producer, users
from compiler_bridge.passes.fusion.groups import Access, Group
from compiler_bridge.passes.fusion.row_fusion import fits_rows, row_atoms, row_count
from compiler_bridge.passes.layout.limit_bindings import parameters

# Inlining recurses, and multiplies index expressions.
_MOST_DEPTH = 80
_MOST_COMPLEXITY = 96
_CHEAP_WORK = 3

Accesses: TypeAlias = dict[Access, int]
"""A group's reads of one generic, and through how many inlined generics each is made."""


class Planner:
    def __init__(self, function: Op, compilation: Compilation) -> None:
        self.function, self.profile = function, compilation.profile
        self.bindings = compilation.target.limit("maxStorageBuffersPerShaderStage")
        self.ops = host_ops(function.body)
        self.order = {op: position for position, op in enumerate(self.ops)}
        self.costs = {op: measure(op, self.profile) for op in self.ops if op.name in KERNELS}
        self.constness = Constness(function, compilation.storage)
        self.parameters = parameters(self.constness)
        self.decoders = decoders(self.costs, self.constness, compilation.storage)
        self.formulas = self._find_formulas()
        self.readers: dict[Op, dict[Group, Accesses]] = defaultdict(dict)

    def _find_formulas(self) -> set[Value]:
        """The tensors that a few ops make of indices alone.

        A kernel need keep no binding for one: if it runs out of them, it computes the elements.
        """
        sizes: dict[Value, int] = {}
        most = self.profile.formula_ops
        for op, costs in self.costs.items():
            if op.name == "core.generic" and costs.rows is None and not costs.is_serial:
                size = costs.size + sum(sizes.get(read.tensor, most) for read in costs.reads)
                if size <= most:
                    sizes.update(dict.fromkeys(op.outputs, size))
        return set(sizes)

    def plan(self) -> list[Group]:
        """The groups, from last to first."""
        groups = []
        for op in reversed(self.ops):
            if op.name in KERNELS and not (op.name == "core.generic" and self._absorb(op)):
                group = Group(op, self.costs[op].points, is_closed=op.name != "core.generic")
                self._take_reads(group, op, {group.own_point: 0})
                groups.append(group)
            # Whatever still reads it from here on needs a binding.
            self.formulas.difference_update(op.outputs)
        return groups

    # Changing the plan.

    def _absorb(self, op: Op) -> bool:
        """Put a generic in its readers' groups. False where it needs a group of its own too."""
        readers = self.readers.pop(op, {})
        # Such as the function's results, and a loop's operands: these need the whole tensor.
        takers = [user for x in op.outputs for user in users(x) if user.name != "core.load"]
        if op.outputs[0] in self.formulas:
            for group in [x for x in readers if self._bindings(x, x.tensors) > self.bindings]:
                self._inline(group, op, readers.pop(group))
        if not self.costs[op].work or op in self.decoders:
            # It costs nothing to repeat, so each reader decides for itself.
            willing = [x for x, accesses in readers.items() if self._accepts(x, op, accesses)]
            for group in willing:
                self._inline(group, op, readers[group])
            return len(willing) == len(readers) and not takers
        if not takers and self._inline_everywhere(op, readers):
            return True
        return self._store_from_first(op, readers, takers) if readers else not takers

    def _inline_everywhere(self, op: Op, readers: dict[Group, Accesses]) -> bool:
        if len(readers) > 1 and not self._is_cheaper_than_storing(op, len(readers)):
            return False
        if not all(self._accepts(group, op, accesses) for group, accesses in readers.items()):
            return False
        for group, accesses in readers.items():
            group.repeated_work += self.costs[op].work * (len(readers) > 1)
            self._inline(group, op, accesses)
        return True

    def _store_from_first(
        self, op: Op, readers: dict[Group, Accesses], takers: Sequence[Op]
    ) -> bool:
        first = min(readers, key=lambda group: self.order[group.root])
        root, accesses = first.root, readers[first]
        if not (
            root.name == "core.generic"
            and root.result.type.shape == op.result.type.shape
            and list(accesses) == [first.own_point]
            and all(self.order[taker] > self.order[root] for taker in takers)
            and self._accepts(first, op, accesses, len(op.results))
        ):
            return False
        first.stored.append(op)
        self._inline(first, op, accesses)
        return True

    def _inline(self, group: Group, op: Op, accesses: Accesses) -> None:
        group.inlined.add(op)
        if (
            self.costs[op].work
            and op not in self.decoders
            and not self._fits_rows(group, op, accesses)
        ):
            group.repeated_work += self._repeated_work(group, op, accesses)
        self._take_reads(group, op, accesses)

    def _take_reads(self, group: Group, op: Op, accesses: Accesses) -> None:
        """Make an op's reads the group's own."""
        costs = self.costs[op]
        group.tensors.difference_update(op.outputs)
        group.tensors |= costs.tensors
        group.size += costs.size * len(accesses)
        group.is_closed |= costs.is_contraction or costs.is_serial
        for access, depth in accesses.items():
            if costs.rows is not None and not access.loops:
                atoms = row_atoms(op, costs, access)
                if (rows := row_count(atoms)) is not None:
                    group.row_counts |= dict.fromkeys(reductions(op), rows)
                if is_long(costs):
                    group.rows = atoms
            point = dict(zip(op.vars, access.indices, strict=True))
            for read in costs.reads:
                source = producer(read.tensor)
                if source is not None and source.name == "core.generic":
                    indices = tuple([substitute(index, point) for index in read.indices])
                    inner = Access(indices, hoisted(indices, access.loops + read.loops))
                    known = self.readers[source].setdefault(group, {})
                    known[inner] = max(known.get(inner, 0), depth + 1)

    # Whether it is possible, and whether it pays.

    def _accepts(self, group: Group, op: Op, accesses: Accesses, stored: int = 0) -> bool:
        """`stored` counts the results that the group would store for others."""
        costs = self.costs[op]
        if not self._has_room(group, op, accesses, stored):
            return False
        if not costs.work or op in self.decoders:
            return True
        # Neither a host loop nor each call should repeat what can be done once.
        if op.parent is not group.root.parent:
            return False
        if group.root not in self.constness.sources and self._is_for_load_time(op):
            return False
        if costs.is_serial:
            is_free = not group.is_closed and group.rows is None
            return is_free and list(accesses) == [group.own_point] and group.points == costs.points
        if self._fits_rows(group, op, accesses):
            return True
        if is_long(costs) or not all(self._suits_loops(group, op, access) for access in accesses):
            return False
        repeated = group.repeated_work + self._repeated_work(group, op, accesses)
        return repeated <= self.profile.repeated_work

    def _suits_loops(self, group: Group, op: Op, access: Access) -> bool:
        """In a reduction, work that is repeated slows every step."""
        costs = self.costs[op]
        if any(loop.name != "core.reduce" for loop in access.loops):
            return False
        # A schedule gives a few neighbouring results to one thread, which then repeats nothing.
        allowed = VECTOR if costs.points >= self.profile.large_tensor else 1
        is_repeated = bool(access.loops) and group.evaluations(access) > allowed * costs.points
        return not is_repeated or is_scaling(op, costs)

    def _has_room(self, group: Group, op: Op, accesses: Accesses, stored: int) -> bool:
        costs = self.costs[op]
        before = self._bindings(group, group.tensors - self.formulas)
        tensors = group.tensors.difference(op.outputs) | costs.tensors
        if self._bindings(group, tensors - self.formulas) + stored > max(before, self.bindings):
            return False
        outer = max(complexity(index) for access in accesses for index in (*access.indices, 0))
        inner = max((sum(map(complexity, read.indices)) for read in costs.reads), default=0)
        return (
            max(accesses.values()) < _MOST_DEPTH
            and group.size + costs.size * len(accesses) <= self.profile.kernel_ops
            and outer * inner <= _MOST_COMPLEXITY
        )

    def _bindings(self, group: Group, tensors: set[Value]) -> int:
        """`limit-bindings` can pack parameters into one buffer, but not at each step of a loop."""
        packed = len(tensors & self.parameters) if group.root.parent is self.function.body else 0
        return len(tensors) - max(packed - 1, 0) + group.results

    def _is_cheaper_than_storing(self, op: Op, readers: int) -> bool:
        costs = self.costs[op]
        large = [x for x in costs.tensors if 2 * typical(product(x.type.shape)) > costs.points]
        is_light = costs.work <= _CHEAP_WORK and len(large) <= 1 and not costs.rows
        return is_light and readers <= self.profile.most_readers

    def _is_for_load_time(self, op: Op) -> bool:
        """Work on weights that is no larger than they are, in elements or in bytes."""
        is_no_larger = self.constness.largest_weight(op) >= max(self.costs[op].points, 1)
        return is_no_larger and self.constness.is_worth_keeping(op)

    def _repeated_work(self, group: Group, op: Op, accesses: Accesses) -> float:
        """Ops, for each element that the group handles, beyond computing the generic once."""
        costs, counts = self.costs[op], list(map(group.evaluations, accesses))
        return costs.work * max(sum(counts) - costs.points, 0) / max(*counts, 1)

    def _fits_rows(self, group: Group, op: Op, accesses: Accesses) -> bool:
        access, *others = accesses
        return not others and fits_rows(group, op, self.costs[op], access, self.profile)
