"""Cuts the keys of attention with few queries into parts, as in decoding against a long cache.

Each part gives its sums relative to its own largest score. A second kernel scales them to the
largest of all, adds them up, and divides.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from compiler_bridge.analysis.dependence import Dependence, needed_ops
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.copying import Copier
from compiler_bridge.ir.core import extents, is_static, loaded_tensors, trip_count
from compiler_bridge.ir.index import Index, delinearize, linearize, minimum, product
from compiler_bridge.ir.ops import Op, Value, ops_of, producer, yielded
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder, Values
from compiler_bridge.passes.layout.flatten import simplify_domain
from compiler_bridge.target import BINDING_SIZE

_PARTIAL_RESULTS = 3
# A mask may leave many parts with nothing to do.
_PARTS_FOR_A_CORE = 4
_MOST_PARTS = 32


def split_keys(kernel: Op, compilation: Compilation) -> None:
    attend = next((op for op in ops_of(kernel.body) if op.name == "core.attend"), None)
    if attend is None or len(attend.outputs) > 1 or not is_static(attend.vars):
        return
    keys, step = trip_count(attend.vars), compilation.profile.part_keys
    if (parts := min(_wanted_parts(kernel, attend, compilation), keys // step)) > 1:
        chunk = math.ceil(keys / parts / step) * step
        partials = _partials(kernel, attend, math.ceil(keys / chunk), chunk)
        joined = _joined(kernel, attend, partials)
        replace(kernel, joined)
        for op in filter(None, map(producer, (partials[0], joined[0]))):
            simplify_domain(op)


def _wanted_parts(kernel: Op, attend: Op, compilation: Compilation) -> int:
    cores, limit = compilation.profile.cores, compilation.target.limit
    dependence, (score, _, ceiling) = Dependence(kernel), yielded(attend.body)
    queries = trip_count([x for x in kernel.vars if x in dependence[score] | dependence[ceiling]])
    buffers = len(loaded_tensors(kernel)) + _PARTIAL_RESULTS + len(kernel.outputs) - 1
    if not 0 < queries < cores or buffers > limit("maxStorageBuffersPerShaderStage"):
        return 1
    room = limit(BINDING_SIZE) // (4 * max(trip_count(kernel.vars), 1))
    return min(_PARTS_FOR_A_CORE * cores // queries, _MOST_PARTS, room)


def _partials(kernel: Op, attend: Op, parts: int, chunk: int) -> Values:
    b, keys = TensorBuilder.before_op(kernel), trip_count(attend.vars)
    b.lines = set(kernel.lines)

    def element(i: Indices) -> Values:
        copier = Copier(b, dict(zip(kernel.vars, i[1:], strict=True)))
        copier.ops(needed_ops([kernel.body], attend.outputs)[:-1])

        def terms(offset: Index) -> Values:
            key = i[0] * chunk + offset
            score, value, ceiling = copier.body(attend, [minimum(key, keys - 1)])
            is_present, absent = b.less(key, keys), b.like(score, -math.inf)
            padded = (score, absent), (value, b.like(value, 0)), (ceiling, absent)
            return [b.select(is_present, *pair) for pair in padded]

        return b.attend(chunk, terms, False, _PARTIAL_RESULTS)

    return b.generate_many([parts, *extents(kernel.vars)], element)


def _joined(kernel: Op, attend: Op, partials: Sequence[Value]) -> Values:
    """The kernel again, with the parts' join in place of its attention."""
    b, shape = TensorBuilder.before_op(kernel), kernel.result.type.shape
    parts = partials[0].type.shape[:1]
    b.lines = set(kernel.lines)

    def larger(left: Values, right: Values) -> Values:
        return [b.op("arith.maximumf", left[0], right[0])]

    def added(left: Values, right: Values) -> Values:
        return [b.add(*pair) for pair in zip(left, right, strict=True)]

    def element(i: Indices) -> Values:
        position = linearize(i, shape)

        def part(k: Indices) -> Values:
            return [b.load_flat(x, k[0] * product(shape) + position) for x in partials]

        def add_part(k: Indices, old: Values) -> Values:
            *sums, own_largest = part(k)
            scale = b.op("math.exp", b.sub(own_largest, largest))
            return added(old, [b.mul(x, scale) for x in sums])

        lowest, zero = b.constant(-math.inf, "f32"), b.constant(0, "f32")
        [largest] = b.reduction(parts, [lowest], lambda k, old: larger(old, part(k)[2:]), larger)
        weighted, total = b.reduction(parts, [zero, zero], add_part, added)
        mean = b.op("arith.divf", weighted, total)
        if attend.attrs["empty_is_zero"]:
            mean = b.select(b.compare("eq", total, zero), zero, mean)
        point = delinearize(position, extents(kernel.vars))
        copier = Copier(b, dict(zip(kernel.vars, point, strict=True)))
        copier.values[attend.result] = mean
        copier.ops(needed_ops([kernel.body], yielded(kernel.body), [attend]))
        return copier.get(yielded(kernel.body))

    return b.generate_many(shape, element)
