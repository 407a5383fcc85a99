"""What people paste that cannot be compiled, and what to do instead."""

from __future__ import annotations

import re

from compiler_bridge.diagnostics import START, CompileError, Diagnostic
from compiler_bridge.ir.ops import Op, arguments
from compiler_bridge.ir.types import ELEMENTS, Type
from compiler_bridge.reader.advice import unsupported_op
from compiler_bridge.reader.parser import Parser
from compiler_bridge.reader.scanner import shortened

_IMPORT = "`mlir-webgpu import FILE -o model.mlir`"
_BYTECODE = (
    f"this is MLIR bytecode, not text: convert it with {_IMPORT} or `mlir-opt FILE`, or export "
    "text with JAX's `exported.mlir_module()` or torch-mlir's `str(module)`"
)
_TORCH = (
    f"the torch dialect is not supported: convert the file with {_IMPORT}, or export with "
    'torch-mlir\'s `fx.export_and_import(model, *inputs, output_type="linalg-on-tensors")`'
)
_ELIDED = (
    "this constant's elements were left out when the text was printed. If the text is a stage, go "
    "back to its source. If it is an export, export it again with `str(module)`, without "
    "`large_elements_limit` or `--mlir-elide-elementsattrs-if-larger`"
)


def check_is_text(source: str) -> None:
    head = source[:64]
    if re.match(r"ML[^\x00-\x7f]R", head):
        raise CompileError.at(START, _BYTECODE)
    if "\0" in head:
        raise CompileError.at(START, "this is not MLIR text: it is binary, or not saved as UTF-8")
    if head.lstrip("\ufeff \r\n").startswith("HloModule"):
        message = "this is XLA's HLO text, not MLIR: export with JAX's `lowered.as_text()`"
        raise CompileError.at(START, message)


def unsupported(p: Parser) -> list[Diagnostic]:
    """What no lowering can be given. Unknown ops are listed too, as the lowering will not run."""
    found = [Diagnostic.at(p.position(start), _ELIDED) for start in p.resources.elided()]
    reasons: dict[int, str | None] = {}
    refused = set()
    for op in p.ops:
        if op.name.startswith("torch."):
            return [Diagnostic.at(op.position, f"{shortened(op.name)}: {_TORCH}")]
        if reason := _op_reason(op, reasons):
            found.append(Diagnostic.at(op.position, f"{shortened(op.name)}: {reason}"))
            refused.add(op)
    if found:
        found += [
            Diagnostic.at(op.position, f"{shortened(op.name)}: {unsupported_op(op.name)}")
            for op in p.unknown_ops
            if op not in refused
        ]
    return sorted(found, key=lambda diagnostic: (diagnostic.line, diagnostic.column))


def _op_reason(op: Op, reasons: dict[int, str | None]) -> str | None:
    values = op.outputs
    if op.regions:
        values = [*values, *(value for block in op.blocks for value in arguments(block))]
    for value in values:
        type = value.type
        if id(type) not in reasons:
            reasons[id(type)] = _type_reason(type)
        if reason := reasons[id(type)]:
            return reason
    return None


def _type_reason(type: Type) -> str | None:
    dtype = type.dtype
    if dtype in ELEMENTS:
        return None
    if type.container == "tuple":
        return next(filter(None, map(_type_reason, type.members)), None)
    if dtype.startswith("!torch."):
        return _TORCH
    if dtype.startswith("!quant."):
        return "of the quantized types, only ranked tensors of !quant.uniform are supported"
    if type.container == "opaque":
        return None
    instead = "f16, bf16 or f32" if "f" in dtype else "an integer of 4, 8, 16, 32 or 64 bits"
    if dtype.startswith("complex"):
        instead = "complex<f32>"
    return f"the element type {shortened(dtype)} is not supported: convert to {instead} first"
