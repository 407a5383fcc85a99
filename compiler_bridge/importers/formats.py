"""Tells which format a model's file is in."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from compiler_bridge.importers import pytorch, stablehlo

BYTECODE = b"ML\xefR"


class Format(NamedTuple):
    description: str
    to_text: Callable[[Path, list[str]], str]
    """Is given the file, and a type for each argument or none."""


def recognise(name: str, data: bytes) -> Format | None:
    """None for MLIR text that needs no import, and for what is nothing that we know."""
    suffix, is_binary = Path(name).suffix.lower(), b"\0" in data[:1024]
    if data.startswith(BYTECODE):
        has_torch = b"torch\0" in data and b"vtensor" in data
        return Format(
            "MLIR bytecode", (pytorch.from_dialect if has_torch else stablehlo.from_bytecode)
        )
    if suffix == ".pt2" or (data.startswith(b"PK\3\4") and b"/archive_format" in data):
        return Format("a PyTorch export", pytorch.from_pt2)
    if suffix == ".onnx":
        return Format("an ONNX model", pytorch.from_onnx)
    if is_binary and BYTECODE in data and b"StableHLO" in data:
        return Format("a jax.export artifact", stablehlo.from_artifact)
    if not is_binary and b"!torch." in data and re.search(rb"(?m)^\s*func\.func .*!torch\.", data):
        return Format("in the torch dialect", pytorch.from_dialect)
    return None
