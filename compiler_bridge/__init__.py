"""Compiles MLIR to WGSL. These names, and `compiler_bridge.runtime`, are the public API."""

from compiler_bridge.api import compile_mlir
from compiler_bridge.diagnostics import CompileError, Diagnostic
from compiler_bridge.limits import Limits
from compiler_bridge.program.format import Program
from compiler_bridge.target import Target

__all__ = ["CompileError", "Diagnostic", "Limits", "Program", "Target", "compile_mlir"]
