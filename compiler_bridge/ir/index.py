"""Index expressions: integer polynomials over variables, with floor division, modulo, min and max.

An *index* is an `int` or an `Expr`; both take `+ - * // %`, and a result that is constant is
always an `int`. An *atom* is a variable or one non-polynomial operation. Expressions are kept
in a normal form and know their bounds, so reshapes cancel and bounds checks fold.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from xdsl.ir import SSAValue

INT32_MIN, INT32_MAX = -(2**31), 2**31 - 1

# Only the order of serial numbers is ever used, so output does not depend on earlier compiles.
_serials = itertools.count()


class Var:
    """A loop's variable, a size known at call time, or an integer computed from tensor data.

    A loop's variable has an `extent`; a computed one has the `value` that it stands for.
    """

    __slots__ = ("expr", "extent", "high", "low", "name", "order", "value", "variables")

    def __init__(
        self,
        name: str,
        low: int,
        high: int,
        extent: Index | None = None,
        value: SSAValue[Any] | None = None,
    ) -> None:
        self.name, self.low, self.high, self.extent, self.value = name, low, high, extent, value
        self.order: tuple[Any, ...] = (0, next(_serials))
        self.variables = frozenset((self,))
        self.expr = Expr((((self,), 1),), 0)

    @classmethod
    def below(cls, name: str, extent: Index) -> Var:
        return cls(name, 0, max(bounds(extent)[1] - 1, 0), extent)

    @property
    def steps(self) -> Index:
        """The extent of what is known to be a loop's variable."""
        assert self.extent is not None
        return self.extent

    @property
    def is_size(self) -> bool:
        return self.extent is None and self.value is None

    def __repr__(self) -> str:
        return self.name


class Apply:
    """`operator` (one of `//`, `%`, `min`, `max`) applied to two indices."""

    __slots__ = ("_hash", "high", "left", "low", "operator", "order", "right", "variables")

    def __init__(self, operator: str, left: Index, right: Index, low: int, high: int) -> None:
        self.operator, self.left, self.right, self.low, self.high = operator, left, right, low, high
        self.order: tuple[Any, ...] = (1, _order(left), operator, _order(right))
        self.variables = variables(left) | variables(right)
        self._hash = hash((operator, left, right))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Apply) and self.order == other.order


Atom: TypeAlias = Var | Apply
Monomial: TypeAlias = tuple[Atom, ...]


class Expr:
    """A sum of `terms`, each a product of atoms and a coefficient, and a `constant`."""

    __slots__ = ("_hash", "constant", "high", "low", "terms", "variables")

    def __init__(self, terms: tuple[tuple[Monomial, int], ...], constant: int) -> None:
        self.terms, self.constant = terms, constant
        self._hash: int | None = None
        low = high = constant
        found: frozenset[Var] = frozenset()
        for monomial, coefficient in terms:
            least = most = coefficient
            for atom in monomial:
                if least >= 0 and 0 <= atom.low <= atom.high:
                    least, most = least * atom.low, most * atom.high
                else:
                    corners = [x * y for x in (least, most) for y in (atom.low, atom.high)]
                    least, most = min(corners), max(corners)
                found = found | atom.variables if found else atom.variables
            low += least
            high += most
        self.low, self.high, self.variables = low, high, found

    @property
    def atom(self) -> Atom | None:
        """The atom that this expression is, if it is no more than one."""
        if len(self.terms) == 1 and not self.constant:
            monomial, coefficient = self.terms[0]
            if coefficient == 1 and len(monomial) == 1:
                return monomial[0]
        return None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.terms, self.constant))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Expr)
            and self.constant == other.constant
            and self.terms == other.terms
        )

    def __add__(self, other: Index) -> Index:
        if isinstance(other, int):
            return Expr(self.terms, self.constant + other) if other else self
        return weighted_sum(((self, 1), (other, 1)))

    def __mul__(self, other: Index) -> Index:
        if isinstance(other, int):
            if other in (0, 1):
                return self if other else 0
            return Expr(tuple((m, c * other) for m, c in self.terms), self.constant * other)
        terms: dict[Monomial, int] = {}
        for left, a in (*self.terms, ((), self.constant)):
            for right, b in (*other.terms, ((), other.constant)):
                monomial = tuple(sorted(left + right, key=lambda atom: atom.order))
                terms[monomial] = terms.get(monomial, 0) + a * b
        return _polynomial(terms, terms.pop(()))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Index:
        return self * -1

    def __sub__(self, other: Index) -> Index:
        return weighted_sum(((self, 1), (other, -1)))

    def __rsub__(self, other: Index) -> Index:
        return weighted_sum(((self, -1), (other, 1)))

    def __floordiv__(self, other: Index) -> Index:
        return floor_divide(self, other)

    def __rfloordiv__(self, other: Index) -> Index:
        return floor_divide(other, self)

    def __mod__(self, other: Index) -> Index:
        return modulo(self, other)

    def __rmod__(self, other: Index) -> Index:
        return modulo(other, self)

    def __repr__(self) -> str:
        return show(self, repr)


Index: TypeAlias = int | Expr


def _order(index: Index) -> tuple[Any, ...]:
    if isinstance(index, int):
        return ((), index)
    return (tuple((tuple(a.order for a in m), c) for m, c in index.terms), index.constant)


def _polynomial(terms: Mapping[Monomial, int], constant: int) -> Index:
    kept = [term for term in terms.items() if term[1]]
    if len(kept) > 1:
        kept.sort(key=lambda term: [atom.order for atom in term[0]])
    return Expr(tuple(kept), constant) if kept else constant


def _apply(operator: str, left: Index, right: Index, low: int, high: int) -> Index:
    return low if low == high else Expr((((Apply(operator, left, right, low, high),), 1),), 0)


def weighted_sum(parts: Iterable[tuple[Index, int]], constant: int = 0) -> Index:
    terms: dict[Monomial, int] = {}
    for index, weight in parts:
        if isinstance(index, int):
            constant += index * weight
            continue
        constant += index.constant * weight
        for monomial, coefficient in index.terms:
            terms[monomial] = terms.get(monomial, 0) + coefficient * weight
    return _polynomial(terms, constant)


def bounds(index: Index) -> tuple[int, int]:
    """The least and the greatest value, both included."""
    return (index, index) if isinstance(index, int) else (index.low, index.high)


def variables(index: Index) -> frozenset[Var]:
    return frozenset() if isinstance(index, int) else index.variables


def fits_word(index: Index) -> bool:
    low, high = bounds(index)
    return low >= INT32_MIN and high <= INT32_MAX


def word_operands(index: Index) -> Iterable[Index]:
    """The parts that must fit in 32 bits for a kernel to compute the index rightly.

    Sums and products may wrap on the way. What is divided or compared may not, nor may a literal.
    """
    if isinstance(index, Expr):
        yield index.constant
        for monomial, coefficient in index.terms:
            yield coefficient
            for atom in monomial:
                if isinstance(atom, Apply):
                    for operand in (atom.left, atom.right):
                        yield operand
                        yield from word_operands(operand)


def is_size(index: Index) -> bool:
    """Whether the host can compute it before a call."""
    return all(var.is_size for var in variables(index))


def never_negative(index: Index) -> bool:
    """Whether `index >= 0` can be proven, using symbolic extents too."""
    if isinstance(index, int):
        return index >= 0
    if index.low >= 0:
        return True
    for monomial, coefficient in index.terms:
        for position, atom in enumerate(monomial):
            extent = atom.extent if isinstance(atom, Var) else None
            if isinstance(atom, Apply) and atom.operator == "%":
                extent = atom.right
            if coefficient < 0 and extent is not None and all(a.low >= 0 for a in monomial):
                rest = monomial[:position] + monomial[position + 1 :]
                factor = Expr(((rest, coefficient),), 0) if rest else coefficient
                return never_negative(index + factor * (extent - 1 - Expr((((atom,), 1),), 0)))
    return False


def _split(index: Index, divisor: Index) -> tuple[Index, Index]:
    """(q, r) with index = q * divisor + r, where q takes the terms that the divisor divides."""
    if isinstance(divisor, int):
        factors: Monomial = ()
        scale = divisor
    elif len(divisor.terms) == 1 and not divisor.constant:
        factors, scale = divisor.terms[0]
    else:
        return (1, 0) if index == divisor else (0, index)
    if isinstance(index, int):
        return (0, index) if factors else divmod(index, scale)
    quotient: dict[Monomial, int] = {}
    remainder: dict[Monomial, int] = {}
    for monomial, coefficient in index.terms:
        rest = list(monomial)
        for factor in factors:
            if factor in rest:
                rest.remove(factor)
        if coefficient % scale == 0 and len(rest) + len(factors) == len(monomial):
            quotient[tuple(rest)] = coefficient // scale
        else:
            remainder[monomial] = coefficient
    whole, part = (0, index.constant) if factors else divmod(index.constant, scale)
    return _polynomial(quotient, whole + quotient.pop((), 0)), _polynomial(remainder, part)


def _coarse_part(index: Expr, divisor: int) -> tuple[int, Index, Index] | None:
    """(g, q, r) with index = q * g + r and 0 <= r < g, for some factor g of the divisor."""
    for step in sorted({math.gcd(c, divisor) for _, c in index.terms} - {1}, reverse=True):
        coarse, fine = _split(index, step)
        if bounds(fine)[0] >= 0 and bounds(fine)[1] < step:
            return step, coarse, fine
    return None


def _is_remainder(index: Index, divisor: Index) -> bool:
    return never_negative(index) and never_negative(divisor - 1 - index)


def floor_divide(index: Index, divisor: Index) -> Index:
    if divisor == 1:
        return index
    if divisor == 0 or index == 0:
        return 0
    if isinstance(divisor, int) and divisor < 0:
        return floor_divide(-index, -divisor)
    whole, rest = _split(index, divisor)
    low, high = bounds(rest)
    if isinstance(divisor, Expr):
        if _is_remainder(rest, divisor):
            return whole
        reach = max(high, -low)
        return whole + _apply(
            "//", rest, divisor, 0 if min(low, divisor.low) >= 0 else -reach, reach
        )
    if isinstance(rest, int) or low // divisor == high // divisor:
        return whole + low // divisor
    if split := _coarse_part(rest, divisor):
        return whole + split[1] // (divisor // split[0])
    atom = rest.atom
    if isinstance(atom, Apply) and isinstance(atom.right, int):
        if atom.operator == "//":
            return whole + atom.left // (atom.right * divisor)
        if atom.operator == "%" and atom.right % divisor == 0:
            return whole + atom.left // divisor % (atom.right // divisor)
    return whole + _apply("//", rest, divisor, low // divisor, high // divisor)


def modulo(index: Index, divisor: Index) -> Index:
    if divisor in (0, 1) or index == 0:
        return 0
    if isinstance(divisor, int) and divisor < 0:
        return -modulo(-index, -divisor)
    _, rest = _split(index, divisor)
    if isinstance(divisor, Expr):
        if rest == 0 or _is_remainder(rest, divisor):
            return rest
        return _apply("%", rest, divisor, min(divisor.low + 1, 0), max(divisor.high - 1, 0))
    low, high = bounds(rest)
    if isinstance(rest, int) or low // divisor == high // divisor:
        return rest - low // divisor * divisor
    if split := _coarse_part(rest, divisor):
        step, coarse, fine = split
        return coarse % (divisor // step) * step + fine
    atom = rest.atom
    if isinstance(atom, Apply) and atom.operator == "%" and atom.right % divisor == 0:
        return atom.left % divisor
    return _apply("%", rest, divisor, 0, divisor - 1)


def ceil_divide(index: Index, divisor: Index) -> Index:
    return floor_divide(index + divisor - 1, divisor)


def _extreme(pick: Callable[[int, int], int], a: Index, b: Index) -> Index:
    if never_negative(b - a):
        return a if pick is min else b
    if never_negative(a - b):
        return b if pick is min else a
    a, b = sorted((a, b), key=_order, reverse=True)
    if isinstance(a, Expr) and isinstance(b, int):
        inner = Expr(a.terms, 0).atom
        if (
            isinstance(inner, Apply)
            and inner.operator == pick.__name__
            and isinstance(inner.right, int)
        ):
            return _extreme(pick, inner.left + a.constant, pick(inner.right + a.constant, b))
    low, high = map(pick, bounds(a), bounds(b))
    return _apply(pick.__name__, a, b, low, high)


def minimum(a: Index, b: Index) -> Index:
    return _extreme(min, a, b)


def maximum(a: Index, b: Index) -> Index:
    return _extreme(max, a, b)


OPERATORS: dict[str, Callable[[Index, Index], Index]] = {
    "//": floor_divide,
    "%": modulo,
    "min": minimum,
    "max": maximum,
}


def substitute(index: Index, values: Mapping[Var, Index]) -> Index:
    if isinstance(index, int):
        return index
    atom = index.atom
    if isinstance(atom, Var):
        return values.get(atom, index)
    if values.keys().isdisjoint(index.variables):
        return index
    parts = []
    for monomial, coefficient in index.terms:
        factors = [
            values.get(a, a.expr)
            if isinstance(a, Var)
            else OPERATORS[a.operator](substitute(a.left, values), substitute(a.right, values))
            for a in monomial
        ]
        parts.append((factors[0] if len(factors) == 1 else product(factors), coefficient))
    return weighted_sum(parts, index.constant)


def product(indices: Iterable[Index]) -> Index:
    result: Index = 1
    for index in indices:
        result = index * result
    return result


def linearize(indices: Sequence[Index], shape: Sequence[Index]) -> Index:
    """The row-major position of an element. It undoes `delinearize`."""
    flat: Index = 0
    for index, extent in zip(indices, shape, strict=True):
        flat = flat * extent + index
    return recombine(flat)


def recombine(index: Index) -> Index:
    """Join each `x // n * n` and `x % n` into `x`."""
    if isinstance(index, int):
        return index
    for monomial, coefficient in index.terms:
        for atom in monomial:
            if isinstance(atom, Apply) and atom.operator == "%":
                rest = tuple(other for other in monomial if other is not atom)
                factor = Expr(((rest, coefficient),), 0) if rest else coefficient
                expanded = atom.left - atom.left // atom.right * atom.right
                joined = index + factor * (expanded - Expr((((atom,), 1),), 0))
                if _weight(joined) < _weight(index):
                    return recombine(joined)
    return index


def _weight(index: Index) -> int:
    return sum(1 for _ in applications(index))


def complexity(index: Index) -> int:
    """The number of atoms in the expression as it is written out."""
    if isinstance(index, int):
        return 0
    return sum(
        1 if isinstance(atom, Var) else 1 + complexity(atom.left) + complexity(atom.right)
        for monomial, _ in index.terms
        for atom in monomial
    )


def applications(index: Index) -> Iterable[Apply]:
    """Every non-polynomial atom, nested ones too."""
    if isinstance(index, Expr):
        for monomial, _ in index.terms:
            for atom in monomial:
                if isinstance(atom, Apply):
                    yield atom
                    yield from applications(atom.left)
                    yield from applications(atom.right)


def delinearize(flat: Index, shape: Sequence[Index]) -> list[Index]:
    """The indices of the element at a row-major position, which is taken to be in range."""
    indices: list[Index] = [0] * len(shape)
    outermost = next((axis for axis, extent in enumerate(shape) if extent != 1), len(shape))
    for axis in reversed(range(outermost, len(shape))):
        indices[axis] = flat if axis == outermost else modulo(flat, shape[axis])
        flat = floor_divide(flat, shape[axis])
    return indices


def stride(index: Index, var: Var) -> Index | None:
    """How far `index` moves when `var` grows by one; None where that varies with `var`."""
    if isinstance(index, int) or var not in index.variables:
        return 0
    terms: dict[Monomial, int] = {}
    for monomial, coefficient in index.terms:
        rest = tuple(atom for atom in monomial if atom is not var)
        if len(monomial) - len(rest) > 1 or any(var in atom.variables for atom in rest):
            return None
        if len(rest) < len(monomial):
            terms[rest] = coefficient
    return _polynomial(terms, terms.pop((), 0))


def show(index: Index, name: Callable[[Var], str]) -> str:
    """The expression in MLIR's affine syntax."""
    if isinstance(index, int):
        return str(index)

    def operand(inner: Index) -> str:
        text = show(inner, name)
        return f"({text})" if " " in text else text

    def factor(atom: Atom, alone: bool) -> str:
        if isinstance(atom, Var):
            return name(atom)
        if atom.operator in ("min", "max"):
            return f"{atom.operator}({show(atom.left, name)}, {show(atom.right, name)})"
        word = "floordiv" if atom.operator == "//" else "mod"
        text = f"{operand(atom.left)} {word} {operand(atom.right)}"
        return text if alone else f"({text})"

    text = ""
    terms = sorted(index.terms, key=lambda term: -abs(term[1]))
    for monomial, coefficient in (*terms, ((), index.constant)):
        factors = [factor(atom, len(monomial) == 1 and coefficient == 1) for atom in monomial]
        if abs(coefficient) != 1 or not factors:
            factors.append(str(abs(coefficient)))
        if coefficient:
            sign = (" + ", " - ") if text else ("", "-")
            text += sign[coefficient < 0] + " * ".join(factors)
    return text
