"""The `linalg` dialect, on tensors and on memrefs."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from compiler_bridge.ir.ops import Op
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.linalg import (
    contraction,
    elementwise,
    generic,
    packing,
    softmax,
)
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.source_ops import check_operands


def _on_buffers_too(rule: Rule) -> Rule:
    def either(b: Lowering, op: Op, *operands: Any) -> Any:
        if any(isinstance(x, Memref) for x in operands):
            # A program on tensors need not wait for the loop analysis to be imported.
            return import_module(f"{__name__}.buffers").on_buffers(b, op, rule, operands)
        check_operands(rule, op, operands, on_tuples=False)
        return rule(b, op, *operands)

    return either


_ON_TENSORS = generic.RULES | elementwise.RULES | contraction.RULES | packing.RULES | softmax.RULES
HARMLESS = {"doc", "library_call"}
RULES = {name: _on_buffers_too(rule) for name, rule in _ON_TENSORS.items()}
