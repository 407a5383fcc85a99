"""Makes one `core.attend` of scores, their softmax, and the sum that those weights take.

The scores are then never stored. The weights are not rounded to a narrow type, and a key that a
mask rules out adds nothing, even where its value is not finite.
"""

from __future__ import annotations

import math
from functools import cache

from compiler_bridge.analysis.dependence import factors_of, reductions
from compiler_bridge.analysis.softmax import Softmax, Term, find_softmax, generic_of, traced
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents, functions, host_ops, loaded_tensors, trip_count
from compiler_bridge.ir.definitions import DEFINITIONS
from compiler_bridge.ir.index import Index, substitute
from compiler_bridge.ir.ops import Op, Value, ops_of, parent, producer, users, walk
from compiler_bridge.ir.rewriting import remove_dead_ops, replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values

_MOST_SCORE_OPS = 96
_MOST_GENERICS = 32
# A mask this far below zero absorbs any score that it is added to.
_ABSORBING = -1e30


class FuseAttention(Pass):
    name = "fuse-attention"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        for function in functions(module):
            generics = [op for op in host_ops(function.body) if op.name == "core.generic"]
            if sum(_fuse(op, compilation.profile.attention_keys) for op in generics):
                remove_dead_ops(function.body)


def _fuse(mixture: Op, fewest_keys: int) -> bool:
    found = reductions(mixture)
    factors = factors_of(found[0]) if len(found) == 1 and len(found[0].vars) == 1 else None
    if not factors or factors[0].type.dtype != "f32" or trip_count(found[0].vars) < fewest_keys:
        return False
    for weight, value in (factors, factors[::-1]):
        softmax = find_softmax(traced(weight, {}), found[0].vars[0])
        inlined = softmax and _score_generics(softmax.score, mixture)
        if softmax and inlined:
            inlined |= _light_sources(mixture)
            replace(mixture, _attention(mixture, found[0], softmax, value, inlined))
            return True
    return False


def _sources(generic: Op) -> list[Op]:
    makers = map(producer, loaded_tensors(generic))
    return [op for op in makers if op and op.name == "core.generic" and op.parent is generic.parent]


def _light_sources(generic: Op) -> set[Op]:
    """Its sources that only widen or scale, as PyTorch's attention does to queries and keys.

    Rounding to a narrow type is too much work to repeat for each key.
    """

    def is_light(op: Op) -> bool:
        cost = sum(DEFINITIONS[inner.name].cost for inner in walk(op.body))
        rounds = any(inner.name == "arith.truncf" for inner in walk(op.body))
        return cost <= 1 and not rounds and len(loaded_tensors(op)) == 1 and not reductions(op)

    return set(filter(is_light, _sources(generic)))


def _score_generics(score: Term, mixture: Op) -> set[Op] | None:
    """The generics that make a score of one sum of products, where nothing else needs those."""
    first = generic_of(score)
    if first is None or first.parent is not mixture.parent:
        return None
    inlined, products, size, pending = set(), [], 0, [first]
    for op in pending:
        if op in inlined:
            continue
        inner = list(walk(op.body))
        if not any(x.regions for x in inner) and size + len(inner) <= _MOST_SCORE_OPS:
            size += len(inner)
            inlined.add(op)
            pending += _sources(op)
        elif trip_count(op.vars) >= trip_count(first.vars) and len(reductions(op)) == 1:
            products.append(op)
            inlined |= {op, *_light_sources(op)}
    if len(products) != 1 or not factors_of(reductions(products[0])[0]):
        return None
    return inlined if _only_feeds(products[0], mixture) else None


def _only_feeds(source: Op, mixture: Op) -> bool:
    reached = [source]
    for op in reached:
        for user in (user for x in op.outputs for user in users(x)):
            reader: Op | None = user
            while reader is not None and reader.parent is not source.parent:
                reader = parent(reader)
            if reader is None or reader.name != "core.generic" or len(reached) > _MOST_GENERICS:
                return False
            if reader is not mixture and reader not in reached:
                reached.append(reader)
    return True


def _attention(mixture: Op, total: Op, softmax: Softmax, value: Value, inlined: set[Op]) -> Values:
    b, scores = TensorBuilder.before_op(mixture), generic_of(softmax.score)
    assert scores is not None
    b.transparent, b.lines = inlined, {*mixture.lines, *scores.lines}

    def element(i: Indices) -> Values:
        copier, ops = Copier(b, dict(zip(mixture.vars, i, strict=True))), ops_of(mixture.body)
        copier.ops(ops[: ops.index(total)])

        def terms(key: Index) -> Values:
            copier.body(total, [key], copier.get(total.inputs))
            scoring = Copier(b)
            point = [softmax.score.point[var] for var in scores.vars]
            scoring.body(scores, [substitute(index, copier.indices) for index in point])
            score = b.convert(scoring.get([softmax.score.value])[0], "f32")
            return [score, *copier.get([value]), _ceiling(b, score)]

        [weighted] = b.attend(extents(total.vars)[0], terms, softmax.empty_is_zero)
        copier.values[total.result] = weighted
        copier.ops(ops[ops.index(total) + 1 : -1])
        return copier.get(ops[-1].inputs)

    return b.generate_many(extents(mixture.vars), element)


def _ceiling(b: TensorBuilder, score: Value) -> Value:
    """What a score cannot exceed, by its mask alone: +inf where the mask lets it be anything."""

    @cache
    def needs_sum(x: Value) -> bool:
        op = producer(x)
        return op is not None and (op.name == "core.reduce" or any(map(needs_sum, op.inputs)))

    def bound(x: Value) -> Value:
        op = producer(x)
        if op is None or not needs_sum(x):
            return b.convert(x, "f32")
        if op.name in ("arith.extf", "arith.truncf"):
            return bound(op.inputs[0])
        if op.name == "arith.select" and not needs_sum(op.inputs[0]):
            return b.select(op.inputs[0], *map(bound, op.inputs[1:]))
        unbounded = b.constant(math.inf, "f32")
        if op.name == "arith.addf" and not all(map(needs_sum, op.inputs)):
            [mask] = (bound(own) for own in op.inputs if not needs_sum(own))
            absorbs = b.compare("lt", mask, b.like(mask, _ABSORBING))
            return b.select(absorbs, b.mul(mask, b.like(mask, 0.5)), unbounded)
        return unbounded

    return bound(score)
