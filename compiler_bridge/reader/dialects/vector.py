"""The vector dialect's basic ops."""

from __future__ import annotations

from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    SHARED_SYNTAX,
    conversion,
    family,
    index_operands,
    keywords,
    mixed_list,
    operands_and_attributes,
    result_only,
    set_segments,
    uniform,
)


def _position(p: Parser, op: Draft) -> Type:
    """`%v[0, %i] : T`"""
    op.operands.append(p.operand())
    op.attrs["static_position"], positions = mixed_list(p)
    op.operands += positions
    p.attr_dict(op)
    p.expect(":")
    return p.type()


def _extract(p: Parser, op: Draft) -> None:
    op.types = [_position(p, op)]
    p.expect("from")
    p.check_type(op.operands[0], p.type())


def _insert(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    p.check_type(op.operands[0], _position(p, op))
    p.expect("into")
    op.types = [p.type()]
    p.check_type(op.operands[1], op.types[0])


def _reduction(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = p.plain()
    p.expect(",")
    operands_and_attributes(p, op)
    p.expect(":")
    p.check_types(op.operands[:1], [p.type()])
    p.expect("into")
    op.types = [p.type()]


def _multi_reduction(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = p.plain()
    p.expect(",")
    operands_and_attributes(p, op)
    op.attrs["reduction_dims"] = p.integers()
    p.expect(":")
    source = p.type()
    p.expect("to")
    op.types = [p.type()]
    p.check_types(op.operands, [source, *op.types])


def _transpose(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    op.attrs["permutation"] = p.integers()
    conversion(p, op)


def _shuffle(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    op.attrs["mask"] = mask = p.integers()
    p.attr_dict(op)
    p.expect(":")
    types = p.types()
    p.check_types(op.operands, types)
    op.types = [Type("vector", types[0].dtype, (len(mask), *types[0].shape[1:]))]


def _to_elements(p: Parser, op: Draft) -> None:
    uniform(1)(p, op)
    op.types = [scalar(op.types[0].dtype)] * op.result_count


def _constant_mask(p: Parser, op: Draft) -> None:
    op.attrs["mask_dim_sizes"] = p.integers()
    result_only(p, op)


def _extract_slice(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    keywords(p, op)
    conversion(p, op)


def _insert_slice(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    keywords(p, op)
    result_only(p, op)
    p.expect("into")
    destination = p.type()
    p.check_types(op.operands, [*op.types, destination])
    op.types = [destination]


def _outer_product(p: Parser, op: Draft) -> None:
    operands_and_attributes(p, op)
    p.expect(":")
    types = p.types()
    p.check_types(op.operands[:2], types)
    op.types = [Type("vector", types[0].dtype, types[0].shape + types[-1].shape)]


def _transfer(p: Parser, op: Draft) -> None:
    """`%t[%i], %padding, %mask : T, V` reads, and `%v, %t[%i], %mask : V, T` writes."""
    first = p.operands()
    indices = index_operands(p, "[")
    rest = p.operands() if p.accept(",") else []
    p.attr_dict(op)
    p.expect(":")
    types = p.types()
    reads = op.name == "vector.transfer_read"
    p.check_types(first, types[:-1] if reads else types)
    after = [rest[:1], rest[1:]] if reads else [rest]
    set_segments(op, *([value] for value in first), indices, *after)
    op.types = types[-1:]


SYNTAX: dict[str, Syntax] = {
    **SHARED_SYNTAX,
    **family("vector", "splat from_elements step create_mask", result_only),
    "vector.constant_mask": _constant_mask,
    "vector.extract_strided_slice": _extract_slice,
    "vector.insert_strided_slice": _insert_slice,
    "vector.outerproduct": _outer_product,
    "vector.transfer_read": _transfer,
    "vector.transfer_write": _transfer,
    "vector.extract": _extract,
    "vector.fma": uniform(3),
    "vector.insert": _insert,
    "vector.multi_reduction": _multi_reduction,
    "vector.reduction": _reduction,
    "vector.shuffle": _shuffle,
    "vector.to_elements": _to_elements,
    "vector.transpose": _transpose,
}
