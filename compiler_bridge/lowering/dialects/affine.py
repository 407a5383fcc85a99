"""The `affine` dialect."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import reduce
from typing import Any

from xdsl.ir.affine import AffineMap

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.affine_set import AffineSet
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, arguments
from compiler_bridge.ir.types import signless
from compiler_bridge.lowering.affine_maps import applied, combine, subscripts
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.control.accumulation import identity_of
from compiler_bridge.lowering.dialects import memref
from compiler_bridge.lowering.dialects.vector import memory as vector
from compiler_bridge.lowering.loops import control
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.operands import DYNAMIC_ENTRY, expect_count, integers, mixed_scalars

HARMLESS = {"disjoint", "isDataCache", "isWrite", "localityHint", "tag_map", "map"}


def _extreme(b: Lowering, name: str, values: Sequence[Value]) -> Value:
    if not values:
        raise Refusal("its map must have a result")
    return reduce(lambda x, y: b.op(name, x, y), values)


def _of_map(name: str) -> Rule:
    return lambda b, op, *operands: _extreme(b, name, applied(b, op.attrs["map"], operands))


def _inner_basis(b: Lowering, op: Op, operands: Sequence[Value], rank: int) -> list[Value]:
    """The extents of all axes but the outermost, which may be left out."""
    basis = mixed_scalars(b, op.attrs["static_basis"], iter(operands))
    if len(basis) not in (rank, rank - 1):
        raise Refusal(f"the basis must have {rank} or {rank - 1} entries, but has {len(basis)}")
    return basis[len(basis) - rank + 1 :]


def _delinearize(b: Lowering, op: Op, position: Value, *operands: Value) -> list[Value]:
    inner = []
    for extent in reversed(_inner_basis(b, op, operands, len(op.outputs))):
        inner.append(combine(b, "Mod", position, extent))
        position = combine(b, "FloorDiv", position, extent)
    return [position, *reversed(inner)]


def _linearize(b: Lowering, op: Op, *operands: Value) -> Value:
    rank = len(operands) - list(op.attrs["static_basis"]).count(DYNAMIC_ENTRY)
    position = operands[0]
    basis = _inner_basis(b, op, operands[rank:], rank)
    for index, extent in zip(operands[1:rank], basis, strict=True):
        position = b.add(b.mul(position, extent), index)
    return position


def _input_count(mapping: Any) -> int:
    if not isinstance(mapping, AffineMap):
        raise Refusal(f"expected an affine map, but found {mapping}")
    return mapping.num_dims + mapping.num_symbols


def _bounds(
    b: Lowering, op: Op, name: str, operands: Sequence[Any]
) -> tuple[list[list[Value]], Sequence[Any]]:
    """The results of a loop's lower map and of its upper one, and the operands after theirs."""
    found = []
    for side in ("lower", "upper"):
        mapping = op.attrs[side + name]
        count = _input_count(mapping)
        found.append(applied(b, mapping, operands[:count]))
        operands = operands[count:]
    return found, operands


def _range(b: Lowering, lower: Sequence[Value], upper: Sequence[Value], step: int) -> control.Range:
    start, stop = _extreme(b, "arith.maxsi", lower), _extreme(b, "arith.minsi", upper)
    return control.loop_range(b, start, stop, b.constant(step, "i64"))


def _for(b: Lowering, op: Op, *operands: Any) -> Sequence[Any]:
    (lower, upper), inits = _bounds(b, op, "BoundMap", operands)
    ranges = [_range(b, lower, upper, op.attrs["step"])]
    return control.repeat(b, op, ranges, inits, lambda i, values: b.inline(op.body, [*i, *values]))


def _parallel(b: Lowering, op: Op, *operands: Value) -> Sequence[Any]:
    sides = []
    for side, values in zip(
        ("lower", "upper"), _bounds(b, op, "BoundsMap", operands)[0], strict=True
    ):
        given, counts = iter(values), integers(op.attrs[f"{side}BoundsGroups"])
        expect_count(len(arguments(op.body)), counts, f"{side} bounds")
        sides.append([list(itertools.islice(given, count)) for count in counts])
    expect_count(len(arguments(op.body)), op.attrs["steps"], "steps")
    ranges = [_range(b, *each) for each in zip(*sides, op.attrs["steps"], strict=True)]
    kinds = op.attrs["reductions"]
    expect_count(len(op.outputs), kinds, "reductions")
    dtypes = [signless(x.type.dtype) for x in op.outputs]
    names = [memref.atomic_op(kind, dtype) for kind, dtype in zip(kinds, dtypes, strict=True)]
    if None in names:
        raise Refusal("assign is no reduction")
    inits = [
        b.splat(x.type.shape, identity_of(str(name), dtype), dtype)
        for x, name, dtype in zip(op.outputs, names, dtypes, strict=True)
    ]

    def body(counters: Sequence[Value], totals: Sequence[Value]) -> list[Value]:
        steps = zip(names, totals, b.inline(op.body, counters), strict=True)
        return [b.op(str(name), total, value) for name, total, value in steps]

    return control.repeat(b, op, ranges, inits, body, is_parallel=True)


def _if(b: Lowering, op: Op, *operands: Value) -> Sequence[Any]:
    condition = op.attrs["condition"]
    if not isinstance(condition, AffineSet):
        raise Refusal("its condition must be an affine set")
    margins = zip(applied(b, condition.margins, operands), condition.equalities, strict=True)
    holds = b.all(b.compare("eq" if equal else "ge", x, b.like(x, 0)) for x, equal in margins)
    return control.if_regions(b, op, holds)


def _indices(
    b: Lowering, op: Op, x: Memref, operands: Sequence[Value], name: str = "map"
) -> list[Index]:
    indices = subscripts(b, op.attrs[name], operands)
    expect_count(x.rank, indices, "indices")
    return indices


def _load(b: Lowering, op: Op, x: Memref, *operands: Value) -> Value:
    return memref.load(b, x, _indices(b, op, x, operands))


def _store(b: Lowering, op: Op, value: Value, x: Memref, *operands: Value) -> None:
    memref.store(b, x, _indices(b, op, x, operands), value)


def _vector_load(b: Lowering, op: Op, x: Memref, *operands: Value) -> Value:
    return vector.load(b, x, _indices(b, op, x, operands), op.result.type.shape)


def _vector_store(b: Lowering, op: Op, value: Value, x: Memref, *operands: Value) -> None:
    vector.store(b, x, _indices(b, op, x, operands), value)


def _dma_start(b: Lowering, op: Op, *operands: Any) -> None:
    places = []
    for name in ("src_map", "dst_map", "tag_map"):
        x, count = memref.expect_memref(*operands[:1]), _input_count(op.attrs[name])
        places.append((x, _indices(b, op, x, operands[1 : 1 + count], name)))
        operands = operands[1 + count :]
    memref.transfer(b, places[0], places[1], *operands)


def _hint(b: Lowering, op: Op, *operands: Any) -> None:
    """A prefetch changes nothing, and a transfer has ended by the time that it is waited for."""


RULES: dict[str, Rule] = {
    "affine.apply": lambda b, op, *operands: applied(b, op.attrs["map"], operands),
    "affine.min": _of_map("arith.minsi"),
    "affine.max": _of_map("arith.maxsi"),
    "affine.delinearize_index": _delinearize,
    "affine.linearize_index": _linearize,
    "affine.for": control.raised(_for),
    "affine.parallel": control.raised(_parallel),
    "affine.if": control.raised(_if),
    "affine.load": _load,
    "affine.store": _store,
    "affine.vector_load": _vector_load,
    "affine.vector_store": _vector_store,
    "affine.dma_start": _dma_start,
    "affine.dma_wait": _hint,
    "affine.prefetch": _hint,
}
