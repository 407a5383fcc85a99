"""The linalg dialect."""

from __future__ import annotations

from typing import Any

from xdsl.ir import Block

from compiler_bridge.ir.ops import Value, arguments
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    element_of,
    family,
    mixed_list,
    result_only,
    set_segments,
    terminator,
)

_NAMED = """
    fill fill_rng_2d copy softmax elementwise elemwise_unary elemwise_binary contract
    abs ceil erf exp floor log negf reciprocal round rsqrt sqrt square tanh
    add sub mul div div_unsigned max min powf select
    dot matvec vecmat batch_matvec batch_vecmat mmt4d batch_mmt4d batch_reduce_matmul
    matmul matmul_unsigned matmul_transpose_a matmul_transpose_b quantized_matmul
    batch_matmul batch_matmul_transpose_a batch_matmul_transpose_b quantized_batch_matmul
    conv_1d conv_2d conv_3d conv_1d_ncw_fcw conv_1d_nwc_wcf
    conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw
    conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf
    conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q
    conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q
    depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm
    depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q
    depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q
    depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm
    pooling_ncw_max pooling_ncw_sum pooling_nchw_max pooling_nchw_sum
    pooling_nwc_max pooling_nwc_max_unsigned pooling_nwc_min pooling_nwc_min_unsigned
    pooling_nwc_sum pooling_nhwc_max pooling_nhwc_max_unsigned pooling_nhwc_min
    pooling_nhwc_min_unsigned pooling_nhwc_sum pooling_ndhwc_max pooling_ndhwc_min pooling_ndhwc_sum
"""


def clauses(p: Parser, op: Draft) -> None:
    """Any of `name = value`, `name(value)`, `<kind>` and `{attrs}`, up to `ins` or `outs`."""
    while p.token not in ("ins", "outs"):
        if p.token == "{":
            p.attr_dict(op)
        elif p.token == "<":
            op.attrs["kind"] = p.plain()
        elif p.at_keyword() and p.peek() in ("=", "("):
            name = p.take()
            enclosed = p.take() == "("
            op.attrs[name] = p.attribute()
            if enclosed:
                p.expect(")")
        else:
            p.expected("ins(...) or outs(...)")


def _group(p: Parser, word: str) -> list[Value]:
    if not p.accept(word):
        return []
    p.expect("(")
    values = p.typed_operands()
    p.expect(")")
    return values


def ins_and_outs(p: Parser, op: Draft) -> list[Value]:
    """`clauses ins(%a : T) outs(%b : U)`. Returns the outs."""
    clauses(p, op)
    inputs, outputs = _group(p, "ins"), _group(p, "outs")
    set_segments(op, inputs, outputs)
    return outputs


def _results(p: Parser, op: Draft, outputs: list[Value]) -> None:
    start = p.start
    if p.accept("->"):
        op.types = p.result_types() if p.token == "(" else p.types()
        if [type.data for type in op.types] != [value.type.data for value in outputs]:
            outs = ", ".join(str(value.type) for value in outputs)
            p.fail(f"{op.name}'s results must have the types of its outs: {outs}", start)
    elif op.result_count:
        p.expected("'->' and the result's type")


def named(p: Parser, op: Draft) -> None:
    outputs = ins_and_outs(p, op)
    p.attr_dict(op)
    _results(p, op, outputs)


def generic(p: Parser, op: Draft) -> None:
    if p.token[:1] == "#":
        trait = p.attribute()
        if not isinstance(trait, dict):
            p.fail("expected a dictionary with indexing_maps and iterator_types", op.start)
        op.attrs.update(trait)
    outputs = ins_and_outs(p, op)
    if p.accept("attrs"):
        p.expect("=")
        op.attrs.update(p.dictionary())
    op.blocks = [p.region()]
    _results(p, op, outputs)


def _destination_style(p: Parser, op: Draft, attribute: str | None) -> None:
    op.types = [value.type for value in ins_and_outs(p, op) if value.type.container != "memref"]
    if attribute is not None:
        p.expect(attribute, "=")
        op.attrs[attribute] = p.integers()
    p.attr_dict(op)


def _with_body(p: Parser, op: Draft) -> None:
    """Map and reduce, whose body may be one op's name: `{ arith.addf }`."""
    payload: tuple[str, dict[str, Any]] | None = None
    if p.accept("{"):
        payload = (p.keyword(), p.dictionary() if p.token == "{" else {})
        p.expect("}")
    _destination_style(p, op, "dimensions" if op.name == "linalg.reduce" else None)
    op.blocks = [p.region(p.arguments()) if payload is None else _short_body(p, op, *payload)]


def _short_body(p: Parser, op: Draft, name: str, attrs: dict[str, Any]) -> Block:
    if op.attrs["operandSegmentSizes"][1] != 1:
        p.fail(f"the short form of {op.name} takes one value in outs", op.start)
    *inputs, output = [element_of(value.type) for value in op.operands]
    reduces = op.name == "linalg.reduce"
    block = p.block([*inputs, output] if reduces else inputs)
    values = list(arguments(block))
    payload = Draft(name, op.start, 1)
    payload.operands = [values[-1], *values[:-1]] if reduces else values
    payload.types, payload.attrs = [output], attrs
    p.normalize(payload)
    result = p.add(block, payload.name, payload.operands, payload.types, payload.attrs).result
    p.add(block, "linalg.yield", [result])
    return block


def _index(p: Parser, op: Draft) -> None:
    op.attrs["dim"] = p.integer()
    result_only(p, op)


def pack(p: Parser, op: Draft) -> None:
    """Unpack too."""
    source = p.operand()
    padding = _group(p, "padding_value")
    if p.accept("outer_dims_perm"):
        p.expect("=")
        op.attrs["outer_dims_perm"] = p.integers()
    p.expect("inner_dims_pos", "=")
    op.attrs["inner_dims_pos"] = p.integers()
    p.expect("inner_tiles", "=")
    op.attrs["static_inner_tiles"], tiles = mixed_list(p)
    p.expect("into")
    destination = p.operand()
    if op.name.endswith(".pack"):
        set_segments(op, [source], [destination], padding, tiles)
    else:
        op.operands = [source, destination, *tiles]
    p.attr_dict(op)
    p.expect(":")
    p.check_type(source, p.type())
    p.expect("->")
    op.types = [p.type()]
    p.check_type(destination, op.types[0])


SYNTAX: dict[str, Syntax] = {
    **family("linalg", _NAMED, named),
    **family("linalg", "map reduce", _with_body),
    **family("linalg", "pack unpack", pack),
    "linalg.broadcast": lambda p, op: _destination_style(p, op, "dimensions"),
    "linalg.generic": generic,
    "linalg.index": _index,
    "linalg.transpose": lambda p, op: _destination_style(p, op, "permutation"),
    "linalg.yield": terminator,
}
