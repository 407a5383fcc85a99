"""Copies a draft into a `kernel.launch`, where each thread loads and stores for itself.

Besides the ops of any draft, a thread's may have:

    memory.update   replaces an element with what its region makes of it, atomically
    memory.barrier  waits for the workgroup
    memory.active   whether the source runs this op in this thread

WGSL wants all threads at a barrier. So where only some take a branch that has one, all go through
it, and those that are not *active* write nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir import threads
from compiler_bridge.ir.core import trip_count, typical
from compiler_bridge.ir.index import (
    Index,
    bounds,
    ceil_divide,
    delinearize,
    linearize,
    maximum,
    minimum,
    product,
    variables,
)
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, yielded
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.ir.types import device_words
from compiler_bridge.lowering.loops.domain import Domain, upper_bound
from compiler_bridge.lowering.loops.nest import (
    Slice,
    access_of,
    accesses,
    carried_positions,
    initial_values,
    inside,
)
from compiler_bridge.lowering.loops.replay import Replay, Spread, State
from compiler_bridge.lowering.memory.buffers import Buffer

MOST_STEPS = 2**14
"""A thread takes about this many steps in one dispatch. lavapipe allows four times as many."""
_WORKGROUP = 64
# WGSL allows a function 8 KiB of variables.
_PRIVATE_WORDS = 1024
_GUESSED_STEPS = 32
_MOST_TURNS = 2**24
_ENDLESS = f"this loop did not end within {_MOST_TURNS} steps, and may be endless"


def host_bound(loop: Op) -> Index | None:
    """A count of steps that is enough for every point, and that needs no data."""
    if loop.name != "core.for":
        return None
    extent = loop.vars[0].steps
    return None if any(var.value for var in variables(extent)) else upper_bound(extent)


def steps_in(op: Op, domain: Domain, wanted: Slice) -> int:
    """The steps of the loops in one step of an op, with a guess for those that data decides."""
    ops = (inner for block in op.blocks for inner in ops_of(block) if inner in wanted)
    return sum(steps_of(inner, domain, wanted) for inner in ops if inner.regions)


def steps_of(op: Op, domain: Domain, wanted: Slice) -> int:
    inner = steps_in(op, domain, wanted)
    if op in domain.loops or op.name not in ("core.for", "core.while", "core.reduce"):
        return inner
    if op.name == "core.reduce":
        return trip_count(op.vars) * (1 + inner)
    bound = host_bound(op)
    return (_GUESSED_STEPS if bound is None else typical(bound)) * (1 + inner)


def has_bindings(state: State, loop: Op, wanted: Slice) -> bool:
    """Whether one kernel can bind all that a loop reads and writes, and a few words besides."""
    loads = (op.inputs[0] for op in inside(loop, wanted) if op.name == "core.load")
    tensors = {x for x in loads if producer(x) not in state.nest.order}
    buffers = {access.buffer for access in accesses(loop, wanted)} - set(_private(loop, wanted))
    earlier = {x for x in state.values if x in wanted and x.type.container == "scalar"}
    count = len(tensors) + len(buffers) + len(earlier) + len(carried_positions(loop, wanted))
    return count < state.b.compilation.target.limit("maxStorageBuffersPerShaderStage")


def _private(op: Op, wanted: Slice) -> list[Buffer]:
    """The buffers that an op allocates, for as long as they fit among a thread's variables."""
    found, room = [], _PRIVATE_WORDS
    for buffer in (x.attrs["buffer"] for x in inside(op, wanted) if x.name == "memory.alloc"):
        words = product(buffer.shape) * device_words(buffer.dtype)
        if isinstance(words, int) and words <= room:
            found.append(buffer)
            room -= words
    return found


class _Memories:
    """The buffers that a launch writes, other than those which live and die in it."""

    def __init__(self, state: State, op: Op, domain: Domain, wanted: Slice) -> None:
        self.state, self.private = state, _private(op, wanted)
        for inner in inside(op, wanted):
            if inner.name == "memory.alloc" and (own := inner.attrs["buffer"]) not in self.private:
                zeros = state.b.splat([*domain.shape, *own.shape], 0, own.dtype)
                state.buffers[own] = Spread(zeros, domain)
        found = accesses(op, wanted)
        self.shared = list(dict.fromkeys(a.buffer for a in found if a.buffer.is_shared))
        written = dict.fromkeys(a.buffer for a in found if a.is_write)
        self.buffers = [x for x in written if x not in self.private and not x.is_shared]
        self.is_read = any(not a.is_write and a.buffer in self.buffers for a in found)

    def tensors(self) -> list[Value]:
        return [self.state.contents(buffer).tensor for buffer in self.buffers]

    def keep(self, tensors: Values) -> None:
        for buffer, tensor in zip(self.buffers, tensors, strict=False):
            self.state.buffers[buffer] = Spread(tensor, self.state.contents(buffer).domain)

    def in_thread(self, memories: Values) -> dict[Buffer, Spread]:
        """Each buffer's memory, for the body of the launch."""
        b, found = self.state.b, {}
        for buffer, memory in zip(self.buffers, memories, strict=False):
            found[buffer] = Spread(memory, self.state.contents(buffer).domain)
        for buffer in (*self.shared, *self.private):
            count = max(b.static(product(buffer.shape)), 1)
            space = "workgroup" if buffer.is_shared else "private"
            name = buffer.name.lstrip("%@")
            found[buffer] = Spread(threads.alloc(b, name, count, buffer.dtype, space), Domain())
        return found


class ThreadReplay(Replay):
    def __init__(
        self,
        state: State,
        domain: Domain,
        point: Indices,
        wanted: Slice,
        memories: Mapping[Buffer, Spread],
    ) -> None:
        super().__init__(state, domain, point, wanted)
        self.memories = memories
        self.active = state.b.constant(1, "i1")
        self.orders_storage = False

    def _locate(self, buffer: Buffer, op: Op) -> tuple[Value, Index, Value]:
        """The memory, the element's position in it, and whether there is such an element."""
        spread, indices = self.memories[buffer], self._indices(op)
        shape = [*spread.domain.shape, *buffer.shape]
        position = linearize(self.place(spread, indices), shape)
        if isinstance(position, int) or buffer in self.state.nest.allocations:
            # WGSL rejects a constant index outside an array, even in a branch that is not taken.
            position = minimum(maximum(position, 0), max(bounds(product(shape))[1] - 1, 0))
        return spread.tensor, position, self.b.inside(indices, buffer.shape)

    def read(self, buffer: Buffer, load: Op) -> Value:
        if buffer not in self.memories or self.is_earlier(load):
            return super().read(buffer, load)
        return threads.read(self.b, *self._locate(buffer, load)[:2])

    def _copy(self, op: Op) -> Sequence[Value]:
        b = self.b
        if op.name == "memory.write":
            memory, position, exists = self._locate(op.attrs["buffer"], op)
            happens = exists if "by_all" in op.attrs else b.all([self.active, exists])
            [value] = self.get(op.inputs[:1])
            threads.when(b, happens, lambda: threads.write(b, memory, position, value))
        elif op.name == "memory.update":
            return self._update(op)
        elif op.name == "memory.barrier":
            threads.barrier(b)
            if self.orders_storage and op.attrs["orders_storage"]:
                threads.barrier(b, "storage")
        elif op.name == "memory.active":
            return [self.active]
        elif op.name == "core.assert":
            [holds] = self.get(op.inputs)
            b.add_assertion(b.select(self.active, holds, b.like(holds, 1)), op.message)
        else:
            return super()._copy(op)
        return ()

    def _update(self, op: Op) -> Values:
        b, buffer = self.b, op.attrs["buffer"]
        memory, position, exists = self._locate(buffer, op)

        def changed(old: Value) -> Value:
            return self.block(op.body, [old])[0]

        def update() -> Values:
            if buffer.is_shared or buffer not in self.state.nest.allocations:
                if "kind" in op.attrs:
                    [operand] = self.get(op.inputs[:1])
                    return [threads.atomic(b, op.kind, memory, position, operand)]
                return [threads.update(b, memory, position, changed)]
            old = threads.read(b, memory, position)
            threads.write(b, memory, position, changed(old))
            return [old]

        return b.if_(b.all([self.active, exists]), update, lambda: [b.constant(0, buffer.dtype)])

    def control(self, op: Op, positions: Sequence[int]) -> Values:
        b = self.b
        if any(inner.name == "memory.barrier" for inner in inside(op, self.wanted)):
            return self._with_barriers(op, positions)
        active, self.active = self.active, b.constant(1, "i1")
        results = b.if_(
            active,
            lambda: self._bounded(op, positions),
            lambda: [b.constant(0, op.outputs[k].type.dtype) for k in positions],
        )
        self.active = active
        return results

    def _bounded(self, op: Op, positions: Sequence[int]) -> Values:
        """Nothing but the driver's watchdog could end a loop that never does."""
        if op.name != "core.while":
            return super().control(op, positions)
        *results, turns = self.turns(op, positions, self.initial(op, positions), _MOST_TURNS)
        self.b.position = op.position
        self.b.add_assertion(self.b.compare("lt", turns, self.b.like(turns, _MOST_TURNS)), _ENDLESS)
        return results

    def turns(self, loop: Op, positions: Sequence[int], inits: Values, most: int) -> Values:
        """What a `core.while` carries after no more than so many steps, and how many it took."""
        b, (test, body) = self.b, loop.blocks

        def goes_on(old: Values) -> Value:
            self.values.update(zip((arguments(test)[k] for k in positions), old, strict=False))
            return b.all([self.block(test)[0], b.compare("lt", old[-1], b.like(old[-1], most))])

        def step(old: Values) -> Values:
            return [*self.run(body, positions, old[:-1]), b.add(old[-1], b.like(old[-1], 1))]

        return b.while_([*inits, b.constant(0, "i32")], goes_on, step, most)

    def _is_uniform(self, x: Value) -> bool:
        """Whether WGSL can see that a value is the same in all threads of a workgroup."""
        nest, thread = self.state.nest, self.domain.places[-1]
        for op in (x for x in nest.slice([x], nest.root, control=False) if isinstance(x, Op)):
            access, indices = access_of(op), op.attrs.get("indices", ())
            if op.name == "memory.active" or (access and access.buffer in self.memories):
                return False
            if any(variables(index) & variables(thread) for index in indices):
                return False
        return True

    def _masked(self, condition: Value, build: Callable[[], Values]) -> Values:
        active, self.active = self.active, self.b.all([self.active, condition])
        results = build()
        self.active = active
        return results

    def _with_barriers(self, op: Op, positions: Sequence[int]) -> Values:
        b, first, last = self.b, op.blocks[0], op.blocks[-1]
        if self._is_uniform(yielded(first)[0] if op.name == "core.while" else op.inputs[0]):
            return self._bounded(op, positions)
        if op.name == "core.if":
            [holds] = self.get(op.inputs)
            then = self._masked(holds, lambda: self.run(first, positions))
            fails = b.op("arith.xori", holds, b.like(holds, 1))
            otherwise = self._masked(fails, lambda: self.run(last, positions))
            return [b.select(holds, *pair) for pair in zip(then, otherwise, strict=True)]
        bound = host_bound(op)
        if bound is None:
            raise Refusal(
                f"the threads of a block wait for each other in the loop on line "
                f"{op.position.line}, so WGSL must see that all take the same steps: "
                "bound that loop by constants or arguments"
            )
        [counter] = op.vars
        count = self.index(counter.steps)

        def step(n: Index, old: Values) -> Values:
            self.indices[counter], counts = n, b.less(n, count)
            new = self._masked(counts, lambda: self.run(first, positions, old))
            return [b.select(counts, *pair) for pair in zip(new, old, strict=True)]

        return b.for_(bound, self.initial(op, positions), step)


def _for_each_point(
    state: State, domain: Domain, updated: Values, body: Callable[[Indices, Values], object]
) -> Values:
    """A launch with a thread for each point, in workgroups of no meaning."""
    b, count = state.b, product(domain.shape)
    width = min(_WORKGROUP, max(bounds(count)[1], 1))

    def thread(group: Index, lane: Index, memories: Values) -> None:
        number = group * width + lane
        point = delinearize(number, domain.shape)
        threads.when(b, b.less(number, count), lambda: body(point, memories))

    return threads.launch(b, "loop", ceil_divide(count, width), width, thread, updated)


def run_at_once(state: State, domain: Domain, *, in_workgroups: bool) -> None:
    """A whole draft in each thread. `in_workgroups`, the axes are a workgroup's and a thread's."""
    b, root, wanted = state.b, state.nest.root, state.nest.everything
    memories = _Memories(state, root, domain, wanted)

    def thread(point: Indices, given: Values) -> None:
        replay = ThreadReplay(state, domain, point, wanted, memories.in_thread(given))
        replay.orders_storage = memories.is_read
        replay.block(root.body)

    if in_workgroups:
        groups, width = domain.shape
        updated = threads.launch(
            b,
            "launch",
            groups,
            b.static(width),
            lambda g, t, x: thread([g, t], x),
            memories.tensors(),
        )
    else:
        updated = _for_each_point(state, domain, memories.tensors(), thread)
    memories.keep(updated)
    for buffer in memories.buffers:
        if buffer not in state.nest.allocations:
            buffer.contents = state.buffers[buffer].tensor


def run_in_order(state: State, loop: Op, domain: Domain, wanted: Slice) -> None:
    """A loop in one thread for each point. One that is long is cut into several dispatches."""
    b, positions = state.b, carried_positions(loop, wanted)
    memories = _Memories(state, loop, domain, wanted)
    most = max(MOST_STEPS // (1 + steps_in(loop, domain, wanted)), 1)
    first, bound = len(memories.buffers), host_bound(loop)
    is_bounded = bound is not None

    def initial(i: Indices) -> Values:
        at = Replay(state, domain, i, wanted)
        return [at.value(initial_values(loop)[k]) for k in positions]

    def part(number: Index, tensors: Values) -> Values:
        """The next steps. Without a bound, the last of the tensors says whether more are left."""

        def thread(point: Indices, given: Values) -> None:
            at = ThreadReplay(state, domain, point, wanted, memories.in_thread(given))
            at.fetch(loop)
            place, carried = linearize(point, domain.shape), given[first : first + len(positions)]

            def run() -> None:
                old = [threads.read(b, memory, place) for memory in carried]
                *new, is_unfinished = _some_steps(at, loop, positions, old, number * most, most)
                for memory, value in zip(carried, new, strict=True):
                    threads.write(b, memory, place, value)
                if not is_bounded:
                    threads.when(
                        b, is_unfinished, lambda: threads.write(b, given[-1], 0, is_unfinished)
                    )

            threads.when(b, at.counts(), run)

        b.position = loop.position
        return _for_each_point(state, domain, tensors, thread)

    def another(old: Values) -> Values:
        new = part(b.as_index(old[0]), [*old[1:-1], b.constant(0, "i1")])
        return [b.add(old[0], b.like(old[0], 1)), *new]

    tensors: Values = [
        *memories.tensors(),
        *(b.generate_many(domain.shape, initial) if positions else ()),
    ]
    if bound is not None:
        tensors = b.for_(ceil_divide(maximum(bound, 0), most), tensors, part)
    else:
        start = [b.constant(0, "i32"), *tensors, b.constant(1, "i1")]
        tensors = b.while_(start, lambda old: old[-1], another)[1:]
    memories.keep(tensors)
    for k, tensor in zip(positions, tensors[first:], strict=False):
        state.values[loop.outputs[k]] = Spread(tensor, domain)


def _some_steps(
    at: ThreadReplay, loop: Op, positions: Sequence[int], old: Values, taken: Index, most: int
) -> Values:
    """What a loop carries after its next steps, and whether it may have more."""
    b = at.b
    if loop.name == "core.while":
        *new, turns = at.turns(loop, positions, old, most)
        return [*new, b.compare("eq", turns, b.like(turns, most))]
    [counter] = loop.vars
    left = at.index(counter.steps) - at.index(taken)

    def step(n: Index, carried: Values) -> Values:
        at.indices[counter] = at.index(taken) + n
        return at.run(loop.body, positions, carried)

    return [*b.for_(minimum(left, most), old, step), b.less(most, left)]
