"""The ops in which the threads of a block meet: barriers, reductions and shuffles.

An adapter's own subgroups differ in size, or are missing. So a subgroup here is 32 threads on every
adapter, as on the GPUs that such code is written for, and values pass through workgroup memory.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, ceil_divide, linearize, minimum, product
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_float, scalar
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Buffer, Launch, Memref

SUBGROUP = 32

Combine: TypeAlias = Callable[[Value, Value], Value]
Shared: TypeAlias = Callable[[Index], Sequence[Value]]
"""From a thread's number, to the values that it offered."""

_ON_FLOATS = ("minnumf", "maxnumf", "minimumf", "maximumf")
_ON_INTEGERS = ("minsi", "minui", "maxsi", "maxui")


def launch_of(b: Lowering) -> Launch:
    if b.memory.launch is None:
        raise Refusal("it must stand in a gpu.launch, or in a gpu.func that is launched")
    return b.memory.launch


def thread_number(launch: Launch) -> Index:
    return linearize(launch.thread_id[::-1], launch.block[::-1])


def _barrier(b: Lowering, *, orders_storage: bool = False) -> None:
    launch_of(b)
    access.in_place(b, "memory.barrier", orders_storage=orders_storage)


def _exchange(b: Lowering, values: Sequence[Value]) -> Shared:
    """Every thread offers its values, active or not. They last until the next exchange."""
    launch, memrefs = launch_of(b), []
    _barrier(b)
    for k, x in enumerate(map(b.scalar, values)):
        name = f"exchange{k}_{x.type.dtype.replace('<', '_').rstrip('>')}"
        shape = (product(launch.block),)
        buffer = launch.shared.setdefault(name, Buffer(name, shape, x.type.dtype, is_shared=True))
        place = [thread_number(launch)]
        access.in_place(b, "memory.write", [x], buffer=buffer, indices=place, by_all=True)
        memrefs.append(Memref.of(buffer))
    _barrier(b)
    return lambda thread: [access.load(b, memref, [thread]) for memref in memrefs]


def _is_active(b: Lowering) -> Value:
    return access.in_place(b, "memory.active", (), [scalar("i1")])[0]


def _per_element(b: Lowering, x: Value, compute: Callable[[Value], Value]) -> Value:
    """A vector's elements are exchanged one at a time."""
    if not x.type.shape:
        return compute(b.scalar(x))
    result = access.allocate(b, "a vector", x.type.shape, x.type.dtype)
    access.scatter(b, result, x.type.shape, lambda i: (None, i, compute(b.load(x, i))))
    return access.contents(b, result)


def _folded(
    b: Lowering, offer: Sequence[Value], first: Index, step: int, count: Index, combine: Combine
) -> Sequence[Value]:
    """The values of some evenly spaced threads, joined in order, and whether any was active."""
    shared, threads = _exchange(b, offer), product(launch_of(b).block)

    def joined(k: Index, so_far: Sequence[Value]) -> Sequence[Value]:
        total, has_any = so_far
        value, is_active = shared(minimum(first + k * step, threads - 1))
        counts = b.all([is_active, b.less(first + k * step, threads)])
        more = b.select(has_any, combine(total, value), value)
        return [b.select(counts, more, total), b.op("arith.ori", has_any, counts)]

    return b.for_(count, [offer[0], b.constant(0, "i1")], joined)


def _combiner(b: Lowering, op: Op, dtype: str) -> Combine:
    if op.blocks:
        return lambda x, y: b.inline(op.body, [x, y])[0]
    kind = op.attrs["op"]
    if kind in ("add", "mul"):
        name = kind + "if"[is_float(dtype)]
    elif kind in (_ON_FLOATS if is_float(dtype) else _ON_INTEGERS):
        name = kind
    elif kind in ("and", "or", "xor") and not is_float(dtype):
        name = f"{kind}i"
    else:
        raise Refusal(f"{kind} cannot combine {dtype}")
    return lambda x, y: b.op(f"arith.{name}", x, y)


def _all_reduce(b: Lowering, op: Op, x: Value) -> Value:
    """Each subgroup first, and then the subgroups."""
    launch, combine = launch_of(b), _combiner(b, op, x.type.dtype)
    threads, first = product(launch.block), thread_number(launch) // SUBGROUP * SUBGROUP

    def reduced(value: Value) -> Value:
        part = _folded(b, [value, _is_active(b)], first, 1, minimum(threads, SUBGROUP), combine)
        groups = ceil_divide(threads, SUBGROUP)
        return part[0] if groups == 1 else _folded(b, part, 0, SUBGROUP, groups, combine)[0]

    return _per_element(b, x, reduced)


def _subgroup_reduce(b: Lowering, op: Op, x: Value) -> Value:
    thread, combine = thread_number(launch_of(b)), _combiner(b, op, x.type.dtype)
    size, step = op.attrs.get("cluster_size", SUBGROUP), op.attrs.get("cluster_stride", 1)
    if min(size, step) < 1 or SUBGROUP % (size * step):
        raise Refusal(f"a cluster's size and stride must divide the subgroup's {SUBGROUP} threads")
    first = thread // (size * step) * (size * step) + thread % step
    return _per_element(
        b, x, lambda y: _folded(b, [y, _is_active(b)], first, step, size, combine)[0]
    )


def _from_lane(b: Lowering, x: Value, lane: Value, exists: Value) -> Value:
    """The value of a lane of the thread's subgroup. Without one, it keeps its own."""
    launch = launch_of(b)
    thread = thread_number(launch)
    source = thread // SUBGROUP * SUBGROUP + b.clamp_index(b.scalar(lane), SUBGROUP - 1)
    source = minimum(source, product(launch.block) - 1)
    return _per_element(b, x, lambda own: b.select(exists, _exchange(b, [own])(source)[0], own))


def _lane(b: Lowering) -> Value:
    return b.index(thread_number(launch_of(b)) % SUBGROUP)


def _shuffle(b: Lowering, op: Op, x: Value, offset: Value, width: Value) -> list[Value]:
    mode, lane = op.attrs["mode"], _lane(b)
    name = {"xor": "arith.xori", "down": "arith.addi", "up": "arith.subi"}.get(mode)
    if name is None and mode != "idx":
        raise Refusal("the mode must be xor, up, down or idx")
    source = b.op(name, lane, offset) if name else b.scalar(offset)
    limit = b.op("arith.minui", width, b.like(source, SUBGROUP))
    exists = b.compare("lt", source, limit, unsigned=True)
    return [_from_lane(b, x, source, exists), exists]


def _rotate(b: Lowering, op: Op, x: Value) -> list[Value]:
    offset, width, lane = op.attrs["offset"], op.attrs["width"], _lane(b)
    if not 0 < width <= SUBGROUP:
        raise Refusal(f"the width must be at most the subgroup's {SUBGROUP} threads")
    source = b.index((thread_number(launch_of(b)) % SUBGROUP + offset) % width)
    exists = b.compare("lt", lane, b.like(lane, width))
    return [_from_lane(b, x, source, exists), exists]


def _broadcast(b: Lowering, op: Op, x: Value, lane: Value | None = None) -> Value:
    if op.attrs["broadcast_type"] == "specific_lane" and lane is not None:
        return _from_lane(b, x, lane, b.constant(1, "i1"))
    first = thread_number(launch_of(b)) // SUBGROUP * SUBGROUP
    return _per_element(
        b, x, lambda y: _folded(b, [y, _is_active(b)], first, 1, SUBGROUP, lambda kept, _: kept)[0]
    )


RULES: dict[str, Rule] = {
    "gpu.barrier": lambda b, op: _barrier(b, orders_storage=True),
    "gpu.all_reduce": _all_reduce,
    "gpu.subgroup_reduce": _subgroup_reduce,
    "gpu.shuffle": _shuffle,
    "gpu.rotate": _rotate,
    "gpu.subgroup_broadcast": _broadcast,
}
