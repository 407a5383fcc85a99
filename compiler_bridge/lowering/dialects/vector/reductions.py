"""The ops that combine a vector's elements. Under a `mask`, the others are left out."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import Type, is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.control.accumulation import identity_of
from compiler_bridge.lowering.dialects.linalg.generic import accesses_of
from compiler_bridge.lowering.dialects.linalg.loops import Operand, loop_extents, run_loops
from compiler_bridge.lowering.operands import common_dtype, expect_count, integers

_FLOAT_KINDS = {"add": "addf", "mul": "mulf"} | {
    kind: kind for kind in ("minnumf", "maxnumf", "minimumf", "maximumf")
}
_INTEGER_KINDS = {kind: f"{kind}i" for kind in ("add", "mul", "and", "or", "xor")} | {
    kind: kind for kind in ("minsi", "maxsi", "minui", "maxui")
}


def _combining_op(op: Op, dtype: str) -> str:
    kinds, kind = _FLOAT_KINDS if is_float(dtype) else _INTEGER_KINDS, op.attrs.get("kind", "add")
    if kind not in kinds:
        raise Refusal(f"the kind <{kind}> cannot combine {dtype}")
    return f"arith.{kinds[kind]}"


def _masked(b: Lowering, name: str, mask: Value | None, at: Sequence[Index], term: Value) -> Value:
    if mask is None:
        return term
    return b.select(b.load(mask, at), term, b.like(term, identity_of(name, term.type.dtype)))


def _reduction(b: Lowering, op: Op, x: Value, *start: Value, mask: Value | None = None) -> Value:
    name = _combining_op(op, common_dtype(x, *start))
    total = b.reduce(name, x.type.shape, lambda k: _masked(b, name, mask, k, b.load(x, k)))
    return b.op(name, total, *start) if start else total


def _multi_reduction(
    b: Lowering, op: Op, x: Value, start: Value, *, mask: Value | None = None
) -> Sequence[Value]:
    name, axes = _combining_op(op, common_dtype(x, start)), integers(op.attrs["reduction_dims"])
    loops = range(x.type.rank)
    views.check_axes(axes, len(loops))
    source, output = Operand(x, loops), Operand(start, [k for k in loops if k not in axes])

    def body(i: Sequence[Index], xs: Sequence[Value], ys: Sequence[Value]) -> list[Value]:
        return [b.op(name, *ys, _masked(b, name, mask, i, *xs))]

    return run_loops(b, loop_extents(b, len(loops), [source, output]), [source], [output], body)


def _outer_product(
    b: Lowering, op: Op, x: Value, y: Value, *start: Value, mask: Value | None = None
) -> Value:
    name = _combining_op(op, common_dtype(x, y, *start))
    shape = [*x.type.shape, *y.type.shape]
    outer = b.generate(shape, lambda i: b.mul(b.load(x, i[:1]), b.load(y, i[1:])))
    if not start:
        return outer
    result = b.op(name, outer, *start)
    return result if mask is None else b.select(mask, result, *start)


def _contract(
    b: Lowering, op: Op, x: Value, y: Value, start: Value, *, mask: Value | None = None
) -> Sequence[Value]:
    """The factors are first widened to the accumulator's type."""
    dtype, maps = start.type.dtype, op.attrs["indexing_maps"]
    name, count = _combining_op(op, dtype), len(op.attrs["iterator_types"])
    expect_count(3, maps, "indexing maps")
    *factors, output = map(Operand, (x, y, start), accesses_of(maps, count))

    def body(i: Sequence[Index], xs: Sequence[Value], ys: Sequence[Value]) -> list[Value]:
        term = b.mul(*(b.convert(factor, dtype) for factor in xs))
        return [b.op(name, *ys, _masked(b, name, mask, i, term))]

    return run_loops(b, loop_extents(b, count, [*factors, output]), factors, [output], body)


def _scan(b: Lowering, op: Op, x: Value, start: Value) -> list[Value]:
    """As MLIR lowers it, an inclusive scan does not use its initial value."""
    name, axis = _combining_op(op, common_dtype(x, start)), op.attrs["reduction_dim"]
    views.check_axes([axis], x.type.rank)
    shape, is_inclusive = x.type.shape, bool(op.attrs["inclusive"])
    b.same_shape(start.type, Type("tensor", x.type.dtype, (*shape[:axis], *shape[axis + 1 :])))

    def element(i: Sequence[Index]) -> Value:
        def term(k: Sequence[Index]) -> Value:
            counts = b.less(k[0], i[axis] + is_inclusive)
            return _masked(b, name, counts, (), b.load(x, views.replaced(i, axis, k[0])))

        total = b.reduce(name, [shape[axis]], term)
        return (
            total if is_inclusive else b.op(name, b.load(start, [*i[:axis], *i[axis + 1 :]]), total)
        )

    scanned = b.generate(shape, element)
    last = b.generate(
        start.type.shape, lambda i: b.load(scanned, [*i[:axis], shape[axis] - 1, *i[axis:]])
    )
    return [scanned, last]


MASKABLE: dict[str, Rule] = {
    "vector.reduction": _reduction,
    "vector.multi_reduction": _multi_reduction,
    "vector.outerproduct": _outer_product,
    "vector.contract": _contract,
}
RULES: dict[str, Rule] = {**MASKABLE, "vector.scan": _scan}
