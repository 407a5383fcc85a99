"""Writes trace.md by compiling its program: `python docs/passes_traced.py`."""

from __future__ import annotations

import difflib
import itertools
import re
import textwrap
from pathlib import Path

from compiler_bridge import compile_mlir

PAGE = Path(__file__).with_name("trace.md")
SOURCE = """\
func.func @main(%p: tensor<256x256xf32>, %least: f32) -> tensor<256x256xf32> {
  %one = arith.constant dense<1.0> : tensor<256x256xf32>
  %tiny = arith.constant dense<1.0e-12> : tensor<256x256xf32>
  %rest = arith.subf %one, %p : tensor<256x256xf32>
  %safe = arith.addf %rest, %tiny : tensor<256x256xf32>
  %log = math.log %safe : tensor<256x256xf32>
  %floor = tensor.splat %least : tensor<256x256xf32>
  %loss = arith.maximumf %log, %floor : tensor<256x256xf32>
  return %loss : tensor<256x256xf32>
}"""
_INTRODUCTION = """\
# One program through every pass

This program takes `log(1 - p + 1e-12)` of each element, as a cross entropy does, and keeps the
result above a scalar argument. `python docs/passes_traced.py` writes this page by compiling it. To
see any program so, use the page's Passes tab or `mlir-webgpu opt FILE --print-after-all`. The
[glossary](glossary.md) has the terms."""
_WHOLE = ("lower-to-core", "fuse", "schedule")
_NOTES = {
    "lower-to-core": "Each op becomes a `core.generic`, which says how to compute one element. The "
    "constants and the splat only repeat a number, so they vanish into the bodies that read them.",
    "fuse": "Run as they stand, the four generics would store three tensors needlessly. "
    "Each load of a generic is replaced by that generic's body.",
    "flatten": "A buffer has one axis. Both axes are read in order here, so they become one.",
    "outline-kernels": "The generic moves into a `core.kernel`, which will be a shader, and the "
    "function dispatches it. The scalar argument travels as a push constant.",
    "replace-push-constants": "WebGPU has no push constants, so a uniform buffer holds the word.",
    "keep-float-order": "A driver would compute `(1 + 1e-12) - p`, which is 0 at p = 1. It cannot "
    "regroup across `opaque`.",
    "polyfill-builtins": "WGSL's `log` may be far off near 1, so the library's is called.",
    "expand-non-finite": "WGSL's `max` promises nothing for NaN, so the library's compares bits.",
    "schedule": "Now threads appear. Each takes four neighbouring elements, so the body is copied "
    "four times.",
    "lower-storage": "The four loads become one load of a vector, and the stores one store.",
    "assign-buffers": "The result gets a buffer, which the dispatch is given to write.",
}


def _lines(ir: str) -> list[str]:
    """The functions and kernels, less what a function says of its arguments' names."""
    text = re.sub(r" attributes \{.*inputs = .*", "", ir)
    return textwrap.dedent("\n".join(text.splitlines()[1:-1])).splitlines()


def _change(before: list[str], after: list[str]) -> list[str]:
    """Values are numbered afresh in each stage, so lines that differ only by that are left out."""
    old, new = ([re.sub(r"%\d+", "%", line).strip() for line in each] for each in (before, after))
    shown = []
    for tag, start, stop, first, last in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            shown += [f"-{x}" for x in before[start:stop]] + [f"+{x}" for x in after[first:last]]
    return shown


def _paragraph(text: str) -> list[str]:
    return ["", textwrap.fill(text, 100, break_on_hyphens=False)]


def page() -> str:
    program = compile_mlir(SOURCE, stages=True)
    lines, idle = [_INTRODUCTION, "", "```mlir", SOURCE, "```"], []
    for earlier, stage in itertools.pairwise(program.stages):
        name, before, after = stage["name"], _lines(earlier["ir"]), _lines(stage["ir"])
        if before == after:
            idle.append(f"`{name}`")
            continue
        kind, shown = ("mlir", after) if name in _WHOLE else ("diff", _change(before, after))
        lines += ["", f"## {name}", *_paragraph(_NOTES[name]), "", f"```{kind}", *shown, "```"]
    [kernel] = program.kernels
    shader = kernel["wgsl"].partition("\n}\n")[0]
    lines += [
        "",
        "## The shader",
        *_paragraph("The library's functions follow it, and are left out here."),
    ]
    lines += ["", "```wgsl", shader, "}", "```", "", "## The other passes"]
    return "\n".join(
        [
            *lines,
            *_paragraph(f"These find nothing to do in this program: {', '.join(idle)}."),
            *_paragraph(
                "`tests/passes/ir/` has a small input for every pass, on which it does act."
            ),
            "",
        ]
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
