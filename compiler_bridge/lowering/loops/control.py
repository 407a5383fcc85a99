"""The source's loops and branches, in any dialect: on the host, in a body, or in a draft."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.core import indices_of, new_vars
from compiler_bridge.ir.index import (
    INT32_MAX,
    Index,
    Var,
    delinearize,
    maximum,
    never_negative,
    product,
)
from compiler_bridge.ir.ops import Op, Value, arguments, yielded
from compiler_bridge.ir.tensor_builder import Indices, Values
from compiler_bridge.ir.types import DYNAMIC, bit_width, signless
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.control.host import TOO_MANY_STEPS
from compiler_bridge.lowering.dialects.arith import resize
from compiler_bridge.lowering.loops import threads
from compiler_bridge.lowering.loops.carrying import Slots
from compiler_bridge.lowering.loops.domain import Domain
from compiler_bridge.lowering.loops.drafting import drafted, raise_nest
from compiler_bridge.lowering.loops.in_place import updates_in_place
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Loop, Memref
from compiler_bridge.lowering.memory.choices import chosen
from compiler_bridge.lowering.memory.effects import PARALLEL, Effects
from compiler_bridge.lowering.memory.indices import exact_index, is_exact, step_count
from compiler_bridge.lowering.operands import INTEGER, expect

Body: TypeAlias = Callable[[Sequence[Value], Sequence[Any]], Sequence[Any]]
"""From the counters and what a loop carries, to what it carries on."""


_FROM_INITS = ("scf.forall", "scf.for", "affine.for")


class Range(NamedTuple):
    """`counter` gives a loop's counter in each of its steps."""

    steps: Index
    counter: Callable[[Index], Value]


def loop_range(
    b: Lowering, start: Value, stop: Value, step: Value, *, unsigned: bool = False
) -> Range:
    dtype = expect(INTEGER, start, stop, step)
    low, high, stride = (resize(b, x, "i64", unsigned) for x in (start, stop, step))
    if (known := b.known(stride)) and known[0] <= 0:
        raise Refusal(f"the step must be positive, but is {known[0]}")
    if b.memory.draft and known and known[0] <= INT32_MAX:
        first, last, size = exact_index(b, low), exact_index(b, high), known[0]
        is_signed = not unsigned or all(n is not None and never_negative(n) for n in (first, last))
        if first is not None and is_signed and (last is not None or b.known(high) is None):
            last = b.as_index(high) if last is None else last
            last = last if is_exact(last - first + size) else maximum(last, first)
            count = step_count(first, last, size)
            return Range(count, lambda k: resize(b, b.index(first + k * size, "i64"), dtype))
    distance = b.sub(b.op("arith.maxui" if unsigned else "arith.maxsi", high, low), low)
    steps = b.op("arith.ceildivsi", distance, stride)
    if (known := b.known(steps)) and not 0 <= known[0] <= INT32_MAX:
        raise Refusal(TOO_MANY_STEPS)
    return Range(
        b.as_index(steps), lambda k: b.add(start, b.mul(resize(b, b.index(k), dtype), step))
    )


def nested_loops(
    b: Lowering,
    counts: Indices,
    inits: Values,
    step: Callable[[Indices, Values], Values],
    loop: Loop,
) -> Values:
    """In a draft, a loop for each count."""
    draft = b.memory.draft
    assert draft is not None

    def level(point: Indices, values: Values) -> Values:
        if len(point) == len(counts):
            return step(point, values)

        def inner(k: Index, old: Values) -> Values:
            if not isinstance(k, int) and isinstance(k.atom, Var):
                draft.loops[k.atom] = loop
            return level([*point, k], old)

        return b.for_(counts[len(point)], values, inner)

    return level((), inits)


def repeat(
    b: Lowering,
    op: Op,
    ranges: Sequence[Range],
    inits: Sequence[Any],
    body: Body,
    *,
    is_parallel: bool = False,
    is_unrolled: bool = False,
) -> Sequence[Any]:
    """Run `body` at each point of the ranges."""
    counts = [each.steps for each in ranges]

    def at(point: Indices, values: Sequence[Any]) -> Sequence[Any]:
        return body([each.counter(k) for each, k in zip(ranges, point, strict=True)], values)

    if is_unrolled and not b.memory.draft:
        for position in range(b.static(product(counts))):
            inits = at(delinearize(position, counts), inits)
        return inits
    if len(counts) == 1 and _swaps_memrefs(op):
        return _in_pairs(b, op, counts[0], inits, lambda k, values: at([k], values))
    if is_parallel and not (b.in_body or inits) and _in_threads(b, op, counts, lambda i: at(i, ())):
        return ()
    slots = Slots(b, op, inits)

    def step(point: Indices, old: Values) -> Values:
        return slots.pack(at(point, slots.unpack(old)))

    if b.memory.draft:
        loop = Loop(op.position, is_parallel and not b.effects(op).atomics)
        return slots.unpack(nested_loops(b, counts, slots.pack(inits), step, loop))
    return slots.unpack(
        b.for_(product(counts), slots.pack(inits), lambda n, old: step(delinearize(n, counts), old))
    )


def _swaps_memrefs(op: Op) -> bool:
    """Whether a loop carries only two memrefs, and each step exchanges them."""
    taken = list(arguments(op.body)[1:])
    is_pair = op.name.endswith(".for") and [x.type.container for x in taken] == ["memref"] * 2
    return is_pair and list(yielded(op.body)) == taken[::-1]


def _in_pairs(
    b: Lowering,
    op: Op,
    count: Index,
    inits: Sequence[Memref],
    step: Callable[[Index, Sequence[Memref]], Sequence[Memref]],
) -> Sequence[Memref]:
    """Two steps at a time, so that each knows which buffer it reads and which it writes."""
    count = maximum(count, 0)

    def pair(k: Indices, _: Values) -> Values:
        step(2 * k[0] + 1, step(2 * k[0], inits))
        return ()

    if b.memory.draft:
        nested_loops(b, [count // 2], (), pair, Loop(op.position))
    else:
        b.for_(count // 2, (), lambda k, _: pair([k], ()))
    is_odd = b.equal(count % 2, 1)
    access.when(b, is_odd, lambda: step(count - 1, inits))
    if isinstance(count, int):
        return inits[::-1] if count % 2 else inits
    return [chosen(b, x, [(is_odd, y)]) for x, y in (inits, inits[::-1])]


def has_narrow_atomics(effects: Effects) -> bool:
    """WGSL's atomics have 32 bits."""
    return all(bit_width(dtype) <= 32 or dtype == "f64" for dtype in effects.atomics)


def _in_threads(b: Lowering, op: Op, counts: Indices, visit: Callable[[Indices], object]) -> bool:
    """A parallel loop that updates memory atomically is a thread for each step."""
    effects, sizes = b.effects(op), [b.solver.as_size(count) for count in counts]
    if not effects.atomics or None in sizes or effects.makes_tensors or effects.has_launch:
        return False
    shape = [maximum(size, 0) for size in sizes if size is not None]
    if effects.prints or not has_narrow_atomics(effects):
        each_step(b, shape, visit, Loop(op.position))
    else:
        concurrently(b, shape, visit)
    return True


def each_step(b: Lowering, shape: Indices, visit: Callable[[Indices], object], loop: Loop) -> None:
    """A nest of its own, with a step for each point."""

    def step(point: Indices, _: Values) -> Values:
        visit(point)
        return ()

    b.reached_buffers()
    raise_nest(b, lambda: nested_loops(b, shape, (), step, loop))


def concurrently(
    b: Lowering, shape: Indices, visit: Callable[[Indices], object], *, in_workgroups: bool = False
) -> None:
    """A thread for each point. `in_workgroups`, a point is a workgroup's number and a thread's."""
    counters, axes = new_vars(shape, "n"), new_vars(shape, "i")
    places = tuple(var.expr for var in counters)
    domain = Domain(axes, places, dict(zip(counters, indices_of(axes), strict=True)))
    b.reached_buffers()
    with drafted(b, lambda: visit(indices_of(counters)), is_concurrent=True) as state:
        if not b.errors:
            threads.run_at_once(state, domain, in_workgroups=in_workgroups)


def branch(
    b: Lowering,
    op: Op,
    condition: Value,
    then: Callable[[], Sequence[Any]],
    otherwise: Callable[[], Sequence[Any]],
) -> Sequence[Any]:
    known = b.known(condition)
    if known is not None:
        return then() if known[0] else otherwise()
    slots = Slots(b, op, [x.type for x in op.outputs])
    return slots.unpack(
        b.if_(condition, lambda: slots.pack(then()), lambda: slots.pack(otherwise()))
    )


def if_regions(b: Lowering, op: Op, condition: Value) -> Sequence[Any]:
    """An op whose regions are a branch's arms, of which the second may be empty."""
    if len(op.blocks) < (2 if op.outputs else 1):
        raise Refusal("there must be an else region, since there are results")
    arms = [partial(b.inline, block, []) for block in op.blocks]
    return branch(b, op, condition, arms[0], arms[1] if arms[1:] else list)


def while_loop(
    b: Lowering,
    op: Op,
    inits: Sequence[Any],
    test: Callable[[Sequence[Any]], Value],
    step: Callable[[Sequence[Any]], Sequence[Any]],
) -> Sequence[Any]:
    """`test` must leave memory as it is."""
    slots = Slots(b, op, inits)
    return slots.unpack(
        b.while_(
            slots.pack(inits),
            lambda old: test(slots.unpack(old)),
            lambda old: slots.pack(step(slots.unpack(old))),
        )
    )


def _is_worth_drafting(b: Lowering, op: Op) -> bool:
    """Loops on whole tensors stay on the host, and those on scalars alone have `thread-loops`."""
    effects = b.effects(op)
    if effects.launches:
        return False
    if effects.makes_tensors and op.name != "scf.forall":
        return updates_in_place(op)
    return effects.uses_memory or effects.prints or op.name in PARALLEL


def raised(rule: Rule) -> Rule:
    """The rule of a loop or a branch, which is drafted and raised where that can be done."""

    @wraps(rule)
    def drafting(b: Lowering, op: Op, *operands: Any) -> Any:
        if not (b.in_body or b.errors) and _is_worth_drafting(b, op):
            results = _raise(b, op, operands, lambda: rule(b, op, *operands))
            if results is not None:
                return results
        return rule(b, op, *operands)

    return drafting


def _raise(
    b: Lowering, op: Op, operands: Sequence[Any], build: Callable[[], Sequence[Any]]
) -> list[Any] | None:
    """None where some op in it needs the host, which then says if it is wrong as well."""
    b.reached_buffers()
    like = operands[len(operands) - len(op.outputs) :] if op.name in _FROM_INITS else op.outputs
    models = [
        y.type if isinstance(x, Memref) else x.type for x, y in zip(like, op.outputs, strict=True)
    ]
    if any(x.container != "memref" and DYNAMIC in x.shape for x in models):
        return None
    results: list[Any] = [
        None
        if type.container == "memref"
        else access.allocate(b, "a result", type.shape, signless(type.dtype))
        for type in models
    ]
    memrefs: dict[int, Memref] = {}

    def nest() -> None:
        for k, (result, value) in enumerate(zip(results, build() or (), strict=True)):
            if result is not None:
                access.assign(b, result, value)
            elif op.outputs[k].first_use and (value.alternatives or value.buffer.contents is None):
                raise Refusal("only the host can hand this memref on")
            else:
                memrefs[k] = value

    try:
        raise_nest(b, nest)
    except Refusal:
        return None
    if b.errors:
        b.errors.clear()
        return None
    return [memrefs.get(k) or x.buffer.tensor for k, x in enumerate(results)]
