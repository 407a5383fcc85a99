"""Custom syntax: one module for each dialect, imported when a program first uses it.

A module may define three tables, each by full name:

- `SYNTAX`: for an op, `fn(p: Parser, op: Draft)`, which reads what follows the op's name.
- `ATTRIBUTES`: for `#dialect.name`, `fn(p)`, which reads what follows the name and returns the
  value. Without one, `<a = 1>` is a dict, `<WORD>` or `<kind WORD>` is "WORD", and the rest text.
- `NORMALIZE`: for an op, `fn(p: Parser, op: Draft)`, run after either syntax, to make them agree.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

DIALECTS = frozenset(
    (
        *("builtin", "func", "arith", "math", "complex", "tensor", "linalg", "scf", "cf", "affine"),
        *("index", "vector", "shape", "ub", "ml_program", "util", "flow", "stream", "tm_tensor"),
        *("bufferization", "spirv", "hal", "core", "stablehlo", "chlo", "sdy", "tosa"),
        *("memref", "gpu"),
    )
)


class Dialect(NamedTuple):
    syntax: Mapping[str, Callable[[Any, Any], None]]
    attributes: Mapping[str, Callable[[Any], Any]]
    normalize: Mapping[str, Callable[[Any, Any], None]]


_UNKNOWN = Dialect({}, {}, {})


def dialect_of(name: str) -> Dialect:
    """The tables for an op's or an attribute's full name."""
    prefix = name.partition(".")[0]
    return _load(prefix) if prefix in DIALECTS else _UNKNOWN


@cache
def _load(prefix: str) -> Dialect:
    tables = vars(import_module(f"{__name__}.{prefix}"))
    return Dialect(*(tables.get(table, {}) for table in ("SYNTAX", "ATTRIBUTES", "NORMALIZE")))
