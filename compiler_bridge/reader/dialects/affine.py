"""The affine dialect."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block
from xdsl.ir.affine import AffineExpr, AffineMap

from compiler_bridge.ir.affine_set import AffineSet
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import Type
from compiler_bridge.reader.affine_maps import expression
from compiler_bridge.reader.dialects import memref, scf
from compiler_bridge.reader.parser import Draft, Parser, Syntax
from compiler_bridge.reader.syntax import (
    INDEX,
    arrow_types,
    family,
    index_operands,
    mixed_list,
    set_segments,
    terminated,
    terminator,
)
from compiler_bridge.reader.values import Argument


class _Inputs:
    """Reads expressions that name values, as `%i + symbol(%n)` does, and makes a map of them."""

    def __init__(self, p: Parser) -> None:
        self.p = p
        self.dimensions: dict[Value, AffineExpr] = {}
        self.symbols: dict[Value, AffineExpr] = {}

    def _operand(self) -> Value:
        value = self.p.operand()
        self.p.check_type(value, INDEX)
        return value

    def _leaf(self) -> AffineExpr | None:
        if self.p.accept("symbol"):
            self.p.expect("(")
            symbol = self.symbols.setdefault(self._operand(), AffineExpr.symbol(len(self.symbols)))
            self.p.expect(")")
            return symbol
        if not self.p.at_operand():
            return None
        new = AffineExpr.dimension(len(self.dimensions))
        return self.dimensions.setdefault(self._operand(), new)

    def expression(self) -> AffineExpr:
        return expression(self.p, self._leaf)

    def map(self, op: Draft, results: Sequence[AffineExpr]) -> AffineMap:
        """The values that were named become the op's next operands."""
        op.operands += [*self.dimensions, *self.symbols]
        return AffineMap(len(self.dimensions), len(self.symbols), tuple(results))


def _map_operands(p: Parser, op: Draft, map: AffineMap) -> list[Value]:
    """`(%i)[%n]`"""
    dimensions = index_operands(p, "(")
    symbols = index_operands(p, "[") if p.token == "[" else []
    if (len(dimensions), len(symbols)) != (map.num_dims, map.num_symbols):
        takes = f"{map.num_dims} dimension(s) and {map.num_symbols} symbol(s)"
        p.fail(f"this map takes {takes}, not {len(dimensions)} and {len(symbols)}", op.start)
    return dimensions + symbols


def _applied_map(p: Parser, op: Draft) -> tuple[AffineMap, list[Value]]:
    map = p.attribute()
    if not isinstance(map, AffineMap):
        p.fail(f"{op.name} takes an affine map", op.start)
    return map, _map_operands(p, op, map)


def _apply(p: Parser, op: Draft) -> None:
    op.attrs["map"], op.operands = _applied_map(p, op)
    op.types = [INDEX]
    p.attr_dict(op)


def _body(p: Parser, named: Sequence[Argument] = ()) -> Block:
    return terminated(p, p.region(named), "affine.yield")


def _bound(p: Parser, op: Draft, word: str) -> tuple[AffineMap, list[Value]]:
    """`4`, `%n` or `min #map(%i)`"""
    has_word = p.accept(word)
    if p.at_operand():
        operand = p.operand()
        p.check_type(operand, INDEX)
        return AffineMap(0, 1, (AffineExpr.symbol(0),)), [operand]
    if p.at_number():
        return AffineMap(0, 0, (AffineExpr.constant(p.integer()),)), []
    start = p.start
    map, operands = _applied_map(p, op)
    if len(map.results) > 1 and not has_word:
        p.fail(f"a bound with several results must follow the word '{word}'", start)
    return map, operands


def _for(p: Parser, op: Draft) -> None:
    counter = p.name()
    p.expect("=")
    op.attrs["lowerBoundMap"], lower = _bound(p, op, "max")
    p.expect("to")
    op.attrs["upperBoundMap"], upper = _bound(p, op, "min")
    op.attrs["step"] = p.integer() if p.accept("step") else 1
    carried, initial = scf.carried(p, op, "iter_args")
    set_segments(op, lower, upper, initial)
    op.blocks = [_body(p, [(counter, INDEX), *carried])]
    p.attr_dict(op)


def _parallel_bounds(p: Parser, op: Draft, side: str, word: str) -> None:
    """`(0, min(%n, 4))`"""
    inputs = _Inputs(p)

    def group() -> list[AffineExpr]:
        return p.listed("(", inputs.expression) if p.accept(word) else [inputs.expression()]

    groups = p.listed("(", group)
    op.attrs[f"{side}BoundsMap"] = inputs.map(op, [each for found in groups for each in found])
    op.attrs[f"{side}BoundsGroups"] = Dense.of(map(len, groups), [len(groups)], "i32")


def _parallel(p: Parser, op: Draft) -> None:
    counters = [(name, INDEX) for name in p.listed("(", p.name)]
    p.expect("=")
    _parallel_bounds(p, op, "lower", "max")
    p.expect("to")
    _parallel_bounds(p, op, "upper", "min")
    op.attrs["steps"] = p.listed("(", p.integer) if p.accept("step") else [1] * len(counters)
    op.attrs["reductions"] = p.listed("(", p.string) if p.accept("reduce") else []
    op.types = arrow_types(p)
    op.blocks = [_body(p, counters)]
    p.attr_dict(op)


def _name_reductions(p: Parser, op: Draft) -> None:
    kinds = op.attrs.get("reductions", [])
    op.attrs["reductions"] = [memref.atomic_kind(p, op, kind) for kind in kinds]


def _if(p: Parser, op: Draft) -> None:
    op.attrs["condition"] = condition = p.attribute()
    if not isinstance(condition, AffineSet):
        p.fail("affine.if takes an affine set", op.start)
    op.operands = _map_operands(p, op, condition.margins)
    op.types = arrow_types(p)
    op.blocks = [_body(p), _body(p) if p.accept("else") else None]
    p.attr_dict(op)


def _subscripted(p: Parser, op: Draft, attribute: str = "map") -> Value:
    """`%m[%i + 1, symbol(%n)]`"""
    source, inputs = p.operand(), _Inputs(p)
    op.operands.append(source)
    op.attrs[attribute] = inputs.map(op, p.listed("[", inputs.expression))
    return source


def _element(p: Parser, op: Draft) -> Type:
    """`%m[%i] : T`, and the vector's type where the op has one."""
    source = _subscripted(p, op)
    p.attr_dict(op)
    p.expect(":")
    type = memref.memref_type(p, op, source, len(op.attrs["map"].results))
    if "vector" not in op.name:
        return type.element
    p.expect(",")
    return p.type()


def _load(p: Parser, op: Draft) -> None:
    op.types = [_element(p, op)]


def _store(p: Parser, op: Draft) -> None:
    op.operands = [p.operand()]
    p.expect(",")
    p.check_type(op.operands[0], _element(p, op))


def _prefetch(p: Parser, op: Draft) -> None:
    _subscripted(p, op)
    memref.prefetch_hints(p, op)


def _dma(p: Parser, op: Draft) -> None:
    memrefs = []
    for name in ("src_map", "dst_map", "tag_map")[2 * (op.name == "affine.dma_wait") :]:
        memrefs.append(_subscripted(p, op, name))
        p.expect(",")
    op.operands += p.operands()
    p.expect(":")
    p.check_types(memrefs, p.types())


def _basis(p: Parser, op: Draft, word: str) -> list[Value]:
    """`by (%n, 4) : index`"""
    p.expect(word)
    op.attrs["static_basis"], values = mixed_list(p, "(")
    p.attr_dict(op)
    p.expect(":")
    op.types = p.types()
    return values


def _delinearize(p: Parser, op: Draft) -> None:
    op.operands = [p.operand(), *_basis(p, op, "into")]


def _linearize(p: Parser, op: Draft) -> None:
    if p.accept("disjoint"):
        op.attrs["disjoint"] = True
    set_segments(op, index_operands(p, "["), _basis(p, op, "by"))


SYNTAX: dict[str, Syntax] = {
    **family("affine", "apply min max", _apply),
    **family("affine", "load vector_load", _load),
    **family("affine", "store vector_store", _store),
    **family("affine", "dma_start dma_wait", _dma),
    "affine.for": _for,
    "affine.if": _if,
    "affine.parallel": _parallel,
    "affine.prefetch": _prefetch,
    "affine.yield": terminator,
    "affine.delinearize_index": _delinearize,
    "affine.linearize_index": _linearize,
}
NORMALIZE: dict[str, Syntax] = {"affine.parallel": _name_reductions}
