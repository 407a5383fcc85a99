"""WGSL functions that kernels call. A kernel gets only those that it reaches.

Each `.wgsl` file here is a list of paragraphs, set apart by blank lines. A paragraph is one
function with its comment, and any `enable` or `override` line that it needs.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_DEFINITION = re.compile(r"^fn (\w+)", re.MULTILINE)
_DIRECTIVE = re.compile(r"^enable (\w+);\n", re.MULTILINE)
_COMMENT = re.compile(r"//.*")
_LOOP = re.compile(r"\b(for|while|loop)\b")
_CALL = re.compile(r"\b(\w+)\(")


@cache
def functions() -> Mapping[str, str]:
    """The text of each function, by name. A kernel must not give these names to anything else."""
    sources = [file for file in files(__name__).iterdir() if file.name.endswith(".wgsl")]
    return {
        definition[1]: paragraph.strip()
        for file in sources
        for paragraph in file.read_text(encoding="utf-8").split("\n\n")
        if (definition := _DEFINITION.search(paragraph))
    }


class Reached(NamedTuple):
    """What a shader needs beside its own functions."""

    functions: list[str]
    extensions: list[str]
    uses_opaque_zero: bool


@cache
def _callees(name: str) -> list[str]:
    return [x for x in _CALL.findall(_COMMENT.sub("", functions()[name])) if x in functions()]


@cache
def has_loop(name: str) -> bool:
    """Whether the function loops, or calls one that does."""
    text = _COMMENT.sub("", functions()[name])
    return bool(_LOOP.search(text)) or any(has_loop(x) for x in _callees(name) if x != name)


def reached(callees: Iterable[str]) -> Reached:
    """These functions, and all that they call."""
    texts: dict[str, str] = {}
    pending = list(callees)[::-1]
    while pending:
        if (name := pending.pop()) not in texts:
            texts[name] = functions()[name]
            pending += _callees(name)[::-1]
    return Reached(
        [_DIRECTIVE.sub("", text) for text in texts.values()],
        list(dict.fromkeys(name for text in texts.values() for name in _DIRECTIVE.findall(text))),
        any("opaque_zero" in text for text in texts.values()),
    )
