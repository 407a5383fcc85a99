"""Copies a kernel's body so that its long loops stop when their fuel runs out, and can go on later.

Each step of a *metered* loop costs *fuel*. A loop that cannot pay stops, and leaves the fuel at
minus its source line. From then on no metered loop takes a step, and no result means anything.

To go on, the body runs again from its start. Each metered loop that had *started* begins with the
values that it had reached, so one that was finished ends at its first test. When a loop completes
a step, those inside it count as not started.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import INT32_MAX, Index, bounds, delinearize, product, substitute
from compiler_bridge.ir.ops import Op, Value, walk
from compiler_bridge.ir.tensor_builder import TensorBuilder, Values
from compiler_bridge.passes.control.steps import MOST_STEPS, own_steps


def saved_dtypes(loop: Op) -> list[str]:
    """Whether a loop has started, its counter if it has one, and what it carries."""
    return ["i1", *["i32"] * (loop.name != "core.while"), *(x.type.dtype for x in loop.outputs)]


class MeteredCopier(Copier):
    """`costs` has a step's price for each metered loop, and `saved` the state of each, if any."""

    b: TensorBuilder

    def __init__(
        self, b: TensorBuilder, costs: Mapping[Op, int], fuel: Value, saved: dict[Op, Values]
    ) -> None:
        super().__init__(b)
        self._costs, self.fuel, self.saved = costs, fuel, saved

    def is_running(self) -> Value:
        return self.b.compare("ge", self.fuel, self.b.constant(0, "i32"))

    def _copy(self, op: Op) -> Values:
        b, operands = self.b, self.get(op.inputs)
        if op.name == "core.assert":
            holds = b.select(self.is_running(), operands[0], b.constant(1, "i1"))
            b.add_assertion(holds, op.message)
            return []
        if op in self._costs:
            return self._while(op, operands) if op.name == "core.while" else self._for(op, operands)
        if op.name == "core.if" and (inner := self._metered_in(op)):
            return self._if(inner, operands[0], *(partial(self.block, x) for x in op.blocks))
        return super()._copy(op)

    def _metered_in(self, op: Op) -> list[Op]:
        return [inner for block in op.blocks for inner in walk(block) if inner in self._costs]

    def _state(self, loops: Sequence[Op]) -> list[Value]:
        """What a region that holds these loops must pass on."""
        return [self.fuel, *(x for loop in loops for x in self.saved.get(loop, ()))]

    def _restore(self, loops: Sequence[Op], values: Values) -> Values:
        """Take the state from the front of the values, and give the rest."""
        rest = iter(values)
        self.fuel = next(rest)
        for loop in filter(self.saved.__contains__, loops):
            self.saved[loop] = [next(rest) for _ in self.saved[loop]]
        return list(rest)

    def _if(
        self,
        inner: Sequence[Op],
        condition: Value,
        then: Callable[[], Values],
        otherwise: Callable[[], Values],
    ) -> Values:
        before = self._state(inner)

        def branch(build: Callable[[], Values]) -> Values:
            self._restore(inner, before)
            results = build()
            return [*self._state(inner), *results]

        both = self.b.if_(condition, partial(branch, then), partial(branch, otherwise))
        return self._restore(inner, both)

    def _while(self, loop: Op, inits: Values) -> Values:
        test, body = loop.blocks
        return self._loop(loop, inits, lambda x: self.block(test, x)[0], partial(self.block, body))

    def _for(self, loop: Op, operands: Values) -> Values:
        """A reduction that holds a metered loop takes its steps in order, as a `core.for` does."""
        b = self.b
        shape: list[Index]
        if loop.name == "core.for":
            shape, operands = [b.as_index(operands[0])], operands[1:]
        else:
            shape = [substitute(n, self.indices) for n in extents(loop.vars)]
        count = product(shape)

        def step(old: Values) -> Values:
            position = b.as_index(old[0], 0, max(min(bounds(count)[1], INT32_MAX) - 1, 0))
            new = self.body(loop, delinearize(position, shape), old[1:])
            return [b.add(old[0], b.constant(1, "i32")), *new]

        inits = [b.constant(0, "i32"), *operands]
        return self._loop(loop, inits, lambda x: b.compare("lt", x[0], b.index(count)), step)[1:]

    def _loop(
        self,
        loop: Op,
        inits: Values,
        test: Callable[[Values], Value],
        step: Callable[[Values], Values],
    ) -> Values:
        b, inner, entered = self.b, self._metered_in(loop), self.is_running()
        cost, stopped = (b.constant(n, "i32") for n in (self._costs[loop], -loop.position.line))
        if loop in self.saved:
            started, *reached = self.saved[loop]
            inits = [b.select(started, *pair) for pair in zip(reached, inits, strict=True)]

        def metered(carried: Values) -> Values:
            old = self._restore(inner, carried[1:])
            can_pay = b.compare("ge", self.fuel, cost)
            self.fuel = b.select(can_pay, b.sub(self.fuel, cost), stopped)
            goes_on = b.all([test(old), self.is_running()])
            new = self._if(inner, goes_on, lambda: step(old), lambda: old)
            if inner:
                goes_on = b.all([goes_on, self.is_running()])
                new = [b.select(goes_on, *pair) for pair in zip(new, old, strict=True)]
            for nested in filter(self.saved.__contains__, inner):
                has_started, *values = self.saved[nested]
                self.saved[nested] = [b.select(goes_on, b.constant(0, "i1"), has_started), *values]
            return [goes_on, *self._state(inner), *new]

        final = b.while_([entered, *self._state(inner), *inits], lambda x: x[0], metered)
        results = self._restore(inner, final[1:])
        if loop in self.saved:
            self.saved[loop] = [b.op("arith.ori", started, entered), *results]
        elif inner and own_steps(loop, typical_sizes=True) > MOST_STEPS:
            # Of a nest that does not end, the outermost long loop is the one to blame.
            self.fuel = b.select(
                self.is_running(), self.fuel, b.select(entered, stopped, self.fuel)
            )
        return results
