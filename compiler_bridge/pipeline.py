"""The whole compiler: every pass, in order. `docs/architecture.md` says what each does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.diagnostics import START, CompileError, Position
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.ops import Op
from compiler_bridge.legalize import LEGALIZE
from compiler_bridge.legalize.hide_constant_errors import HideConstantErrors
from compiler_bridge.legalize.lower_storage import LowerStorage
from compiler_bridge.limits import Limits
from compiler_bridge.lowering.driver import LowerToCore
from compiler_bridge.lowering.entry import describe
from compiler_bridge.passes.check_sizes import CheckSizes
from compiler_bridge.passes.control.batch_turns import BatchTurns
from compiler_bridge.passes.control.bound_loops import BoundLoops
from compiler_bridge.passes.control.thread_loops import ThreadLoops
from compiler_bridge.passes.fusion.fuse import Fuse
from compiler_bridge.passes.fusion.fuse_attention import FuseAttention
from compiler_bridge.passes.fusion.fuse_siblings import FuseSiblings
from compiler_bridge.passes.layout.flatten import Flatten
from compiler_bridge.passes.layout.limit_bindings import LimitBindings
from compiler_bridge.passes.layout.pack_operands import PackOperands
from compiler_bridge.passes.layout.skip_inserted_zeros import SkipInsertedZeros
from compiler_bridge.passes.memory.assign_buffers import AssignBuffers
from compiler_bridge.passes.memory.expand_dispatches import ExpandDispatches
from compiler_bridge.passes.memory.reuse_buffers import ReuseBuffers
from compiler_bridge.passes.memory.split_tensors import SplitTensors
from compiler_bridge.passes.outline_kernels import OutlineKernels
from compiler_bridge.passes.split_reductions import SplitReductions
from compiler_bridge.reader import read
from compiler_bridge.resuming import describe_stage, verify_module
from compiler_bridge.schedules.selection import ScheduleKernels
from compiler_bridge.schedules.side_by_side import SideBySide
from compiler_bridge.stages import Stages

PASSES: list[Pass] = [
    # Every dialect becomes small generics, which are then merged into kernels.
    LowerToCore(),
    ThreadLoops(),
    BoundLoops(),
    BatchTurns(),
    FuseAttention(),
    Fuse(),
    FuseSiblings(),
    # Only now is it known which tensors are stored.
    SplitTensors(),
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
    SideBySide(),
    LowerStorage(),
    HideConstantErrors(),
    AssignBuffers(),
    ReuseBuffers(),
    ExpandDispatches(),
]
PASS_NAMES = [step.name for step in PASSES]
_FORMER_NAMES = {"skip-holes": SkipInsertedZeros.name}


def pass_name(name: str, position: Position = START) -> str:
    """The present name of a pass that must exist."""
    if name not in PASS_NAMES and name not in _FORMER_NAMES:
        known = ", ".join(PASS_NAMES)
        raise CompileError.at(position, f"there is no pass {name!r}; the passes are {known}")
    return _FORMER_NAMES.get(name, name)


def remaining_passes(module: Op) -> list[Pass]:
    """A stage's text says which pass it has reached, and the pipeline goes on from there."""
    if module.name != "core.module":
        return PASSES
    return PASSES[PASS_NAMES.index(pass_name(module.attrs["after"], module.position)) + 1 :]


def read_source(source: str, limits: Limits) -> tuple[Op, Level]:
    """A source or a stage, and its level. A stage is verified, since anyone may have written it."""
    module = read(source, limits)
    done = PASSES[: len(PASSES) - len(remaining_passes(module))]
    level = max((step.level for step in done if step.level), default=Level.SOURCE)
    verify_module(module, level)
    return module, level


def run_passes(
    source: str, names: Sequence[str] | None, compilation: Compilation
) -> list[dict[str, str]]:
    """The IR as it was read, and after each of the named passes, or of all.

    A legalization pass also runs on source ops. Any other needs those before it, so they run too.
    """
    record = Stages(compilation, True, {})
    with record.guarded():
        module = record.start(*read_source(source, compilation.limits))
        remaining = remaining_passes(module)
        chosen = remaining if names is None else []
        for name in map(pass_name, names or ()):
            step = PASSES[PASS_NAMES.index(name)]
            if step not in remaining:
                raise CompileError.at(module.position, f"this stage is past the pass {name!r}")
            if step in LEGALIZE and remaining is PASSES and PASSES[0] not in chosen:
                chosen.append(step)
            else:
                chosen += [x for x in remaining[: remaining.index(step) + 1] if x not in chosen]
        record.run(module, chosen)
    return record.printed


def signatures(source: str, limits: Limits) -> list[dict[str, Any]]:
    """The name, arguments and results of each function."""
    module, _ = read_source(source, limits)
    return describe_stage(module) if module.name == "core.module" else describe(module)
