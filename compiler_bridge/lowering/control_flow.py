"""Loops, branches and assertions on tensors, with as few read-backs as they allow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import HOST_CONTROL, extents, host_ops, indices_of, new_vars
from compiler_bridge.ir.index import (
    INT32_MAX,
    Index,
    Var,
    bounds,
    maximum,
    product,
    stride,
    substitute,
)
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, walk, yielded
from compiler_bridge.ir.rewriting import has_effects, keep_carried, remove_dead_ops
from compiler_bridge.ir.tensor_builder import Scope, Values
from compiler_bridge.ir.types import Type
from compiler_bridge.lowering.accumulation import AccumulatingBuilder
from compiler_bridge.lowering.evaluation import Evaluator, NotKnown, Point, margin
from compiler_bridge.lowering.thread_loops import in_threads

# One thread does this much in less time than a dispatch takes.
_SCALAR_WORK = 64


class ControlFlowBuilder(AccumulatingBuilder):
    def __init__(self, block: Block, compilation: Compilation) -> None:
        super().__init__(block, compilation)
        self.in_loop = False
        """Whether the host will repeat the ops being built."""
        self._asserted = False

    def check(self, condition: Value, message: str) -> None:
        """Fail the call unless the condition holds."""
        holds = self.host_value(condition)
        if holds == 1:
            return
        if holds is not None and len(self._scopes) == 1:
            self.require(holds - 1, message)
        elif self.in_body:
            self.add_assertion(condition, message)
        else:
            self._add_check((), lambda _: self.add_assertion(condition, message))

    def add_assertion(self, condition: Value, message: str) -> None:
        self._asserted = True
        super().add_assertion(condition, message)

    def _add_check(self, shape: Sequence[Index], build: Callable[[list[Index]], object]) -> None:
        loop_vars = new_vars(shape, "i")

        def body(_: Values) -> Values:
            build(indices_of(loop_vars))
            return ()

        scope = self.region(body, (), loop_vars, body=True)
        self._asserted = False
        if len(ops_of(scope.block)) > 1:
            self.structured("core.check", (), (), [scope], vars=loop_vars)

    def structured(
        self,
        name: str,
        operands: Values,
        types: Iterable[Type],
        scopes: Sequence[Scope],
        **attrs: Any,
    ) -> Op:
        """A kernel's assertions move to one of their own, since fusion skips and repeats points."""
        op = super().structured(name, operands, types, scopes, **attrs)
        if self._asserted and name in ("core.generic", "core.scatter"):
            assertions = [inner for inner in walk(op.body) if inner.name == "core.assert"]
            if assertions and self.in_body:
                raise Refusal("an assertion on whole tensors cannot stand inside another op's body")
            if assertions:
                shape = extents(op.attrs["vars"])
                self._add_check(shape, lambda i: Copier(self).body(op, i, operands))
                for assertion in assertions:
                    assertion.remove()
                remove_dead_ops(op.body)
        return op

    def _loop_region(self, build: Callable[[Values], Values], inits: Values) -> Scope:
        outer, self.in_loop = self.in_loop, True
        try:
            return self.region(build, [x.type for x in inits])
        finally:
            self.in_loop = outer

    def _matching(self, expected: Values, found: Values) -> Values:
        if [x.type.dtype for x in expected] != [x.type.dtype for x in found]:
            raise Refusal(
                f"expected a region to give {[x.type for x in expected]}, "
                f"but it gives {[x.type for x in found]}"
            )
        for a, b in zip(expected, found, strict=True):
            self.same_shape(a.type, b.type)
        return found

    def for_(self, count: Index, inits: Values, step: Callable[[Index, Values], Values]) -> Values:
        if self.in_body:
            return super().for_(count, inits, lambda n, old: self._matching(old, step(n, old)))
        size = self.as_size(count)
        if size is not None and bounds(size)[1] <= 0:
            return inits
        if size == 1:
            return step(0, inits)
        last = min(bounds(count)[1], INT32_MAX) - 1

        def counted(old: Values) -> Values:
            new = self._matching(old[1:], step(self.as_index(old[0], 0, last), old[1:]))
            return [self.add(old[0], self.constant(1, "i32")), *new]

        inits = [self.constant(0, "i32"), *inits]
        if size is None:
            return self.while_(inits, lambda x: self.less(self.as_index(x[0]), count), counted)[1:]
        scope = self._loop_region(counted, inits)
        types = [x.type for x in inits]
        loop = self.structured("core.repeat", inits, types, [scope], count=maximum(size, 0))
        return self._finish_loop(loop)[1:]

    def while_(
        self, inits: Values, test: Callable[[Values], Value], step: Callable[[Values], Values]
    ) -> Values:
        def checked(old: Values) -> Values:
            return self._matching(old, step(old))

        if self.in_body:
            return super().while_(inits, test, checked)
        scopes = [
            self._loop_region(lambda old: [_condition(test(old))], inits),
            self._loop_region(checked, inits),
        ]
        loop = self.structured("core.while", inits, [x.type for x in inits], scopes)
        return self._finish_loop(loop)

    def _finish_loop(self, loop: Op) -> Values:
        """Exporters carry even the weights round a loop. What never changes is taken out."""
        inits, body = list(loop.inputs), loop.blocks[-1]
        changes = [new is not old for new, old in zip(yielded(body), body.args, strict=True)]
        for block in loop.blocks:
            for old, init, changed in zip(arguments(block), inits, changes, strict=True):
                if not changed:
                    old.replace_all_uses_with(init)
        keep_carried(loop, changes)
        if loop.name == "core.while" and (count := self._trip_count(loop)) is not None:
            loop.detach_region(0).drop_all_references()
            vars(loop)["name"], loop.attrs["count"] = "core.repeat", count
        results = iter(self._in_one_kernel(loop))
        return [next(results) if changed else x for x, changed in zip(inits, changes, strict=True)]

    def _trip_count(self, loop: Op) -> Index | None:
        """Where a while loop compares a counter that takes even steps with a size."""
        test, body = loop.blocks
        generic = producer(yielded(test)[0])
        if generic is None or generic.name != "core.generic" or len(generic.results) > 1:
            return None
        comparison = producer(yielded(generic.body)[0])
        if comparison is None or comparison.name != "arith.cmpi":
            return None
        if any(op.name == "core.check" for op in walk(test)):
            return None
        counters: dict[int, Var] = {}

        def given(x: Value) -> Index | None:
            if x.owner in (test, body) and not x.type.shape and x.type.dtype in ("i32", "i64"):
                position = arguments(test if x.owner is test else body).index(x)
                return counters.setdefault(position, Var("n", -(2**63), 2**63)).expr
            return self.argument_size(x)

        evaluator, point = Evaluator(given, exact=True), Point()
        predicate = comparison.attrs["predicate"]
        try:
            sides = [evaluator.scalar(x, point) for x in comparison.inputs]
            [(position, counter)] = counters.items()
            step = evaluator.element(yielded(body)[position], ()) - counter.expr
            first = {counter: self._for_counts.element(loop.inputs[position], ())}
            room = margin(predicate, *(substitute(side, first) for side in sides))
            slope = stride(margin("s" + predicate[-2:], *sides), counter)
        except (NotKnown, ValueError):
            return None
        if not (isinstance(step, int) and isinstance(slope, int)) or step * slope >= 0:
            return None
        return None if predicate[0] == "u" and step < 0 else maximum(room // -(step * slope) + 1, 0)

    def if_(
        self, condition: Value, then: Callable[[], Values], otherwise: Callable[[], Values]
    ) -> Values:
        if self.in_body:
            return super().if_(condition, then, otherwise)
        known = self.known(_condition(condition))
        if known is not None:
            return then() if known[0] else otherwise()
        first = self.region(lambda _: then())
        second = self.region(lambda _: self._matching(yielded(first.block), otherwise()))
        types = [x.type for x in yielded(first.block)]
        return self._in_one_kernel(self.structured("core.if", [condition], types, [first, second]))

    def _in_one_kernel(self, op: Op) -> Values:
        """Control flow on scalars becomes the body of a kernel with one thread."""
        for block in op.blocks:
            remove_dead_ops(block)
        inner = [nested for block in op.blocks for nested in host_ops(block)]
        if not all(map(_is_scalar_work, [op, *inner])):
            moved = in_threads(self, op) if self.compilation.opt_level else None
            if moved is not None:
                op.remove()
            return moved or op.outputs

        def body(_: Sequence[Index]) -> Values:
            copier = Copier(self)
            copier.ops([op])
            return copier.get(op.outputs)

        results: Values = ()
        if op.outputs:
            results = self.generate_many((), body)
        elif has_effects(op):
            self._add_check((), body)
        op.remove()
        return results


def _condition(x: Value) -> Value:
    if x.type.shape or x.type.dtype != "i1":
        raise Refusal(f"a condition must be a single i1, not {x.type}")
    return x


def _is_scalar_work(op: Op) -> bool:
    if op.name in HOST_CONTROL:
        return not any(x.type.shape for x in op.outputs)
    if op.name == "core.check":
        return not op.attrs["vars"]
    if op.name == "core.generic":
        reductions = [inner for inner in walk(op.body) if inner.name == "core.reduce"]
        work = product(n for loop in (op, *reductions) for n in extents(loop.attrs["vars"]))
        return bounds(work)[1] <= _SCALAR_WORK
    return op.name == "core.yield"
