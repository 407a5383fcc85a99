"""The lines of one WGSL function, and its index arithmetic."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from compiler_bridge.ir.index import Apply, Atom, Expr, Index, Var, bounds
from compiler_bridge.wgsl.literals import integer
from compiler_bridge.wgsl.names import Names


class Form(IntEnum):
    """What decides where an expression needs parentheses."""

    NAME = 0
    """A name, a literal, or a lane of one: cheap enough to repeat."""
    CALL = 1
    OPERATION = 2
    COMPARISON = 3
    """It has a `<` or a `>`. In a list, `a < b, c > d` would be read as a template."""


class Expression(NamedTuple):
    """`variables` are the names in it that are assigned again later."""

    text: str
    form: Form = Form.NAME
    variables: frozenset[str] = frozenset()

    @property
    def operand(self) -> str:
        return f"({self.text})" if self.form >= Form.OPERATION else self.text

    @property
    def argument(self) -> str:
        return f"({self.text})" if self.form == Form.COMPARISON else self.text


class Code:
    """`indices` has the name of each variable, and of each part of an index that is in scope."""

    def __init__(self, names: Names, callees: dict[str, None]) -> None:
        self.names, self.callees = names, callees
        self.lines: list[str] = []
        self.indices: dict[Atom | Expr, str] = {}
        self._indent = "  "
        self._is_block_empty = True

    def add(self, line: str) -> None:
        self.lines.append(self._indent + line)
        self._is_block_empty = False

    def comment(self, text: str) -> None:
        if not self._is_block_empty:
            self.lines.append("")
        self.add(f"// {printable(text)}")

    def let(self, hint: str, text: str, keyword: str = "let") -> str:
        name = self.names.fresh(hint)
        self.add(f"{keyword} {name} = {text};")
        return name

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        if header == "else":
            self.lines[-1] += " else {"
        else:
            self.add(f"{header} {{")
        size, outer = len(self.indices), self._indent
        self._indent, self._is_block_empty = outer + "  ", True
        yield
        while len(self.indices) > size:
            self.indices.popitem()
        self._indent = outer
        self.add("}")

    def define(self, var: Var, index: Index) -> str:
        """Give a variable its value."""
        atom = None if isinstance(index, int) else index.atom
        if isinstance(atom, Apply) and atom not in self.indices:
            name = self.indices[atom] = self.let(var.name, self._application(atom))
        else:
            name = self.let(var.name, self.index(index, share=False).text)
        self.indices[var] = name
        return name

    def index(self, index: Index, share: bool = True) -> Expression:
        """With `share`, a long sum gets a name, for indices that differ from it by a constant."""
        if isinstance(index, int):
            return Expression(integer(index), Form.OPERATION if index < 0 else Form.NAME)
        if share and len(index.terms) > 1:
            text, is_name = self._remembered(Expr(index.terms, 0), "at"), True
        else:
            text, is_name = self._sum(index), index.atom is not None
        if index.constant:
            text += f" {'-' if index.constant < 0 else '+'} {integer(abs(index.constant))}"
        return Expression(text, Form.NAME if is_name and not index.constant else Form.OPERATION)

    def _remembered(self, key: Expr | Apply, hint: str) -> str:
        if key not in self.indices:
            text = self._sum(key) if isinstance(key, Expr) else self._application(key)
            self.indices[key] = self.let(hint, text)
        return self.indices[key]

    def _sum(self, index: Expr) -> str:
        text = ""
        for monomial, coefficient in sorted(index.terms, key=lambda term: -abs(term[1])):
            factors = [self._atom(atom) for atom in monomial]
            if abs(coefficient) != 1:
                factors.append(integer(abs(coefficient)))
            signs = (" + ", " - ") if text else ("", "-")
            text += signs[coefficient < 0] + " * ".join(factors)
        return text

    def _atom(self, atom: Atom) -> str:
        return self.indices[atom] if isinstance(atom, Var) else self._remembered(atom, "part")

    def _application(self, atom: Apply) -> str:
        left, right = self.index(atom.left), self.index(atom.right)
        if atom.operator in ("min", "max"):
            return f"{atom.operator}({left.text}, {right.text})"
        divides, divisor = atom.operator == "//", atom.right
        if isinstance(divisor, int) and divisor & (divisor - 1) == 0 and divisor < 2**31:
            shifted = f">> {divisor.bit_length() - 1}u" if divides else f"& {divisor - 1}"
            return f"{left.operand} {shifted}"
        if min(bounds(atom.left)[0], bounds(divisor)[0]) >= 0:
            return f"{left.operand} {'/' if divides else '%'} {right.operand}"
        callee = "index_quotient" if divides else "index_remainder"
        self.callees[callee] = None
        return f"{callee}({left.text}, {right.text})"


def printable(text: str) -> str:
    """Text that stays within a comment's line."""
    return "".join(character if character.isprintable() else " " for character in text)
