"""From an exporter's `loc(...)` to the line of Python that made an op."""

from __future__ import annotations

import re

from compiler_bridge.ir.ops import Op
from compiler_bridge.reader.scanner import STRING, Scanner, unquoted

_FLAT = rf'(?:[^()"\n]++|{STRING})'
_SHALLOW = re.compile(rf"\((?:{_FLAT}|\({_FLAT}*+\))*+\)")
_PART = re.compile(rf"({STRING})(?::(\d++))?|(#[\w$.-]++)")
_LONGEST_ORIGIN = 200


class Locations:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._origins: dict[str, str | None] = {}
        self._located: list[tuple[Op, str]] = []

    def read(self) -> str:
        """The text of the `loc(...)` that is next."""
        p = self._scanner
        if match := _SHALLOW.match(p.source, p.end):
            p.seek(match.end())
            return match[0]
        p.take()
        return p.skip_brackets()

    def read_alias(self, name: str) -> None:
        self._origins[name] = self._origin(self.read())

    def read_for(self, op: Op) -> None:
        self._located.append((op, self.read()))

    def attach(self) -> None:
        """Give each op its origin. Aliases may follow the module, so this comes last."""
        origins: dict[str, str | None] = {}
        for op, text in self._located:
            if text not in origins:
                origins[text] = self._origin(text)
            if origin := origins[text]:
                op.position = op.position._replace(origin=origin)

    def _origin(self, text: str) -> str | None:
        """The innermost frame in the user's own code, or else the innermost of all."""
        innermost = None
        for file, line, alias in _PART.findall(text):
            origin = _place(file, line) if line else self._origins.get(alias)
            if origin and "-packages" not in origin:
                return origin
            innermost = innermost or origin
        return innermost


def _place(file: str, line: str) -> str:
    """`file:line`, short and on one line whatever the file's name holds."""
    place = f"{unquoted(file)}:{line}"[-_LONGEST_ORIGIN:]
    return place if place.isprintable() else ascii(place)[1:-1]
