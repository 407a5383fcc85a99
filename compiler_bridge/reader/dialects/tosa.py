"""TOSA. An attribute is written in a dictionary, `{axis = 1 : i32}`, or as a clause, `axis(1)`."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.ir.types import Type
from compiler_bridge.reader.parser import Draft, Parser
from compiler_bridge.reader.syntax import arrow_types, family, terminated, terminator
from compiler_bridge.reader.values import Name

_OPERATORS = """
    abs add apply_scale argmax arithmetic_right_shift avg_pool2d avg_pool2d_adaptive bitwise_and
    bitwise_not bitwise_or bitwise_xor cast ceil clamp clz concat const conv2d conv3d cos custom
    depthwise_conv2d div equal erf exp fft2d floor fully_connected gather greater greater_equal
    identity int_div intdiv log logical_and logical_left_shift logical_not logical_or
    logical_right_shift logical_xor matmul matmul_t max_pool2d max_pool2d_adaptive maximum minimum
    mul negate pad pow reciprocal reduce_all reduce_any reduce_max reduce_min reduce_prod
    reduce_product reduce_sum rescale reshape resize reverse rfft2d row_gather rsqrt scatter select
    sigmoid sin slice sub table tanh tile transpose transpose_conv2d

    add_shape assert_equal_shape concat_shape const_shape dim div_ceil_shape div_floor_shape
    exp2_shape log2_ceil_shape log2_floor_shape max_shape min_shape mod_shape mul_shape slice_shape
    sub_shape
"""


def _operator(p: Parser, op: Draft) -> None:
    """`%a, %b stride([1, 1]) {pad = array<i64: 0, 0>} : (f32, f32) -> f32`"""
    op.operands = p.operands()
    while p.at_keyword():
        name = p.take()
        op.attrs[name] = True
        if p.accept("("):
            op.attrs[name] = p.attribute()
            p.expect(")")
    p.attr_dict(op)
    p.signature(op)


def _region(p: Parser, names: Sequence[Name], types: Sequence[Type]) -> Block:
    """A region whose arguments are the op's assignments, unless a label names its own."""
    named = [] if p.peek().startswith("^") else list(zip(names, types, strict=True))
    return terminated(p, p.region(named), "tosa.yield")


def _cond_if(p: Parser, op: Draft) -> None:
    """`%c (%a = %x) : tensor<i1> (f32) -> f32 {...} else {...}`; only `%c` is always there."""
    condition = p.operand()
    names, inputs = p.assignments() if p.token == "(" else ([], [])
    op.operands = [condition, *inputs]
    if p.accept(":"):
        p.check_type(condition, p.type())
    if p.token == "(":
        p.check_types(inputs, p.listed("(", p.type))
    op.types = arrow_types(p)
    types = [value.type for value in inputs]
    op.blocks.append(_region(p, names, types))
    has_else = p.accept("else")
    op.blocks.append(
        _region(p, names, types) if has_else else terminated(p, p.block([]), "tosa.yield")
    )
    p.attr_dict(op)


def _while_loop(p: Parser, op: Draft) -> None:
    """`(%a = %x) : (f32) -> f32 {...} do {...}`"""
    names, op.operands = p.assignments() if p.token == "(" else ([], [])
    p.signature(op)
    types = [value.type for value in op.operands]
    op.blocks.append(_region(p, names, types))
    p.expect("do")
    op.blocks.append(_region(p, names, types))
    p.keyword_attr_dict(op)


SYNTAX = {
    **family("tosa", _OPERATORS, _operator),
    "tosa.cond_if": _cond_if,
    "tosa.while_loop": _while_loop,
    "tosa.yield": terminator,
}
