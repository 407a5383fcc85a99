"""The whole compiler: text, through every pass in order, to a Program."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import START, CompileError
from compiler_bridge.ir.ops import Op
from compiler_bridge.legalize import LEGALIZE
from compiler_bridge.legalize.hide_constant_errors import HideConstantErrors
from compiler_bridge.legalize.lower_storage import LowerStorage
from compiler_bridge.limits import Limits
from compiler_bridge.lowering.driver import LowerToCore
from compiler_bridge.lowering.entry import describe
from compiler_bridge.passes.check_sizes import CheckSizes
from compiler_bridge.passes.control.bound_loops import BoundLoops
from compiler_bridge.passes.control.thread_loops import ThreadLoops
from compiler_bridge.passes.fusion.fuse import Fuse
from compiler_bridge.passes.layout.flatten import Flatten
from compiler_bridge.passes.layout.limit_bindings import LimitBindings
from compiler_bridge.passes.layout.pack_operands import PackOperands
from compiler_bridge.passes.layout.skip_inserted_zeros import SkipInsertedZeros
from compiler_bridge.passes.memory.assign_buffers import AssignBuffers
from compiler_bridge.passes.memory.reuse_buffers import ReuseBuffers
from compiler_bridge.passes.outline_kernels import OutlineKernels
from compiler_bridge.passes.split_reductions import SplitReductions
from compiler_bridge.program.assembly import assemble
from compiler_bridge.program.format import Program
from compiler_bridge.reader import read
from compiler_bridge.schedules.selection import ScheduleKernels
from compiler_bridge.stages import READ, Stages
from compiler_bridge.target import Target

if TYPE_CHECKING:
    from xdsl.pattern_rewriter import RewritePattern

PASSES: list[Pass] = [
    # Every dialect becomes small generics, which are then merged into kernels.
    LowerToCore(),
    ThreadLoops(),
    BoundLoops(),
    Fuse(),
    CheckSizes(),
    LimitBindings(),
    SkipInsertedZeros(),
    # Strides are plain once loads are flat, and the next two passes go by strides.
    Flatten(),
    PackOperands(),
    SplitReductions(),
    # Equal kernels become one here, so each is legalized and printed once.
    OutlineKernels(),
    *LEGALIZE,
    # A schedule copies a body many times over, so it comes once the body is legal.
    ScheduleKernels(),
    LowerStorage(),
    HideConstantErrors(),
    AssignBuffers(),
    ReuseBuffers(),
]
PASS_NAMES = [step.name for step in PASSES]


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
    )
    for name in patterns or ():
        _check_name(name, [READ, *PASS_NAMES])
    record = Stages(compilation.limits, stages, patterns or {})
    with _guarded(record, compilation):
        module = _run(source, PASSES, compilation, record)
        program = assemble(module, compilation)
    record.count_program(program)
    program.diagnostics, program.stages = compilation.warnings, record.printed
    return program


def run_passes(source: str, names: Sequence[str], compilation: Compilation) -> list[dict[str, str]]:
    """The IR as it was read, and after each of the named passes.

    A legalization pass also runs on source ops. Any other needs those before it in the pipeline,
    so they run too.
    """
    chosen: list[Pass] = []
    for name in names:
        _check_name(name, PASS_NAMES)
        position = PASS_NAMES.index(name)
        if PASSES[position] in LEGALIZE:
            chosen.append(PASSES[position])
        else:
            chosen += [step for step in PASSES[: position + 1] if step not in chosen]
    record = Stages(compilation.limits, True, {})
    with _guarded(record, compilation):
        _run(source, chosen, compilation, record)
    return record.printed


def signatures(source: str, limits: Limits) -> list[dict[str, Any]]:
    """The name, arguments and results of each function."""
    return describe(read(source, limits))


def _run(source: str, passes: Sequence[Pass], compilation: Compilation, record: Stages) -> Op:
    module = read(source, compilation.limits)
    record.finish(READ, module)
    for step in passes:
        step.apply(module, compilation)
        record.finish(step.name, module, step.level)
    return module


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


def _check_name(name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise CompileError.at(START, f"there is no pass '{name}'; there are: {', '.join(known)}")


@contextmanager
def _guarded(record: Stages, compilation: Compilation) -> Iterator[None]:
    """Any failure becomes a diagnostic."""
    try:
        yield
    except RecursionError:
        depth = compilation.limits.max_depth
        message = f"calls and regions together nest too deeply (the limit max_depth is {depth})"
        raise CompileError.at(START, message) from None
    except (CompileError, MemoryError):
        raise
    except Exception as error:
        raise CompileError.at(START, record.blame(error)) from error
