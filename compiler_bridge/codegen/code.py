"""The text of one WGSL function: its statements, its names, and its index arithmetic."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

from compiler_bridge.ir.dense import representable
from compiler_bridge.ir.index import INT32_MIN, Apply, Atom, Expr, Index, Var, bounds, fits_word
from compiler_bridge.ir.simplify import decide

LANES = "xyzw"
_STRUCTURE = re.compile(r"[][() ]")
_SIMPLE = re.compile(r"-?[\w.]+(?:[+-]\d+f)?")


def _is_one_piece(text: str) -> bool:
    """Whether every binary operator is inside brackets. Each has spaces round it."""
    depth = 0
    for character in _STRUCTURE.findall(text):
        if character != " ":
            depth += 1 if character in "([" else -1
        elif not depth:
            return False
    return True


def bare(text: str) -> str:
    """An operand without the parentheses that `grouped` gave it."""
    return text[1:-1] if text[0] == "(" and _is_one_piece(text) else text


def grouped(text: str) -> str:
    """An expression in a form that can be any operator's operand."""
    return text if text[0] != "-" and _is_one_piece(text) else f"({text})"


def vector_of(type: str, elements: Sequence[str]) -> str:
    """Four elements as a vector, which may be the one that they were taken from."""
    whole = elements[0].removesuffix(".x")
    if whole.isidentifier() and list(elements) == [f"{whole}.{lane}" for lane in LANES]:
        return whole
    return f"{type}({', '.join(elements)})"


def _integer(value: int) -> str:
    value = representable(value, "i32")
    return f"i32({value})" if value == INT32_MIN else str(value)


class Code:
    """`known` remembers the name of what has been computed, until its scope ends.

    An index that is printed may hold only variables named for an i32 in scope.
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.known: dict[Hashable, str] = {}
        self._indent = "  "
        self._counts: dict[str, int] = {}

    def add(self, line: str) -> None:
        self.lines.append(self._indent + line if line else "")

    def comment(self, text: str) -> None:
        if self.lines and not self.lines[-1].endswith("{"):
            self.add("")
        self.add(f"// {text}")

    def fresh(self, stem: str) -> str:
        """A new name. Its underscore and number keep it apart from WGSL's own words."""
        count = self._counts[stem] = self._counts.get(stem, -1) + 1
        return f"{stem}_{count}"

    def let(self, stem: str, text: str, keyword: str = "let") -> str:
        name = self.fresh(stem)
        self.add(f"{keyword} {name} = {bare(text)};")
        return name

    def named(self, stem: str, text: str) -> str:
        """`text` if it is a name or a literal, and else a name for it."""
        return text if _SIMPLE.fullmatch(text) else self.let(stem, text)

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Forget afterwards what is learned inside."""
        size = len(self.known)
        yield
        while len(self.known) > size:
            self.known.popitem()

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        if header == "else":
            self.lines[-1] += " else {"
        else:
            self.add(f"{header} {{".lstrip())
        self._indent += "  "
        with self.scope():
            yield
        self._indent = self._indent[:-2]
        self.add("}")

    @contextmanager
    def when(self, *conditions: str | None) -> Iterator[None]:
        """A block that runs where every condition holds. None always holds."""
        present = [condition for condition in conditions if condition is not None]
        if not present:
            yield
            return
        test = " & ".join(map(grouped, present)) if len(present) > 1 else present[0]
        with self.block(f"if {test}"):
            yield

    @contextmanager
    def loop(self, stem: str, count: Index) -> Iterator[Index]:
        """A block that runs `count` times. It is given the step's number."""
        if count == 1:
            yield 0
            return
        name = self.fresh(stem)
        with self.block(f"for (var {name} = 0; {name} < {self.index(count)}; {name}++)"):
            yield Var.below(name, count).expr

    def define(self, name: str, index: Index, extent: Index) -> Index:
        """A variable of this very name, for an index that lies in [0, extent)."""
        if extent == 1 or isinstance(index, int):
            return 0 if extent == 1 else index
        atom = index.atom
        if isinstance(atom, Apply) and atom not in self.known:
            self.add(f"let {name} = {self._application(atom)};")
            self.known[atom] = name
        else:
            self.add(f"let {name} = {self.index(index, share=False)};")
        return Var.below(name, extent).expr

    def less(self, a: Index, b: Index) -> str | None:
        """A condition, or None where it always holds."""
        outcome = decide("slt", a, b) if fits_word(a) else None
        if outcome is not None:
            return None if outcome else "false"
        return f"{self.index(a)} < {self.index(b)}"

    def index(self, index: Index, share: bool = True) -> str:
        """With `share`, a long sum gets a name, for indices that differ from it by a constant."""
        if isinstance(index, int):
            return _integer(index)
        if share and len(index.terms) > 1:
            text = self._remembered(Expr(index.terms, 0), "at")
        else:
            text = self._sum(index)
        if not index.constant:
            return text
        return f"{text} {'-' if index.constant < 0 else '+'} {_integer(abs(index.constant))}"

    def _remembered(self, key: Expr | Apply, stem: str) -> str:
        name = self.known.get(key)
        if name is None:
            text = self._sum(key) if isinstance(key, Expr) else self._application(key)
            name = self.known[key] = self.let(stem, text)
        return name

    def _sum(self, index: Expr) -> str:
        text = ""
        for monomial, coefficient in sorted(index.terms, key=lambda term: -abs(term[1])):
            factors = [self._atom(atom) for atom in monomial]
            if abs(coefficient) != 1:
                factors.append(_integer(abs(coefficient)))
            signs = (" + ", " - ") if text else ("", "-")
            text += signs[coefficient < 0] + " * ".join(factors)
        return text

    def _atom(self, atom: Atom) -> str:
        return atom.name if isinstance(atom, Var) else self._remembered(atom, "part")

    def _application(self, atom: Apply) -> str:
        left, right = self.index(atom.left), self.index(atom.right)
        if atom.operator in ("min", "max"):
            return f"{atom.operator}({left}, {right})"
        divides, divisor = atom.operator == "//", atom.right
        if isinstance(divisor, int) and divisor & (divisor - 1) == 0 and divisor < 2**31:
            shifted = f">> {divisor.bit_length() - 1}u" if divides else f"& {divisor - 1}"
            return f"{grouped(left)} {shifted}"
        if min(bounds(atom.left)[0], bounds(divisor)[0]) >= 0:
            return f"{grouped(left)} {'/' if divides else '%'} {grouped(right)}"
        return f"index_{'quotient' if divides else 'remainder'}({left}, {right})"
