"""Chooses how a kernel's work is shared among threads. A schedule is data, and prints itself."""

from __future__ import annotations

from typing import TypeAlias

from compiler_bridge.analysis.dependence import (
    LIGHT_REDUCTION,
    find_contraction,
    is_contiguous,
    largest_load,
    reductions,
    row_vars,
    steps,
)
from compiler_bridge.codegen.parallel import Parallel
from compiler_bridge.codegen.rows import Rows, scratch_names
from compiler_bridge.codegen.shader import Shader
from compiler_bridge.codegen.tiled import Tiled
from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import extents, trip_count, typical
from compiler_bridge.ir.index import Var, bounds, product
from compiler_bridge.ir.ops import Op, walk
from compiler_bridge.ir.types import device_words
from compiler_bridge.passes.tiling import VECTOR, WORKGROUP, choose_team, choose_tile, power_of_two
from compiler_bridge.target import Target

Schedule: TypeAlias = Parallel | Rows | Tiled

# With fewer elements, more threads hide more latency than vectors save.
_VECTOR_ELEMENTS = 2**16
_VECTOR_REDUCTIONS = 2**18
_LONGEST_VECTOR_BODY = 200
_LONGEST_TRANSPOSED_BODY = 24
_WIDEST_SUBGROUP = 128


def choose_schedule(shader: Shader, compilation: Compilation) -> Schedule:
    plain = Parallel(_threads(shader, 1), unrolls=bool(compilation.opt_level))
    if not compilation.opt_level or shader.op.name != "core.generic":
        return plain
    if reductions(shader.op):
        contraction = find_contraction(shader.op, shader.dependence)
        if contraction is not None:
            return Tiled(choose_tile(*contraction.sizes, False)[0], contraction)
        if rows := _rows(shader, compilation.target):
            return rows
    return _vectorized(shader) or plain


def _threads(shader: Shader, each: int) -> int:
    """A small domain has small workgroups, so that it still spreads over many cores."""
    most = bounds(product(extents(shader.domain)))[1] // each
    return min(power_of_two(most), 64 if most <= 2**14 else WORKGROUP)


def _rows(shader: Shader, target: Target) -> Rows | None:
    rows, found = row_vars(shader.op, shader.dependence), reductions(shader.op)
    longest, inner = max(found, key=steps), [var for var in shader.domain if var not in rows]
    shared = tuple(op for op in found if shader.dependence[op.result] <= set(rows))
    if steps(longest) <= LIGHT_REDUCTION and trip_count(inner) <= LIGHT_REDUCTION:
        return None
    team = choose_team(longest, rows, trip_count(inner))
    if team.threads == 1 and not inner:
        return None
    arrays = {array for op in shared for array in scratch_names(op)}
    words = sum(2 if type.startswith("vec") else 1 for _, type in arrays)
    room = target.limit("maxComputeWorkgroupStorageSize") // (4 * team.threads * team.rows)
    if words * team.lanes > room:
        team = team._replace(lanes=1)
    if words > room:
        return None
    subgroups = (
        "subgroups" in target.features
        and (team.rows, team.lanes) == (1, 1)
        and team.threads >= _WIDEST_SUBGROUP
        and not any(op.attrs["ordered"] for op in shared)
        and all(x.type.dtype != "i1" for op in shared for x in op.outputs)
    )
    return Rows(team, rows, shared, subgroups)


def _crosswise(shader: Shader, ops: list[Op]) -> Var | None:
    """The variable that a transpose reads along."""
    *outer, last = shader.domain
    load = largest_load(op for op in ops if op.name == "core.load" and _strides_over(op, last))
    if load is None or 4 * typical(product(load.inputs[0].type.shape)) < trip_count(shader.domain):
        return None
    var = next((var for var in outer if is_contiguous(load, var)), None)
    return var if var and min(trip_count([var]), trip_count([last])) >= 16 else None


def _strides_over(load: Op, var: Var) -> bool:
    index = load.attrs["indices"][0]
    return not isinstance(index, int) and var in index.variables and not is_contiguous(load, var)


def _vectorized(shader: Shader) -> Parallel | None:
    ops = list(walk(shader.op.body))
    names, count = {op.name for op in ops}, trip_count(shader.domain)
    least = _VECTOR_REDUCTIONS if "core.reduce" in names else _VECTOR_ELEMENTS
    if count < least or names & {"core.for", "core.while", "core.if"}:
        return None
    last, crosswise = shader.domain[-1], _crosswise(shader, ops)
    # With four strided windows in each, neighbouring threads would read far apart.
    load = largest_load(ops)
    if "core.reduce" in names and not crosswise and load and _strides_over(load, last):
        return None
    divides = extents([last])[0] % VECTOR == 0
    if crosswise:
        blocks = divides and extents([crosswise])[0] % VECTOR == 0
        lanes = (crosswise, last) if blocks and len(ops) <= _LONGEST_TRANSPOSED_BODY else ()
        return Parallel(WORKGROUP, lanes, crosswise)
    # A buffer ends on a whole vector, so a flat kernel may write a little past its tensor.
    is_flat = len(shader.domain) == 1 and all(device_words(x.dtype) == 1 for x in shader.outputs)
    if len(ops) > _LONGEST_VECTOR_BODY or not (divides or is_flat):
        return None
    return Parallel(_threads(shader, VECTOR), (last,))
