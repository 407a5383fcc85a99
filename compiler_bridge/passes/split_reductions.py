"""Cuts a long sum with few results into parts, which a second kernel joins."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from compiler_bridge.analysis.dependence import (
    Contraction,
    Dependence,
    find_contraction,
    needed_ops,
    reductions,
)
from compiler_bridge.analysis.row_sharing import reduction_parts
from compiler_bridge.analysis.tiling import contraction_parts
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import (
    extents,
    functions,
    host_ops,
    indices_of,
    is_static,
    new_vars,
    trip_count,
)
from compiler_bridge.ir.definitions import has_effects
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, linearize, product
from compiler_bridge.ir.ops import Op, Value, arguments, new_block, ops_of, producer
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values
from compiler_bridge.ir.types import device_words
from compiler_bridge.passes.layout.flatten import simplify_domain
from compiler_bridge.passes.split_keys import split_keys
from compiler_bridge.passes.stored_reductions import has_room, holds_back, result_loads, store
from compiler_bridge.target import BINDING_SIZE, Target

# Parts start at a multiple of this, so that vectors and tiles stay aligned.
_ALIGNMENT = 16


class SplitReductions(Pass):
    name = "split-reductions"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        for function in functions(module):
            for op in host_ops(function.body):
                # The parts multiply the results' memory, so it must be known that there are few.
                is_fixed = op.name == "core.generic" and is_static(op.vars)
                if is_fixed and not has_effects(op):
                    if reductions(op):
                        _split_kernel(op, compilation)
                    split_keys(op, compilation)


def _most_parts(reduction: Op, rows: Sequence[Var], target: Target) -> int:
    """The partial results must fit a binding."""
    words = max(device_words(x.type.dtype) for x in reduction.outputs)
    return target.limit(BINDING_SIZE) // (4 * words * max(trip_count(rows), 1))


def _split_kernel(kernel: Op, compilation: Compilation) -> None:
    dependence, profile, target = Dependence(kernel), compilation.profile, compilation.target
    if contraction := find_contraction(kernel, dependence, profile):
        most = _most_parts(contraction.reduction, kernel.vars, target)
        if (parts := contraction_parts(profile, contraction.sizes, most)) > 1:
            _split(kernel, contraction.reduction, kernel.vars, parts, contraction)
        return
    for reduction in reductions(kernel):
        rows = [var for var in kernel.vars if var in dependence[reduction.result]]
        parts = min(reduction_parts(profile, reduction, rows), _most_parts(reduction, rows, target))
        is_stored = holds_back(kernel, reduction, rows, parts, profile)
        if (is_stored or parts > 1) and has_room(kernel, reduction, target):
            if is_stored:
                _split_kernel(store(kernel, reduction, rows), compilation)
            else:
                _split(kernel, reduction, rows, parts, None)
            dependence = Dependence(kernel)


def _split(
    kernel: Op, reduction: Op, rows: Sequence[Var], parts: int, contraction: Contraction | None
) -> None:
    b, summed = TensorBuilder.before_op(kernel), reduction.vars
    b.position = reduction.position
    total = product(extents(summed))
    chunk = ceil_divide(total, parts * _ALIGNMENT) * _ALIGNMENT
    count = ceil_divide(total, chunk) if isinstance(total, int) else parts

    def partial(i: Indices) -> Values:
        copier = Copier(b, dict(zip(rows, i[1:], strict=True)))
        copier.ops(needed_ops([kernel.body], reduction.outputs)[:-1])

        def step(k: Indices, old: Values) -> Values:
            position = i[0] * chunk + k[0]
            new = copier.body(reduction, delinearize(position, extents(summed)), old)
            present = b.less(position, total)
            if contraction is None:
                return [b.select(present, x, y) for x, y in zip(new, old, strict=True)]
            factors = copier.get([contraction.rows.value, contraction.columns.value])
            return [b.add(old[0], b.mul(*(b.select(present, x, b.like(x, 0)) for x in factors)))]

        return b.reduction(
            [chunk],
            copier.get(reduction.inputs),
            step,
            lambda left, right: copier.block(reduction.blocks[1], [*left, *right]),
            reduction.ordered,
        )

    shape = [count, *extents(rows)]
    partials = b.generate_many(shape, partial)
    if first := producer(partials[0]):
        simplify_domain(first)
    _join_parts(reduction, partials, shape, indices_of(rows))
    remove_dead_ops(kernel.body)
    simplify_domain(kernel)


def _join_parts(
    reduction: Op, partials: Sequence[Value], shape: Sequence[Index], row: Sequence[Index]
) -> None:
    """Make the reduction's step join one part, by a copy of its own combiner."""
    [part] = reduction.vars = new_vars(shape[:1], "k")
    block = new_block(x.type for x in reduction.outputs)
    loads = result_loads(reduction, partials, linearize([*indices_of([part]), *row], shape))
    combiner = reduction.blocks[1]
    given = [*arguments(block), *(load.result for load in loads)]
    mapping: dict[Any, Any] = dict(zip(combiner.args, given, strict=True))
    block.add_ops([*loads, *(op.clone(mapping) for op in ops_of(combiner))])
    reduction.regions[0].detach_block(0).drop_all_references()
    reduction.regions[0].add_block(block)
