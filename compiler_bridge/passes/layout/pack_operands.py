"""Copies a contraction's operand into the order in which its tiles are read.

Weights in a convolution's usual layout are contiguous along neither the tile's rows nor its
columns. A constant is repacked once, at load.
"""

from __future__ import annotations

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.analysis.dependence import (
    Contraction,
    Dependence,
    Factor,
    find_contraction,
    is_contiguous,
    reductions,
)
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import extents, functions, host_ops, trip_count
from compiler_bridge.ir.index import Index, linearize, product, substitute
from compiler_bridge.ir.ops import Op, producer
from compiler_bridge.ir.tensor_builder import TensorBuilder
from compiler_bridge.profiles import Profile


class PackOperands(Pass):
    name = "pack-operands"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        for function in functions(module):
            kernels = [op for op in host_ops(function.body) if op.name == "core.generic"]
            if kernels := [op for op in kernels if reductions(op)]:
                constness = Constness(function, compilation.storage)
            for op in kernels:
                _pack_factors(op, constness, compilation.profile)


def _pack_factors(kernel: Op, constness: Constness, profile: Profile) -> None:
    dependence = Dependence(kernel)
    contraction = find_contraction(kernel, dependence, profile)
    if contraction is None:
        return
    sides = (contraction.rows, contraction.columns)
    for factor, other in (sides, sides[::-1]):
        load = producer(factor.value)
        if load is None or load.name != "core.load" or load.bound:
            continue
        if is_contiguous(load, factor.free[-1]) or is_contiguous(load, contraction.summed[-1]):
            continue
        is_free = constness.can_be_replaced(load.inputs[0], kernel)
        if is_free or trip_count(other.free) >= profile.packed_reuse:
            _pack(kernel, load, contraction, factor, dependence)


def _pack(
    kernel: Op, load: Op, contraction: Contraction, factor: Factor, dependence: Dependence
) -> None:
    order = (*contraction.batch, *contraction.summed, *factor.free)
    domain = [var for var in order if var in dependence[load.result]]
    source, index, shape = load.inputs[0], load.indices[0], extents(domain)
    # A convolution's input would grow by the size of its window.
    if product(shape) != product(source.type.shape):
        return
    b = TensorBuilder.before_op(kernel)

    def moved(indices: list[Index]) -> Index:
        return substitute(index, dict(zip(domain, indices, strict=True)))

    load.operands[0] = b.generate(shape, lambda i: b.load_flat(source, moved(list(i))))
    load.indices = (linearize([var.expr for var in domain], shape),)
