"""WGSL functions that kernels call. A kernel gets only those that it reaches.

Each `.wgsl` file here is a list of paragraphs, set apart by blank lines. A paragraph is one
function with its comment, and any `enable` line that it needs.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

_DEFINITION = re.compile(r"^fn (\w+)", re.MULTILINE)
_DIRECTIVE = re.compile(r"^enable \w+;\n", re.MULTILINE)
_COMMENT = re.compile(r"//.*")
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


def _collect(code: str, reached: dict[str, str]) -> None:
    library = functions()
    for name in _CALL.findall(_COMMENT.sub("", code)):
        if name in library and name not in reached:
            reached[name] = library[name]
            _collect(library[name], reached)


def prelude(code: str) -> str:
    """What must stand before `code`: `enable` lines, then the functions that it reaches."""
    reached: dict[str, str] = {}
    _collect(code, reached)
    text = "".join(f"{function}\n\n" for function in reached.values())
    return "".join(dict.fromkeys(_DIRECTIVE.findall(text))) + _DIRECTIVE.sub("", text)
