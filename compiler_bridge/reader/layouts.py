"""What may follow a memref's element type: its layout and its memory space."""

from __future__ import annotations

from xdsl.ir.affine import AffineBinaryOpExpr, AffineBinaryOpKind, AffineMap

from compiler_bridge.ir.memref_type import Strided
from compiler_bridge.reader.scanner import Scanner


def strided(p: Scanner) -> Strided:
    """What follows the word `strided`: `<[4, ?], offset: 2>`"""

    def entry() -> int | None:
        return None if p.accept("?") else p.integer()

    p.expect("<")
    strides = p.listed("[", entry)
    offset: int | None = 0
    if p.accept(","):
        p.expect("offset", ":")
        offset = entry()
    p.expect(">")
    return Strided(tuple(strides), offset)


def strides_of(layout: AffineMap) -> Strided | None:
    """The strides of a map such as `(i, j)[s] -> (i * s + j + 4)`.

    Any other map only moves elements within their buffer, which no op can then observe.
    """
    if len(layout.results) != 1:
        return None
    [position] = layout.results
    linear = (AffineBinaryOpKind.Add, AffineBinaryOpKind.Mul)
    if any(isinstance(e, AffineBinaryOpExpr) and e.kind not in linear for e in position.dfs()):
        return None

    def numbers(symbol: int) -> list[int]:
        symbols, axes = [symbol] * layout.num_symbols, range(layout.num_dims)
        offset = position.eval([0] * layout.num_dims, symbols)
        units = ([int(k == axis) for k in axes] for axis in axes)
        return [*(position.eval(unit, symbols) - offset for unit in units), offset]

    *strides, offset = (a if a == b else None for a, b in zip(numbers(1), numbers(2), strict=True))
    is_identity = strides == [1] and offset == 0
    return None if is_identity else Strided(tuple(strides), offset)
