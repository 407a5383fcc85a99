"""torch-mlir's scans, scatters and sorts, which are written like linalg's ops."""

from __future__ import annotations

from compiler_bridge.reader.dialects.linalg import generic, named
from compiler_bridge.reader.parser import Syntax
from compiler_bridge.reader.syntax import family, terminator

SYNTAX: dict[str, Syntax] = {
    **family("tm_tensor", "scan scatter sort topk", generic),
    "tm_tensor.attention": named,
    "tm_tensor.yield": terminator,
}
