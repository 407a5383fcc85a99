"""Gives each load one row-major index, and each loop the fewest variables that keep it simple.

A variable that is divided is split in two, and neighbours that always move together are merged.
Both keep row-major order, so a generic's results stay where they were, though its domain no
longer has their shape.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from compiler_bridge.analysis.dependence import (
    Dependence,
    find_contraction,
    index_ops,
    indices_in,
    largest_load,
)
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import KERNELS, extents, functions, host_ops, typical
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.index import (
    Expr,
    Index,
    Var,
    applications,
    bounds,
    is_size,
    linearize,
    product,
    stride,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import Op, ops_of, walk
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.ir.tensor_builder import TensorBuilder
from compiler_bridge.profiles import Profile


class Flatten(Pass):
    name = "flatten"
    level = Level.FLAT

    def apply(self, module: Op, compilation: Compilation) -> None:
        for function in functions(module):
            for op in host_ops(function.body):
                if op.name in KERNELS:
                    _flatten(op, compilation.profile)


def _flatten(kernel: Op, profile: Profile) -> None:
    inner = list(walk(kernel.body))
    for op in inner:
        if op.name == "core.load":
            op.indices = (linearize(op.indices, op.inputs[0].type.shape),)
    if kernel.name == "core.check":
        _drop_repeats(kernel)
    if kernel.name != "kernel.launch":
        simplify_domain(kernel)
    reductions = [op for op in inner if op.name == "core.reduce"]
    for op in reductions:
        simplify_domain(op, reorder=not op.ordered)
    if any(len(op.vars) > 1 for op in reductions):
        _sum_channels_last(kernel, profile)
    if len(inner) == 2 and kernel.name == "core.generic":
        _alias_if_unmoved(kernel)


def _drop_repeats(check: Op) -> None:
    """An embedding's index is checked once, and not for each element of the row that it picks."""
    used = frozenset().union(*map(variables, indices_in(check.body)))
    check.vars = tuple(var for var in check.vars if var in used or bounds(extents([var])[0])[0] < 1)


def _substitute(ops: Sequence[Op], values: Mapping[Var, Index]) -> None:
    for op in ops:
        op.indices = (substitute(op.indices[0], values),)


def _divided(domain: Sequence[Var], ops: Sequence[Op]) -> tuple[Var, Index] | None:
    """A variable that some index divides by a factor of its extent, and that factor."""
    for op in ops:
        for atom in applications(op.indices[0]):
            var = atom.left.atom if isinstance(atom.left, Expr) else None
            if isinstance(var, Var) and var in domain and atom.operator in ("//", "%"):
                assert var.extent is not None
                if (
                    is_size(atom.right)
                    and var.extent != atom.right
                    and var.extent % atom.right == 0
                ):
                    return var, atom.right
    return None


def simplify_domain(loop: Op, reorder: bool = False) -> None:
    ops = [op for block in loop.blocks for op in index_ops(block)]
    domain: list[Var] = [var for var in loop.vars if var.extent != 1]
    if 0 in extents(domain):
        return
    if single := [var for var in loop.vars if var.extent == 1]:
        _substitute(ops, dict.fromkeys(single, 0))
    # A split can fail to cancel a division by a size that is not known, so splits are counted.
    for _ in range(2 * len(domain) + 6):
        found = _divided(domain, ops)
        if found is None:
            break
        var, factor = found
        outer = Var.below(var.name, extents([var])[0] // factor)
        inner = Var.below(var.name, factor)
        _substitute(ops, {var: outer.expr * factor + inner.expr})
        domain[domain.index(var) : domain.index(var) + 1] = [outer, inner]
    if reorder and (load := largest_load(ops)):
        index = load.indices[0]
        domain.sort(key=lambda var: -abs(typical(stride(index, var) or 0)))
    _merge_neighbours(domain, ops)
    prefix = "k" if loop.name == "core.reduce" else "i"
    for axis, var in enumerate(domain):
        var.name = f"{prefix}{axis}"
    loop.vars = tuple(domain)


def _merge_neighbours(domain: list[Var], ops: Sequence[Op]) -> None:
    indices = list(dict.fromkeys(op.indices[0] for op in ops))
    groups: list[list[Var]] = []
    outer_strides: list[Index | None] = []
    for var in domain:
        strides = [stride(index, var) for index in indices]
        extent = extents([var])[0]
        if groups and all(
            own is not None and is_size(own) and outer == own * extent
            for outer, own in zip(outer_strides, strides, strict=True)
        ):
            groups[-1].append(var)
        else:
            groups.append([var])
        outer_strides = strides
    values: dict[Var, Index] = {}
    domain.clear()
    for *outer_vars, last in groups:
        merged = Var.below(last.name, product(extents([*outer_vars, last]))) if outer_vars else last
        domain.append(merged)
        if outer_vars:
            values |= {**dict.fromkeys(outer_vars, 0), last: merged.expr}
    if values:
        _substitute(ops, values)


def _sum_channels_last(kernel: Op, profile: Profile) -> None:
    """A tile of a convolution's sum then stays at one place in the window, and checks it once."""
    contraction = find_contraction(kernel, Dependence(kernel), profile)
    if contraction is not None:
        summed = contraction.summed
        longest = max(reversed(summed), key=lambda var: typical(extents([var])[0]))
        if extents([longest])[0] % 4 == 0:
            others = (var for var in summed if var is not longest)
            contraction.reduction.vars = (*others, longest)


def _alias_if_unmoved(generic: Op) -> None:
    load, end = ops_of(generic.body)
    if load.name != "core.load" or list(end.inputs) != [load.result]:
        return
    source, domain = load.inputs[0], generic.vars
    position = linearize([var.expr for var in domain], extents(domain))
    same_count = product(source.type.shape) == product(extents(domain))
    if same_count and load.indices[0] == position:
        alias = Op("core.reshape", [source], [generic.result.type], position=generic.position)
        replace(generic, TensorBuilder.before_op(generic).insert(alias))
