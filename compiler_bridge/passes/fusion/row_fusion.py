"""When a kernel can take a generic's reductions as its own, once for each row.

In a softmax, the sum of a row is read for each of that row's elements. Inlined, it is computed
once for each row only if the indices that it is read at pick whole rows of the kernel's domain.
"""

from __future__ import annotations

from compiler_bridge.analysis.costs import Costs
from compiler_bridge.ir.core import typical
from compiler_bridge.ir.index import Apply, Atom, Expr, Index, Var, is_size, product, variables
from compiler_bridge.ir.ops import Op
from compiler_bridge.passes.fusion.groups import Access, Group
from compiler_bridge.profiles import Profile


def row_atoms(op: Op, costs: Costs, access: Access) -> frozenset[Atom]:
    """What picks the row of a generic's reductions, in the reading kernel's terms."""
    pairs = zip(op.vars, access.indices, strict=True)
    indices = [index for var, index in pairs if var in (costs.rows or ())]
    terms = [term for index in indices if isinstance(index, Expr) for term, _ in index.terms]
    atoms = (atom for term in terms for atom in term)
    return frozenset(atom for atom in atoms if not all(var.is_size for var in atom.variables))


def row_count(atoms: frozenset[Atom]) -> int | None:
    """None unless each atom is an axis of the domain, or becomes one when an axis is split."""
    axes = [_axis_length(atom) for atom in atoms]
    return None if None in axes else typical(product(n for n in axes if n is not None))


def _axis_length(atom: Atom) -> Index | None:
    if isinstance(atom, Var):
        return atom.extent
    whole = _divided_length(atom)
    if whole is None or whole % atom.right != 0:
        return None
    return atom.right if atom.operator == "%" else whole // atom.right


def _divided_length(atom: Apply) -> Index | None:
    inner = atom.left.atom if isinstance(atom.left, Expr) else None
    is_split = inner is not None and atom.operator in ("//", "%") and is_size(atom.right)
    return _axis_length(inner) if inner is not None and is_split else None


def fits_rows(group: Group, op: Op, costs: Costs, access: Access, profile: Profile) -> bool:
    if costs.rows is None or access.loops or group.is_closed:
        return False
    atoms = row_atoms(op, costs, access)
    rows = row_count(atoms)
    if rows is None or rows > typical(product(var.extent or 0 for var in costs.rows)):
        return False
    if group.points <= rows:
        return group.rows is None if costs.is_contraction else group.rows in (None, atoms)
    if (
        costs.is_contraction
        or group.rows not in (None, atoms)
        or _would_scatter(group, op, costs, atoms)
    ):
        return False
    row_work = max(costs.row_steps, group.points // max(rows, 1))
    return rows >= profile.many_rows or row_work <= profile.fused_row


def _would_scatter(group: Group, op: Op, costs: Costs, atoms: frozenset[Atom]) -> bool:
    """Whether threads that read along a row would then write its results far apart."""
    last = next((var for var in reversed(group.root.vars) if var.extent != 1), None)
    reads = [read for read in costs.reads if read.loops and read.indices]
    if last not in atoms or not reads:
        return False
    largest = max(reads, key=lambda read: typical(product(read.tensor.type.shape)))
    return variables(largest.indices[-1]).isdisjoint(op.vars)
