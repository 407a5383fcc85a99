"""Moves a host loop or branch on tensors into one kernel, where threads can do without each other.

A thread *keeps* in variables the elements that its own result depends on, which must be few.
JAX's random bits, a small ODE and a moving average are such loops.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from typing import TypeAlias

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import (
    HOST_CONTROL,
    extents,
    functions,
    host_ops,
    indices_of,
    new_vars,
    trip_count,
    typical,
)
from compiler_bridge.ir.index import Index, Var, bounds, linearize, product, substitute, variables
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, producer, walk, yielded
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values, is_view
from compiler_bridge.passes.control.steps import MOST_STEPS, steps_in, work_in
from compiler_bridge.profiles import Profile

IndexTuple: TypeAlias = tuple[Index, ...]

_MOST_KEPT = 32
_OPS_FOR_A_CHOICE = 4
# A kernel with more results than bindings is repeated for each, so its code grows as their square.
_MOST_RESULTS = 100


class ThreadLoops(Pass):
    """Control flow on scalars moves at every level of optimization."""

    name = "thread-loops"

    def apply(self, module: Op, compilation: Compilation) -> None:
        for function in functions(module):
            if _move_control(function.body, compilation):
                remove_dead_ops(function.body)


def _move_control(block: Block, compilation: Compilation) -> bool:
    """Move the block's loops and branches, the inner ones first. Says whether it has any."""
    found = [op for op in ops_of(block) if op.name in HOST_CONTROL]
    for op in found:
        inner = [nested for region in op.blocks for nested in host_ops(region)]
        b = _builder_before(op)
        fits = len(op.results) <= _MOST_RESULTS
        if fits and all(_is_scalar_work(x, compilation.profile) for x in (op, *inner)):
            b.lines.update(*(x.attrs.get("lines", ()) for x in inner))
            replace(op, _in_one_thread(b, op))
            continue
        for region in op.blocks:
            _move_control(region, compilation)
        if fits and compilation.opt_level and (moved := _in_threads(b, op, compilation.profile)):
            replace(op, moved)
    return bool(found)


def _builder_before(op: Op) -> TensorBuilder:
    """It sees through the views and constants that `op` starts from."""
    assert op.parent is not None
    b = TensorBuilder(op.parent, op, op.position)
    makers = filter(None, map(producer, op.inputs))
    b.transparent = {x for x in makers if x.name == "core.generic" and is_view(x.body)}
    return b


def _is_scalar_work(op: Op, profile: Profile) -> bool:
    if op.name in HOST_CONTROL:
        return not any(x.type.shape for x in op.outputs)
    if op.name == "core.check":
        return not op.vars
    if op.name == "core.generic":
        reductions = [inner for inner in walk(op.body) if inner.name == "core.reduce"]
        work = product(n for loop in (op, *reductions) for n in extents(loop.vars))
        return bounds(work)[1] <= profile.scalar_work
    return op.name == "core.yield"


def _in_one_thread(b: TensorBuilder, op: Op) -> Values:
    def body(_: Indices) -> Values:
        copier = Copier(b)
        copier.ops([op])
        return copier.get(op.outputs)

    if op.outputs:
        return b.generate_many((), body)
    b.add_check((), body)
    return ()


class _TooMuch(Exception):
    """A thread would need too many elements, or too much time for a step."""


def _in_threads(b: TensorBuilder, op: Op, profile: Profile) -> Values | None:
    """The results of a `core.repeat`, `core.while` or `core.if`, as one generic for each shape."""
    names = {inner.name for block in op.blocks for inner in ops_of(block)[:-1]}
    shapes = list(dict.fromkeys(x.type.shape for x in op.outputs))
    if not shapes or not names <= {"core.generic", "core.scatter"} or any(0 in s for s in shapes):
        return None
    # Bodies use a true scalar without loading it.
    if any(x.type.container == "scalar" for x in op.outputs):
        return None
    if not all(_is_affordable(op, shape, "core.scatter" in names, profile) for shape in shapes):
        return None
    made = {
        shape: iter(b.generate_many(shape, partial(_run, b, op, profile, shape)))
        for shape in shapes
    }
    return [next(made[x.type.shape]) for x in op.outputs]


def _is_affordable(op: Op, shape: Indices, scatters: bool, profile: Profile) -> bool:
    try:
        needs = _Needs(op, profile, shape, indices_of(new_vars(shape, "i")))
    except _TooMuch:
        return False
    steps = op.attrs.get("count", 1 if op.name == "core.if" else None)
    threads = bounds(product(shape))[1]
    if not isinstance(steps, int):
        return threads <= profile.few_threads
    work = needs.work * threads
    if (scatters and work > profile.thread_scatter_work) or steps * (
        1 + needs.inner_steps
    ) > MOST_STEPS:
        return False
    return steps <= profile.few_steps or steps * work <= profile.thread_loop_work


def _steps_around(op: Op, kernel: Op) -> int:
    loop = parent(op)
    if loop is None or loop is kernel:
        return 1
    return trip_count(loop.attrs.get("vars", ())) * _steps_around(loop, kernel)


def _points(shape: Indices, known: Sequence[Index | None]) -> list[IndexTuple]:
    """Every point of a shape that has the indices that are known."""
    count = product(n for n, index in zip(shape, known, strict=True) if index is None)
    if not isinstance(count, int) or count > _MOST_KEPT:
        raise _TooMuch
    choices = [range(typical(n)) if i is None else [i] for n, i in zip(shape, known, strict=True)]
    return list(itertools.product(*choices))


def _writers(scatter: Op, point: IndexTuple) -> list[IndexTuple]:
    """The points of a scatter's domain that may write an element. Whole rows narrow them down."""
    domain, shape = scatter.vars, scatter.result.type.shape
    known: list[Index | None] = [None] * len(domain)
    position = producer(yielded(scatter.body)[1])
    if position is not None and position.name == "core.index":
        for axis in range(-1, -1 - min(len(domain), len(shape)), -1):
            row = domain[axis:]
            start = position.indices[0] - linearize(indices_of(row), shape[axis:])
            is_whole = tuple(extents(row)) == shape[axis:] and start % product(shape[axis:]) == 0
            if is_whole and variables(start).isdisjoint(row):
                known[axis:] = point[axis:]
    return _points(extents(domain), known)


class _Needs:
    """The elements of each tensor in the regions that one point of some results depends on."""

    def __init__(self, op: Op, profile: Profile, shape: Indices, point: Indices) -> None:
        self.op, self.size, self.work, self.inner_steps = op, 0, 0, 0
        self._profile = profile
        self.own = dict(zip(point, shape, strict=True))
        self.kept: dict[Value, dict[IndexTuple, None]] = defaultdict(dict)
        self._pending: list[tuple[Value, IndexTuple]] = []
        is_branch = op.name == "core.if"
        for k, result in enumerate(op.outputs):
            if result.type.shape == shape:
                ends = (
                    [yielded(block)[k] for block in op.blocks]
                    if is_branch
                    else [arguments(op.body)[k]]
                )
                self._pending += [(x, tuple(point)) for x in ends]
        if op.name == "core.while":
            self._pending.append((yielded(op.body)[0], ()))
        while self._pending:
            self._keep(*self._pending.pop())

    def _keep(self, x: Value, point: IndexTuple) -> None:
        maker, blocks = producer(x), self.op.blocks
        if (maker.parent if maker else x.owner) not in blocks or point in self.kept[x]:
            return
        if maker is None:
            position = next(arguments(own).index(x) for own in blocks if x.owner is own)
            alike = [arguments(block)[position] for block in blocks]
            self._pending.append((yielded(blocks[-1])[position], point))
        else:
            alike = list(maker.outputs)
            self._pending += [(target, point) for target in maker.inputs]
            for at in _writers(maker, point) if maker.name == "core.scatter" else [point]:
                self._add_reads(maker, dict(zip(maker.vars, at, strict=True)))
        for tensor in alike:
            self.kept[tensor][point] = None
        is_long = (
            self.size > self._profile.thread_step_ops or self.work > self._profile.thread_step_work
        )
        if is_long or len(self.kept[x]) > _MOST_KEPT:
            raise _TooMuch

    def _add_reads(self, kernel: Op, at: Mapping[Var, Index]) -> None:
        ops = list(walk(kernel.body))
        self.size += len(ops)
        self.work += work_in(kernel.body)
        self.inner_steps += steps_in(kernel.body)
        for load in (inner for inner in ops if inner.name == "core.load"):
            x, maker = load.inputs[0], producer(load.inputs[0])
            if (maker.parent if maker else x.owner) in self.op.blocks:
                pairs = zip(load.indices, x.type.shape, strict=True)
                known = [self._in_range(substitute(index, at), n) for index, n in pairs]
                points = _points(x.type.shape, known)
                # A load chooses among them all, and does so at each step of a sum over them.
                # A short sum is written out, so each of its steps is code too.
                self.size += _OPS_FOR_A_CHOICE * (len(points) - 1) * _steps_around(load, kernel)
                self.work += len(points) * (len(points) - 1)
                self._pending += [(x, point) for point in points]

    def _in_range(self, index: Index, extent: Index) -> Index | None:
        """A constant or one of the thread's own indices. Any other may be anywhere on its axis."""
        if isinstance(index, int):
            return index if 0 <= index < max(bounds(extent)[0], 1) else None
        return index if self.own.get(index) == extent else None


def _run(b: TensorBuilder, op: Op, profile: Profile, shape: Indices, point: Indices) -> Values:
    """One thread's elements of the results of one shape."""
    needs = _Needs(op, profile, shape, point)
    thread = _Thread(b, needs.kept)
    first, last = op.blocks[0], op.blocks[-1]
    wanted = [k for k, x in enumerate(op.outputs) if x.type.shape == shape]
    carried = arguments(last)

    def run(block: Block, results: Sequence[int], at: Indices, state: Values = ()) -> Values:
        thread.run(block, state)
        return [thread.element(yielded(block)[k], at) for k in results]

    def step(state: Values) -> Values:
        thread.run(last, state)
        return thread.state(yielded(last), carried)

    if op.name == "core.if":
        return b.if_(op.inputs[0], *(partial(run, block, wanted, point) for block in op.blocks))
    inits = thread.state(op.inputs, carried)
    steps = op.attrs.get("count")
    if (
        isinstance(steps, int)
        and steps <= profile.few_steps
        and steps * needs.size <= profile.thread_step_ops
    ):
        # Written out, what the steps share folds: JAX's random bits then rotate by constants.
        final = reduce(lambda state, _: step(state), range(steps), inits)
    elif op.name == "core.repeat":
        final = b.for_(op.count, inits, lambda _, state: step(state))
    else:
        final = b.while_(inits, lambda state: run(first, [0], (), state)[0], step)
    thread.bind(carried, final)
    return [thread.element(carried[k], point) for k in wanted]


class _Thread(Copier):
    """Copies the kernels of a region as scalar ops on the elements that a thread keeps."""

    b: TensorBuilder

    def __init__(self, b: TensorBuilder, kept: Mapping[Value, Mapping[IndexTuple, None]]) -> None:
        super().__init__(b)
        self.kept = kept
        self.elements: dict[Value, dict[IndexTuple, Value]] = {}

    def state(self, tensors: Values, carried: Values) -> Values:
        pairs = zip(tensors, carried, strict=True)
        return [self.element(x, point) for x, model in pairs for point in self.kept[model]]

    def bind(self, carried: Values, state: Values) -> None:
        scalars = iter(state)
        for x in carried:
            self.elements[x] = {point: next(scalars) for point in self.kept[x]}

    def element(self, x: Value, indices: Indices) -> Value:
        b, kept = self.b, self.elements.get(x)
        if not kept:
            return b.load(x, indices) if kept is None else b.constant(0, x.type.dtype)
        if tuple(indices) in kept:
            return kept[tuple(indices)]
        (_, chosen), *others = kept.items()
        for point, value in others:
            chosen = b.select(b.all(map(b.equal, indices, point)), value, chosen)
        return chosen

    def _copy(self, op: Op) -> Sequence[Value]:
        if op.name == "core.load":
            return [self.element(op.inputs[0], self._indices(op))]
        return super()._copy(op)

    def run(self, block: Block, state: Values) -> None:
        self.bind(arguments(block), state)
        for kernel in ops_of(block)[:-1]:
            self.b.lines.update(kernel.lines)
            compute = self._scattered if kernel.name == "core.scatter" else self.body
            rows = {point: compute(kernel, point) for point in self.kept[kernel.result]}
            for k, x in enumerate(kernel.outputs):
                self.elements[x] = {point: row[k] for point, row in rows.items()}

    def _scattered(self, scatter: Op, point: Indices) -> list[Value]:
        """The results' elements at a point, after every write."""
        b, row = self.b, [self.element(x, point) for x in scatter.inputs]
        own = b.index(linearize(point, scatter.result.type.shape))
        for current, old in zip(arguments(scatter.body), row, strict=True):
            self.elements[current] = {tuple(point): old}
        for writer in _writers(scatter, tuple(point)):
            happens, position, *values = self.body(scatter, writer)
            hit = b.all([happens, b.compare("eq", position, own)])
            row = [b.select(hit, new, old) for new, old in zip(values, row, strict=True)]
        return row
