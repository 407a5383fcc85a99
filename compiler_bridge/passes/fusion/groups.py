"""What fusion plans: groups of ops that each become one kernel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from compiler_bridge.analysis.costs import repeats
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents, indices_of
from compiler_bridge.ir.index import Atom, Index, Var
from compiler_bridge.ir.ops import Op, Value, arguments, inherit_name
from compiler_bridge.ir.tensor_builder import TensorBuilder


class Access(NamedTuple):
    """A group's read of a generic: at indices in the root's own variables, inside these loops."""

    indices: tuple[Index, ...]
    loops: tuple[Op, ...]


@dataclass(eq=False)
class Group:
    """A `root` kernel, and the generics that are computed inside it."""

    root: Op
    points: int
    inlined: set[Op] = field(default_factory=set)
    stored: list[Op] = field(default_factory=list)
    """The inlined generics whose results it stores too, since later kernels need them."""
    tensors: set[Value] = field(default_factory=set)
    """What it reads."""
    size: int = 0
    """Its ops, as they will be written."""
    rows: frozenset[Atom] | None = None
    """What picks the row of its long reductions, if it has any."""
    row_counts: dict[Op, int] = field(default_factory=dict)
    """How often each outermost reduction is taken."""
    is_closed: bool = False
    """Whether it has a contraction or an ordered loop, so no room for a long reduction."""
    repeated_work: float = 0
    """The ops for each element that it runs beyond those of the unfused program."""

    @property
    def own_point(self) -> Access:
        """The access of a generic of the root's shape, at the element that the root computes."""
        return Access(tuple(indices_of(self.root.vars)), ())

    @property
    def results(self) -> int:
        return max(len(self.root.results), 1) + sum(len(op.results) for op in self.stored)

    def evaluations(self, access: Access) -> int:
        """How often an access is made."""
        if not access.loops:
            return self.points
        return self.row_counts.get(access.loops[0], self.points) * repeats(access.loops)


def rebuild(root: Op, inlined: set[Op], stored: Sequence[Op] = ()) -> None:
    """Replace a kernel with one that computes these generics where it loaded them."""
    b = TensorBuilder.before_op(root)
    b.transparent, b.lines = inlined, set(root.lines)
    pairs = zip(root.vars, extents(root.vars), strict=True)
    domain = tuple(Var.below(var.name, extent) for var, extent in pairs)

    def body(current: Sequence[Value]) -> list[Value]:
        indices = indices_of(domain)
        values = Copier(b).body(root, indices, current)
        return values + [value for op in stored for value in b.inlined(op, indices)]

    replaced = [x for op in (root, *stored) for x in op.outputs]
    scope = b.region(body, [x.type for x in arguments(root.body)], domain, body=True)
    attrs = {**root.attrs, "vars": domain}
    fused = b.structured(root.name, root.inputs, [x.type for x in replaced], [scope], **attrs)
    for old, new in zip(replaced, fused.outputs, strict=True):
        old.replace_all_uses_with(inherit_name(new, old))
    root.remove()
