"""What the compiler says of each op that it takes, for an editor and for docs/ops.md.

The names come from the lowering's tables. `meanings.txt` and `examples.txt` describe them: each
entry is some glob patterns, a colon and its text, and the first entry that matches a name counts.
"""

from __future__ import annotations

import re
from fnmatch import translate
from pathlib import Path

from compiler_bridge.ir.definitions import DEFINITIONS
from compiler_bridge.lowering.context import CALLS, DIALECTS, rules_of

# These have no rule: the op that holds them reads them.
_STRUCTURAL = """
    func.func func.return linalg.yield scf.yield scf.condition scf.reduce tensor.yield affine.yield
    stablehlo.return tosa.yield gpu.terminator memref.global
"""


def supported(dialect: str) -> list[str]:
    """A rule that never returns is there only to say what to do instead."""
    rules = rules_of(dialect).items()
    names = [
        n for n, rule in rules if getattr(rule, "__annotations__", {}).get("return") != "Never"
    ]
    return sorted({*names, *(name for name in CALLS if name.startswith(f"{dialect}."))})


def read_table(name: str) -> list[tuple[re.Pattern[str], str]]:
    """An entry goes on over the indented lines that follow it."""
    text = re.sub(r"(?m)^#.*\n", "", Path(__file__).with_name(name).read_text("utf-8"))
    entries = (entry.partition(":") for entry in re.split(r"\n+(?=\S)", text.strip()))
    return [
        (re.compile("|".join(map(translate, globs.split()))), body.strip().replace("\n  ", "\n"))
        for globs, _, body in entries
    ]


def op_reference() -> list[dict[str, str]]:
    """Each op's `name`, `meaning`, and `example` of the text that follows its name, if any.

    The ops of later stages have a meaning and no example.
    """
    meanings, examples = read_table("meanings.txt"), read_table("examples.txt")

    def entry(table: list[tuple[re.Pattern[str], str]], name: str) -> str:
        return next((text for pattern, text in table if pattern.match(name)), "")

    names = {name for dialect in {*DIALECTS, "func"} for name in supported(dialect)}
    names |= set(_STRUCTURAL.split())
    written = {name: (entry(meanings, name), entry(examples, name)) for name in names}
    internal = {name: (definition.summary, "") for name, definition in DEFINITIONS.items()}
    return [
        {"name": name, "meaning": meaning, "example": example}
        for name, (meaning, example) in sorted((internal | written).items())
    ]
