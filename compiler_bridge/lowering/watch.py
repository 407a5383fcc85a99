"""`"core.watch"(%x) {turn = 2}` shows a value that is no result, wherever it is computed.

The function gains two last results: `%x` as it was on that turn, counted from 0, and the number of
turns, which is how often the op was reached. So the value survives fusion, and leaves any loop.
"""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.diagnostics import CompileError, Refusal
from compiler_bridge.ir.core import HOST_CONTROL, Port, host_ops
from compiler_bridge.ir.ops import Op, Value, add_arguments, ops_of, terminator, walk, yielded
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder

WATCH = "core.watch"


def lower_watch(b: TensorBuilder, op: Op, x: Value) -> list[Value]:
    """Leaves a mark for `return_watched`."""
    if b.in_body:
        raise Refusal("this value is computed for each element inside an op; see that op's result")
    attrs = {"turn": int(op.attrs.get("turn", 0)), "dtype": op.inputs[0].type.dtype}
    b.insert(Op(WATCH, [x], attrs=attrs, position=op.position))
    return []


def return_watched(function: Op) -> None:
    marks = [op for op in walk(function.body) if op.name == WATCH]
    if not marks:
        return
    first, type = marks[0], marks[0].inputs[0].type
    dtype = first.attrs["dtype"]
    on_the_host = set(host_ops(function.body))
    if any(mark.inputs[0].type != type or mark not in on_the_host for mark in marks):
        raise CompileError.at(first.position, f"{WATCH}: this value has no single shape")
    b = TensorBuilder(function.body, ops_of(function.body)[0], first.position)
    state = _carry(function.body, [b.splat(type.shape, 0, type.dtype), b.constant(0, "i32")])
    signature, results = function.attrs["signature"], list(yielded(function.body))
    declared = len(signature.outputs) - function.attrs.get("logs", 0)
    terminator(function.body).operands = [*results[:declared], *state, *results[declared:]]
    signature.outputs[declared:declared] = [Port("watched", dtype), Port("turns", "i32")]


def _carry(block: Block, state: Sequence[Value]) -> Sequence[Value]:
    """The value that was seen and the count of turns, at the end of a block."""
    for op in ops_of(block):
        if op.name == WATCH:
            state = _observe(TensorBuilder(block, op, op.position), op, *state)
            op.remove()
        elif op.name in HOST_CONTROL and any(map(_marks, op.blocks)):
            state = _carry_through(op, block, state)
    return state


def _marks(block: Block) -> list[Op]:
    return [op for op in host_ops(block) if op.name == WATCH]


def _observe(b: TensorBuilder, mark: Op, seen: Value, turns: Value) -> list[Value]:
    def element(i: Indices) -> Value:
        is_wanted = b.compare("eq", b.load(turns, ()), b.constant(mark.attrs["turn"], "i32"))
        return b.select(is_wanted, b.load(mark.inputs[0], i), b.load(seen, i))

    return [b.generate(seen.type.shape, element), b.add(turns, b.constant(1, "i32"))]


def _carry_through(op: Op, outer: Block, state: Sequence[Value]) -> Sequence[Value]:
    """Replaces a loop or a branch with one that has the state as two more results."""
    types, blocks, is_loop = [x.type for x in state], op.blocks, op.name != "core.if"
    for block in blocks:
        inner = add_arguments(block, types) if is_loop else state
        if block is blocks[-1] or not is_loop:
            end = _carry(block, inner)
            terminator(block).operands = [*yielded(block), *end]
        elif marks := _marks(block):
            message = "this value is in a loop's test; see the same one in its body"
            raise CompileError.at(marks[0].position, f"{WATCH}: {message}")
    for region in op.regions:
        region.detach_block(0)
    operands = [*op.inputs, *(state if is_loop else ())]
    results = [*(x.type for x in op.outputs), *types]
    wider = Op(op.name, operands, results, op.attrs, blocks, op.position)
    outer.insert_op_before(wider, op)
    replace(op, wider.outputs[:-2])
    return wider.outputs[-2:]
