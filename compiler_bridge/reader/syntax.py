"""The shapes of custom syntax that many ops share. Each reads what follows the op's name."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from xdsl.ir import Block

from compiler_bridge.ir.op_families import BINARY, CLASSIFIERS, CONVERSIONS, PARTS, UNARY
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import DYNAMIC, Type, part_dtype, scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax

DYNAMIC_ENTRY = -(2**63)
"""Stands in a list such as `static_offsets` for an entry that an operand gives."""

INDEX = scalar("index")
_FLAGS = {"fastmath": "fastmath", "overflow": "overflowFlags"}


def family(dialect: str, names: str | Iterable[str], syntax: Syntax) -> dict[str, Syntax]:
    """Table entries for ops with one syntax. A str holds names with spaces between them."""
    listed = names.split() if isinstance(names, str) else names
    return {f"{dialect}.{name}": syntax for name in listed}


def operands_and_attributes(p: Parser, op: Draft) -> None:
    """`%a, %b fastmath<fast> {attrs}`"""
    op.operands += p.operands()
    while p.token in _FLAGS or p.token in ("exact", "nneg"):
        flag = p.take()
        op.attrs[_FLAGS.get(flag, flag)] = p.skip_brackets()[1:-1] if flag in _FLAGS else True
    p.attr_dict(op)


def functional(p: Parser, op: Draft) -> None:
    """`%a, %b {attrs} : (f32, f32) -> i1`"""
    operands_and_attributes(p, op)
    p.signature(op)


def typed(results: Callable[[Type], list[Type]], arity: int | None = None) -> Syntax:
    """`%a, %b {attrs} : f32`, with one type for all operands, from which the results' follow."""

    def syntax(p: Parser, op: Draft) -> None:
        operands_and_attributes(p, op)
        if arity is not None:
            check_arity(p, op, arity)
        p.expect(":")
        type = p.type()
        for operand in op.operands:
            p.check_type(operand, type)
        op.types = results(type)

    return syntax


def uniform(arity: int | None = None) -> Syntax:
    """`%a, %b {attrs} : f32`, which is the type of the operands and of the result."""
    return typed(lambda type: [type], arity)


def check_arity(p: Parser, op: Draft, arity: int) -> None:
    if len(op.operands) != arity:
        if p.token == ",":
            p.take()
            p.operand()
        if p.at_operand():
            p.expected("','")
        p.fail(f"{op.name} takes {arity} operand(s), but has {len(op.operands)}", op.start)


def truth_like(type: Type) -> list[Type]:
    return [type.with_dtype("i1")]


def part_like(type: Type) -> list[Type]:
    return [type.with_dtype(part_dtype(type.dtype))]


def conversion(p: Parser, op: Draft) -> None:
    """`%a {attrs} : f32 to f16`, or with an arrow."""
    operands_and_attributes(p, op)
    p.expect(":")
    p.check_types(op.operands, p.types())
    if not p.accept("->"):
        p.expect("to")
    op.types = [p.type()]


def result_only(p: Parser, op: Draft) -> None:
    """`%a, %b {attrs} : f32`, which is the result's type alone."""
    operands_and_attributes(p, op)
    p.expect(":")
    op.types = [p.type()]


def element_of(type: Type) -> Type:
    return scalar(type.dtype)


def terminator(p: Parser, op: Draft) -> None:
    """`{attrs} %a, %b : f32, i32`, or nothing."""
    p.attr_dict(op)
    op.operands = p.operands()
    p.attr_dict(op)
    if op.operands:
        p.expect(":")
        p.check_types(op.operands, p.types())


def passthrough(p: Parser, op: Draft) -> None:
    """`%a, %b : f32, i32`, with a result like each operand."""
    terminator(p, op)
    op.types = [operand.type for operand in op.operands]


def keywords(p: Parser, op: Draft) -> None:
    """`, dims = [0], kind = WORD`, any number."""
    while p.accept(",") or (p.at_keyword() and p.peek() == "="):
        word = p.keyword()
        p.expect("=")
        op.attrs[word] = p.plain()


def index_operands(p: Parser, opener: str) -> list[Value]:
    """`[%i, %j]` or `(%i, %j)`"""
    values = p.listed(opener, p.operand)
    p.check_types(values, [INDEX] * len(values))
    return values


def mixed_list(p: Parser, opener: str = "[") -> tuple[list[int], list[Value]]:
    """`[0, %i, 4]`, as the static list and the operands that fill its dynamic entries."""
    values = []

    def entry() -> int:
        if not p.at_operand():
            return p.integer()
        values.append(p.operand())
        p.check_type(values[-1], INDEX)
        return DYNAMIC_ENTRY

    return p.listed(opener, entry), values


def set_segments(op: Draft, *segments: list[Value]) -> None:
    op.operands = [value for segment in segments for value in segment]
    op.attrs["operandSegmentSizes"] = [len(segment) for segment in segments]


def arrow_types(p: Parser) -> list[Type]:
    """`-> f32` or `-> (f32, i32)`, or nothing."""
    return p.result_types() if p.accept("->") else []


def sized_type(p: Parser, sizes: list[Value] | None = None) -> Type:
    """IREE's `tensor<?xf32>{%n}`. The values of the `?` sizes are added to `sizes`."""
    type = p.type()
    if p.token == "{" and p.peek()[:1] == "%" and DYNAMIC in type.shape:
        values = index_operands(p, "{")
        if sizes is not None:
            sizes += values
    return type


def terminated(p: Parser, block: Block, name: str) -> Block:
    """The block, with the terminator that custom syntax may leave out."""
    if block.last_op is None or block.last_op.name != name:
        p.add(block, name)
    return block


SHARED_SYNTAX: dict[str, Syntax] = {
    **dict.fromkeys(UNARY, uniform(1)),
    **dict.fromkeys(BINARY, uniform(2)),
    **dict.fromkeys(CLASSIFIERS, typed(truth_like, 1)),
    **dict.fromkeys(PARTS, typed(part_like, 1)),
    **dict.fromkeys(CONVERSIONS, conversion),
}
"""The families that run across dialects. Each of those dialects' tables starts from it."""
