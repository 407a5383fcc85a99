"""The first step of the pipeline alone, for an engine that evaluates the IR itself."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import functions
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.pipeline import PASSES, read_source
from compiler_bridge.program.tensor_ir import tensor_ir
from compiler_bridge.stages import Stages

if TYPE_CHECKING:
    from xdsl.pattern_rewriter import RewritePattern


def lower_to_tensors(
    source: str, compilation: Compilation, patterns: Mapping[str, RewritePattern]
) -> dict[str, Any]:
    """The function before fusion and legalization, as JSON. Later patterns do not reach it."""
    record = Stages(compilation, False, patterns)
    with record.guarded():
        module, level = read_source(source, compilation.limits)
        if level > Level.TENSORS:
            message = "the CPU engine runs a stage only from before outline-kernels"
            raise CompileError.at(module.position, message)
        record.run(record.start(module, level), PASSES[: level == Level.SOURCE])
        return tensor_ir(functions(module)[0])
