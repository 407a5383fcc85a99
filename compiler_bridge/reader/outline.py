"""What an editor needs to know of a text: each value's type, definition, scope and uses."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from compiler_bridge.diagnostics import CompileError, with_line_feeds
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.limits import Limits
from compiler_bridge.reader.module import read_with
from compiler_bridge.reader.parser import Parser
from compiler_bridge.reader.refusals import check_is_text

_MOST_EXAMINED = 4096


@dataclass
class _Definition:
    name: str
    start: int
    scope_start: int
    scope_end: int
    uses: set[int] = field(default_factory=set)


class _Outliner(Parser):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self.definitions: dict[Value, _Definition] = {}
        self._in_scope: list[_Definition] = []

    def define(self, name: str, start: int, value: Value) -> None:
        super().define(name, start, value)
        self.definitions[value] = _Definition(name, start, self.start, len(self.source))
        self._in_scope.append(self.definitions[value])

    def op_or_error(self) -> Op | None:
        op = super().op_or_error()
        # A location may have followed the place where they were defined.
        for result in op.outputs if op else ():
            if definition := self.definitions.get(result):
                definition.scope_start = self.start
        return op

    def operand(self) -> Value:
        start = self.start
        value = super().operand()
        if definition := self.definitions.get(value):
            definition.uses.add(start)
        return value

    def close_scope(self, scope: int) -> None:
        super().close_scope(scope)
        while len(self._in_scope) > scope:
            self._in_scope.pop().scope_end = self.start


def outline(source: str, limits: Limits) -> list[dict[str, Any]]:
    """Each named value, as JSON. Of a text with a syntax error, those before the error."""
    p = _Outliner(with_line_feeds(source), limits)
    with suppress(CompileError):
        check_is_text(source)
        read_with(p)
    definitions = p.definitions.values()
    offsets = {at for d in definitions for at in (d.start, d.scope_start, d.scope_end, *d.uses)}
    # In order, since the scanner counts lines from the last offset that it was asked for.
    places = {offset: list(p.position(offset)[:2]) for offset in sorted(offsets)}
    return [
        {
            "name": definition.name,
            "type": str(value.type),
            "at": places[definition.start],
            "since": places[definition.scope_start],
            "until": places[definition.scope_end],
            "uses": [places[use] for use in sorted(definition.uses)],
            "non_finite": _non_finite(value),
        }
        for value, definition in p.definitions.items()
    ]


def _non_finite(value: Value) -> list[str]:
    """Which of "NaN" and "infinity" a small constant holds."""
    op = producer(value)
    if op is None or op.inputs:
        return []
    numbers: list[Any] = []
    for held in op.attrs.values():
        if not isinstance(held, Dense):
            numbers.append(held)
        elif held.is_splat:
            numbers.append(held.at(0))
        elif held.data is not None and held.count <= _MOST_EXAMINED:
            numbers += held.values()
    unusual = [n for n in numbers if isinstance(n, float) and not math.isfinite(n)]
    return sorted({"NaN" if math.isnan(n) else "infinity" for n in unusual})
