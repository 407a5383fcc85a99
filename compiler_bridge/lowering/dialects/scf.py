"""The `scf` dialect."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import maximum
from compiler_bridge.ir.ops import (
    Op,
    Value,
    arguments,
    ops_of,
    producer,
    terminator,
    users,
    walk,
    yielded,
)
from compiler_bridge.ir.types import DYNAMIC, signless
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects import memref
from compiler_bridge.lowering.dialects.tensor.slicing import insert_slice
from compiler_bridge.lowering.loops import control
from compiler_bridge.lowering.loops.control import Range, loop_range
from compiler_bridge.lowering.loops.nest import maker
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.operands import (
    BOOLEAN,
    DYNAMIC_ENTRY,
    INTEGER,
    expect,
    expect_count,
    integers,
    mixed_scalars,
)

HARMLESS = {"mapping", "no_inline", "SCFToGPU_visited"}

# Each integer operand of these ops is a size.
_SIZED_OPS = ("empty", "generate", "pad", "expand_shape", "alloc", "alloca")
# How many tensors come before the offsets, sizes and strides.
_SLICE_OPS = {"extract_slice": 1, "subview": 1, "insert_slice": 2, "parallel_insert_slice": 2}


def _size_operands(op: Op) -> Sequence[Value]:
    name = op.name.removeprefix("tensor.").removeprefix("memref.")
    if name in _SLICE_OPS:
        first = _SLICE_OPS[name] + list(op.attrs["static_offsets"]).count(DYNAMIC_ENTRY)
        return op.inputs[first : first + list(op.attrs["static_sizes"]).count(DYNAMIC_ENTRY)]
    return op.inputs if name in _SIZED_OPS else ()


def _decide_a_size(counters: Sequence[Value]) -> bool:
    pending, seen = list(counters), set(counters)
    while pending:
        value = pending.pop()
        for op in users(value):
            if value in _size_operands(op):
                return True
            new = [x for x in op.outputs if x.type.container == "scalar" and x not in seen]
            seen.update(new)
            pending += new
    return False


def _repeat(
    b: Lowering, op: Op, ranges: Sequence[Range], inits: Sequence[Any], body: control.Body
) -> Sequence[Any]:
    """Buffers are sized before a call, so on the host a loop with a short last tile is unrolled."""
    expect_count(len(op.outputs), inits, "initial values")
    is_unrolled = not b.memory.draft and _decide_a_size(arguments(op.body)[: len(ranges)])
    is_parallel = op.name != "scf.for"
    return control.repeat(
        b, op, ranges, inits, body, is_parallel=is_parallel, is_unrolled=is_unrolled
    )


def _for(b: Lowering, op: Op, start: Value, stop: Value, step: Value, *inits: Any) -> Sequence[Any]:
    ranges = [loop_range(b, start, stop, step, unsigned="unsignedCmp" in op.attrs)]
    return _repeat(b, op, ranges, inits, lambda i, values: b.inline(op.body, [*i, *values]))


def _parallel(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    rank, reducers = len(arguments(op.body)), terminator(op.body).blocks
    expect_count(3 * rank + len(op.outputs), operands, "operands")
    ranges = [loop_range(b, *operands[k : 3 * rank : rank]) for k in range(rank)]
    expect_count(len(op.outputs), reducers, "regions in scf.reduce")

    def body(counters: Sequence[Value], totals: Sequence[Value]) -> list[Value]:
        steps = zip(reducers, totals, b.inline(op.body, counters), strict=True)
        return [b.inline(reducer, [total, value])[0] for reducer, total, value in steps]

    return _repeat(b, op, ranges, operands[3 * rank :], body)


def _forall(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    given = iter(operands)
    names = ("staticLowerBound", "staticUpperBound", "staticStep")
    limits = [mixed_scalars(b, op.attrs[name], given) for name in names]
    for each in limits[1:]:
        expect_count(len(limits[0]), each, "upper bounds and steps")
    ranges = [loop_range(b, *each) for each in zip(*limits, strict=True)]
    shared, inits = list(arguments(op.body)[len(ranges) :]), list(given)
    writes = [write for block in terminator(op.body).blocks for write in ops_of(block)]
    if any(x.name != "tensor.parallel_insert_slice" or x.inputs[1] not in shared for x in writes):
        raise Refusal("in_parallel may only insert slices into the shared_outs")

    def on_tensors(counters: Sequence[Value], values: Sequence[Value]) -> list[Value]:
        b.inline(op.body, [*counters, *values])
        updated = list(values)
        for write in writes:
            update, _, *others = map(b.lowered, write.inputs)
            number = shared.index(write.inputs[1])
            updated[number] = insert_slice(b, write, update, updated[number], *others)
        return updated

    if not b.memory.draft:
        return _repeat(b, op, ranges, inits, on_tensors)
    # No step may read what another writes, so each reads the first values and writes to memory.
    targets = [access.allocate(b, "a result", x.type.shape, x.type.dtype) for x in inits]
    for target, init in zip(targets, inits, strict=True):
        access.assign(b, target, init)

    def on_memory(counters: Sequence[Value], _: Sequence[Value]) -> list[Value]:
        b.inline(op.body, [*counters, *inits])
        for write in writes:
            update, _, *others = map(b.lowered, write.inputs)
            whole = targets[shared.index(write.inputs[1])]
            access.assign(b, memref.sliced(b, write, whole, write.inputs[0].type, others), update)
        return []

    control.repeat(b, op, ranges, (), on_memory, is_parallel=True)
    return [access.contents(b, target) for target in targets]


def _invariant(b: Lowering, x: Value, loop: Op) -> Value | None:
    """An integer that is the same in all of a loop's steps."""
    source = maker(x)
    if source is None or not loop.is_ancestor(source):
        found: Value = b.lowered(x)
        return found
    is_constant = source.name == "arith.constant" and isinstance(source.attrs.get("value"), int)
    return b.constant(source.attrs["value"], signless(x.type.dtype)) if is_constant else None


def _counted(b: Lowering, op: Op, inits: Sequence[Any]) -> Sequence[Any] | None:
    """`while i < n { ...; i += step }`, as branches spell a `for`, is taken for one."""
    before, after = op.blocks
    taken, (condition, *passed) = list(arguments(before)), yielded(before)
    work = [x for x in ops_of(before)[:-1] if x.name != "arith.constant"]
    test = producer(condition)
    if test is None or work != [test] or passed != taken or test.name != "arith.cmpi":
        return None
    predicate, sides = test.attrs.get("predicate"), list(test.inputs)
    counter, limit = sides[::-1] if predicate in ("sgt", "ugt") else sides
    if predicate not in ("slt", "ult", "sgt", "ugt") or counter not in taken:
        return None
    k = taken.index(counter)
    advance, own = producer(yielded(after)[k]), arguments(after)[k]
    if advance is None or advance.name != "arith.addi" or own not in advance.inputs:
        return None
    stop, step = (_invariant(b, x, op) for x in (limit, advance.inputs[advance.inputs[0] is own]))
    if stop is None or step is None or (b.known(step) or [0])[0] <= 0:
        return None
    steps = loop_range(b, inits[k], stop, step, unsigned=predicate[0] == "u")

    def body(i: Sequence[Value], values: Sequence[Any]) -> list[Any]:
        results = b.inline(after, [*values[:k], *i, *values[k:]])
        return [*results[:k], *results[k + 1 :]]

    results = control.repeat(b, op, [steps], [*inits[:k], *inits[k + 1 :]], body)
    return [*results[:k], steps.counter(maximum(steps.steps, 0)), *results[k:]]


def _is_pure(block: Block) -> bool:
    """Whether a region leaves memory as it is, and prints nothing."""
    others = ("memref.", "affine.", "vector.", "func.", "gpu.", "linalg.", "bufferization.")
    reads = ("memref.load", "memref.dim", "affine.load", "affine.apply")
    return all(op.name in reads or not op.name.startswith(others) for op in walk(block))


def _while(b: Lowering, op: Op, *inits: Any) -> Sequence[Any]:
    before, after = op.blocks
    if b.memory.draft and (counted := _counted(b, op, inits)) is not None:
        return counted
    effects, loop = b.effects(op), partial(control.while_loop, b, op)
    has_memory = effects.uses_memory or effects.prints or b.memory.draft is not None
    taken, passed = {x: k for k, x in enumerate(arguments(before))}, yielded(before)[1:]

    def test(values: Sequence[Value]) -> Sequence[Value]:
        outcome = b.inline(before, values)
        expect(BOOLEAN, outcome[0])
        return outcome

    if all(value in taken for value in passed) and (not has_memory or _is_pure(before)):

        def forwarded(values: Sequence[Value]) -> list[Value]:
            return [values[taken[value]] for value in passed]

        return forwarded(
            loop(inits, lambda xs: test(xs)[0], lambda xs: b.inline(after, forwarded(xs)))
        )
    # The first region does work too, so its condition is carried round. Rotating the loop lowers
    # that region twice, which would double the code at each level of a nest.
    may_nest = any(inner.name in ("scf.while", "func.call") for inner in walk(before))
    keeps_types = [x.type for x in taken] == [x.type for x in passed]
    has_memrefs = any(x.type.container == "memref" for x in (*taken, *passed))
    is_open = not keeps_types and any(DYNAMIC in x.type.shape for x in passed)
    has_vectors = b.memory.draft and any(x.type.shape for x in (*taken, *passed))
    if not may_nest or is_open or has_memrefs or has_vectors:
        return loop(test(inits), lambda xs: xs[0], lambda xs: test(b.inline(after, xs[1:])))[1:]
    # The results travel in place of the arguments where they can, and else behind them.
    unset = (
        [] if keeps_types else [b.splat(x.type.shape, 0, signless(x.type.dtype)) for x in passed]
    )

    def step(state: Sequence[Value]) -> list[Value]:
        old = state[1 : 1 + len(inits)]
        goes_on, *results = test(old)
        new = b.if_(goes_on, lambda: b.inline(after, results), lambda: old if unset else results)
        return [goes_on, *new, *results[: len(unset)]]

    final = b.while_([b.constant(1, "i1"), *inits, *unset], lambda state: state[0], step)
    return final[len(final) - len(passed) :]


def _if(b: Lowering, op: Op, condition: Value) -> Sequence[Any]:
    expect(BOOLEAN, condition)
    return control.if_regions(b, op, condition)


def _index_switch(b: Lowering, op: Op, selector: Value) -> Sequence[Value]:
    expect(INTEGER, selector)
    default, *blocks = op.blocks
    cases = integers(op.attrs["cases"])
    expect_count(len(blocks), cases, "case values")
    expect_count(len(blocks), set(cases), "distinct case values")
    if not blocks:
        return b.inline(default, [])

    def search(ordered: Sequence[tuple[int, Block]]) -> Sequence[Value]:
        if len(ordered) == 1:
            return b.inline(ordered[0][1], [])
        lower, upper = ordered[: len(ordered) // 2], ordered[len(ordered) // 2 :]
        is_lower = b.compare("lt", selector, b.like(selector, upper[0][0]))
        return control.branch(b, op, is_lower, lambda: search(lower), lambda: search(upper))

    def is_no_case(x: Value) -> Value:
        return b.all([b.compare("ne", x, b.like(x, case)) for case in cases])

    return control.branch(
        b,
        op,
        b.elementwise(is_no_case, selector),
        lambda: b.inline(default, []),
        lambda: search(sorted(zip(cases, blocks, strict=True), key=lambda pair: pair[0])),
    )


RULES: dict[str, Rule] = {
    "scf.for": control.raised(_for),
    "scf.parallel": control.raised(_parallel),
    "scf.forall": control.raised(_forall),
    "scf.while": control.raised(_while),
    "scf.if": control.raised(_if),
    "scf.index_switch": control.raised(_index_switch),
    "scf.execute_region": lambda b, op: b.inline(op.body, []),
}
