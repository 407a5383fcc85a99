"""The `vector` dialect's ops on values. A vector lowers to a tensor of its shape."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, delinearize, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_float
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.arith import bitcast
from compiler_bridge.lowering.dialects.linalg.loops import Operand, loop_extents, run_loops
from compiler_bridge.lowering.dialects.tensor.creation import from_elements, splat
from compiler_bridge.lowering.operands import (
    FLOAT,
    common_dtype,
    expect,
    expect_count,
    integers,
    mixed,
    require,
    tensor_of,
)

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


def _offsets(
    b: Lowering, x: Value, leading: Sequence[Index], sizes: Sequence[Index]
) -> list[Index]:
    """Where a part of `x` with these sizes starts, given its place on the first axes."""
    offsets = [*leading, *[0] * (x.type.rank - len(leading))]
    views.check_rank(x.type.rank, indices=offsets, sizes=sizes)
    for offset, size, extent in zip(offsets, sizes, x.type.shape, strict=True):
        if isinstance(offset, int):
            for margin in (offset, extent - size - offset):
                require(b, margin, f"the position {list(leading)} is outside the vector")
    return offsets


def _position(b: Lowering, op: Op, operands: Sequence[Value]) -> list[Index]:
    return mixed(op.attrs["static_position"], iter(operands), b.as_index)


def _extract(b: Lowering, op: Op, x: Value, *operands: Value) -> Value:
    position = _position(b, op, operands)
    shape = x.type.shape[len(position) :]
    _offsets(b, x, position, [*[1] * len(position), *shape])
    return b.generate(shape, lambda i: b.load(x, [*position, *i]))


def _to_elements(b: Lowering, op: Op, x: Value) -> list[Value]:
    expect_count(b.static(product(x.type.shape)), op.outputs, "results")
    return [b.extract(x, delinearize(k, x.type.shape)) for k in range(len(op.outputs))]


def _put(b: Lowering, part: Value, x: Value, position: Sequence[Index]) -> Value:
    sizes = [*[1] * (x.type.rank - part.type.rank), *part.type.shape]
    update = views.broadcast_to(b, part, sizes)
    return views.update_slice(b, x, update, _offsets(b, x, position, sizes))


def _extract_slice(b: Lowering, op: Op, x: Value) -> Value:
    given = integers(op.attrs["sizes"])
    sizes = [*given, *x.type.shape[len(given) :]]
    return views.strided_slice(b, x, _offsets(b, x, integers(op.attrs["offsets"]), sizes), sizes)


def _shuffle(b: Lowering, op: Op, x: Value, y: Value) -> Value:
    both = views.concatenate(b, [b.reshape(v, v.type.shape or [1]) for v in (x, y)], 0)
    mask = integers(op.attrs["mask"])
    if not all(-1 <= entry < b.static(both.type.shape[0]) for entry in mask):
        raise Refusal(f"the mask {mask} names an element that the operands lack")
    table = tensor_of(b, [b.constant(max(entry, 0), "i32") for entry in mask], [len(mask)], "i32")
    return b.generate(
        [len(mask), *both.type.shape[1:]],
        lambda i: b.load(both, [b.as_index(b.load(table, i[:1])), *i[1:]]),
    )


def _reduction(b: Lowering, op: Op, x: Value, *start: Value) -> Value:
    name = _combining_op(op, common_dtype(x, *start))
    total = b.generate((), lambda _: b.reduce(name, x.type.shape, lambda k: b.load(x, k)))
    return b.op(name, total, *start) if start else total


def _multi_reduction(b: Lowering, op: Op, x: Value, start: Value) -> Sequence[Value]:
    name, axes = _combining_op(op, common_dtype(x, start)), integers(op.attrs["reduction_dims"])
    loops = range(x.type.rank)
    views.check_axes(axes, len(loops))
    source, output = Operand(x, loops), Operand(start, [k for k in loops if k not in axes])
    extents = loop_extents(b, len(loops), [source, output])
    return run_loops(b, extents, [source], [output], lambda _, xs, ys: [b.op(name, *ys, *xs)])


def _outer_product(b: Lowering, op: Op, x: Value, y: Value, *start: Value) -> Value:
    name = _combining_op(op, common_dtype(x, y, *start))
    shape = [*x.type.shape, *y.type.shape]
    outer = b.generate(shape, lambda i: b.mul(b.load(x, i[:1]), b.load(y, i[1:])))
    return b.op(name, outer, *start) if start else outer


def _mask(b: Lowering, op: Op, sizes: Sequence[Value]) -> Value:
    def element(i: Sequence[Index]) -> Value:
        pairs = zip(i or [0], sizes, strict=True)
        return b.all([b.compare("lt", b.index(k, "i64"), b.load(size, ())) for k, size in pairs])

    return b.generate(op.result.type.shape, element)


def _transfer_axes(op: Op, x: Value, rank: int, extra: Sequence[Value]) -> range:
    """The axes of the tensor that the vector's axes run along."""
    axes = range(x.type.rank - rank, x.type.rank)
    mapping = op.attrs.get("permutation_map")
    is_plain = mapping is None or [str(e) for e in mapping.results] == [f"d{k}" for k in axes]
    if extra or not is_plain or axes.start < 0:
        raise Refusal("only transfers along the last dimensions, with no mask, are supported")
    return axes


def _read(b: Lowering, op: Op, x: Value, *operands: Value) -> Value:
    padding, *extra = operands[x.type.rank :]
    axes = _transfer_axes(op, x, op.result.type.rank, extra)
    starts = [b.as_index(operand) for operand in operands[: x.type.rank]]

    def element(i: Sequence[Index]) -> Value:
        place = [start + k for start, k in zip(starts, [*[0] * axes.start, *i], strict=True)]
        return b.select(b.inside(place, x.type.shape), b.load(x, place), b.load(padding, ()))

    return b.generate(op.result.type.shape, element)


def _write(b: Lowering, op: Op, part: Value, x: Value, *operands: Value) -> Sequence[Value]:
    common_dtype(part, x)
    axes = _transfer_axes(op, x, part.type.rank, operands[x.type.rank :])
    starts = [b.as_index(operand) for operand in operands]

    def write(i: Sequence[Index], _: Sequence[Value]) -> tuple[Value, list[Index], list[Value]]:
        place = [start + k for start, k in zip(starts, [*[0] * axes.start, *i], strict=True)]
        return b.inside(place, x.type.shape), place, [b.load(part, i)]

    return b.scatter([x], part.type.shape, write)


RULES: dict[str, Rule] = {
    "vector.splat": splat,
    "vector.from_elements": from_elements,
    "vector.bitcast": bitcast,
    "vector.broadcast": lambda b, op, x: views.broadcast_to(b, x, op.result.type.shape),
    "vector.shape_cast": lambda b, op, x: b.reshape(x, op.result.type.shape),
    "vector.transpose": lambda b, op, x: views.transpose(b, x, integers(op.attrs["permutation"])),
    "vector.step": lambda b, op: views.iota(b, op.result.type.shape, 0, "i64"),
    "vector.fma": lambda b, op, x, y, z: b.op("math.fma", x, y, z, dtype=expect(FLOAT, x, y, z)),
    "vector.extract": _extract,
    "vector.insert": lambda b, op, part, x, *rest: _put(b, part, x, _position(b, op, rest)),
    "vector.to_elements": _to_elements,
    "vector.extract_strided_slice": _extract_slice,
    "vector.insert_strided_slice": lambda b, op, part, x: _put(
        b, part, x, integers(op.attrs["offsets"])
    ),
    "vector.shuffle": _shuffle,
    "vector.reduction": _reduction,
    "vector.multi_reduction": _multi_reduction,
    "vector.outerproduct": _outer_product,
    "vector.create_mask": lambda b, op, *sizes: _mask(b, op, sizes),
    "vector.constant_mask": lambda b, op: _mask(
        b, op, [b.constant(size, "i64") for size in integers(op.attrs["mask_dim_sizes"])]
    ),
    "vector.transfer_read": _read,
    "vector.transfer_write": _write,
}
