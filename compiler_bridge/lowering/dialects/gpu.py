"""The `gpu` dialect. A launch keeps its author's threads, wherever a workgroup can hold them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, ceil_divide, delinearize, maximum, product
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, Value, arguments
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import bit_width, device_words, signless
from compiler_bridge.lowering.context import Bundle, Lowering, Rule
from compiler_bridge.lowering.dialects import memref, runner
from compiler_bridge.lowering.loops import collectives, control
from compiler_bridge.lowering.memory import access, views
from compiler_bridge.lowering.memory.buffers import Buffer, Launch, Loop, Memref
from compiler_bridge.lowering.operands import expect_count
from compiler_bridge.target import WORKGROUP_THREADS

HARMLESS = {
    "upper_bound",
    "uniform",
    "hostShared",
    "mapping",
    "SCFToGPU_visited",
    "address_spaces",
    "module",
    "function",
}

_TOKEN = Bundle(())
_STORAGE = "maxComputeWorkgroupStorageSize"


def _without_tokens(operands: Sequence[Any]) -> list[Any]:
    """One queue runs everything in order, so nothing need be waited for."""
    return [x for x in operands if not isinstance(x, Bundle)]


def _tokens(op: Op) -> list[Bundle]:
    return [_TOKEN for x in op.outputs if x.type.container == "opaque"]


def _attributions(b: Lowering, owner: Op, first: int) -> list[Memref]:
    """The workgroup's memory, and then each thread's own."""
    found, shared = [], int(owner.attrs.get("workgroup_attributions", 0))
    for k, x in enumerate(arguments(owner.body)[first:]):
        type, name = x.type, f"%{x.name_hint or f'memory{k}'}"
        if not isinstance(type, MemrefType) or -1 in type.shape:
            raise Refusal(
                f"workgroup and private memory must be memrefs of fixed sizes, not {type}"
            )
        if k < shared:
            shape = (*type.shape, *type.element.shape)
            buffer = memref.shared_buffer(b, name, shape, signless(type.dtype))
            found.append(Memref.of(buffer, type.element.rank))
        else:
            found.append(views.laid_out(b, name, type, type.shape))
    return found


def _run(
    b: Lowering,
    op: Op,
    owner: Op,
    operands: Sequence[Any],
    given: Callable[[Launch], Sequence[Any]],
) -> list[Bundle]:
    """`owner` has the body, whose first arguments are `given`."""
    if b.in_body:
        raise Refusal("a launch cannot stand inside a kernel")
    segments = op.attrs["operandSegmentSizes"]
    if len(segments) < 11 or list(segments[1:7]) != [1] * 6 or len(operands) < sum(segments[1:11]):
        raise Refusal("it needs three sizes for the grid and three for a block")
    if any(segments[7:10]):
        raise Refusal("WebGPU has no clusters of blocks")
    grid, block = ([maximum(b.size(x), 0) for x in operands[k : k + 3]] for k in (0, 3))
    dynamic_bytes = b.size(operands[6]) if segments[10] else 0
    shared: dict[str, Buffer] = {}

    def visit(groups: Indices, threads: Indices) -> None:
        launch = Launch(grid, block, groups[::-1], threads[::-1], dynamic_bytes, shared)
        b.memory.launch = launch
        try:
            own = given(launch)
            b.inline(owner.body, [*own, *_attributions(b, owner, len(own))])
        finally:
            b.memory.launch = None

    def in_workgroup(point: Indices) -> None:
        visit(delinearize(point[0], grid[::-1]), delinearize(point[1], block[::-1]))
        words = sum(b.static(product(x.shape)) * device_words(x.dtype) for x in shared.values())
        _check_limit(b, 4 * words, "bytes of workgroup memory", _STORAGE)

    effects, threads = b.effects(op), product(block)
    if effects.makes_tensors:
        raise Refusal("a kernel cannot make tensors: bufferize it first")
    cooperates = effects.cooperates or owner.attrs.get("workgroup_attributions")
    can_race = control.has_narrow_atomics(effects) and not effects.prints
    fits = isinstance(threads, int) and 1 < threads <= b.compilation.target.limit(WORKGROUP_THREADS)
    shape = [*grid[::-1], *block[::-1]]
    if 0 in shape:
        return _tokens(op)
    if cooperates:
        if not isinstance(threads, int):
            raise Refusal(
                "the threads of a block work together, so their number must be a constant"
            )
        _check_limit(b, threads, "threads that work together", WORKGROUP_THREADS)
        if not control.has_narrow_atomics(effects):
            raise Refusal("WGSL's atomics have at most 32 bits")
    if cooperates or (fits and can_race):
        control.concurrently(b, [product(grid), threads], in_workgroup, in_workgroups=True)
    elif effects.atomics and can_race:
        control.concurrently(b, shape, lambda i: visit(i[:3], i[3:]))
    else:
        # Threads that do not work together are the steps of parallel loops, and print in order.
        loop = Loop(op.position, not effects.atomics, has_remark=False)
        control.each_step(b, shape, lambda i: visit(i[:3], i[3:]), loop)
    return _tokens(op)


def _check_limit(b: Lowering, count: int, what: str, limit: str) -> None:
    if count > (most := b.compilation.target.limit(limit)):
        raise Refusal(f"a block has {count} {what}, but the limit {limit} is {most}")


def _launch(b: Lowering, op: Op, *operands: Any) -> list[Bundle]:
    def given(launch: Launch) -> list[Value]:
        numbers = (*launch.block_id, *launch.thread_id, *launch.grid, *launch.block)
        return [b.index(n, "i64") for n in numbers]

    return _run(b, op, op, _without_tokens(operands), given)


def _launch_function(b: Lowering, op: Op, *operands: Any) -> list[Bundle]:
    name, own = op.attrs["kernel"], _without_tokens(operands)
    kernel = b.symbols.get(name)
    if kernel is None or kernel.name != "gpu.func" or not kernel.blocks:
        raise Refusal(f"there is no gpu.func @{str(name).replace('::', '::@')}")
    passed = own[6 + sum(op.attrs["operandSegmentSizes"][7:11]) :]
    expect_count(len(kernel.attrs["function_type"][0]), passed, "arguments")
    return _run(b, op, kernel, own, lambda _: passed)


def _identifier(pick: Callable[[Launch, int], Index]) -> Rule:
    def rule(b: Lowering, op: Op) -> Value:
        axis = "xyz".find(str(op.attrs.get("dimension", "x")))
        return b.index(pick(collectives.launch_of(b), axis), "i64")

    return rule


def _dynamic_shared_memory(b: Lowering, op: Op) -> Memref:
    """Bytes, which are kept as words unless some view has narrower elements."""
    count = b.static(collectives.launch_of(b).dynamic_bytes)
    types = [use.operation.results[0].type for use in op.result.uses if use.operation.results]
    is_wide = all(isinstance(x, MemrefType) and bit_width(x.dtype) >= 32 for x in types)
    shape, unit = ([ceil_divide(count, 4)], "i32") if is_wide else ([count], "i8")
    return Memref(memref.shared_buffer(b, "dynamic", shape, unit), "i8", (count,), (1,), place=list)


def _allocate(b: Lowering, op: Op, *operands: Any) -> list[Any]:
    return [memref.allocate(b, op, *_without_tokens(operands)), *_tokens(op)]


def _copy(b: Lowering, op: Op, *operands: Any) -> list[Bundle]:
    own = _without_tokens(operands)
    expect_count(2, own, "memrefs")
    memref.copy(b, memref.expect_memref(own[1]), memref.expect_memref(own[0]))
    return _tokens(op)


def _fill(b: Lowering, op: Op, *operands: Any) -> list[Bundle]:
    own = _without_tokens(operands)
    expect_count(2, own, "operands")
    target = memref.expect_memref(own[0])
    access.assign(b, target, b.generate(target.sizes, lambda _: b.load(own[1], ())))
    return _tokens(op)


def _ordering(b: Lowering, op: Op, *operands: Any) -> list[Bundle]:
    return _tokens(op)


def _printf(b: Lowering, op: Op, *values: Value) -> None:
    runner.printf(b, str(op.attrs["format"]), values)


RULES: dict[str, Rule] = {
    **collectives.RULES,
    **{
        f"gpu.{name}": _ordering
        for name in ("wait", "dealloc", "host_register", "host_unregister", "set_default_device")
    },
    "gpu.alloc": _allocate,
    "gpu.block_dim": _identifier(lambda launch, k: launch.block[k]),
    "gpu.block_id": _identifier(lambda launch, k: launch.block_id[k]),
    "gpu.dynamic_shared_memory": _dynamic_shared_memory,
    "gpu.global_id": _identifier(lambda x, k: x.block_id[k] * x.block[k] + x.thread_id[k]),
    "gpu.grid_dim": _identifier(lambda launch, k: launch.grid[k]),
    "gpu.lane_id": _identifier(lambda x, _: collectives.thread_number(x) % collectives.SUBGROUP),
    "gpu.launch": _launch,
    "gpu.launch_func": _launch_function,
    "gpu.memcpy": _copy,
    "gpu.memset": _fill,
    "gpu.num_subgroups": _identifier(
        lambda x, _: ceil_divide(product(x.block), collectives.SUBGROUP)
    ),
    "gpu.printf": _printf,
    "gpu.subgroup_id": _identifier(
        lambda x, _: collectives.thread_number(x) // collectives.SUBGROUP
    ),
    "gpu.subgroup_size": _identifier(lambda launch, k: collectives.SUBGROUP),
    "gpu.thread_id": _identifier(lambda launch, k: launch.thread_id[k]),
}
ON_TUPLES = set(RULES)
