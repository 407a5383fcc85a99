"""The ops that make vectors and rearrange them."""

from __future__ import annotations

from collections.abc import Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, delinearize, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_complex
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.arith import bitcast
from compiler_bridge.lowering.dialects.stablehlo.conversion import join_bits, split_bits
from compiler_bridge.lowering.dialects.tensor.creation import from_elements, splat
from compiler_bridge.lowering.operands import (
    FLOAT,
    common_dtype,
    expect,
    expect_count,
    integers,
    mixed,
    require,
    result_dtype,
    tensor_of,
)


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
    """The position -1 gives poison, which any element may stand for."""
    entries = [0 if n == -1 else n for n in op.attrs["static_position"]]
    return mixed(entries, iter(operands), b.as_index)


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


def _mask(b: Lowering, op: Op, sizes: Sequence[Value]) -> Value:
    expect_count(max(op.result.type.rank, 1), sizes, "sizes")

    def element(i: Sequence[Index]) -> Value:
        pairs = zip(i or [0], sizes, strict=True)
        return b.all([b.compare("lt", b.index(k, "i64"), b.load(size, ())) for k, size in pairs])

    return b.generate(op.result.type.shape, element)


def _bitcast(b: Lowering, op: Op, x: Value) -> Value:
    """The last axis changes its length, to keep its bits."""
    type, dtype = op.result.type, result_dtype(op)
    given, wanted = bit_width(x.type.dtype), bit_width(dtype)
    if given == wanted:
        same: Value = bitcast(b, op, x)
        return same
    if not type.shape or max(given, wanted) % min(given, wanted) or is_complex(dtype):
        raise Refusal(f"the bits of {op.inputs[0].type} do not make a {type}")
    if given > wanted:
        return b.reshape(split_bits(b, x, dtype), type.shape)
    return join_bits(b, b.reshape(x, [*type.shape, wanted // given]), dtype)


def _interleave(b: Lowering, op: Op, x: Value, y: Value) -> Value:
    common_dtype(x, y)
    shape = b.same_shape(x.type, y.type)
    pairs = b.generate(
        [*shape, 2], lambda i: b.select(b.equal(i[-1], 0), b.load(x, i[:-1]), b.load(y, i[:-1]))
    )
    return b.reshape(pairs, op.result.type.shape)


def _deinterleave(b: Lowering, op: Op, x: Value) -> list[Value]:
    shape = op.result.type.shape
    pairs = b.reshape(x, [*shape, 2])
    return [b.generate(shape, lambda i, k=k: b.load(pairs, [*i, k])) for k in range(2)]  # type: ignore[misc]


RULES: dict[str, Rule] = {
    "vector.splat": splat,
    "vector.from_elements": from_elements,
    "vector.bitcast": _bitcast,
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
    "vector.create_mask": lambda b, op, *sizes: _mask(b, op, sizes),
    "vector.constant_mask": lambda b, op: _mask(
        b, op, [b.constant(size, "i64") for size in integers(op.attrs["mask_dim_sizes"])]
    ),
    "vector.interleave": _interleave,
    "vector.deinterleave": _deinterleave,
}
