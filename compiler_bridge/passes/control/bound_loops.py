"""Gives a budget of steps to each loop in a kernel that may run for very long, or for ever.

Nothing can end a dispatch but the driver's watchdog, which resets the device. So a kernel of few
threads runs in *turns*: it saves its state when its budget is spent, and the host dispatches it
again. A larger kernel has too much state for that. It gets one large budget, and past it the call
fails with the loop's line.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import partial

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import KERNELS, LOOPS, extents, functions, host_ops, indices_of
from compiler_bridge.ir.index import Index, is_size, maximum, minimum, product
from compiler_bridge.ir.ops import Op, Value, ops_of, walk
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values
from compiler_bridge.passes.control.metering import MeteredCopier, saved_dtypes
from compiler_bridge.passes.control.state_words import from_words, to_words, word_count
from compiler_bridge.passes.control.steps import MOST_STEPS, count_of, own_steps, steps_in, work_in

# A schedule may give one thread four points, whose steps together stay under lavapipe's cap.
_TURN_STEPS = 15_000
# The ops of a turn, in one thread and in all: well under a second even on a CPU.
_TURN_THREAD_WORK = 2**22
_TURN_WORK = 2**30
# A kernel writes one element from each thread, so each word of state takes a thread of its own.
_MOST_STATE_WORDS = 2**17
# Each loop carries the state of those inside it, so the code grows as the square of the depth.
_DEEPEST_NEST = 4

# Without turns, a loop gets a budget only where it may take more steps than this.
_VERY_LONG = 2**24
# That budget is about a second's work for a laptop, but never less than these steps.
_FEWEST_STEPS = 60_000
_THREAD_WORK = 2**27
_KERNEL_WORK = 2**38
_THREAD_GROUP = 256
_UNFINISHED = (
    "this loop did not end within its budget of steps, and may be endless. If it is only long, "
    "write it as a loop over whole tensors, which has no limit"
)


class BoundLoops(Pass):
    name = "bound-loops"

    def apply(self, module: Op, compilation: Compilation) -> None:
        for function in functions(module):
            kernels = [op for op in host_ops(function.body) if op.name in KERNELS]
            # A launch's loops are bounded by what builds it, since its memory is not state to save.
            if sum(_bound(op) for op in kernels if op.name != "kernel.launch"):
                remove_dead_ops(function.body)


def _bound(kernel: Op) -> bool:
    """Replace a kernel that has long loops, and say whether it had."""
    if not any(op.name in ("core.for", "core.while") for op in walk(kernel.body)):
        return False
    loops = _long_loops(kernel.body, MOST_STEPS, typical_sizes=False)
    threads = product(extents(kernel.vars))
    if not loops or threads == 0:
        return False
    assert kernel.parent is not None
    b = TensorBuilder(kernel.parent, kernel, kernel.position)
    is_shallow = _depth(kernel, loops) <= _DEEPEST_NEST
    if kernel.name != "core.scatter" and isinstance(threads, int) and is_shallow:
        turns = _Turns(b, kernel, loops, threads)
        if turns.word_count * threads <= _MOST_STATE_WORDS:
            replace(kernel, turns.build())
            return True
    loops = _long_loops(kernel.body, _VERY_LONG, typical_sizes=True)
    if loops:
        replace(kernel, _failing(b, kernel, loops, threads))
    return bool(loops)


def _long_loops(block: Block, most: int, *, typical_sizes: bool) -> list[Op]:
    """The loops that may take more than `most` steps, and those around them."""
    found: list[Op] = []
    for op in ops_of(block):
        inner = [
            x for own in op.blocks for x in _long_loops(own, most, typical_sizes=typical_sizes)
        ]
        is_long = bool(inner)
        # Threads share a reduction's steps, so its length alone does not count.
        if not inner and op.name in ("core.for", "core.while"):
            each = 1 + sum(map(steps_in, op.blocks))
            is_long = own_steps(op, typical_sizes=typical_sizes) * each > most
        found += [op] * (is_long and op.name in LOOPS) + inner
    return found


def _depth(op: Op, loops: Sequence[Op]) -> int:
    inner = (x for block in op.blocks for x in ops_of(block) if x.regions)
    return (op in loops) + max((_depth(x, loops) for x in inner), default=0)


def _step_size(blocks: Sequence[Block], metered: Sequence[Op]) -> tuple[int, int]:
    """The inner steps and the ops that one run of the blocks takes, outside metered loops."""
    steps = work = 0
    for op in (op for block in blocks for op in ops_of(block) if op not in metered):
        if op.name == "core.if":
            inner_steps, inner_work = _step_size(op.blocks, metered)
        else:
            count = own_steps(op, typical_sizes=True) if op.regions else 0
            inner_steps = count * (1 + sum(map(steps_in, op.blocks)))
            inner_work = count * sum(map(work_in, op.blocks))
        steps, work = steps + inner_steps, work + 1 + inner_work
    return steps, work


class _Turns:
    """A kernel as a host loop over one tensor of words.

    Each point's words say whether it has finished, then hold its results and its loops' state.
    """

    def __init__(self, b: TensorBuilder, kernel: Op, loops: Sequence[Op], threads: int) -> None:
        self.b, self.kernel, self.loops = b, kernel, loops
        self.results = [x.type.dtype for x in kernel.outputs]
        dtypes = ["i1", *self.results, *(x for loop in loops for x in saved_dtypes(loop))]
        self.word_count = sum(map(word_count, dtypes))
        self.domain = extents(kernel.vars)
        self.shape: list[Index] = [self.word_count, *self.domain]
        most_work = min(_TURN_THREAD_WORK, _TURN_WORK // (threads * self.word_count) + 1)
        self.costs: dict[Op, int] = {}
        for loop in loops:
            steps, work = _step_size(loop.blocks, loops)
            self.costs[loop] = min(max(1 + steps, work * _TURN_STEPS // most_work), _TURN_STEPS)
        # Finding its place again costs a thread one step of each loop, and it must get further.
        self.fuel = max(_TURN_STEPS, 2 * sum(self.costs.values()))

    def build(self) -> Values:
        b = self.b
        start = b.splat(self.shape, 0, "i32")
        step = b.region(self._turn, [start.type])
        if (count := self._turn_count()) is not None:
            loop = b.structured("core.repeat", [start], [start.type], [step], count=count)
        else:
            test = b.region(self._is_unfinished, [start.type])
            loop = b.structured("core.while", [start], [start.type], [test, step])
        return (
            b.generate_many(self.domain, partial(self._results, loop.result))
            if self.results
            else ()
        )

    def _turn_count(self) -> Index | None:
        """Where there is one loop and sizes count it, nothing need be read back."""
        loop, *others = self.loops
        if others or loop.name != "core.for" or not is_size(count_of(loop)):
            return None
        return maximum(count_of(loop), 0) // (self.fuel // self.costs[loop]) + 1

    def _results(self, state: Value, point: Indices) -> Values:
        words = (self.b.load(state, [k, *point]) for k in itertools.count(1))
        return [from_words(self.b, words, dtype) for dtype in self.results]

    def _turn(self, carried: Values) -> Values:
        b = self.b

        def element(i: Indices) -> Value:
            first = 1 + sum(map(word_count, self.results))
            old = (b.load(carried[0], [k, *i[1:]]) for k in itertools.count(first))
            saved: dict[Op, Values] = {
                loop: [from_words(b, old, dtype) for dtype in saved_dtypes(loop)]
                for loop in self.loops
            }
            copier = MeteredCopier(b, self.costs, b.constant(self.fuel, "i32"), saved)
            results = copier.body(self.kernel, i[1:])
            new = [copier.is_running(), *results, *(x for own in saved.values() for x in own)]
            chosen, *others = (word for x in new for word in to_words(b, x))
            for k, word in enumerate(others, 1):
                chosen = b.select(b.equal(i[0], k), word, chosen)
            return chosen

        b.lines = set(self.kernel.lines)
        return [b.generate(self.shape, element)]

    def _is_unfinished(self, carried: Values) -> Values:
        b = self.b

        def step(point: Indices, found: Values) -> Values:
            finished = b.load(carried[0], [0, *point])
            return either(found, [b.compare("eq", finished, b.like(finished, 0))])

        def either(left: Values, right: Values) -> Values:
            return [b.op("arith.ori", left[0], right[0])]

        return b.generate_many(
            (), lambda _: b.reduction(self.domain, [b.constant(0, "i1")], step, either)
        )


def _failing(b: TensorBuilder, kernel: Op, loops: Sequence[Op], threads: Index) -> Values:
    """The kernel's results, and a check that its loops ended within their budget."""
    work = max(_step_size(loop.blocks, loops)[1] for loop in loops)
    shared = _KERNEL_WORK // _THREAD_GROUP // work // (threads // _THREAD_GROUP + 1)
    budget = maximum(minimum(shared, _THREAD_WORK // work), _FEWEST_STEPS)
    domain = extents(kernel.vars)
    b.lines = set(kernel.lines)

    def run(i: Indices, given: Values = ()) -> Values:
        copier = MeteredCopier(b, dict.fromkeys(loops, 1), b.index(budget), {})
        return [*copier.body(kernel, i, given), copier.fuel]

    def check(fuel: Value) -> None:
        for line, position in {loop.position.line: loop.position for loop in loops}.items():
            b.position = position
            b.add_assertion(b.compare("ne", fuel, b.constant(-line, "i32")), _UNFINISHED)
        b.position = kernel.position

    if kernel.name == "core.generic":
        *results, fuel = b.generate_many(domain, run)
        b.add_check(domain, lambda i: check(b.load(fuel, i)))
        return results
    # A scatter cannot write its fuel too, so the check runs its loops again.
    b.add_check(domain, lambda i: check(run(i, kernel.inputs)[-1]))
    if kernel.name == "core.check":
        return ()
    loop_vars, types = kernel.vars, [x.type for x in kernel.outputs]
    scope = b.region(lambda old: run(indices_of(loop_vars), old)[:-1], types, loop_vars, body=True)
    return b.structured(kernel.name, kernel.inputs, types, [scope], vars=loop_vars).outputs
