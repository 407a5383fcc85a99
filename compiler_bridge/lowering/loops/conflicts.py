"""Whether two accesses of a draft may touch one element.

An *instance* is one run of an op. Two instances are taken in the same step of some loops, and in
any steps of the others. Their bounds, conditions and subscripts are then linear constraints, in
which whatever is not linear is an unknown of its own.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Hashable, Iterator, Sequence

from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Apply,
    Atom,
    Expr,
    Index,
    Monomial,
    Var,
    applications,
    bounds,
    is_size,
    linearize,
    never_negative,
    stride,
    variables,
)
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.simplify import index_of
from compiler_bridge.lowering.loops.inequalities import CONSTANT, Row, combined, is_feasible
from compiler_bridge.lowering.loops.nest import LOOPS, Access, Nest, ancestors, maker
from compiler_bridge.lowering.memory.indices import is_exact

_OPPOSITES = {"slt": "sge", "sle": "sgt", "sgt": "sle", "sge": "slt", "eq": "ne", "ne": "eq"}


class _System:
    """Constraints on two instances, the sides 1 and 2. What they have in common is on side 0."""

    def __init__(self, nest: Nest, same: Collection[Op]) -> None:
        self.nest, self.same = nest, same
        self.fixed = {var for loop in same for var in nest.counters(loop)}
        self.equalities: list[Row] = []
        self.inequalities: list[Row] = []
        self._unknowns: dict[Hashable, int] = {}

    def varies(self, var: Var) -> bool:
        if var.value is None:
            return not var.is_size and var not in self.fixed
        op = maker(var.value)
        if op is None or op not in self.nest.order:
            return False
        loops = [*ancestors(op), *[op] * (producer(var.value) is None)]
        return any(loop.name in LOOPS and loop not in self.same for loop in loops)

    def row(self, index: Index, side: int) -> Row:
        if isinstance(index, int):
            return {CONSTANT: index}
        terms = {self._unknown(monomial, side): weight for monomial, weight in index.terms}
        return {**terms, CONSTANT: index.constant}

    def _unknown(self, monomial: Monomial, side: int) -> int:
        varies = any(self.varies(var) for atom in monomial for var in atom.variables)
        key = (monomial, side if varies else 0)
        if key not in self._unknowns:
            self._unknowns[key] = number = len(self._unknowns) + 1
            low, high = bounds(Expr(((monomial, 1),), 0))
            if low > INT32_MIN:
                self.inequalities.append({number: 1, CONSTANT: -low})
            if high < INT32_MAX:
                self.inequalities.append({number: -1, CONSTANT: high})
            if len(monomial) == 1:
                self._define({number: 1}, monomial[0], side)
        return self._unknowns[key]

    def _define(self, own: Row, atom: Atom, side: int) -> None:
        if not isinstance(atom, Apply):
            return
        left = self.row(atom.left, side)
        if atom.operator in ("min", "max"):
            sign = 1 if atom.operator == "min" else -1
            for bound in (left, self.row(atom.right, side)):
                self.inequalities.append(combined((bound, sign), (own, -sign)))
        elif isinstance(atom.right, int) and atom.operator == "//":
            rest = combined((left, 1), (own, -atom.right))
            self.inequalities += [rest, combined((rest, -1), ({CONSTANT: atom.right - 1}, 1))]
        elif isinstance(atom.right, int):
            whole = self.row(atom.left // atom.right, side)
            self.equalities.append(combined((left, 1), (whole, -atom.right), (own, -1)))

    def require(self, margin: Index, side: int) -> None:
        self.inequalities.append(self.row(margin, side))

    def enclose(self, op: Op, side: int, within: Collection[Op] | None) -> None:
        """What holds wherever an op runs. `within` picks the loops and branches that count."""
        path = [*ancestors(op), op]
        for owner, inner in itertools.pairwise(path):
            if within is not None and owner not in within:
                continue
            for var in owner.attrs.get("vars", ()):
                self.require(var.extent - 1 - var.expr, side)
            if owner.name == "core.if":
                for margin in _margins(owner.inputs[0], inner.parent is owner.body):
                    self.require(margin, side)

    def is_feasible(self) -> bool:
        return is_feasible(self.equalities, self.inequalities)


def _margins(condition: Value, holds: bool) -> Iterator[Index]:
    """Some of what is at least 0 where a condition holds, or where it does not."""
    op = producer(condition)
    if op is not None and op.name == ("arith.andi" if holds else "arith.ori"):
        for operand in op.inputs:
            yield from _margins(operand, holds)
    if op is None or op.name != "arith.cmpi":
        return
    a, b = map(index_of, op.inputs)
    if a is None or b is None or not (is_exact(a) and is_exact(b)):
        return
    predicate = op.predicate
    if predicate[0] == "u":
        if predicate == "ult" and holds and never_negative(b):
            yield a
        elif not (never_negative(a) and never_negative(b)):
            return
        predicate = "s" + predicate[1:]
    predicate = predicate if holds else _OPPOSITES[predicate]
    if predicate == "eq":
        yield from (a - b, b - a)
    elif predicate != "ne":
        yield (b - a if predicate[1] == "l" else a - b) - (predicate[2] == "t")


def _digits(a: Index, b: Index) -> list[tuple[Index, Index]]:
    """`i * n + j`, where `j < n` and n is a size, as the two subscripts that it stands for."""
    terms = [monomial for x in (a, b) if isinstance(x, Expr) for monomial, _ in x.terms]
    factors = (atom for monomial in terms if len(monomial) > 1 for atom in monomial)
    for size in dict.fromkeys(var.expr for var in factors if isinstance(var, Var) and var.is_size):
        rests, wholes = (a % size, b % size), (a // size, b // size)
        is_simple = not any(True for x in (*rests, *wholes) for _ in applications(x))
        # A counter below the size shows that the size is not 0.
        if is_simple and not all(map(is_size, rests)):
            return [rests, *_digits(*wholes)]
    return [(a, b)]


def _subscripts(a: Access, b: Access) -> list[tuple[Index, Index]]:
    """Pairs that are equal where the accesses meet."""
    pairs = list(zip(a.indices, b.indices, strict=True))
    if any(True for index in (*a.indices, *b.indices) for _ in applications(index)):
        # A reshaped view takes a position apart, and it is simpler whole.
        pairs.append((linearize(a.indices, a.buffer.shape), linearize(b.indices, a.buffer.shape)))
    return [digit for pair in pairs for digit in _digits(*pair)]


def is_linear(access: Access) -> bool:
    """Whether the constraints say all that there is to say of its subscripts."""
    terms = (term for index in access.indices if isinstance(index, Expr) for term, _ in index.terms)
    has_data = any(var.value is not None for index in access.indices for var in variables(index))
    return not has_data and all(len(term) == 1 for term in terms)


def may_meet(
    nest: Nest,
    first: Access,
    second: Access,
    same: Collection[Op],
    later: Op | None = None,
    within: Collection[Op] | None = None,
) -> bool:
    """Whether they may touch one element, in the `same` step of some loops.

    With `later`, the second access is in a later step of that loop than the first.
    """
    if first.buffer is not second.buffer:
        return False
    system, pairs = _System(nest, same), _subscripts(first, second)
    counter = nest.counters(later)[0] if later else None
    for a, b in pairs:
        varying = [var for var in variables(a) | variables(b) if system.varies(var)]
        if not varying and isinstance(a - b, int) and a != b:
            return False
        if counter and a == b and varying == [counter]:
            step = stride(a, counter)
            if isinstance(step, int) and step:
                return False
    for a, b in pairs:
        system.equalities.append(combined((system.row(a, 1), 1), (system.row(b, 2), -1)))
    if later and later.name == "core.for" and counter:
        early, late = system.row(counter.expr + 1, 1), system.row(counter.expr, 2)
        system.inequalities.append(combined((late, 1), (early, -1)))
    system.enclose(first.op, 1, within)
    system.enclose(second.op, 2, within)
    return system.is_feasible()


def may_precede(nest: Nest, first: Access, second: Access, same: Sequence[Op]) -> bool:
    """Whether an instance of the first may touch an element before one of the second does."""
    shared = [op for op in ancestors(first.op) if op.name in LOOPS and op.is_ancestor(second.op)]
    fixed = list(same)
    for loop in (loop for loop in shared if loop not in same):
        if may_meet(nest, first, second, fixed, loop):
            return True
        fixed.append(loop)
    return nest.order[first.op] < nest.order[second.op] and may_meet(nest, first, second, fixed)


def may_run(nest: Nest, op: Op) -> bool:
    system = _System(nest, ())
    system.enclose(op, 1, None)
    return system.is_feasible()
