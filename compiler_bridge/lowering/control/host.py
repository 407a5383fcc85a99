"""Loops and branches on tensors, with as few read-backs as they allow."""

from __future__ import annotations

from collections.abc import Callable

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import (
    INT32_MAX,
    Index,
    bounds,
    maximum,
)
from compiler_bridge.ir.ops import Op, Value, arguments, rename, yielded
from compiler_bridge.ir.rewriting import keep_carried
from compiler_bridge.ir.tensor_builder import Scope, TensorBuilder, Values
from compiler_bridge.lowering.control.trip_counts import trip_count
from compiler_bridge.lowering.sizes.solver import SizeSolver

TOO_MANY_STEPS = "a counted loop may take at most 2^31 - 1 steps"


class HostControl:
    """Builds the loops and branches that stand outside any body."""

    def __init__(self, b: TensorBuilder, solver: SizeSolver) -> None:
        self._b, self._solver = b, solver
        self.in_loop = False
        """Whether the host will repeat the ops being built."""

    def _loop_region(self, build: Callable[[Values], Values], inits: Values) -> Scope:
        outer, self.in_loop = self.in_loop, True
        try:
            return self._b.region(build, [x.type for x in inits])
        finally:
            self.in_loop = outer

    def matching(self, expected: Values, found: Values) -> Values:
        if [x.type.dtype for x in expected] != [x.type.dtype for x in found]:
            raise Refusal(
                f"expected a region to give {[x.type for x in expected]}, "
                f"but it gives {[x.type for x in found]}"
            )
        for a, b in zip(expected, found, strict=True):
            self._solver.same_shape(a.type, b.type)
        return found

    def for_(self, count: Index, inits: Values, step: Callable[[Index, Values], Values]) -> Values:
        size = self._solver.as_size(count)
        if size is not None and bounds(size)[1] <= 0:
            return inits
        if size == 1:
            return step(0, inits)
        if size is not None:
            self._solver.require(INT32_MAX - size, TOO_MANY_STEPS)
        last = min(bounds(count)[1], INT32_MAX) - 1

        def counted(old: Values) -> Values:
            new = step(self._b.as_index(old[0], 0, last), old[1:])
            return [self._b.add(old[0], self._b.constant(1, "i32")), *new]

        inits = [self._b.constant(0, "i32"), *inits]
        if size is None:
            return self.while_(
                inits, lambda x: self._b.less(self._b.as_index(x[0]), count), counted
            )[1:]
        scope = self._loop_region(counted, inits)
        types = [x.type for x in inits]
        loop = self._b.structured("core.repeat", inits, types, [scope], count=maximum(size, 0))
        return self._finish_loop(loop)[1:]

    def while_(
        self, inits: Values, test: Callable[[Values], Value], step: Callable[[Values], Values]
    ) -> Values:
        scopes = [
            self._loop_region(lambda old: [_condition(test(old))], inits),
            self._loop_region(step, inits),
        ]
        loop = self._b.structured("core.while", inits, [x.type for x in inits], scopes)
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
        if loop.name == "core.while" and (count := trip_count(loop, self._solver)) is not None:
            loop.detach_region(0).drop_all_references()
            rename(loop, "core.repeat")
            loop.count = count
        results = iter(loop.outputs)
        return [next(results) if changed else x for x, changed in zip(inits, changes, strict=True)]

    def if_(
        self, condition: Value, then: Callable[[], Values], otherwise: Callable[[], Values]
    ) -> Values:
        known = self._solver.host_value(_condition(condition))
        if isinstance(known, int):
            return then() if known else otherwise()
        first = self._b.region(lambda _: then())
        second = self._b.region(lambda _: self.matching(yielded(first.block), otherwise()))
        types = [x.type for x in yielded(first.block)]
        return self._b.structured("core.if", [condition], types, [first, second]).outputs


def _condition(x: Value) -> Value:
    if x.type.shape or x.type.dtype != "i1":
        raise Refusal(f"a condition must be a single i1, not {x.type}")
    return x
