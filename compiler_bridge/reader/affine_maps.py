"""`affine_map<(d0)[s0] -> (d0 * s0)>`, with the products of symbols that xDSL's parser refuses."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineExpr,
    AffineMap,
)

from compiler_bridge.ir.affine_set import AffineSet
from compiler_bridge.reader.scanner import Scanner

Leaf: TypeAlias = Callable[[], "AffineExpr | None"]
"""Takes a dimension or a symbol, if one is next."""

_PRODUCTS = {
    "*": AffineBinaryOpKind.Mul,
    "mod": AffineBinaryOpKind.Mod,
    "floordiv": AffineBinaryOpKind.FloorDiv,
    "ceildiv": AffineBinaryOpKind.CeilDiv,
}


def affine_map(p: Scanner) -> AffineMap:
    """What follows the word `affine_map`."""
    p.expect("<")
    mapping = bare_map(p)
    p.expect(">")
    return mapping


def bare_map(p: Scanner) -> AffineMap:
    """`(d0)[s0] -> (d0 + s0)`"""
    dimensions, symbols, leaf = _inputs(p)
    p.expect("->")
    return AffineMap(dimensions, symbols, tuple(p.listed("(", lambda: expression(p, leaf))))


def affine_set(p: Scanner) -> AffineSet:
    """What follows the word `affine_set`: `<(d0)[s0] : (d0 >= 1, d0 == s0)>`"""
    p.expect("<")
    dimensions, symbols, leaf = _inputs(p)

    def constraint() -> tuple[AffineExpr, bool]:
        left, relation = expression(p, leaf), p.token
        if relation not in ("<", ">", "="):
            p.expected("'>=', '<=' or '=='")
        p.expect(relation, "=")
        right = expression(p, leaf)
        if relation == "<":
            left, right = right, left
        return left - right, relation == "="

    p.expect(":")
    found = p.listed("(", constraint)
    p.expect(">")
    margins = AffineMap(dimensions, symbols, tuple(margin for margin, _ in found))
    return AffineSet(margins, tuple(is_equality for _, is_equality in found))


def _inputs(p: Scanner) -> tuple[int, int, Leaf]:
    start = p.start
    dimensions = p.listed("(", p.keyword)
    symbols = p.listed("[", p.keyword) if p.token == "[" else []
    names = {name: AffineExpr.dimension(k) for k, name in enumerate(dimensions)}
    names |= {name: AffineExpr.symbol(k) for k, name in enumerate(symbols)}
    if len(names) < len(dimensions) + len(symbols):
        p.fail("this map gives one name to two of its dimensions or symbols", start)
    return len(dimensions), len(symbols), lambda: names[p.take()] if p.token in names else None


def expression(p: Scanner, leaf: Leaf) -> AffineExpr:
    depth = p.depth
    found = _sum(p, leaf)
    p.depth = depth
    return found


def _binary(p: Scanner, kind: AffineBinaryOpKind, a: AffineExpr, b: AffineExpr) -> AffineExpr:
    p.descend()  # each operator makes the tree deeper
    if isinstance(a, AffineConstantExpr) and isinstance(b, AffineConstantExpr):
        return AffineExpr.binary(kind, a, b)
    if isinstance(a, AffineConstantExpr) and kind == AffineBinaryOpKind.Mul:
        a, b = b, a
    return AffineBinaryOpExpr(kind, a, b)


def _negated(p: Scanner, a: AffineExpr) -> AffineExpr:
    return _binary(p, AffineBinaryOpKind.Mul, a, AffineExpr.constant(-1))


def _sum(p: Scanner, leaf: Leaf) -> AffineExpr:
    total = _product(p, leaf)
    while p.token in ("+", "-"):
        term = _product(p, leaf) if p.take() == "+" else _negated(p, _product(p, leaf))
        total = _binary(p, AffineBinaryOpKind.Add, total, term)
    return total


def _product(p: Scanner, leaf: Leaf) -> AffineExpr:
    product = _factor(p, leaf)
    while p.token in _PRODUCTS:
        start = p.start
        kind = _PRODUCTS[p.take()]
        factor = _factor(p, leaf)
        divides = kind != AffineBinaryOpKind.Mul
        if divides and isinstance(factor, AffineConstantExpr) and factor.value <= 0:
            p.fail(f"an affine map cannot divide by {factor.value}", start)
        product = _binary(p, kind, product, factor)
    return product


def _factor(p: Scanner, leaf: Leaf) -> AffineExpr:
    if (named := leaf()) is not None:
        return named
    if p.token in ("-", "("):
        p.descend()
        if p.take() == "-":
            inner = _negated(p, _factor(p, leaf))
        else:
            inner = _sum(p, leaf)
            p.expect(")")
        p.depth -= 1
        return inner
    if not p.at_number():
        p.expected("a number, or one of this map's dimensions and symbols")
    return AffineExpr.constant(p.integer())
