"""Takes reductions that read the same large tensor in one pass over it.

*Siblings* have the same steps, and neither needs the other: a sum and a maximum, or a mean and a
mean of squares. Sibling generics become one, and then sibling reductions in a generic become one.
"""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator, Sequence

from compiler_bridge.analysis.dependence import (
    LIGHT_REDUCTION,
    Dependence,
    find_contraction,
    largest_load,
    needed_ops,
    reductions,
    steps,
)
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents, functions, host_ops, loaded_tensors, typical
from compiler_bridge.ir.index import product
from compiler_bridge.ir.ops import Op, producer, walk, yielded
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values
from compiler_bridge.profiles import Profile

_MOST_SIBLINGS = 3


class FuseSiblings(Pass):
    name = "fuse-siblings"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        limit = compilation.target.limit("maxStorageBuffersPerShaderStage")
        for function in functions(module):
            order = {op: position for position, op in enumerate(host_ops(function.body))}
            families: dict[Hashable, list[list[Op]]] = {}
            for op in order:
                if (key := _kinship(op, compilation.profile)) is not None:
                    last = families.setdefault(key, [[]])[-1]
                    if not last or _may_join(op, last, order, limit):
                        last.append(op)
                    else:
                        families[key].append([op])
            if sum(_merge(family) for own in families.values() for family in own):
                remove_dead_ops(function.body)


def _long_reductions(generic: Op) -> list[Op]:
    return [op for op in reductions(generic) if steps(op) > LIGHT_REDUCTION]


def _kinship(op: Op, profile: Profile) -> Hashable:
    """Equal for generics that may be siblings, and None for one that can have none."""
    found = _long_reductions(op) if op.name == "core.generic" else []
    load = largest_load(x for reduction in found for x in walk(reduction.body))
    if load is None or typical(product(load.inputs[0].type.shape)) < profile.busy_threads:
        return None
    dependence, summed = Dependence(op), extents(found[0].vars)
    rows = {var for var in op.vars if var.extent != 1}
    is_plain = all(
        extents(x.vars) == summed and not x.ordered and dependence[x.result] == rows for x in found
    )
    has_loops = any(x.regions and x.name != "core.reduce" for x in walk(op.body))
    if not is_plain or has_loops or find_contraction(op, dependence, profile):
        return None
    if any(x in found for own in found for x in needed_ops([op.body], own.outputs)[:-1]):
        return None
    return op.parent, op.result.type.shape, tuple(summed), load.inputs[0]


def _may_join(op: Op, family: Sequence[Op], order: dict[Op, int], limit: int) -> bool:
    """The merged generic stands where the first did, so all that it reads must be there."""
    makers = (producer(x) for x in loaded_tensors(op))
    is_ready = all(x is None or order[x] < order[family[0]] for x in makers)
    tensors = {x for own in (*family, op) for x in (*loaded_tensors(own), *own.outputs)}
    count = sum(len(_long_reductions(own)) for own in (*family, op))
    return is_ready and len(tensors) <= limit and count <= _MOST_SIBLINGS


def _merge(family: Sequence[Op]) -> bool:
    siblings = [op for generic in family for op in _long_reductions(generic)]
    if len(siblings) < 2:
        return False
    b = TensorBuilder.before_op(family[0])
    b.lines = {line for generic in family for line in generic.lines}
    ends = list(itertools.accumulate(len(op.outputs) for op in siblings))

    def each(values: Values) -> Iterator[tuple[Op, Values]]:
        return (
            (op, values[end - len(op.outputs) : end])
            for op, end in zip(siblings, ends, strict=True)
        )

    def element(i: Indices) -> Values:
        copier = Copier(b, {var: k for op in family for var, k in zip(op.vars, i, strict=True)})
        bodies = [generic.body for generic in family]
        outputs = [x for op in siblings for x in op.outputs]
        copier.ops(op for op in needed_ops(bodies, outputs) if op not in siblings)

        def step(k: Indices, old: Values) -> Values:
            return [x for op, own in each(old) for x in copier.body(op, k, own)]

        def join(left: Values, right: Values) -> Values:
            pairs = zip(each(left), each(right), strict=True)
            return [
                x
                for (op, own), (_, other) in pairs
                for x in copier.block(op.blocks[1], [*own, *other])
            ]

        starts = copier.get(x for op in siblings for x in op.inputs)
        totals = b.reduction(extents(siblings[0].vars), starts, step, join)
        copier.values.update(zip(outputs, totals, strict=True))
        results = [x for body in bodies for x in yielded(body)]
        copier.ops(needed_ops(bodies, results, siblings))
        return copier.get(results)

    merged = iter(b.generate_many(family[0].result.type.shape, element))
    for generic in family:
        replace(generic, [next(merged) for _ in generic.outputs])
    return True
