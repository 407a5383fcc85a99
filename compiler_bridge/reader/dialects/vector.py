"""The vector dialect."""

from __future__ import annotations

from compiler_bridge.ir.ops import ops_of
from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.dialects import memref
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    SHARED_SYNTAX,
    arrow_types,
    conversion,
    family,
    index_operands,
    keywords,
    mixed_list,
    operands_and_attributes,
    passthrough,
    result_only,
    set_segments,
    terminator,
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
    op.operands = p.operands()
    p.accept(",")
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


def _contract(p: Parser, op: Draft) -> None:
    trait = p.attribute()
    if not isinstance(trait, dict):
        p.fail("expected a dictionary with indexing_maps and iterator_types", op.start)
    op.attrs |= {"kind": "add", **trait}
    operands_and_attributes(p, op)
    p.expect(":")
    factors = p.types()
    p.expect("into")
    op.types = [p.type()]
    p.check_types(op.operands, [*factors, *op.types])


def _scan(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = p.plain()
    p.expect(",")
    passthrough(p, op)


def _interleave(p: Parser, op: Draft) -> None:
    """Deinterleave too."""
    operands_and_attributes(p, op)
    p.expect(":")
    p.check_types(op.operands, [p.type()] * len(op.operands))
    p.expect("->")
    op.types = [p.type()] * (1 if op.name == "vector.interleave" else 2)


def _access(p: Parser, op: Draft) -> None:
    """`%v, %m[%i][%offsets], %mask, %other : types into T`, of which each op has some."""
    if op.name == "vector.store":
        op.operands = [p.operand()]
        p.expect(",")
    stored, (base, count) = list(op.operands), memref.subscripted(p, op)
    others = p.listed("[", p.operand) if p.token == "[" else []
    others += p.operands() if p.accept(",") else []
    op.operands += others
    p.attr_dict(op)
    p.expect(":")
    types = p.types()
    if op.name == "vector.load":
        op.types = [types.pop()]
    p.check_types([base, *stored, *others], types)
    if count != base.type.rank:
        p.fail(f"{base.type} takes {base.type.rank} indices, not {count}", op.start)
    if p.accept("into") or p.accept("->"):
        op.types = [p.type()]


def _mask(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    op.blocks = [block := p.region()]
    last = ops_of(block)[-1:]
    if not last or last[0].name != "vector.yield":
        p.add(block, "vector.yield", last[0].outputs if last else ())
    p.attr_dict(op)
    p.expect(":")
    p.check_types(op.operands[:1], [p.type()])
    op.types = arrow_types(p)


def _print(p: Parser, op: Draft) -> None:
    op.operands = p.typed_operands()
    op.attrs["punctuation"] = "newline"
    while p.token in ("str", "punctuation"):
        word = p.take()
        op.attrs["stringLiteral" if word == "str" else word] = p.plain()
    p.attr_dict(op)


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
    op.types = types[-1:] if reads or types[-1].container != "memref" else []


SYNTAX: dict[str, Syntax] = {
    **SHARED_SYNTAX,
    **family("vector", "splat from_elements step create_mask", result_only),
    **family("vector", "load store maskedload maskedstore gather scatter", _access),
    **family("vector", "expandload compressstore", _access),
    **family("vector", "interleave deinterleave", _interleave),
    "vector.contract": _contract,
    "vector.mask": _mask,
    "vector.print": _print,
    "vector.scan": _scan,
    "vector.type_cast": conversion,
    "vector.yield": terminator,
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
