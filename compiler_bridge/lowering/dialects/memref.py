"""The `memref` dialect."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from xdsl.ir.affine import AffineDimExpr, AffineMap

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, is_size, minimum, product
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import DYNAMIC, Type, is_float, signless
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.tensor.slicing import kept_axes
from compiler_bridge.lowering.memory import access, bounds, views
from compiler_bridge.lowering.memory.buffers import Buffer, Memref, row_major
from compiler_bridge.lowering.memory.indices import address, addresses
from compiler_bridge.lowering.memory.scopes import global_buffer
from compiler_bridge.lowering.operands import INTEGER, expect, expect_count, mixed
from compiler_bridge.lowering.views import check_axes, check_rank

HARMLESS = {
    "static_output_shape",
    "alignment",
    "nontemporal",
    "isDataCache",
    "isWrite",
    "localityHint",
}

_WORKGROUP_SPACES = ("3", "#gpu.address_space<workgroup>", "Workgroup")
_SPELLED_OUT = {"maxs": "maxsi", "mins": "minsi", "maxu": "maxui", "minu": "minui"}
_NATIVE_ATOMICS = {
    "addi": "add",
    "andi": "and",
    "ori": "or",
    "xori": "xor",
    "maxs": "maxsi",
    "mins": "minsi",
    "assign": "exchange",
}


def expect_memref(x: object = None) -> Memref:
    if not isinstance(x, Memref):
        raise Refusal("expected a memref among its operands")
    return x


def result_type(op: Op) -> MemrefType:
    type = op.outputs[0].type if op.outputs else None
    if not isinstance(type, MemrefType):
        raise Refusal("its result must be a memref")
    return type


def indices_in(b: Lowering, x: Memref, indices: Sequence[Value]) -> list[Index]:
    expect_count(x.rank, indices, "indices")
    for index in indices:
        expect(INTEGER, index)
    return addresses(b, indices)


def _extent(b: Lowering, x: Value) -> Index:
    """In a loop, a size may be that of one step's tile."""
    return address(b, x) if b.memory.draft else b.size(x)


def _sizes(b: Lowering, type: MemrefType, given: Sequence[Value]) -> list[Index]:
    expect_count(type.shape.count(DYNAMIC), given, f"dynamic sizes for {type}")
    dynamic = iter(given)
    return [_extent(b, next(dynamic)) if n == DYNAMIC else n for n in type.shape]


def name_of(b: Lowering, x: Value) -> str:
    return f"%{x.name_hint}" if x.name_hint else f"the memref of line {b.position.line}"


def shared_buffer(b: Lowering, name: str, shape: Indices, dtype: str) -> Buffer:
    """The workgroup memory of this name, in the launch that is being lowered."""
    assert b.memory.launch is not None
    fixed = tuple(map(b.static, shape))
    return b.memory.launch.shared.setdefault(name, Buffer(name, fixed, dtype, is_shared=True))


def _shared(b: Lowering, name: str, type: MemrefType) -> Memref | None:
    """Workgroup memory is ordinary memory, except to the threads of a launch."""
    draft = b.memory.draft
    if type.space not in _WORKGROUP_SPACES or not (
        b.memory.launch and draft and draft.is_concurrent
    ):
        return None
    if DYNAMIC in type.shape:
        raise Refusal("workgroup memory must have a fixed size")
    shape = (*type.shape, *type.element.shape)
    return Memref.of(shared_buffer(b, name, shape, signless(type.dtype)), type.element.rank)


def allocate(b: Lowering, op: Op, *operands: Value) -> Memref:
    type = result_type(op)
    count, name = type.shape.count(DYNAMIC), name_of(b, op.result)
    if shared := _shared(b, f"{name}_{op.position.line}", type):
        return shared
    symbols = [_extent(b, x) for x in operands[count:]]
    memref = views.laid_out(b, name, type, _sizes(b, type, operands[:count]), symbols)
    memref.buffer.source = op.result
    return memref


def _realloc(b: Lowering, op: Op, x: Memref, *size: Value) -> Memref:
    new = allocate(b, op, *size)
    if (x.rank, new.rank) != (1, 1):
        raise Refusal("it works on memrefs of rank 1")
    kept = [minimum(x.sizes[0], new.sizes[0])]
    copy(b, *(each.derived(lambda y: views.subview(y, [0], kept, [1], [0])) for each in (x, new)))
    return new


def _get_global(b: Lowering, op: Op) -> Memref:
    name, type = str(op.attrs["name"]), result_type(op)
    declaration = b.symbols.get(name)
    if declaration is None or declaration.name != "memref.global":
        raise Refusal(f"there is no memref.global named @{name}")
    if "initial_value" not in declaration.attrs and type.space not in _WORKGROUP_SPACES:
        b.warn(f"@{name} is declared here but defined elsewhere, so it starts as zeros")
    shared = _shared(b, f"@{name}", type)
    return shared or Memref.of(global_buffer(b, b.memory, name, declaration), type.element.rank)


def load(b: Lowering, x: Memref, indices: Indices) -> Value:
    bounds.check_element(b, x, indices)
    return access.load(b, x, indices)


def store(b: Lowering, x: Memref, indices: Indices, value: Value) -> None:
    bounds.check_element(b, x, indices)
    access.store(b, x, indices, value)


def _load(b: Lowering, op: Op, x: Memref, *indices: Value) -> Value:
    return load(b, x, indices_in(b, x, indices))


def _store(b: Lowering, op: Op, value: Value, x: Memref, *indices: Value) -> None:
    store(b, x, indices_in(b, x, indices), value)


def copy(b: Lowering, source: Memref, target: Memref) -> None:
    check_rank(len(source.sizes), dimensions_in_the_target=target.sizes)
    for pair in zip(source.sizes, target.sizes, strict=True):
        if all(map(is_size, pair)):
            b.same(*pair)
    access.assign(b, target, access.contents(b, source))


def _copy(b: Lowering, op: Op, source: Memref, target: Memref) -> None:
    copy(b, source, target)


def transfer(
    b: Lowering, source: tuple[Memref, Indices], target: tuple[Memref, Indices], *counts: Value
) -> None:
    """A DMA of some elements that follow each other in memory."""
    if len(counts) != 1:
        raise Refusal(
            "it must have a count of elements, and no strides: use memref.copy on subviews"
        )
    shape = [_extent(b, counts[0])]
    (x, start), (y, first) = source, target
    run = access.gather(b, x, shape, lambda read, i: read(views.along_rows(x, start, i[0])))
    access.scatter(b, y, shape, lambda i: (None, views.along_rows(y, first, i[0]), b.load(run, i)))


def _dma_start(b: Lowering, op: Op, *operands: Any) -> None:
    places = []
    for _ in range(2):
        x = expect_memref(*operands[:1])
        places.append((x, indices_in(b, x, operands[1 : 1 + x.rank])))
        operands = operands[1 + x.rank :]
    strides = operands[2 + expect_memref(*operands[1:2]).rank :]
    transfer(b, places[0], places[1], *operands[:1], *strides)


def _dim(b: Lowering, op: Op, x: Memref, axis: Value) -> Value:
    sizes, known = x.sizes[: x.rank], b.known(axis)
    if known is not None:
        check_axes(known, x.rank, "the dimension")
        return b.index(sizes[known[0]], "i64")
    result = b.constant(0, "i64")
    for k, size in enumerate(sizes):
        result = b.select(b.compare("eq", axis, b.like(axis, k)), b.index(size, "i64"), result)
    return result


def _cast(b: Lowering, op: Op, x: Memref) -> Memref:
    for size, declared in zip(x.sizes, result_type(op).shape, strict=False):
        if declared != DYNAMIC and is_size(size):
            b.same(size, declared)
    return x


def _lists(b: Lowering, op: Op, operands: Sequence[Value]) -> list[list[Index]]:
    """Offsets, sizes and strides."""
    given = iter(operands)
    return [
        mixed(op.attrs[f"static_{name}"], given, lambda x, read=read: read(b, x))  # type: ignore[misc]
        for name, read in (("offsets", address), ("sizes", _extent), ("strides", address))
    ]


def _subview(b: Lowering, op: Op, x: Memref, *operands: Value) -> Memref:
    return sliced(b, op, x, result_type(op), operands)


def sliced(b: Lowering, op: Op, x: Memref, part: Type, operands: Sequence[Value]) -> Memref:
    """The view that an op's offsets, sizes and strides give."""
    offsets, sizes, steps = _lists(b, op, operands)
    check_rank(x.rank, offsets=offsets, sizes=sizes, strides=steps)
    kept = kept_axes(op.attrs["static_sizes"], part)
    last = [first + (n - 1) * step for first, n, step in zip(offsets, sizes, steps, strict=True)]
    for corner in (offsets, last):
        bounds.check(
            b,
            x,
            (),
            lambda _, corner=corner: (
                b.all(b.less(0, n) for n in sizes),
                [*corner, *[0] * x.lanes],
            ),  # type: ignore[misc]
        )
    return x.derived(lambda view: views.subview(view, offsets, sizes, steps, kept))


def _reinterpret_cast(b: Lowering, op: Op, x: Memref, *operands: Value) -> Memref:
    offsets, sizes, strides = _lists(b, op, operands)
    expect_count(1, offsets, "offset")
    check_rank(len(sizes), strides=strides)
    return x.derived(lambda view: views.reinterpreted(view, offsets[0], sizes, strides))


def _groups(op: Op, few: int, many: int) -> list[list[int]]:
    groups = [list(group) for group in op.attrs["reassociation"]]
    if (
        len(groups) != few
        or (few and [k for group in groups for k in group] != [*range(many)])
        or [] in groups
    ):
        raise Refusal(f"the reassociation must cut the {many} dimensions into {few} runs")
    return groups


def _expand_shape(b: Lowering, op: Op, x: Memref, *operands: Value) -> Memref:
    type = result_type(op)
    groups, sizes = _groups(op, x.rank, type.rank), list(type.shape)
    if "static_output_shape" in op.attrs:
        sizes = mixed(op.attrs["static_output_shape"], iter(operands), lambda n: _extent(b, n))
        check_rank(type.rank, sizes=sizes)
    for group, whole in zip(groups, x.sizes, strict=False):
        unknown = [k for k in group if type.shape[k] == DYNAMIC]
        if len(unknown) == 1:
            sizes[unknown[0]] = whole // product(sizes[k] for k in group if k not in unknown)
        if is_size(whole):
            b.same(whole, product(sizes[k] for k in group))
    return x.derived(lambda view: views.expanded(view, groups, sizes))


def _collapse_shape(b: Lowering, op: Op, x: Memref) -> Memref:
    groups = _groups(op, result_type(op).rank, x.rank)
    return x.derived(lambda view: views.collapsed(view, groups))


def _reshape(b: Lowering, op: Op, x: Memref, shape: Memref) -> Memref:
    type = result_type(op)
    sizes = list(type.shape)
    if DYNAMIC in sizes or not type.is_ranked:
        sizes = b.sizes(access.contents(b, shape))
    b.same(product(x.sizes[: x.rank]), product(sizes))
    width = product(x.sizes[x.rank :])
    return x.derived(lambda y: views.reinterpreted(y, y.offset // width, sizes, row_major(sizes)))


def _transpose(b: Lowering, op: Op, x: Memref) -> Memref:
    mapping = op.attrs["permutation"]
    results = mapping.results if isinstance(mapping, AffineMap) else ()
    permutation = [e.position for e in results if isinstance(e, AffineDimExpr)]
    check_rank(x.rank, entries_in_the_permutation=permutation)
    check_axes(permutation, x.rank, "the permutation's entries")
    return x.derived(lambda view: views.transposed(view, permutation))


def _view(b: Lowering, op: Op, x: Memref, shift: Value, *operands: Value) -> Memref:
    type, first = result_type(op), address(b, shift)
    sizes = _sizes(b, type, operands)
    return x.derived(lambda view: views.retyped(view, first, sizes, type))


def _metadata(b: Lowering, op: Op, x: Memref) -> list[Any]:
    def numbers(view: Memref) -> list[Value]:
        width = product(view.sizes[view.rank :])
        strides = [stride // width for stride in view.strides[: view.rank]]
        return [
            b.index(n, "i64") for n in (view.offset // width, *view.sizes[: view.rank], *strides)
        ]

    found = numbers(x)
    for condition, other in x.alternatives:
        found = [b.select(condition, *pair) for pair in zip(numbers(other), found, strict=True)]
    return [x.derived(lambda view: views.reinterpreted(view, 0, (), ())), *found]


def _rank(b: Lowering, op: Op, x: Memref) -> Value:
    return b.constant(x.rank, "i64")


def pointer(b: Lowering, op: Op, x: Memref) -> Value:
    """A number for each buffer, which is all that deallocation needs in order to compare them."""

    def number(view: Memref) -> Value:
        found = b.memory.pointers.setdefault(view.buffer, len(b.memory.pointers) + 1)
        return b.constant(found << 32, "i64")

    result = number(x)
    for condition, other in x.alternatives:
        result = b.select(condition, number(other), result)
    return result


def atomic_op(kind: str, dtype: str) -> str | None:
    """The op that a kind of update or of reduction stands for. None assigns."""
    if kind != "assign" and kind.endswith("f") != is_float(dtype):
        raise Refusal(f"the kind {kind} cannot combine {dtype}")
    return None if kind == "assign" else f"arith.{_SPELLED_OUT.get(kind, kind)}"


def _atomic(b: Lowering, op: Op, value: Value, x: Memref, *operands: Value) -> Value:
    kind, indices = op.attrs["kind"], indices_in(b, x, operands)
    name = atomic_op(kind, x.dtype)
    bounds.check_element(b, x, indices)
    native = (_NATIVE_ATOMICS[kind], value) if kind in _NATIVE_ATOMICS else None
    return access.update(
        b, x, indices, lambda old: b.op(name, old, value) if name else b.scalar(value), native
    )


def _generic_atomic(b: Lowering, op: Op, x: Memref, *operands: Value) -> Value:
    indices = indices_in(b, x, operands)
    bounds.check_element(b, x, indices)
    return access.update(b, x, indices, lambda old: b.scalar(b.inline(op.body, [old])[0]))


def _same(b: Lowering, op: Op, *memrefs: Memref) -> Sequence[Memref]:
    return memrefs[: len(op.outputs)]


def nothing(b: Lowering, op: Op, *operands: Any) -> None:
    """Memory is freed by the buffer planner, and a transfer has ended before it is waited for."""


RULES: dict[str, Rule] = {
    "memref.alloc": allocate,
    "memref.alloca": allocate,
    "memref.alloca_scope": lambda b, op: b.inline(op.body, []),
    "memref.assume_alignment": _same,
    "memref.atomic_rmw": _atomic,
    "memref.cast": _cast,
    "memref.collapse_shape": _collapse_shape,
    "memref.copy": _copy,
    "memref.dealloc": nothing,
    "memref.dim": _dim,
    "memref.distinct_objects": _same,
    "memref.dma_start": _dma_start,
    "memref.dma_wait": nothing,
    "memref.expand_shape": _expand_shape,
    "memref.extract_aligned_pointer_as_index": pointer,
    "memref.extract_strided_metadata": _metadata,
    "memref.generic_atomic_rmw": _generic_atomic,
    "memref.get_global": _get_global,
    "memref.load": _load,
    "memref.memory_space_cast": _same,
    "memref.prefetch": nothing,
    "memref.rank": _rank,
    "memref.realloc": _realloc,
    "memref.reinterpret_cast": _reinterpret_cast,
    "memref.reshape": _reshape,
    "memref.store": _store,
    "memref.subview": _subview,
    "memref.transpose": _transpose,
    "memref.view": _view,
}
