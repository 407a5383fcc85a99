"""The small computations that ops carry: reducers, comparators and the like."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from xdsl.ir import Block

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.ops import Op, Value, arguments, producer, yielded
from compiler_bridge.ir.types import ELEMENTS, bit_width
from compiler_bridge.lowering.dialects.stablehlo.attributes import operand_dtype
from compiler_bridge.lowering.dialects.stablehlo.conversion import convert

if TYPE_CHECKING:
    from compiler_bridge.lowering.context import Lowering

Combiner: TypeAlias = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]


def blocks_of(op: Op, count: int) -> list[Block]:
    if len(op.blocks) != count:
        raise Refusal(f"expected {count} regions, but found {len(op.blocks)}")
    return op.blocks


def check_scalars(block: Block, takes: int, gives: int) -> None:
    """Refuse a block that does not map so many rank-0 tensors to so many."""
    inputs, outputs = arguments(block), yielded(block)
    scalars = all(x.type.container == "tensor" and not x.type.rank for x in (*inputs, *outputs))
    if not scalars or (len(inputs), len(outputs)) != (takes, gives):
        raise Refusal(f"its region must take {takes} tensors of rank 0, and return {gives}")


def combiner(b: Lowering, block: Block, count: int) -> Combiner:
    """A block that joins two groups of `count` scalars into one."""
    check_scalars(block, 2 * count, count)
    types = [x.type for x in yielded(block)]
    if [x.type for x in arguments(block)] != types * 2:
        raise Refusal(f"its region returns {types}, so it must take those types twice")
    return lambda left, right: b.inline(block, [*left, *right])


def promoted(b: Lowering, op: Op, block: Block, first: int, values: Sequence[Value]) -> list[Value]:
    """The operands from position `first` on, in the types of a combiner, which may be wider."""
    converted = []
    for position, (x, argument) in enumerate(zip(values, arguments(block), strict=False), first):
        given, wanted = operand_dtype(op, position), argument.type.dtype
        if ELEMENTS[given].kind != ELEMENTS[wanted].kind or bit_width(given) > bit_width(wanted):
            raise Refusal(f"its region takes {wanted}, which cannot hold the operand's {given}")
        converted.append(convert(b, x, given, wanted))
    return converted


def sole_op(block: Block) -> Op | None:
    """The op whose result a block returns, if it takes just the block's first two arguments."""
    results = yielded(block)
    op = producer(results[0]) if len(results) == 1 else None
    return op if op is not None and set(op.inputs) == set(arguments(block)[:2]) else None
