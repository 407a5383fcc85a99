"""`compile_mlir`: text, through the pipeline, to a Program."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from compiler_bridge.compilation import Compilation
from compiler_bridge.garbage import collecting_seldom
from compiler_bridge.limits import Limits
from compiler_bridge.pipeline import pass_name, read_source, remaining_passes
from compiler_bridge.program.assembly import assemble
from compiler_bridge.program.format import Program
from compiler_bridge.stages import READ, Stages
from compiler_bridge.target import Target
from compiler_bridge.tuning import Tuning

if TYPE_CHECKING:
    from xdsl.pattern_rewriter import RewritePattern


def compile_mlir(
    source: str,
    *,
    function: str | None = None,
    input_types: Sequence[str] | None = None,
    target: Target | None = None,
    opt_level: int = 1,
    assume_finite: bool = False,
    stages: bool = False,
    limits: Limits | None = None,
    patterns: Mapping[str, RewritePattern] | None = None,
    program_version: int | None = None,
    functions: Sequence[str] | None = None,
    parameters: Sequence[str] | None = None,
    donate: Sequence[str | int] | None = None,
    tuning: Mapping[str, Any] | None = None,
) -> Program:
    """Compile a function of an MLIR module, or raise `CompileError`. See docs/python.md.

    `patterns` maps "read", or a pass's name, to an xDSL pattern that is applied after it.
    """
    _check_arguments(source, input_types, target, limits)
    compilation = Compilation(
        function,
        None if input_types is None else list(input_types),
        target or Target(),
        opt_level,
        assume_finite,
        limits or Limits(),
        functions=functions or (),
        parameters=parameters or (),
        donate=donate or (),
        program_version=program_version,
        tuning=None if tuning is None else Tuning.from_json(tuning),
    )
    after = {name if name == READ else pass_name(name): x for name, x in (patterns or {}).items()}
    record = Stages(compilation, stages, after)
    with record.guarded(), collecting_seldom():
        module = record.start(*read_source(source, compilation.limits))
        record.run(module, remaining_passes(module))
        program = assemble(module, compilation)
    record.count_program(program)
    program.diagnostics, program.stages = compilation.warnings, record.printed
    return program


def _check_arguments(source: object, input_types: object, target: object, limits: object) -> None:
    if not isinstance(source, str):
        raise TypeError(
            f"source must be MLIR text, not {type(source).__name__}: "
            "use path.read_text(), data.decode() or str(module)"
        )
    if isinstance(input_types, str):
        raise TypeError('input_types must be a list with a type for each argument: ["2x3xf32"]')
    for name, value, kind in (("target", target, Target), ("limits", limits, Limits)):
        if value is not None and not isinstance(value, kind):
            raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
