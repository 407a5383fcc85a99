"""The pass that gives each kernel the first schedule that suits it.

A schedule goes by the strides of a nest's loads and by its body, never by the name that an op had
in the source. So StableHLO, TOSA, linalg and affine loops reach the same WGSL.
"""

from __future__ import annotations

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import kernels
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.ops import Op
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.schedules import explicit, parallel, rows, tiled, transpose
from compiler_bridge.schedules.nest import Nest, Schedule

SCHEDULES: list[Schedule] = [explicit, tiled, rows, transpose, parallel]


class ScheduleKernels(Pass):
    name = "schedule"
    level = Level.SCHEDULED

    def apply(self, module: Op, compilation: Compilation) -> None:
        for kernel in kernels(module):
            nest = Nest(kernel, compilation)
            schedule, parameters = next(
                (schedule, parameters)
                for schedule in SCHEDULES
                if schedule.matches(nest)
                for parameters in schedule.candidates(nest)
            )
            launch = schedule.build(nest, parameters)
            kernel.body.insert_op_before(launch, nest.op)
            replace(nest.op, launch.outputs)
            for op in reversed(nest.prologue):
                op.remove()
