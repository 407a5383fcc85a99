"""Runs passes. After each, the IR may be verified, printed, or given to a caller's pattern."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import START, CompileError, Position, Refusal
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.ops import Op, walk
from compiler_bridge.program.format import Program
from compiler_bridge.resuming import mark_stage, resume, verify_module

if TYPE_CHECKING:
    from xdsl.ir import Operation
    from xdsl.pattern_rewriter import RewritePattern

READ = "read"
USER_PATTERN = "user-pattern"
VERIFY_EACH = "MLIR_WEBGPU_VERIFY" in os.environ
"""Whether to verify the IR after every pass, as the tests do."""


def _place(position: Position, inserted: Operation) -> None:
    """A pattern's new ops stand where the op that it matched stood."""
    for op in inserted.walk():
        if isinstance(op, Op) and op.position is START:
            op.position = position


def _apply(pattern: RewritePattern, module: Op) -> None:
    """Offer the pattern each op once."""
    # It brings in xDSL's builtin dialect, which takes longer to import than most compiles.
    from xdsl.pattern_rewriter import PatternRewriter

    for op in list(walk(module.body)):
        if op.parent is None:
            continue
        rewriter = PatternRewriter(op)
        rewriter.operation_insertion_handler.append(partial(_place, op.position))
        try:
            pattern.match_and_rewrite(op, rewriter)
        except Exception as error:
            message = f"your pattern failed on {op.name} ({type(error).__name__}: {error})"
            raise CompileError.at(op.position, message) from error
    # An op that was inserted behind the rewriter's back takes the position of its neighbour.
    position = START
    for op in reversed(list(walk(module.body))):
        position = op.position = position if op.position is START else op.position


class Stages:
    def __init__(
        self, compilation: Compilation, prints: bool, patterns: Mapping[str, RewritePattern]
    ) -> None:
        self.printed: list[dict[str, str]] = []
        self._compilation, self._prints, self._patterns = compilation, prints, patterns
        self._limits = compilation.limits
        self._bytes = 0
        self._last, self._level = READ, Level.SOURCE
        self._was_rewritten = False
        self._position = START

    def start(self, module: Op, level: Level) -> Op:
        """Take a module as it was read."""
        self._level, self._position = level, module.position
        if level > Level.SOURCE:
            resume(module, level, self._compilation)
        self._finish(READ, module)
        return module

    def run(self, module: Op, passes: Iterable[Pass]) -> None:
        for step in passes:
            step.apply(module, self._compilation)
            if step.level == Level.TENSORS or self._level > Level.SOURCE:
                self._level = step.level or self._level
                mark_stage(module, step.name, self._compilation)
            if VERIFY_EACH:
                self._verify(module, f"internal compiler error: '{step.name}' left invalid IR")
            self._finish(step.name, module)

    def _finish(self, name: str, module: Op) -> None:
        self._last = name
        self._print(name, module)
        if name in self._patterns:
            self._was_rewritten = True
            _apply(self._patterns[name], module)
            self._verify(module, "your pattern left invalid IR")
            self._print(USER_PATTERN, module)

    def _verify(self, module: Op, blame: str) -> None:
        try:
            verify_module(module, self._level)
        except CompileError as error:
            found = [replace(x, message=f"{blame}: {x.message}") for x in error.diagnostics]
            raise CompileError(found) from None

    def _print(self, name: str, module: Op) -> None:
        if self._prints:
            from compiler_bridge.ir.printer import print_module

            self.printed.append({"name": name, "ir": print_module(module)})
            self._count(len(self.printed[-1]["ir"]))

    def count_program(self, program: Program) -> None:
        self._count(sum(len(kernel["wgsl"]) for kernel in program.kernels))
        self._count(sum(len(constant["data"] or b"") for constant in program.constants))

    def _count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > (limit := self._limits.max_output_bytes):
            raise CompileError.at(
                START, f"the output is over the limit max_output_bytes of {limit}"
            )

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Any failure becomes a diagnostic."""
        try:
            yield
        except RecursionError:
            depth = self._limits.max_depth
            message = f"calls and regions together nest too deeply (the limit max_depth is {depth})"
            raise CompileError.at(START, message) from None
        except (CompileError, MemoryError):
            raise
        except Refusal as refusal:
            raise CompileError.at(self._position, f"after '{self._last}': {refusal}") from refusal
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            message = f"internal compiler error after the stage '{self._last}' ({detail})"
            if self._was_rewritten:
                message = f"your pattern left IR that cannot be compiled ({detail})"
            raise CompileError.at(START, message) from error
