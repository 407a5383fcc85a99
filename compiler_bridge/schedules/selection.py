"""The pass that gives each kernel the first schedule that suits it, or the one that was tuned.

A schedule goes by the strides of a nest's loads and by its body, never by the name that an op had
in the source. So StableHLO, TOSA, linalg and affine loops reach the same WGSL.

Tiles are wasted on a few rows. So where a `?` size counts them, the kernel gets a *variant* with
another schedule, which a call takes if its sizes are small.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import functions, host_ops, is_static, kernels, point_count
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, clone
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.schedules import (
    attention_matrix_units,
    attention_row,
    attention_tiled,
    blocked,
    explicit,
    matrix_units,
    parallel,
    rows,
    tiled,
    transpose,
)
from compiler_bridge.schedules.attention_tiles import queries_of
from compiler_bridge.schedules.nest import Nest, Schedule
from compiler_bridge.schedules.tuning import kernel_key

SCHEDULES: list[Schedule] = [
    explicit,
    attention_matrix_units,
    attention_tiled,
    attention_row,
    matrix_units,
    tiled,
    blocked,
    rows,
    transpose,
    parallel,
]


class Candidate(NamedTuple):
    schedule: Schedule
    parameters: Any

    @property
    def label(self) -> str:
        return f"{self.schedule.__name__.rpartition('.')[2]} {json.dumps(self.parameters)}"


def candidates(nest: Nest) -> Iterator[Candidate]:
    """Only attention's own schedules know its op."""
    for schedule in SCHEDULES:
        if schedule.matches(nest):
            yield from (Candidate(schedule, own) for own in schedule.candidates(nest))
            if schedule in (explicit, attention_row):
                return


class ScheduleKernels(Pass):
    name = "schedule"
    level = Level.SCHEDULED

    def apply(self, module: Op, compilation: Compilation) -> None:
        variants: dict[str, dict[str, Any]] = {}
        for kernel in kernels(module):
            nest = Nest(kernel, compilation)
            if compilation.program_version == 2 and (spare := _spare_rows(nest)) is not None:
                small = clone(kernel, {})
                small.sym_name += "_small"
                module.body.insert_op_after(small, kernel)
                _schedule(small, Nest(small, compilation, is_small=True), compilation)
                variants[kernel.sym_name] = {"variant": small.sym_name, "size": spare}
            _schedule(kernel, nest, compilation)
        for op in (op for function in functions(module) for op in host_ops(function.body)):
            if op.name == "core.dispatch":
                op.attrs |= variants.get(op.kernel, {})


def _spare_rows(nest: Nest) -> Index | None:
    """A size that is not negative where a tiled kernel has only a few rows."""
    if not nest.is_optimized_generic:
        return None
    if attention_tiled.matches(nest):
        sides = [queries_of(nest)]
    elif nest.contraction and blocked.matches(nest):
        sides = [nest.contraction.rows.free, nest.contraction.columns.free]
    else:
        return None
    side = next((side for side in sides if not is_static(side)), None)
    return None if side is None else nest.profile.few_rows - point_count(side)


def _schedule(kernel: Op, nest: Nest, compilation: Compilation) -> None:
    found, notes = candidates(nest), {}
    if compilation.tuning is None:
        chosen = next(found)
    else:
        key, options = kernel_key(kernel, nest.is_small), list(found)
        chosen = options[compilation.tuning.choose(key, [option.label for option in options])]
        notes = {"key": key, "candidate": chosen.label, "candidates": len(options)}
    launch = chosen.schedule.build(nest, chosen.parameters)
    launch.schedule |= notes
    kernel.body.insert_op_before(launch, nest.op)
    replace(nest.op, launch.outputs)
    for op in reversed(nest.prologue):
        op.remove()
