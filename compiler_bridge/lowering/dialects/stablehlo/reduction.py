"""Reductions over whole axes and over sliding windows, and the gradient of pooling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, bounds, ceil_divide, linearize, never_negative
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.lowering import views
from compiler_bridge.lowering.algorithms.scan import scan
from compiler_bridge.lowering.dialects.stablehlo.attributes import integers
from compiler_bridge.lowering.dialects.stablehlo.regions import (
    Combiner,
    blocks_of,
    check_scalars,
    combiner,
    promoted,
)
from compiler_bridge.lowering.dialects.stablehlo.window import Window

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering


def shared_shape(b: Lowering, tensors: Sequence[Value]) -> Sequence[Index]:
    """The shape that all of these must have."""
    if not tensors:
        raise Refusal("it needs at least one input")
    shape: Sequence[Index] = tensors[0].type.shape
    for x in tensors[1:]:
        if x.type.rank != len(shape):
            raise Refusal(f"{tensors[0].type} and {x.type} must have one shape")
        shape = [b.same(*pair) for pair in zip(shape, x.type.shape, strict=True)]
    return shape


def _parts(
    b: Lowering, op: Op, operands: Sequence[Value]
) -> tuple[list[Value], list[Value], Combiner]:
    """A reduction's inputs, its initial values and its reducer."""
    count, (body,) = len(operands) // 2, blocks_of(op, 1)
    if len(operands) % 2 or any(init.type.rank for init in operands[count:]):
        raise Refusal("it takes one initial value of rank 0 for each input")
    combine = combiner(b, body, count)
    inputs = promoted(b, op, body, 0, operands[:count])
    return inputs, promoted(b, op, body, count, operands[count:]), combine


def _reduce(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    inputs, inits, combine = _parts(b, op, operands)
    shape, reduced = shared_shape(b, inputs), sorted(integers(op.attrs, "dimensions"))
    views.check_axes(reduced, len(shape))
    kept = [axis for axis in range(len(shape)) if axis not in reduced]

    def element(i: Sequence[Index]) -> Sequence[Value]:
        def step(k: Sequence[Index], so_far: Sequence[Value]) -> Sequence[Value]:
            at = [index for _, index in sorted(zip(kept + reduced, [*i, *k], strict=True))]
            return combine(so_far, [b.load(x, at) for x in inputs])

        start = [b.load(init, ()) for init in inits]
        return b.fold([shape[axis] for axis in reduced], start, step, associative=combine)

    return b.generate_many([shape[axis] for axis in kept], element)


def _as_scan(window: Window, shape: Sequence[Index]) -> tuple[int, bool] | None:
    """The axis and whether it runs backwards, if every window reaches one end of one axis."""
    if any(n != 1 for n in (*window.strides, *window.base_dilations, *window.dilations)):
        return None
    forms = list(zip(window.sizes, window.low, window.high, strict=True))
    moving = [axis for axis, form in enumerate(forms) if form != (1, 0, 0)]
    if len(moving) != 1:
        return None
    size, low, high = forms[moving[0]]
    if never_negative(size - shape[moving[0]]) and (low, high) in ((size - 1, 0), (0, size - 1)):
        return moving[0], low == 0
    return None


def reduce_windows(
    b: Lowering, inputs: Sequence[Value], inits: Sequence[Value], window: Window, combine: Combiner
) -> Sequence[Value]:
    shape = shared_shape(b, inputs)
    views.check_rank(len(shape), window_dimensions=window.sizes)
    if any(bounds(size)[1] < 1 for size in window.sizes):
        raise Refusal("the window's dimensions must be positive")

    def start() -> list[Value]:
        return [b.load(init, ()) for init in inits]

    # A cumulative sum is exported as a window as wide as its axis, which is quadratic as written.
    if found := _as_scan(window, shape):
        axis, backwards = found
        join = (lambda later, earlier: combine(earlier, later)) if backwards else combine
        return scan(b, inputs, axis, join, reverse=backwards, finish=lambda x: combine(start(), x))

    axes = range(len(shape))
    padded = [window.pad(b, x, init, axes) for x, init in zip(inputs, inits, strict=True)]

    def element(i: Sequence[Index]) -> Sequence[Value]:
        def step(k: Sequence[Index], so_far: Sequence[Value]) -> Sequence[Value]:
            return combine(so_far, [b.load(x, window.position(i, k)) for x in padded])

        return b.fold(window.sizes, start(), step, associative=combine)

    return b.generate_many(window.counts(padded[0].type.shape), element)


def _reduce_window(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    inputs, inits, combine = _parts(b, op, operands)
    window = Window.of(op.attrs, integers(op.attrs, "window_dimensions"))
    return reduce_windows(b, inputs, inits, window, combine)


def _select_and_scatter(b: Lowering, op: Op, x: Value, source: Value, init: Value) -> Value:
    """Each window first picks an element. Each element then looks at the windows that cover it."""
    select, scatter = blocks_of(op, 2)
    check_scalars(select, 2, 1)
    combine, shape = combiner(b, scatter, 1), x.type.shape
    source, init = promoted(b, op, scatter, 1, [source, init])
    sizes = integers(op.attrs, "window_dimensions", [1] * len(shape))
    views.check_rank(len(shape), window_dimensions=sizes, source_dimensions=source.type.shape)
    window = Window.of(op.attrs, sizes)
    counts = window.counts([sum(axis) for axis in zip(window.low, shape, window.high, strict=True)])
    counts = [b.same(*pair) for pair in zip(counts, source.type.shape, strict=True)]

    def pick(place: Sequence[Index]) -> Value:
        def step(k: Sequence[Index], best: Sequence[Value]) -> list[Value]:
            at = [i - low for i, low in zip(window.position(place, k), window.low, strict=True)]
            candidate = [b.load(x, at), b.index(linearize(k, sizes))]
            has_one = b.compare("ge", best[1], b.constant(0, "i32"))
            stays = b.all([has_one, b.inline(select, [best[0], candidate[0]])[0]])
            takes = b.select(stays, b.constant(0, "i1"), b.inside(at, shape))
            return [b.select(takes, new, old) for new, old in zip(candidate, best, strict=True)]

        return b.fold(sizes, [b.constant(0, x.type.dtype), b.constant(-1, "i32")], step)[1]

    picks = b.generate(counts, pick)
    axes = zip(sizes, window.strides, strict=True)
    covering = [ceil_divide(size, stride) for size, stride in axes]

    def element(i: Sequence[Index]) -> Value:
        def step(k: Sequence[Index], so_far: Sequence[Value]) -> list[Value]:
            place, offset = [], []
            for axis, stride in enumerate(window.strides):
                back = covering[axis] - 1 - k[axis]
                place.append((i[axis] + window.low[axis]) // stride - back)
                offset.append((i[axis] + window.low[axis]) % stride + back * stride)
            picked = b.compare("eq", b.load(picks, place), b.index(linearize(offset, sizes)))
            hit = b.all([b.inside(place, counts), b.inside(offset, sizes), picked])
            return [b.select(hit, combine(so_far, [b.load(source, place)])[0], so_far[0])]

        return b.fold(covering, [b.load(init, ())], step)[0]

    return b.generate(shape, element)


RULES = {
    "reduce": _reduce,
    "reduce_window": _reduce_window,
    "select_and_scatter": _select_and_scatter,
}
