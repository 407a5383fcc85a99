"""Writes ops.md from the compiler's own tables: `python docs/ops.py`."""

from __future__ import annotations

import textwrap
from pathlib import Path

from compiler_bridge.ir.types import ELEMENTS, device_words
from compiler_bridge.lowering.context import DIALECTS
from compiler_bridge.reference import supported

PAGE = Path(__file__).with_suffix(".md")
_INTRODUCTION = """\
# Supported ops and types

`python docs/ops.py` writes this page from the compiler's tables. Each op is read in its custom and
its generic syntax. Any other is refused, with its line. [Exporting](exporting.md) tells which forms
of these ops are refused, and [Numerics](numerics.md) how each type is computed.
[Memory, loops and printing](memory-and-loops.md) has the rules for memrefs and for launches.
Branches (`cf.br`, `cf.cond_br`, `cf.switch`) become `scf` ops as they are read, and are not listed.

## Types

Each may be a scalar, or the element of a `vector` or of a `tensor` or `memref` of any rank, with
`?` sizes. Signed types such as `si32` are read as signless. Tuples and tokens are accepted.

| Element type | Bytes on the device |
| --- | ---: |"""


def page() -> str:
    lines = [_INTRODUCTION, *(f"| `{dtype}` | {4 * device_words(dtype)} |" for dtype in ELEMENTS)]
    for dialect in sorted({*DIALECTS, "func"}):
        names = ", ".join(f"`{name.partition('.')[2]}`" for name in supported(dialect))
        lines += ["", f"## {dialect}", "", textwrap.fill(names, 100)]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
