"""The tensor dialect."""

from __future__ import annotations

from compiler_bridge.ir.ops import Value
from compiler_bridge.reader.dialects.linalg import pack
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    SHARED_SYNTAX,
    element_of,
    family,
    functional,
    index_operands,
    mixed_list,
    result_only,
    set_segments,
    terminator,
    typed,
)


def _source_type(p: Parser, op: Draft, source: Value) -> None:
    """`{attrs} : T`"""
    p.attr_dict(op)
    p.expect(":")
    p.check_type(source, p.type())


def _empty(p: Parser, op: Draft) -> None:
    op.operands = index_operands(p, "(")
    result_only(p, op)


def _dim(p: Parser, op: Draft) -> None:
    p.attr_dict(op)
    source = p.operand()
    p.expect(",")
    op.operands, op.types = [source, p.operand()], [INDEX]
    p.check_type(op.operands[1], INDEX)
    _source_type(p, op, source)


def _element(p: Parser, op: Draft) -> Value:
    """`%t[%i, %j] : T`"""
    source = p.operand()
    indices = index_operands(p, "[")
    op.operands += [source, *indices]
    _source_type(p, op, source)
    if source.type.container == "tensor" and len(indices) != source.type.rank:
        p.fail(f"{source.type} takes {source.type.rank} indices, not {len(indices)}", op.start)
    return source


def _extract(p: Parser, op: Draft) -> None:
    op.types = [element_of(_element(p, op).type)]


def _insert(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect("into")
    op.types = [_element(p, op).type]
    p.check_type(op.operands[0], element_of(op.types[0]))


def _slice(p: Parser, op: Draft, *tensors: Value) -> None:
    """`[offsets] [sizes] [strides] : T`"""
    segments = [[value] for value in tensors]
    for name in ("static_offsets", "static_sizes", "static_strides"):
        op.attrs[name], values = mixed_list(p)
        segments.append(values)
    set_segments(op, *segments)
    _source_type(p, op, tensors[0])


def _extract_slice(p: Parser, op: Draft) -> None:
    _slice(p, op, p.operand())
    p.expect("to")
    op.types = [p.type()]


def _insert_slice(p: Parser, op: Draft) -> None:
    source = p.operand()
    p.expect("into")
    destination = p.operand()
    _slice(p, op, source, destination)
    p.expect("into")
    p.check_type(destination, p.type())
    if op.name == "tensor.insert_slice":
        op.types = [destination.type]


def _regroup(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    op.attrs["reassociation"] = p.listed("[", p.integers)
    if p.accept("output_shape"):
        op.attrs["static_output_shape"], sizes = mixed_list(p)
        op.operands += sizes
    _source_type(p, op, op.operands[0])
    p.expect("into")
    op.types = [p.type()]


def _reshape(p: Parser, op: Draft) -> None:
    op.operands = [p.operand(), *p.listed("(", p.operand)]
    functional(p, op)


def _concat(p: Parser, op: Draft) -> None:
    p.expect("dim", "(")
    op.attrs["dim"] = p.integer()
    p.expect(")")
    functional(p, op)


def _from_elements(p: Parser, op: Draft) -> None:
    result_only(p, op)
    p.check_types(op.operands, [element_of(op.types[0])] * len(op.operands))


def _splat(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    if p.token == "[":
        op.operands += index_operands(p, "[")
    result_only(p, op)
    p.check_type(op.operands[0], element_of(op.types[0]))


def _generate(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    op.blocks = [p.region()]
    result_only(p, op)


def _pad(p: Parser, op: Draft) -> None:
    source = p.operand()
    if p.accept("nofold"):
        op.attrs["nofold"] = True
    p.expect("low")
    op.attrs["static_low"], low = mixed_list(p)
    p.expect("high")
    op.attrs["static_high"], high = mixed_list(p)
    set_segments(op, [source], low, high)
    op.blocks = [p.region()]
    _source_type(p, op, source)
    p.expect("to")
    op.types = [p.type()]


def _gather(p: Parser, op: Draft) -> None:
    """Scatter too."""
    op.operands = [p.operand()]
    if p.accept("into"):
        op.operands.append(p.operand())
    op.operands += p.listed("[", p.operand)
    dimensions = p.keyword("gather_dims", "scatter_dims")
    p.expect("(")
    op.attrs[dimensions] = p.integers()
    p.expect(")")
    if p.accept("unique"):
        op.attrs["unique"] = True
    functional(p, op)


def _in_linalg(p: Parser, op: Draft) -> None:
    """Older files have pack and unpack in this dialect."""
    op.name = op.name.replace("tensor", "linalg")


SYNTAX: dict[str, Syntax] = {
    **SHARED_SYNTAX,
    **family("tensor", "collapse_shape expand_shape", _regroup),
    **family("tensor", "gather scatter", _gather),
    **family("tensor", "insert_slice parallel_insert_slice", _insert_slice),
    **family("tensor", "pack unpack", pack),
    "tensor.concat": _concat,
    "tensor.dim": _dim,
    "tensor.empty": _empty,
    "tensor.extract": _extract,
    "tensor.extract_slice": _extract_slice,
    "tensor.from_elements": _from_elements,
    "tensor.generate": _generate,
    "tensor.insert": _insert,
    "tensor.pad": _pad,
    "tensor.rank": typed(lambda _: [INDEX], 1),
    "tensor.reshape": _reshape,
    "tensor.splat": _splat,
    "tensor.yield": terminator,
}
NORMALIZE = family("tensor", "pack unpack", _in_linalg)
