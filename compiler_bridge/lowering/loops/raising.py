"""Turns a draft into generics, scatters, host loops and threads.

Each block is raised over the domain of the parallel loops around it. A loop that is not parallel
is distributed, so that what is free in it goes on without it. Of what is left, inner parallel
loops move outwards, and the rest runs in order: as a reduction, on the host, or in each thread.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from xdsl.ir import Block

from compiler_bridge.ir.core import trip_count, typical
from compiler_bridge.ir.index import (
    INT32_MAX,
    Index,
    Var,
    product,
    recombine,
    stride,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, producer, walk, yielded
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.lowering.loops import dependence, remarks, threads
from compiler_bridge.lowering.loops.cells import Cell, CellReplay, find_cells, is_fixed, outlasting
from compiler_bridge.lowering.loops.domain import Domain
from compiler_bridge.lowering.loops.nest import (
    STATEMENTS,
    Slice,
    accesses,
    carried_positions,
    initial_values,
    inside,
)
from compiler_bridge.lowering.loops.replay import Replay, Spread, State, used_indices
from compiler_bridge.lowering.loops.updates import updated

# The elements that a buffer may have, when each point of a domain is given one of its own.
_MOST_EXPANDED = 2**25
# One thread takes this many steps in about the time of a dispatch.
_STEPS_OF_A_DISPATCH = 64


class Raiser:
    def __init__(self, state: State) -> None:
        self.state, self.b, self.nest = state, state.b, state.nest

    def run(self) -> None:
        self._block(self.nest.root.body, Domain(), self.nest.everything)
        for buffer, spread in self.state.buffers.items():
            if buffer not in self.nest.allocations:
                buffer.contents = spread.tensor

    def _each(self, domain: Domain, wanted: Slice, compute: Callable[[Replay], Values]) -> Values:
        return self.b.generate_many(
            domain.shape, lambda i: compute(Replay(self.state, domain, i, wanted))
        )

    def _spread(self, x: Value, domain: Domain, wanted: Slice) -> Value:
        return self._each(domain, wanted, lambda at: [at.value(x)])[0]

    def _block(self, block: Block, domain: Domain, wanted: Slice) -> None:
        b, state = self.b, self.state
        for op in (op for op in ops_of(block) if op in wanted):
            b.position = op.position
            if op.name == "memory.alloc":
                buffer = op.attrs["buffer"]
                zeros = b.splat([*domain.shape, *buffer.shape], 0, buffer.dtype)
                state.buffers[buffer] = Spread(zeros, domain)
            elif op.name == "memory.snapshot":
                state.values[op.result] = state.contents(op.attrs["buffer"])
            elif op.name == "memory.write":
                values = self._spread(op.inputs[0], domain, wanted)
                self._write((op.attrs["buffer"], op.indices), values, domain, wanted)
            elif op.name == "core.assert":
                self._assert(op, domain, wanted)
            elif op in domain.loops:
                self._block(op.body, domain, wanted)
            elif op.regions:
                self._control(op, domain, wanted)

    def _control(self, op: Op, domain: Domain, wanted: Slice) -> None:
        if not any(inner.name in STATEMENTS for inner in inside(op, wanted)):
            self._in_generic(op, domain, wanted, [])
        elif op.name == "core.if":
            self._branch(op, domain, wanted)
        elif not self._in_parallel(op, domain, wanted):
            parts = [wanted]
            if op.name == "core.for" and not any(map(op.is_ancestor, domain.loops)):
                parts = dependence.distributed(self.nest, op, wanted)
            if len(parts) == 1:
                self._in_order(op, domain, wanted)
            for part in parts if len(parts) > 1 else ():
                self._control(op, domain, part)

    def _write(self, cell: Cell, values: Value, domain: Domain, wanted: Slice) -> None:
        b, (buffer, indices) = self.b, cell
        old = self.state.contents(buffer)
        place = [*old.domain.places, *indices]

        def write(i: Indices, _: Values) -> tuple[Value, Indices, Values]:
            at = Replay(self.state, domain, i, wanted)
            found = list(map(at.index, place))
            is_written = b.all([at.counts(), b.inside(found, old.tensor.type.shape)])
            return is_written, found, [b.load(values, i)]

        if any(var.value is not None for index in place for var in variables(index)):
            [new] = b.scatter([old.tensor], domain.shape, write)
        else:
            mask = self._mask(domain, wanted)
            place = [recombine(substitute(index, domain.counters)) for index in place]
            new = updated(b, old.tensor, domain.axes, place, values, mask)
        self.state.buffers[buffer] = Spread(new, old.domain)

    def _mask(self, domain: Domain, wanted: Slice) -> Value | None:
        return (
            self._each(domain, wanted, lambda at: [at.counts()])[0] if domain.is_guarded else None
        )

    def _assert(self, op: Op, domain: Domain, wanted: Slice) -> None:
        def build(i: Indices) -> None:
            b, at = self.b, Replay(self.state, domain, i, wanted)
            holds = b.select(at.counts(), at.value(op.inputs[0]), b.constant(1, "i1"))
            b.add_assertion(holds, op.message)

        self.b.add_check(domain.shape, build)

    def _define(self, values: Sequence[Value], tensors: Values, domain: Domain) -> None:
        for x, tensor in zip(values, tensors, strict=True):
            self.state.values[x] = Spread(tensor, domain)

    def _branch(self, op: Op, domain: Domain, wanted: Slice) -> None:
        """Both arms run, each on the points that it is for, so that nothing is read back."""
        for block, holds in zip(op.blocks, (True, False), strict=True):
            self._block(block, domain.where(op.inputs[0], holds), wanted)

        def chosen(at: Replay) -> Values:
            arms = ([at.value(yielded(block)[k]) for block in op.blocks] for k in positions)
            return [self.b.select(at.value(op.inputs[0]), *pair) for pair in arms]

        if positions := carried_positions(op, wanted):
            results = [op.outputs[k] for k in positions]
            self._define(results, self._each(domain, wanted, chosen), domain)

    def _extended(self, loop: Op, domain: Domain, wanted: Slice) -> Domain | None:
        """The domain with a loop's steps, if they are bounded and their own buffers fit."""
        if loop.name != "core.for" or carried_positions(loop, wanted):
            return None
        most = None if domain.axes else _bound_from_writes(loop, wanted)
        wider = domain.extended(loop, used_indices(loop, wanted, self.nest), most)
        if wider is None or trip_count(wider.axes) > INT32_MAX // 2:
            return None
        allocated = (op.attrs["buffer"] for op in inside(loop, wanted) if op.name == "memory.alloc")
        sizes = [trip_count(wider.axes) * typical(product(buffer.shape)) for buffer in allocated]
        return wider if max(sizes, default=0) <= _MOST_EXPANDED else None

    def _in_parallel(self, loop: Op, domain: Domain, wanted: Slice) -> bool:
        wider = self._extended(loop, domain, wanted)
        if wider is None or dependence.carried_by(self.nest, loop, wanted):
            return False
        self._block(loop.body, wider, wanted)
        return True

    def _in_order(self, loop: Op, domain: Domain, wanted: Slice) -> None:
        domain = self._with_inner_loops(loop, domain, wanted)
        cells = find_cells(self.nest, loop, domain, wanted)
        has_asserts = any(op.name == "core.assert" for op in inside(loop, wanted))
        if cells is not None and not (cells and has_asserts):
            self._in_generic(loop, domain, wanted, cells)
        elif self._suits_host(loop, domain, wanted):
            remarks.note(self.state, [loop], domain, wanted)
            self._on_host(loop, domain, wanted)
        else:
            remarks.note(self.state, [loop, *inside(loop, wanted)], domain, wanted)
            threads.run_in_order(self.state, loop, domain, wanted)

    def _with_inner_loops(self, loop: Op, domain: Domain, wanted: Slice) -> Domain:
        """Interchange: a loop with all the statements moves out, if its steps never meet."""
        ops = list(inside(loop, wanted))
        statements = [op for op in ops if op.name in STATEMENTS]
        if any(x in wanted for x in loop.outputs):
            return domain
        for inner in ops:
            if inner.name != "core.for" or inner in domain.loops:
                continue
            if not all(map(inner.is_ancestor, statements)):
                continue
            if not is_fixed(inner.vars[0].steps, loop, domain):
                continue
            wider = self._extended(inner, domain, wanted)
            same = [*dependence.loops_around(loop), *domain.loops]
            if wider and dependence.can_move_out(self.nest, inner, loop, wanted, same):
                domain = wider
        return domain

    def _in_generic(self, op: Op, domain: Domain, wanted: Slice, cells: Sequence[Cell]) -> None:
        results, kept = [x for x in op.outputs if x in wanted], outlasting(self.nest, op, cells)

        def compute(i: Indices) -> Values:
            found = CellReplay(self.state, domain, i, wanted).results(op, cells)
            return found or [self.b.constant(0, "i1")]

        tensors = self.b.generate_many(domain.shape, compute)
        generic = producer(tensors[0])
        if generic and any(x.name in ("core.for", "core.while") for x in walk(generic.body)):
            remarks.note(self.state, [op, *inside(op, wanted)], domain, wanted)
        self._define(results, tensors[: len(results)], domain)
        for cell, values in zip(kept, tensors[len(results) :], strict=False):
            self._write(cell, values, domain, wanted)

    def _suits_host(self, loop: Op, domain: Domain, wanted: Slice) -> bool:
        """Whether a step has enough work to be worth dispatches of its own."""
        if domain.axes and threads.host_bound(loop) is None:
            return False
        steps = threads.steps_in(loop, domain, wanted)
        if steps > threads.MOST_STEPS or not threads.has_bindings(self.state, loop, wanted):
            return True
        return any(
            op.name == "core.for"
            and op not in domain.loops
            and threads.steps_of(op, domain, wanted) >= _STEPS_OF_A_DISPATCH
            and any(
                self._is_free(op, part) for part in dependence.distributed(self.nest, op, wanted)
            )
            for op in inside(loop, wanted)
        )

    def _is_free(self, loop: Op, wanted: Slice) -> bool:
        return not carried_positions(loop, wanted) and not dependence.carried_by(
            self.nest, loop, wanted
        )

    def _on_host(self, loop: Op, domain: Domain, wanted: Slice) -> None:
        b, state, positions = self.b, self.state, carried_positions(loop, wanted)
        written = (access.buffer for access in accesses(loop, wanted) if access.is_write)
        buffers = [x for x in dict.fromkeys(written) if outlasting(self.nest, loop, [(x, ())])]
        domains = [state.contents(buffer).domain for buffer in buffers]

        def leave(values: Values, within: Domain, old: Values = ()) -> Values:
            def compute(at: Replay) -> Values:
                new = list(map(at.value, values))
                if old and within.is_guarded:
                    pairs = zip(new, map(at.value, old), strict=True)
                    return [b.select(at.counts(), *pair) for pair in pairs]
                return new

            tensors = self._each(within, wanted, compute) if values else ()
            return [*tensors, *(state.contents(buffer).tensor for buffer in buffers)]

        def enter(values: Values, tensors: Values) -> None:
            self._define([values[k] for k in positions], tensors[: len(positions)], domain)
            spreads = map(Spread, tensors[len(positions) :], domains)
            state.buffers.update(zip(buffers, spreads, strict=True))

        def step(within: Domain, old: Values) -> Values:
            block = loop.blocks[-1]
            enter(arguments(block), old)
            self._block(block, within, wanted)
            new, taken = ([xs[k] for k in positions] for xs in (yielded(block), arguments(block)))
            return leave(new, within, taken)

        def test(old: Values) -> Value:
            enter(arguments(loop.body), old)
            self._block(loop.body, domain, wanted)
            [holds] = yielded(loop.body)
            return self._each(domain, wanted, lambda at: [b.all([at.counts(), at.value(holds)])])[0]

        inits = leave([initial_values(loop)[k] for k in positions], domain)
        if loop.name == "core.while":
            results = b.while_(inits, test, lambda old: step(domain, old))
        else:
            [counter], bound = loop.vars, threads.host_bound(loop)
            count = self._counted(counter, domain, wanted) if bound is None else bound
            is_cut = bound not in (None, counter.extent)
            results = b.for_(count, inits, lambda n, x: step(domain.fixed(counter, n, is_cut), x))
        enter(loop.outputs, results)

    def _counted(self, counter: Var, domain: Domain, wanted: Slice) -> Index:
        """The steps of a loop that data decides, which the host will read back."""
        b = self.b

        def count(at: Replay) -> Values:
            steps = b.index(at.index(counter.extent or 0))
            return [b.select(at.counts(), steps, b.like(steps, 0))]

        return b.as_index(self._each(domain, wanted, count)[0])


def _bound_from_writes(loop: Op, wanted: Slice) -> Index | None:
    """A loop whose every step writes along an axis has at most that axis's extent of steps."""
    [counter] = loop.vars
    for access in accesses(loop, wanted):
        if access.is_write and parent(access.op) is loop:
            for index, extent in zip(access.indices, access.buffer.shape, strict=True):
                if isinstance(step := stride(index, counter), int) and step:
                    return extent
    return None
