"""Writes ir.md from the table of our ops: `python docs/ir.py`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from compiler_bridge.ir.definitions.definition import Definition, Effect, Level, Place
from compiler_bridge.ir.definitions.dispatch_ops import DISPATCH_OPS
from compiler_bridge.ir.definitions.kernel_ops import KERNEL_OPS
from compiler_bridge.ir.definitions.scalar_ops import REGISTER_OPS, SCALAR_OPS
from compiler_bridge.ir.definitions.tensor_ops import TENSOR_OPS
from compiler_bridge.pipeline import PASSES

PAGE = Path(__file__).with_suffix(".md")
_INTRODUCTION = """\
# The IR

These are all the ops that a module holds after `lower-to-core`. `python docs/ir.py` writes this
page from the table in `compiler_bridge/ir/definitions/`, which the verifier reads too.
[Architecture](architecture.md#three-levels-of-ir) introduces the levels.

A stage is a source like any other, so IR can be written by hand. This reverses a vector of any
length and doubles it. `s0` is its length, and the first line says which pass the text has reached.

```mlir
{example}
```

Saved as `flip.mlir`, `mlir-webgpu run flip.mlir --input 3xf32=1,2,3` prints 6, 4 and 2.

An op stands in one of these places:

| Place | Is |
| --- | --- |
| module | The top level |
| host | A function, with its loops and branches. Its values are tensors |
| kernel | The top level of a `core.kernel` |
| body | Within a generic, a scatter or a check. Its values are scalars |
| thread | Within a launch |

In a signature, `F` and `G` are floats, `I` and `J` integers, `C` a complex number and `P` its part,
and `T` and `U` any element types. An attribute in brackets may be left out. Where an op's `indices`
depend on data, its last operands are the values of the variables in `bound`.

An op with no effect is removed when nothing uses its results, and so is one that only *reads*
memory, though that keeps its order among writes. One that *writes* stays for as long as its launch
does, and one that *lasts* always stays."""
EXAMPLE = """\
core.module after "lower-to-core" sizes(s0 in [0, 1000]) {
  core.function @main(%x: tensor<{s0}xf32>) sizes(s0 = %x[0]) {
    %y = core.generic (i0 < s0) -> tensor<{s0}xf32> {
      %a = core.load %x[s0 - 1 - i0] : f32
      %b = arith.addf %a, %a : f32
      core.yield %b
    }
    core.yield %y
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "y", dtype = "f32"}]}
}"""
_EFFECTS = {
    Effect.NONE: "",
    Effect.READS: "reads",
    Effect.WRITES: "writes",
    Effect.OUTLIVES: "lasts",
}
_SECTIONS = {
    "Tensors": TENSOR_OPS,
    "Threads and memory": KERNEL_OPS,
    "Kernels, buffers and commands": DISPATCH_OPS,
    "Scalars": SCALAR_OPS,
    "Registers": REGISTER_OPS,
}


def _pass_reaching(level: Level) -> str:
    return next(step.name for step in PASSES if step.level and step.level >= level)


def _places(definition: Definition) -> str:
    places = [place.name.lower() for place in Place if place.name and place in definition.places]
    text = ", ".join(places)
    if definition.first > Level.TENSORS:
        text += f"; from `{_pass_reaching(definition.first)}`"
    if definition.last < Level.BUFFERS:
        text += f"; until `{_pass_reaching(Level(definition.last + 1))}`"
    return text


def _table(definitions: Mapping[str, Definition]) -> list[str]:
    """Ops that are described alike share a row."""
    rows: dict[str, list[str]] = {}
    for name, own in definitions.items():
        attributes = ", ".join(
            f"`{key}`" if kind.is_required else f"[`{key}`]" for key, kind in own.attributes.items()
        )
        effect = _EFFECTS[own.effect]
        cells = f"`{own.signature}` | {own.summary} | {attributes} | {effect} | {_places(own)}"
        rows.setdefault(cells, []).append(f"`{name}`")
    head = ["| Op | Signature | Meaning | Attributes | Effect | Stands in |", "| --- " * 6 + "|"]
    return head + [f"| {', '.join(names)} | {cells} |" for cells, names in rows.items()]


def page() -> str:
    lines = [_INTRODUCTION.format(example=EXAMPLE)]
    for title, definitions in _SECTIONS.items():
        lines += ["", f"## {title}", "", *_table(definitions)]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
