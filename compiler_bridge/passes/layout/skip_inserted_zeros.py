"""Leaves out the steps of a transposed convolution that land between its input's elements.

With a stride of s, only one step in s along each axis of the window reads an element, and which
one depends on the result's index modulo s: its *phase*. Each phase gets a shorter sum of its own.
As in other compilers, an inserted zero then adds nothing even where its weight is not finite.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from compiler_bridge.analysis.dependence import factors_of, index_ops, reductions, steps
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.core import extents, functions, host_ops, indices_of, number
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.index import Apply, Expr, Var, ceil_divide, minimum, substitute
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.rewriting import remove_dead_ops
from compiler_bridge.ir.simplify import index_of


class Insertion(NamedTuple):
    """`test` holds where `place + step - offset` is a multiple of `stride`."""

    test: Op
    place: Var
    step: Var
    offset: int
    stride: int


class SkipInsertedZeros(Pass):
    name = "skip-inserted-zeros"
    level = Level.REGROUPED

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        for function in functions(module):
            for kernel in host_ops(function.body):
                for reduction in reductions(kernel) if kernel.name == "core.generic" else ():
                    for test in _conditions(reduction):
                        if insertion := _find_insertion(kernel, reduction, test):
                            _skip(kernel, reduction, insertion)


def _conjuncts(condition: Value) -> Iterator[Op]:
    pending, seen = [condition], set()
    while pending:
        op = producer(pending.pop())
        if op is not None and op not in seen:
            seen.add(op)
            if op.name == "arith.andi":
                pending += op.inputs
            else:
                yield op


def _conditions(reduction: Op) -> list[Op]:
    """Tests that must hold for a step to add anything to a sum of products."""
    for factor in map(producer, factors_of(reduction) or ()):
        if factor is not None and factor.name == "arith.select" and number(factor.inputs[2]) == 0:
            return list(_conjuncts(factor.inputs[0]))
    return []


def _find_insertion(kernel: Op, reduction: Op, test: Op) -> Insertion | None:
    if test.name != "arith.cmpi" or test.predicate != "eq":
        return None
    tested, wanted = map(index_of, test.inputs)
    atom = tested.atom if isinstance(tested, Expr) else None
    if not isinstance(atom, Apply) or atom.operator != "%" or not isinstance(wanted, int):
        return None
    place, step = (
        next((var for var in loop.vars if var in atom.variables), None)
        for loop in (kernel, reduction)
    )
    if place is None or step is None:
        return None
    stride, shift = atom.right, atom.left - place.expr - step.expr
    if not (isinstance(stride, int) and isinstance(shift, int) and isinstance(step.extent, int)):
        return None
    leaves_a_sum = step.extent > stride or steps(reduction) > step.extent
    if extents([place])[0] % stride != 0 or not 0 <= wanted < stride or not leaves_a_sum:
        return None
    return Insertion(test, place, step, wanted - shift, stride)


def _skip(kernel: Op, reduction: Op, insertion: Insertion) -> None:
    test, place, step, offset, stride = insertion
    length, window = extents([place, step])
    coarse, phase = Var.below(place.name, length // stride), Var.below(place.name, stride)
    tap = Var.below(step.name, ceil_divide(window, stride))
    taken = indices_of([tap])[0] * stride + (offset - phase.expr) % stride
    whole = window % stride == 0
    values = {
        place: indices_of([coarse])[0] * stride + phase.expr,
        step: taken if whole else minimum(taken, window - 1),
    }
    for op in index_ops(kernel.body):
        op.indices = tuple([substitute(index, values) for index in op.indices])
    for loop, old, new in ((kernel, place, (coarse, phase)), (reduction, step, (tap,))):
        domain = loop.vars
        loop.vars = (*domain[: domain.index(old)], *new, *domain[domain.index(old) + 1 :])
    # Where the stride does not divide the window, some phases have a step too many.
    b = Builder(reduction.body, test, test.position)
    test.result.replace_all_uses_with(b.less(taken, window))
    remove_dead_ops(kernel.body)
