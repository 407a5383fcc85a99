"""Turns a loop that accumulates into reductions that threads can share."""

from __future__ import annotations

import math
from collections.abc import Callable

from compiler_bridge.ir.builder import arithmetic_name
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import indices_of, new_vars, number
from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.index import delinearize, is_size, product
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, walk, yielded
from compiler_bridge.ir.tensor_builder import Combiner, Indices, Step, TensorBuilder, Values
from compiler_bridge.ir.types import bit_width, is_float
from compiler_bridge.lowering.idioms import argmax

# Commutative and associative ops, each with the value that changes nothing, by bit width.
_IDENTITIES: dict[str, Callable[[int], Number]] = {
    **dict.fromkeys(
        ["arith.addf", "arith.addi", "complex.add", "arith.ori", "arith.xori", "arith.maxui"],
        lambda _: 0,
    ),
    **dict.fromkeys(["arith.mulf", "arith.muli", "complex.mul"], lambda _: 1),
    **dict.fromkeys(["arith.andi", "arith.minui"], lambda _: -1),
    **dict.fromkeys(["arith.maxnumf", "arith.minnumf"], lambda _: math.nan),
    "arith.maximumf": lambda _: -math.inf,
    "arith.minimumf": lambda _: math.inf,
    "arith.maxsi": lambda bits: -(2 ** (bits - 1)),
    "arith.minsi": lambda bits: 2 ** (bits - 1) - 1,
}


def _needs_f32(kind: str, dtype: str) -> bool:
    """A narrow sum would lose its small terms, and a float of eight bits may have no infinity."""
    return is_float(dtype) and bit_width(dtype) < (32 if kind == "arith.addf" else 16)


def identity_of(kind: str, dtype: str) -> Number:
    return _IDENTITIES[kind](bit_width(dtype))


def _widened(b: TensorBuilder, x: Value) -> Value:
    """A narrow float as f32. A product is taken in f32 too, as matrix units do."""
    op = producer(x)
    if op is not None and op.name == "arith.mulf":
        return b.mul(*(b.convert(factor, "f32") for factor in op.inputs))
    return b.convert(x, "f32")


def _accumulate(
    b: TensorBuilder, kind: str, extents: Indices, init: Value, term: Callable[[Indices], Value]
) -> Value:
    dtype = init.type.dtype
    if _needs_f32(kind, dtype):
        total = _accumulate(
            b, kind, extents, b.convert(init, "f32"), lambda k: _widened(b, term(k))
        )
        return b.convert(total, dtype)
    if not all(map(is_size, extents)):
        return _in_order(b, extents, [init], lambda k, x: [b.op(kind, x[0], term(k))])[0]
    identity = b.constant(identity_of(kind, dtype), dtype)
    if kind == "arith.addf" and repr(number(init)) != "0.0":
        # +0 would turn a sum of negative zeros positive.
        identity = b.constant(-0.0, dtype)
    [result] = b.reduction(
        extents,
        [identity],
        lambda k, so_far: [b.op(kind, so_far[0], term(k))],
        lambda left, right: [b.op(kind, left[0], right[0])],
    )
    return result if number(init) == number(identity) else b.op(kind, init, result)


def _in_order(b: TensorBuilder, extents: Indices, inits: Values, step: Step) -> Values:
    return b.for_(product(extents), inits, lambda n, x: step(delinearize(n, extents), x))


def _dtype_of(b: TensorBuilder, extents: Indices, term: Callable[[Indices], Value]) -> str:
    return b.scalar(term([0] * len(extents))).type.dtype


def reduce(
    b: TensorBuilder, kind: str, extents: Indices, term: Callable[[Indices], Value]
) -> Value:
    """The op named `kind`, applied across the terms in any order."""
    if not b.in_body:
        return b.generate((), lambda _: reduce(b, kind, extents, term))
    dtype = _dtype_of(b, extents, term)
    if _needs_f32(kind, dtype):
        return b.convert(reduce(b, kind, extents, lambda k: _widened(b, b.scalar(term(k)))), dtype)
    identity = b.constant(identity_of(kind, dtype), dtype)
    return _accumulate(b, kind, extents, identity, lambda k: b.scalar(term(k)))


def add_up(b: TensorBuilder, extents: Indices, term: Callable[[Indices], Value]) -> Value:
    if not b.in_body:
        return b.generate((), lambda _: add_up(b, extents, term))
    dtype = _dtype_of(b, extents, term)
    kind = "arith.ori" if dtype == "i1" else arithmetic_name("add", dtype)
    return _accumulate(b, kind, extents, b.constant(0, dtype), term)


def fold(
    b: TensorBuilder,
    extents: Indices,
    inits: Values,
    step: Step,
    associative: Combiner | None = None,
) -> Values:
    """The accumulators after a step for each point, in row-major order.

    Each that only sums, takes a maximum or the like becomes a reduction of its own.
    `associative` joins two sets of accumulators, where the source allows any grouping.
    """
    if not b.in_body:
        return b.generate_many((), lambda _: fold(b, extents, inits, step, associative))
    inits = [b.scalar(x) for x in inits]
    loop_vars = new_vars(extents, "k")
    types = [x.type for x in inits]
    block = b.region(lambda old: step(indices_of(loop_vars), old), types, loop_vars).block
    draft = Op("core.for", attrs={"vars": loop_vars}, blocks=[block])

    def again(k: Indices, old: Values) -> Values:
        return Copier(b).body(draft, k, old)

    def term(value: Value) -> Callable[[Indices], Value]:
        def at(k: Indices) -> Value:
            copier = Copier(b, dict(zip(loop_vars, k, strict=True)))
            copier.ops(op for op in ops_of(block)[:-1] if op not in carrying)
            return copier.get([value])[0]

        return at

    carrying = _ops_that_carry(draft)
    found = [_monoid(draft, k, carrying) for k in range(len(inits))]
    asserts = any(op.name == "core.assert" for op in walk(block))
    search = None if asserts or associative else argmax.recognize(draft, carrying)
    if all(found) and not asserts:
        results = inits
    elif search and all(map(is_size, extents)):
        results = list(argmax.reduction(b, search, extents, inits, term))
    elif associative and all(map(is_size, extents)):
        results = list(b.reduction(extents, inits, again, associative, ordered=True))
    else:
        results = list(_in_order(b, extents, inits, again))
    for k, monoid in enumerate(found):
        if monoid:
            results[k] = _accumulate(b, monoid[0], extents, inits[k], term(monoid[1]))
    draft.remove()
    return results


def _ops_that_carry(loop: Op) -> set[Op]:
    """The ops of a loop's body that depend on its accumulators."""
    carried = set(arguments(loop.body))
    found = set()
    for op in ops_of(loop.body):
        inner = [op, *(nested for block in op.blocks for nested in walk(block))]
        if any(x in carried for nested in inner for x in nested.inputs):
            found.add(op)
            carried.update(op.outputs)
    return found


def _monoid(loop: Op, position: int, carrying: set[Op]) -> tuple[str, Value] | None:
    """The op and the term, where an accumulator's step is `op(accumulator, term)`."""
    carried = arguments(loop.body)
    op = producer(yielded(loop.body)[position])
    if op is None or op.name not in _IDENTITIES or carried[position] not in op.inputs:
        return None
    other = op.inputs[op.inputs[0] is carried[position]]
    return None if other in carried or producer(other) in carrying else (op.name, other)
