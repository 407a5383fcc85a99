"""The `scf` dialect. Its parallel loops run their steps one after another."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import INT32_MAX, Index, delinearize, product
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, terminator, users, walk, yielded
from compiler_bridge.ir.types import DYNAMIC, signless
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.control.host import TOO_MANY_STEPS
from compiler_bridge.lowering.dialects.arith import resize
from compiler_bridge.lowering.dialects.tensor.slicing import insert_slice
from compiler_bridge.lowering.operands import (
    BOOLEAN,
    DYNAMIC_ENTRY,
    INTEGER,
    expect,
    expect_count,
    integers,
    mixed_scalars,
)

# Each integer operand of these ops is a size.
_SIZED_OPS = ("empty", "generate", "pad", "expand_shape")
# How many tensors come before the offsets, sizes and strides.
_SLICE_OPS = {"extract_slice": 1, "insert_slice": 2, "parallel_insert_slice": 2}


class _Range(NamedTuple):
    start: Value
    step: Value
    steps: Index


def _range(
    b: Lowering, start: Value, stop: Value, step: Value, *, unsigned: bool = False
) -> _Range:
    expect(INTEGER, start, stop, step)
    low, high, stride = (resize(b, x, "i64", unsigned) for x in (start, stop, step))
    if (known := b.known(stride)) and known[0] <= 0:
        raise Refusal(f"the step must be positive, but is {known[0]}")
    distance = b.sub(b.op("arith.maxui" if unsigned else "arith.maxsi", high, low), low)
    steps = b.op("arith.ceildivsi", distance, stride)
    if (known := b.known(steps)) and not 0 <= known[0] <= INT32_MAX:
        raise Refusal(TOO_MANY_STEPS)
    return _Range(start, step, b.as_index(steps))


def _size_operands(op: Op) -> Sequence[Value]:
    name = op.name.removeprefix("tensor.")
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
    b: Lowering,
    op: Op,
    ranges: Sequence[_Range],
    inits: Sequence[Value],
    body: Callable[[list[Value], Sequence[Value]], Sequence[Value]],
) -> Sequence[Value]:
    """Run `body(counters, values)` at each point of the ranges."""
    expect_count(len(op.outputs), inits, "initial values")
    counts = [each.steps for each in ranges]

    def step(position: Index, values: Sequence[Value]) -> Sequence[Value]:
        counters = [
            b.add(start, b.mul(resize(b, b.index(k), start.type.dtype), stride))
            for (start, stride, _), k in zip(ranges, delinearize(position, counts), strict=True)
        ]
        return body(counters, values)

    if not _decide_a_size(arguments(op.body)[: len(ranges)]):
        return b.for_(product(counts), inits, step)
    # Buffers are sized before a call, so a tiled loop with a short last tile is unrolled.
    for position in range(b.static(product(counts))):
        inits = step(position, inits)
    return inits


def _for(
    b: Lowering, op: Op, start: Value, stop: Value, step: Value, *inits: Value
) -> Sequence[Value]:
    ranges = [_range(b, start, stop, step, unsigned="unsignedCmp" in op.attrs)]
    return _repeat(b, op, ranges, inits, lambda i, values: b.inline(op.body, [*i, *values]))


def _parallel(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    rank, reducers = len(arguments(op.body)), terminator(op.body).blocks
    ranges = [_range(b, *operands[k : 3 * rank : rank]) for k in range(rank)]
    expect_count(len(op.outputs), reducers, "regions in scf.reduce")

    def body(counters: list[Value], totals: Sequence[Value]) -> list[Value]:
        steps = zip(reducers, totals, b.inline(op.body, counters), strict=True)
        return [b.inline(reducer, [total, value])[0] for reducer, total, value in steps]

    return _repeat(b, op, ranges, operands[3 * rank :], body)


def _forall(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    given = iter(operands)
    names = ("staticLowerBound", "staticUpperBound", "staticStep")
    limits = [mixed_scalars(b, op.attrs[name], given) for name in names]
    for each in limits[1:]:
        expect_count(len(limits[0]), each, "upper bounds and steps")
    ranges = [_range(b, *each) for each in zip(*limits, strict=True)]
    shared = list(arguments(op.body)[len(ranges) :])

    def body(counters: list[Value], values: Sequence[Value]) -> list[Value]:
        b.inline(op.body, [*counters, *values])
        updated = list(values)
        for write in (write for block in terminator(op.body).blocks for write in ops_of(block)):
            if write.name != "tensor.parallel_insert_slice" or write.inputs[1] not in shared:
                raise Refusal("in_parallel may only insert slices into the shared_outs")
            update, _, *others = map(b.lowered, write.inputs)
            number = shared.index(write.inputs[1])
            updated[number] = insert_slice(b, write, update, updated[number], *others)
        return updated

    return _repeat(b, op, ranges, list(given), body)


def _while(b: Lowering, op: Op, *inits: Value) -> Sequence[Value]:
    before, after = op.blocks
    taken, passed = {x: k for k, x in enumerate(arguments(before))}, yielded(before)[1:]

    def test(values: Sequence[Value]) -> Sequence[Value]:
        outcome = b.inline(before, values)
        expect(BOOLEAN, outcome[0])
        return outcome

    if all(value in taken for value in passed):

        def forwarded(values: Sequence[Value]) -> list[Value]:
            return [values[taken[value]] for value in passed]

        return forwarded(
            b.while_(inits, lambda xs: test(xs)[0], lambda xs: b.inline(after, forwarded(xs)))
        )
    # The first region does work too, so its condition is carried round. Rotating the loop lowers
    # that region twice, which would double the code at each level of a nest.
    may_nest = any(inner.name in ("scf.while", "func.call") for inner in walk(before))
    keeps_types = [x.type for x in taken] == [x.type for x in passed]
    if not may_nest or (not keeps_types and any(DYNAMIC in x.type.shape for x in passed)):
        return b.while_(test(inits), lambda xs: xs[0], lambda xs: test(b.inline(after, xs[1:])))[1:]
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


def _if(b: Lowering, op: Op, condition: Value) -> Sequence[Value]:
    expect(BOOLEAN, condition)
    then, *otherwise = op.blocks
    if op.outputs and not otherwise:
        raise Refusal("there must be an else region, since there are results")
    return b.if_(
        condition,
        lambda: b.inline(then, []),
        lambda: b.inline(otherwise[0], []) if otherwise else [],
    )


def _index_switch(b: Lowering, op: Op, selector: Value) -> Sequence[Value]:
    expect(INTEGER, selector)
    default, *blocks = op.blocks
    cases = integers(op.attrs["cases"])
    expect_count(len(blocks), set(cases), "distinct case values")
    if not blocks:
        return b.inline(default, [])

    def search(ordered: Sequence[tuple[int, Block]]) -> Sequence[Value]:
        if len(ordered) == 1:
            return b.inline(ordered[0][1], [])
        lower, upper = ordered[: len(ordered) // 2], ordered[len(ordered) // 2 :]
        is_lower = b.compare("lt", selector, b.like(selector, upper[0][0]))
        return b.if_(is_lower, lambda: search(lower), lambda: search(upper))

    def is_no_case(x: Value) -> Value:
        return b.all([b.compare("ne", x, b.like(x, case)) for case in cases])

    return b.if_(
        b.elementwise(is_no_case, selector),
        lambda: b.inline(default, []),
        lambda: search(sorted(zip(cases, blocks, strict=True), key=lambda pair: pair[0])),
    )


RULES: dict[str, Rule] = {
    "scf.for": _for,
    "scf.parallel": _parallel,
    "scf.forall": _forall,
    "scf.while": _while,
    "scf.if": _if,
    "scf.index_switch": _index_switch,
    "scf.execute_region": lambda b, op: b.inline(op.body, []),
}
