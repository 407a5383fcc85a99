"""Any linalg op on memrefs: the same op on their contents, whose results are stored in its outs."""

from __future__ import annotations

from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value, walk
from compiler_bridge.ir.tensor_builder import Indices
from compiler_bridge.ir.types import Type
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.linalg.generic import accesses_of
from compiler_bridge.lowering.dialects.linalg.loops import Operand, loop_extents
from compiler_bridge.lowering.memory import access
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.memory.effects import output_count
from compiler_bridge.lowering.operands import expect_count
from compiler_bridge.lowering.source_ops import check_operands


def on_buffers(b: Lowering, op: Op, rule: Rule, operands: tuple[Any, ...]) -> Any:
    outs = operands[len(operands) - output_count(op) :]
    if not op.outputs and not all(isinstance(x, Memref) for x in outs):
        raise Refusal("there must be a result for each `outs` tensor")
    tensors = [access.contents(b, x) if isinstance(x, Memref) else x for x in operands]
    check_operands(rule, op, tensors, on_tuples=False)
    if op.outputs:
        return rule(b, op, *tensors)
    if op.name == "linalg.generic" and _must_keep_order(b, op, operands, outs):
        return _as_loops(b, op, operands, tensors)
    for target, value in zip(outs, _on_tensors(b, op, rule, tensors, len(outs)), strict=True):
        access.assign(b, target, value)
    return []


def _on_tensors(b: Lowering, op: Op, rule: Rule, tensors: list[Value], count: int) -> list[Value]:
    """The rule is shown an op that has results, all of them used."""
    types = [Type("tensor", x.type.dtype, x.type.shape) for x in op.inputs[len(tensors) - count :]]
    twin = Op(op.name, op.inputs, types, op.attrs, position=op.position)
    twin.regions, user = op.regions, Op("linalg.yield", twin.outputs)
    try:
        results = rule(b, twin, *tensors)
    finally:
        twin.regions = ()
        user.remove()
        twin.remove()
    return list(results) if isinstance(results, list | tuple) else [results]


def _must_keep_order(b: Lowering, op: Op, operands: tuple[Any, ...], outs: tuple[Any, ...]) -> bool:
    """Whether a step may see what another wrote, other than through the body's own arguments."""
    effects, maps = b.effects(op), op.attrs["indexing_maps"]
    expect_count(len(operands), maps, "indexing maps")
    written = {buffer for x in outs for buffer in x.buffers}
    named = [b.lowered(x) for inner in walk(op.body) for x in inner.inputs if x in effects.memrefs]
    if effects.writes or any(not written.isdisjoint(x.buffers) for x in named):
        return True
    first = len(operands) - len(outs)
    for k, out in enumerate(outs, first):
        for j, x in enumerate(operands):
            if j != k and isinstance(x, Memref) and not set(x.buffers).isdisjoint(out.buffers):
                is_once = (
                    maps[k].is_projected_permutation() and len(maps[k].results) == maps[k].num_dims
                )
                if not (j < first and x is out and maps[j] == maps[k] and is_once):
                    return True
    return False


def _as_loops(b: Lowering, op: Op, operands: tuple[Any, ...], tensors: list[Value]) -> list[Value]:
    count = len(op.attrs["iterator_types"])
    described = list(map(Operand, tensors, accesses_of(op.attrs["indexing_maps"], count)))

    def visit(i: Indices) -> None:
        places = [operand.indices(i) for operand in described]
        pairs = list(zip(operands, places, strict=True))
        elements = [
            access.load(b, x, at) if isinstance(x, Memref) else b.load(x, at) for x, at in pairs
        ]
        outer, b.iteration = b.iteration, i
        results = b.inline(op.body, elements)
        b.iteration = outer
        for (x, at), value in zip(pairs[len(pairs) - len(results) :], results, strict=True):
            access.store(b, x, at, value)

    if not b.in_body:
        b.reached_buffers()
    access.for_each(b, loop_extents(b, count, described), visit)
    return []
