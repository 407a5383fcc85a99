"""MLIR text to IR, with each op's place in the text."""

from __future__ import annotations

from compiler_bridge.diagnostics import with_line_feeds
from compiler_bridge.ir.ops import Op
from compiler_bridge.limits import Limits
from compiler_bridge.reader import module
from compiler_bridge.reader.scanner import Scanner

__all__ = ["read"]

# Comments may stand before a stage's first word, but not at any length.
_HEAD = 2**20


def read(source: str, limits: Limits) -> Op:
    """A source's `builtin.module`, or a stage's `core.module`."""
    if Scanner(with_line_feeds(source[:_HEAD]), limits).token == "core.module":
        from compiler_bridge.reader.stages.module import read_stage

        return read_stage(source, limits)
    return module.read(source, limits)
