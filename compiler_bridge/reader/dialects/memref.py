"""The memref dialect."""

from __future__ import annotations

from typing import Any

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import Type
from compiler_bridge.reader.affine_maps import bare_map
from compiler_bridge.reader.dialects import tensor
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    arrow_types,
    conversion,
    family,
    index_operands,
    mixed_list,
    operands_and_attributes,
    passthrough,
    result_only,
    set_segments,
    terminated,
    terminator,
)

# Generic syntax gives a kind as its place in this list.
_ATOMIC_KINDS = (
    *("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu"),
    *("minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"),
)


def atomic_kind(p: Parser, op: Draft, kind: Any) -> str:
    """The name of a way to update an element, or to join the steps of an `affine.parallel`."""
    names: dict[object, str] = {"maxf": "maximumf", "minf": "minimumf"}
    names.update(enumerate(_ATOMIC_KINDS))
    name = names.get(kind, kind) if isinstance(kind, int | str) else None
    if name not in _ATOMIC_KINDS:
        p.fail(f"expected one of {', '.join(_ATOMIC_KINDS)}, but found {kind}", op.start)
    return str(name)


def memref_type(p: Parser, op: Draft, memref: Value, indices: int | None = None) -> MemrefType:
    """The type of an operand that must be a memref, and take this many indices."""
    start, type = p.start, p.type()
    p.check_type(memref, type)
    if not isinstance(type, MemrefType):
        p.fail(f"{op.name} works on a memref, not on {type}", start)
    if indices is not None and (indices != type.rank or not type.is_ranked):
        takes = f"{type.rank} indices, not {indices}" if type.is_ranked else "no indices"
        p.fail(f"{type} takes {takes}", op.start)
    return type


def subscripted(p: Parser, op: Draft) -> tuple[Value, int]:
    """`%m[%i, %j]`. The result is the memref, and the count of its indices."""
    memref, indices = p.operand(), index_operands(p, "[")
    op.operands += [memref, *indices]
    return memref, len(indices)


def _element(p: Parser, op: Draft) -> Type:
    """`%m[%i, %j] : T`"""
    memref, count = subscripted(p, op)
    p.attr_dict(op)
    p.expect(":")
    return memref_type(p, op, memref, count).element


def _load(p: Parser, op: Draft) -> None:
    op.types = [_element(p, op)]


def _store(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    p.check_type(op.operands[0], _element(p, op))


def allocation(p: Parser, op: Draft, *before: list[Value]) -> None:
    """`(%n)[%symbol] : T`"""
    sizes = index_operands(p, "(")
    set_segments(op, *before, sizes, index_operands(p, "[") if p.token == "[" else [])
    result_only(p, op)


def _global(p: Parser, op: Draft) -> None:
    if p.at_string():
        op.attrs["sym_visibility"] = p.string()
    if p.accept("constant"):
        op.attrs["constant"] = True
    op.attrs["sym_name"] = p.symbol()
    p.expect(":")
    op.attrs["type"] = type = p.type()
    if p.accept("="):
        lanes = type.element.shape if isinstance(type, MemrefType) else ()
        p.implied_type = Type("tensor", type.dtype, (*type.shape, *lanes))
        op.attrs["initial_value"] = p.accept("uninitialized") or p.attribute()
        p.implied_type = None
    p.attr_dict(op)


def _check_global(p: Parser, op: Draft) -> None:
    type, value = op.attrs.get("type"), op.attrs.get("initial_value")
    if not isinstance(type, MemrefType) or -1 in type.shape or not type.is_ranked:
        p.fail("a global's type must be a memref of known sizes", op.start)
    shape = (*type.shape, *(type.lanes or ()))
    if isinstance(value, Dense) and (value.shape, value.dtype) != (shape, type.dtype):
        p.fail(f"the initial value does not fit {type}", op.start)


def _get_global(p: Parser, op: Draft) -> None:
    op.attrs["name"] = p.symbol()
    result_only(p, op)
    p.attr_dict(op)


def _copy(p: Parser, op: Draft) -> None:
    operands_and_attributes(p, op)
    p.expect(":")
    source = p.type()
    p.expect("to")
    p.check_types(op.operands, [source, p.type()])


def _assume_alignment(p: Parser, op: Draft) -> None:
    op.operands = p.operands()
    p.expect(",")
    op.attrs["alignment"] = p.integer()
    result_only(p, op)
    p.check_types(op.operands, op.types)


def _inspection(p: Parser, op: Draft) -> None:
    """`%m : T -> U, V`"""
    op.operands = p.typed_operands()
    p.expect("->")
    op.types = p.types()
    p.attr_dict(op)


def _reinterpret_cast(p: Parser, op: Draft) -> None:
    segments = [[p.operand()]]
    for before, word in (("to", "offset"), (",", "sizes"), (",", "strides")):
        p.expect(before, word, ":")
        op.attrs[f"static_{word.removesuffix('s')}s"], values = mixed_list(p)
        segments.append(values)
    set_segments(op, *segments)
    _to(p, op)


def _to(p: Parser, op: Draft) -> None:
    """`{attrs} : T to U`, where T is the first operand's type."""
    p.attr_dict(op)
    p.expect(":")
    memref_type(p, op, op.operands[0])
    p.expect("to")
    op.types = [p.type()]


def _transpose(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    op.attrs["permutation"] = bare_map(p)
    _to(p, op)


def _view(p: Parser, op: Draft) -> None:
    op.operands = [p.operand(), *index_operands(p, "["), *index_operands(p, "[")]
    _to(p, op)


def _realloc(p: Parser, op: Draft) -> None:
    op.operands = [p.operand(), *(index_operands(p, "(") if p.token == "(" else [])]
    _to(p, op)


def _scope(p: Parser, op: Draft) -> None:
    op.types = arrow_types(p)
    op.blocks = [terminated(p, p.region(), "memref.alloca_scope.return")]
    p.attr_dict(op)


def _atomic(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = p.string() if p.at_string() else p.keyword()
    op.operands = [p.operand()]
    p.expect(",")
    memref, count = subscripted(p, op)
    p.attr_dict(op)
    p.expect(":", "(")
    p.check_type(op.operands[0], p.type())
    p.expect(",")
    memref_type(p, op, memref, count)
    p.expect(")", "->")
    op.types = [p.type()]


def _name_kind(p: Parser, op: Draft) -> None:
    op.attrs["kind"] = atomic_kind(p, op, op.attrs.get("kind"))


def _generic_atomic(p: Parser, op: Draft) -> None:
    _load(p, op)
    op.blocks = [p.region()]
    p.attr_dict(op)


def prefetch_hints(p: Parser, op: Draft) -> None:
    """`, read, locality<3>, data : T`"""
    p.expect(",")
    op.attrs["isWrite"] = p.keyword("read", "write") == "write"
    p.expect(",", "locality", "<")
    op.attrs["localityHint"] = p.integer()
    p.expect(">", ",")
    op.attrs["isDataCache"] = p.keyword("data", "instr") == "data"
    p.attr_dict(op)
    p.expect(":")
    memref_type(p, op, op.operands[0])


def _prefetch(p: Parser, op: Draft) -> None:
    subscripted(p, op)
    prefetch_hints(p, op)


def _dma(p: Parser, op: Draft) -> None:
    """Operands, of which each memref has indices, and then the memrefs' types."""
    memrefs = []

    def operand() -> None:
        if p.peek() == "[":
            memrefs.append(subscripted(p, op)[0])
        else:
            op.operands.append(p.operand())
            p.check_type(op.operands[-1], INDEX)

    p.separated(operand)
    p.attr_dict(op)
    p.expect(":")
    p.check_types(memrefs, p.types())


SYNTAX: dict[str, Syntax] = {
    **{
        f"memref.{name}": tensor.SYNTAX[f"tensor.{name}"]
        for name in ("collapse_shape", "expand_shape", "dim", "rank", "reshape")
    },
    **family("memref", "alloc alloca", allocation),
    **family("memref", "cast memory_space_cast", conversion),
    **family("memref", "dealloc alloca_scope.return atomic_yield", terminator),
    **family("memref", "extract_strided_metadata extract_aligned_pointer_as_index", _inspection),
    **family("memref", "dma_start dma_wait", _dma),
    "memref.alloca_scope": _scope,
    "memref.assume_alignment": _assume_alignment,
    "memref.atomic_rmw": _atomic,
    "memref.copy": _copy,
    "memref.distinct_objects": passthrough,
    "memref.generic_atomic_rmw": _generic_atomic,
    "memref.get_global": _get_global,
    "memref.global": _global,
    "memref.load": _load,
    "memref.prefetch": _prefetch,
    "memref.realloc": _realloc,
    "memref.reinterpret_cast": _reinterpret_cast,
    "memref.store": _store,
    "memref.subview": tensor.SYNTAX["tensor.extract_slice"],
    "memref.transpose": _transpose,
    "memref.view": _view,
}
NORMALIZE: dict[str, Syntax] = {"memref.atomic_rmw": _name_kind, "memref.global": _check_global}
