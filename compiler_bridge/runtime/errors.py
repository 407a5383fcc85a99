"""What loading or calling a program can raise."""

from __future__ import annotations

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "unavailable", "device-lost", "program", "shader", "too-large", "argument", "assertion", "gpu"
]


class RunError(RuntimeError):
    """A load or a call failed. `line` is the source line to blame, where there is one."""

    def __init__(self, message: str, line: int | None = None, kind: Kind = "program") -> None:
        super().__init__(message if line is None else f"line {line}: {message}")
        self.message = message
        self.line = line
        self.kind = kind


class ArgumentError(RunError, ValueError):
    """The arguments do not fit the function. Nothing was run."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line, "argument")
