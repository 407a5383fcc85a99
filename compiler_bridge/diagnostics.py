"""What the compiler tells its user, and where in the source it points."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

Severity: TypeAlias = Literal["error", "warning", "remark"]
"""A remark says what the compiler made of something, and asks for no change."""


class Position(NamedTuple):
    """A place in the MLIR text, counted from 1. `origin` is the exporter's own location."""

    line: int
    column: int
    origin: str | None = None


START = Position(1, 1)


def with_line_feeds(source: str) -> str:
    """The text that positions count in: a lone CR ends a line, and so a comment, as in MLIR."""
    return re.sub(r"\r(?!\n)", "\n", source)


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    message: str
    line: int
    column: int

    @classmethod
    def at(cls, position: Position, message: str, severity: Severity = "error") -> Diagnostic:
        origin = f" (from {position.origin})" if position.origin else ""
        return cls(severity, message + origin, position.line, position.column)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.severity}: {self.message}"


class CompileError(Exception):
    """The program cannot be compiled; `diagnostics` says why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    @classmethod
    def at(cls, position: Position, message: str) -> CompileError:
        return cls([Diagnostic.at(position, message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Refusal(Exception):
    """Raised while one op is handled. The caller adds the op's name and position."""
