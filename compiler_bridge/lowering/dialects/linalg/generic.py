"""The linalg ops whose body is a region: `generic`, `map` and `reduce`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from xdsl.ir import Block
from xdsl.ir.affine import AffineDimExpr, AffineMap

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, walk, yielded
from compiler_bridge.ir.types import signless
from compiler_bridge.lowering import views
from compiler_bridge.lowering.affine_maps import index_of
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.linalg.loops import Access, Operand, loop_extents, run_loops
from compiler_bridge.lowering.operands import expect_count, integers


def accesses_of(maps: Sequence[AffineMap], loops: int) -> list[Access]:
    for mapping in maps:
        if (mapping.num_dims, mapping.num_symbols) != (loops, 0):
            raise Refusal(f"the map {mapping} must have {loops} dimensions and no symbols")
    return [
        [e.position if isinstance(e, AffineDimExpr) else partial(index_of, e) for e in m.results]
        for m in maps
    ]


def _check_region(block: Block, operands: Sequence[Value], results: int) -> None:
    taken, given = arguments(block), yielded(block)
    expect_count(results, given, "yielded values")
    for number, (argument, operand) in enumerate(zip(taken, operands, strict=False)):
        if argument.type.shape or signless(argument.type.dtype) != operand.type.dtype:
            raise Refusal(
                f"argument {number} of the body must be {operand.type.dtype}, not {argument.type}"
            )
    for value, output in zip(given, operands[len(operands) - results :], strict=True):
        if value.type.shape or signless(value.type.dtype) != output.type.dtype:
            raise Refusal(f"the body must yield {output.type.dtype}, but yields {value.type}")


def _outputs_read(block: Block, accumulators: Sequence[Value]) -> list[set[int]]:
    """For each yielded value, the outputs whose elements it, or any assertion, depends on."""
    if not any(value.first_use for value in accumulators):
        return [set() for _ in yielded(block)]
    sources: dict[Value, set[int]] = {value: {k} for k, value in enumerate(accumulators)}
    asserted: set[int] = set()
    for op in ops_of(block)[:-1]:
        nested = [inner for region in op.blocks for inner in walk(region)]
        read = {k for each in (op, *nested) for x in each.inputs for k in sources.get(x, ())}
        sources.update(dict.fromkeys(op.outputs, read))
        if not op.outputs:
            asserted |= read
    return [sources.get(value, set()) | asserted for value in yielded(block)]


def _closure(numbers: Iterable[int], reads: Sequence[set[int]]) -> list[int]:
    found = set(numbers)
    while more := {k for number in found for k in reads[number]} - found:
        found |= more
    return sorted(found)


def _lower(
    b: Lowering,
    op: Op,
    operands: Sequence[Value],
    accesses: Sequence[Access],
    loops: int,
    reductions: Collection[int],
) -> list[Value]:
    block, split = op.body, len(operands) - len(op.outputs)
    _check_region(block, operands, len(op.outputs))
    taken = arguments(block)
    is_read = [k < len(taken) and taken[k].first_use is not None for k in range(len(operands))]
    described = [Operand(*entry) for entry in zip(operands, accesses, is_read, strict=True)]
    extents = loop_extents(b, loops, described)
    inputs, outputs = described[:split], described[split:]
    reads = _outputs_read(block, taken[split:])

    def body(
        group: Sequence[int], i: Sequence[Index], ins: Sequence[Value], outs: Sequence[Value]
    ) -> list[Value]:
        current = dict(zip(group, outs, strict=True))
        elements = [
            current[k] if k in current else b.constant(0, output.value.type.dtype)
            for k, output in enumerate(outputs)
        ]
        outer, b.iteration = b.iteration, i
        try:
            new = b.inline(block, [*ins, *elements][: len(taken)])
        finally:
            b.iteration = outer
        return [new[k] for k in group]

    def assert_only(i: Sequence[Index]) -> Value:
        body((), i, [operand.element(b, i) for operand in inputs], ())
        return b.constant(0, "i1")

    if not outputs:
        b.generate(extents, assert_only)
        return []
    # Outputs along the same loops share a nest. One that nothing uses is left out of it, so that
    # the argmax beside the maximum of PyTorch's softmax does not hide a plain reduction.
    groups: dict[frozenset[int], list[int]] = {}
    for number in [k for k, result in enumerate(op.outputs) if result.first_use] or [0]:
        along = frozenset(term for term in outputs[number].access if isinstance(term, int))
        groups.setdefault(along, []).append(number)
    results = [output.value for output in outputs]
    for wanted in groups.values():
        group = _closure(wanted, reads)
        chosen = [outputs[k] for k in group]
        values = run_loops(b, extents, inputs, chosen, partial(body, group), reductions)
        for number in wanted:
            results[number] = values[group.index(number)]
    return results


def _generic(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    maps, kinds = op.attrs["indexing_maps"], op.attrs["iterator_types"]
    if len(op.outputs) != op.attrs.get("operandSegmentSizes", [len(op.outputs)])[-1]:
        raise Refusal("there must be a result for each `outs` tensor")
    if not set(kinds) <= {"parallel", "reduction"}:
        raise Refusal('each iterator type must be "parallel" or "reduction"')
    expect_count(len(operands), maps, "indexing maps")
    expect_count(len(operands), arguments(op.body), "arguments of the body")
    reductions = [number for number, kind in enumerate(kinds) if kind == "reduction"]
    return _lower(b, op, operands, accesses_of(maps, len(kinds)), len(kinds), reductions)


def _map(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    # Before LLVM 22 the body has no argument for the output.
    if len(arguments(op.body)) != len(operands) - 1:
        expect_count(len(operands), arguments(op.body), "arguments of the body")
    rank = operands[-1].type.rank
    return _lower(b, op, operands, [range(rank)] * len(operands), rank, ())


def _reduce(b: Lowering, op: Op, *operands: Value) -> list[Value]:
    count, rank = len(op.outputs), operands[0].type.rank
    expect_count(2 * count, operands, "operands")
    expect_count(2 * count, arguments(op.body), "arguments of the body")
    axes = integers(op.attrs["dimensions"])
    views.check_axes(axes, rank)
    kept: Access = [axis for axis in range(rank) if axis not in axes]
    return _lower(b, op, operands, [*[range(rank)] * count, *[kept] * count], rank, axes)


def _index(b: Lowering, op: Op) -> Value:
    loop = op.attrs["dim"]
    if not 0 <= loop < len(b.iteration):
        raise Refusal(f"there is no loop {loop} in an enclosing linalg op")
    return b.index(b.iteration[loop], "i64")


RULES: dict[str, Rule] = {
    "linalg.generic": _generic,
    "linalg.map": _map,
    "linalg.reduce": _reduce,
    "linalg.index": _index,
}
