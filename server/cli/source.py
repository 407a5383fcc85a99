"""The file that a command works on, and messages that point into it."""

from __future__ import annotations

import shlex
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from compiler_bridge.diagnostics import CompileError, Diagnostic, with_line_feeds
from compiler_bridge.importers.formats import recognise
from compiler_bridge.program.format import Program

_CONTEXT = 80
"""Characters shown on each side of a caret; a line of weights may hold millions."""


class Failure(Exception):
    """Ends the command with status 1. The message is printed as it is."""


class Source:
    def __init__(self, path: str) -> None:
        self.name = "<stdin>" if path == "-" else path
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        if found := recognise(path, data):
            command = shlex.join(["mlir-webgpu", "import", path, "-o", "model.mlir"])
            raise self.failure(f"this is {found.description}; convert it with `{command}`")
        self.text = with_line_feeds(data.decode("utf-8-sig", errors="replace"))

    def compile(self, **options: Any) -> Program:
        from compiler_bridge import compile_mlir

        with self.reporting():
            program = compile_mlir(self.text, **options)
        self.warn(program.diagnostics)
        return program

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except CompileError as error:
            raise Failure("\n".join(map(self._rendered, error.diagnostics))) from error

    def warn(self, warnings: Iterable[Diagnostic]) -> None:
        for warning in warnings:
            print(self._rendered(warning), file=sys.stderr)

    def failure(self, message: str, line: int | None = None) -> Failure:
        """An error that has no column, and perhaps no line."""
        if line is None:
            return Failure(f"{self.name}: error: {printable(message)}")
        start, end = self._line_span(line)
        head = self.text[start : min(end, start + _CONTEXT)]
        column = len(head) - len(head.lstrip()) + 1
        return Failure(self._rendered(Diagnostic("error", message, line, column)))

    def _rendered(self, diagnostic: Diagnostic) -> str:
        heading = f"{self.name}:{printable(str(diagnostic))}"
        if "\0" in self.text:
            return heading
        start, end = self._line_span(diagnostic.line)
        caret = min(start + diagnostic.column - 1, end)
        first, last = max(start, caret - _CONTEXT), min(end, caret + _CONTEXT)
        before = "..." * (first > start) + printable(self.text[first:caret])
        after = printable(self.text[caret:last].rstrip("\r")) + "..." * (last < end)
        indent = "".join(_blank(character) for character in before)
        return f"{heading}\n{before}{after}\n{indent}^"

    def _line_span(self, line: int) -> tuple[int, int]:
        start = 0
        for _ in range(line - 1):
            start = self.text.find("\n", start) + 1 or len(self.text)
        end = self.text.find("\n", start)
        return start, len(self.text) if end < 0 else end


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\t\n" else "\ufffd" for c in text)


def _blank(character: str) -> str:
    """White space that is as wide in a terminal as the character."""
    if character == "\t":
        return character
    return "  " if unicodedata.east_asian_width(character) in "WF" else " "
