"""From an exporter's `loc(...)` to the line of Python that made an op, or an argument's name."""

from __future__ import annotations

import re
from typing import Any

from compiler_bridge.ir.ops import Op
from compiler_bridge.reader.scanner import STRING, Scanner, unquoted

_FLAT = rf'(?:[^()"\n]++|{STRING})'
_SHALLOW = re.compile(rf"\((?:{_FLAT}|\({_FLAT}*+\))*+\)")
_PART = re.compile(rf"({STRING})(?::(\d++))?|(#[\w$.-]++)")
_NAME = re.compile(rf"\(\s*+(?:({STRING})\s*+[()]|(#[\w$.-]++))")
_LONGEST_ORIGIN = 200


class Locations:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._origins: dict[str, str | None] = {}
        self._located: list[tuple[Op, str]] = []
        self._names: dict[str, str] = {}
        self._functions: list[tuple[dict[str, Any], list[str]]] = []

    def read(self) -> str:
        """The text of the `loc(...)` that is next."""
        p = self._scanner
        if match := _SHALLOW.match(p.source, p.end):
            p.seek(match.end())
            return match[0]
        p.take()
        return p.skip_brackets()

    def read_alias(self, name: str) -> None:
        text = self.read()
        self._origins[name], self._names[name] = self._origin(text), self._name(text)

    def name_arguments(self, attrs: dict[str, Any], locations: list[str]) -> None:
        """A function's `argument_names` will be those that its arguments' locations give."""
        if any(locations):
            self._functions.append((attrs, locations))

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
        for attrs, locations in self._functions:
            if any(names := list(map(self._name, locations))):
                attrs["argument_names"] = names

    def _name(self, text: str) -> str:
        match = _NAME.match(text)
        return (
            "" if not match else unquoted(match[1]) if match[1] else self._names.get(match[2], "")
        )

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
