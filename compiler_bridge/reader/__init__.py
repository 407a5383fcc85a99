"""MLIR text to IR, with each op's place in the text."""

from compiler_bridge.reader.module import read

__all__ = ["read"]
