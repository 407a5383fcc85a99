"""`affine_map<(d0)[s0] -> (d0 * s0)>`, with the products of symbols that xDSL's parser refuses."""

from __future__ import annotations

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineExpr,
    AffineMap,
)

from compiler_bridge.reader.scanner import Scanner

_PRODUCTS = {
    "*": AffineBinaryOpKind.Mul,
    "mod": AffineBinaryOpKind.Mod,
    "floordiv": AffineBinaryOpKind.FloorDiv,
    "ceildiv": AffineBinaryOpKind.CeilDiv,
}


def affine_map(p: Scanner) -> AffineMap:
    """What follows the word `affine_map`."""
    p.expect("<")
    start = p.start
    dimensions = p.listed("(", p.keyword)
    symbols = p.listed("[", p.keyword) if p.token == "[" else []
    names = {name: AffineExpr.dimension(k) for k, name in enumerate(dimensions)}
    names |= {name: AffineExpr.symbol(k) for k, name in enumerate(symbols)}
    if len(names) < len(dimensions) + len(symbols):
        p.fail("this map gives one name to two of its dimensions or symbols", start)
    p.expect("->")
    depth = p.depth

    def result() -> AffineExpr:
        expression = _sum(p, names)
        p.depth = depth
        return expression

    results = p.listed("(", result)
    p.expect(">")
    return AffineMap(len(dimensions), len(symbols), tuple(results))


def _binary(p: Scanner, kind: AffineBinaryOpKind, a: AffineExpr, b: AffineExpr) -> AffineExpr:
    p.descend()  # each operator makes the tree deeper
    if isinstance(a, AffineConstantExpr) and isinstance(b, AffineConstantExpr):
        return AffineExpr.binary(kind, a, b)
    if isinstance(a, AffineConstantExpr) and kind == AffineBinaryOpKind.Mul:
        a, b = b, a
    return AffineBinaryOpExpr(kind, a, b)


def _negated(p: Scanner, a: AffineExpr) -> AffineExpr:
    return _binary(p, AffineBinaryOpKind.Mul, a, AffineExpr.constant(-1))


def _sum(p: Scanner, names: dict[str, AffineExpr]) -> AffineExpr:
    total = _product(p, names)
    while p.token in ("+", "-"):
        term = _product(p, names) if p.take() == "+" else _negated(p, _product(p, names))
        total = _binary(p, AffineBinaryOpKind.Add, total, term)
    return total


def _product(p: Scanner, names: dict[str, AffineExpr]) -> AffineExpr:
    product = _factor(p, names)
    while p.token in _PRODUCTS:
        start = p.start
        kind = _PRODUCTS[p.take()]
        factor = _factor(p, names)
        divides = kind != AffineBinaryOpKind.Mul
        if divides and isinstance(factor, AffineConstantExpr) and factor.value <= 0:
            p.fail(f"an affine map cannot divide by {factor.value}", start)
        product = _binary(p, kind, product, factor)
    return product


def _factor(p: Scanner, names: dict[str, AffineExpr]) -> AffineExpr:
    if p.token in names:
        return names[p.take()]
    if p.token in ("-", "("):
        p.descend()
        if p.take() == "-":
            inner = _negated(p, _factor(p, names))
        else:
            inner = _sum(p, names)
            p.expect(")")
        p.depth -= 1
        return inner
    if not p.at_number():
        p.expected("a number, or one of this map's dimensions and symbols")
    return AffineExpr.constant(p.integer())
