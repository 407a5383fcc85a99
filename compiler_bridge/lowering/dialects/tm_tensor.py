"""The `tm_tensor` dialect, in which torch-mlir writes what linalg cannot."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.ir.index import Index, maximum, minimum
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, yielded
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.ordering import Comparator, by_key, sort
from compiler_bridge.lowering.algorithms.scan import scan
from compiler_bridge.lowering.algorithms.scatter import scatter
from compiler_bridge.lowering.algorithms.scatter_updates import Write
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.linalg.softmax import softmax
from compiler_bridge.lowering.operands import FLOAT, common_dtype, expect, expect_count

_ASSOCIATIVE = (
    "addf addi mulf muli andi ori xori maximumf minimumf maxnumf minnumf maxsi minsi maxui minui"
)


def _only_op(op: Op) -> Op | None:
    """The op that is the whole body, and takes its first two arguments."""
    inner, *others = ops_of(op.body)
    is_whole = len(others) == 1 and list(inner.outputs) == list(yielded(op.body))
    return inner if is_whole and set(inner.inputs) == set(arguments(op.body)[:2]) else None


def _is_associative(op: Op) -> bool:
    inner = _only_op(op)
    return inner is not None and inner.name.removeprefix("arith.") in _ASSOCIATIVE.split()


def _scan(b: Lowering, op: Op, x: Value, output: Value, start: Value) -> list[Value]:
    common_dtype(x, output, start)
    axis, shape = op.attrs["dimension"], x.type.shape
    views.check_axes([axis], len(shape))
    others = [k for k in range(len(shape)) if k != axis]
    if not op.attrs["inclusive"]:
        first = views.broadcast(b, start, views.replaced(shape, axis, 1), others)
        shifted = views.concatenate(b, [first, x], axis)
        x = views.strided_slice(b, shifted, [0] * len(shape), shape)

    def combine(so_far: Sequence[Value], new: Sequence[Value]) -> Sequence[Value]:
        return b.inline(op.body, [*so_far, *new])

    def in_order(i: Sequence[Index]) -> Value:
        def at(place: Index) -> list[Value]:
            return [b.load(x, views.replaced(i, axis, place))]

        return b.for_(i[axis], at(0), lambda k, so_far: combine(so_far, at(k + 1)))[0]

    scanned = scan(b, [x], axis, combine)[0] if _is_associative(op) else b.generate(shape, in_order)

    def total(i: Sequence[Index]) -> Value:
        last = b.load(scanned, [*i[:axis], maximum(shape[axis] - 1, 0), *i[axis:]])
        return b.select(b.less(minimum(shape[axis], 2), 2), b.load(start, i), last)

    return [scanned, b.generate(start.type.shape, total)]


def _scatter(b: Lowering, op: Op, updates: Value, indices: Value, x: Value) -> list[Value]:
    common_dtype(updates, x)
    expect_count(2, indices.type.shape, "dimensions in the indices")
    axes = op.attrs.get("dimension_map") or range(b.static(indices.type.shape[1]))
    views.check_axes(axes, x.type.rank)
    b.same(indices.type.shape[0], updates.type.shape[0])
    b.same(indices.type.shape[1], len(axes))

    def update(i: Sequence[Index]) -> Write:
        place: list[Index] = [*[0] * (x.type.rank - len(i) + 1), *i[1:]]
        for number, axis in enumerate(axes):
            place[axis] += b.as_index(b.load(indices, [i[0], number]))
        return b.constant(1, "i1"), place, [b.load(updates, i)]

    def combine(current: Sequence[Value], new: Sequence[Value]) -> Sequence[Value]:
        return b.inline(op.body, [*new, *current])

    overwrites = list(yielded(op.body)) == list(arguments(op.body)[:1])
    return scatter(
        b,
        [x],
        updates.type.shape,
        update,
        None if overwrites else combine,
        unique=bool(op.attrs.get("unique_indices", True)),
        associative=_is_associative(op),
    )


def _comparator(b: Lowering, op: Op) -> Comparator:
    """The body says whether two elements are in order, and may say so of equal ones too."""
    inner = _only_op(op)
    if inner is not None and inner.name == "arith.cmpf" and inner.attrs["predicate"][1] in "lg":
        # A bare comparison gives NaN no place. PyTorch sorts it as the greatest.
        swapped = inner.inputs[0] is not arguments(op.body)[0]
        return by_key(b, descending=(inner.attrs["predicate"][1] == "g") != swapped)

    if inner is not None and inner.name == "arith.cmpi" and inner.attrs["predicate"][1] in "lg":
        order = 1 if inner.inputs[0] is arguments(op.body)[0] else -1
        strict = inner.attrs["predicate"][:2] + "t"
        return lambda x, y: b.op("arith.cmpi", *[x[0], y[0]][::order], dtype="i1", predicate=strict)

    def in_order(first: Sequence[Value], second: Sequence[Value]) -> Value:
        pairs = zip(first, second, strict=True)
        return b.scalar(b.inline(op.body, [x for pair in pairs for x in pair])[0])

    return lambda x, y: b.select(in_order(y, x), b.constant(0, "i1"), in_order(x, y))


def _sort(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    expect_count(2 * len(operands), arguments(op.body), "arguments of the body")
    return sort(b, operands, op.attrs["dimension"], _comparator(b, op))


def _top_k(b: Lowering, op: Op, x: Value, *rest: Value) -> list[Value]:
    """The outputs' first contents compete too. Of equal values, that with the lower index wins."""
    *given, best, best_places = rest
    axis, by_region = op.attrs["dimension"], _comparator(b, op)
    views.check_axes([axis], x.type.rank)
    places = given[0] if given else views.iota(b, x.type.shape, axis, best_places.type.dtype)

    def before(first: Sequence[Value], second: Sequence[Value]) -> Value:
        is_earlier = b.compare("lt", first[1], second[1])
        loses = by_region(second[:1], first[:1])
        unless_beaten = b.select(loses, b.constant(0, "i1"), is_earlier)
        return b.op("arith.ori", by_region(first[:1], second[:1]), unless_beaten)

    joined = [views.concatenate(b, pair, axis) for pair in ([best, x], [best_places, places])]
    start, shape = [0] * x.type.rank, best.type.shape
    return [views.strided_slice(b, y, start, shape) for y in sort(b, joined, axis, before)]


def _attention(b: Lowering, op: Op, query: Value, key: Value, value: Value, *rest: Value) -> Value:
    *masks, output = rest
    dtype = expect(FLOAT, query, key, value, output)
    *batch, rows, depth = query.type.shape
    for operand in (key, value):
        expect_count(query.type.rank, operand.type.shape, "dimensions in the key and the value")
        for pair in zip(batch, operand.type.shape, strict=False):
            b.same(*pair)
    b.same(depth, key.type.shape[-1])
    length = b.same(key.type.shape[-2], value.type.shape[-2])
    shape = [*batch, rows, length]
    spread = [views.broadcast_to(b, mask, shape) for mask in masks]
    given_scale = op.attrs.get("scale")
    is_causal = op.attrs.get("is_causal", False)

    def score(i: Sequence[Index]) -> Value:
        def term(k: Sequence[Index]) -> Value:
            return b.mul(b.load(query, [*i[:-1], *k]), b.load(key, [*i[:-2], i[-1], *k]))

        if given_scale is None:
            scale = b.op("math.rsqrt", b.convert(b.index(depth), dtype))
        else:
            scale = b.constant(given_scale, dtype)
        result = b.mul(b.sum([depth], term), scale)
        if is_causal:
            result = b.select(b.less(i[-2], i[-1]), b.like(result, float("-inf")), result)
        for mask in (b.load(mask, i) for mask in spread):
            if mask.type.dtype == "i1":
                return b.select(mask, result, b.like(result, float("-inf")))
            return b.add(result, mask)
        return result

    weights = softmax(b, b.generate(shape, score), len(shape) - 1, masked=bool(masks))

    def mixture(i: Sequence[Index]) -> Value:
        def term(k: Sequence[Index]) -> Value:
            return b.mul(b.load(weights, [*i[:-1], *k]), b.load(value, [*i[:-2], *k, i[-1]]))

        return b.sum([length], term)

    return b.generate([*batch, rows, value.type.shape[-1]], mixture)


RULES: dict[str, Rule] = {
    "tm_tensor.scan": _scan,
    "tm_tensor.scatter": _scatter,
    "tm_tensor.sort": _sort,
    "tm_tensor.topk": _top_k,
    "tm_tensor.attention": _attention,
}
