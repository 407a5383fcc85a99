"""Runs small kernels that do not need each other in one dispatch, each in its own workgroups.

A dispatch costs about 2 us on an H100, however little it does.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache

from xdsl.ir import Block

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.analysis.workgroups import needs_whole_workgroup, workgroup_bytes
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import HOST_CONTROL, extents, functions, host_ops, kernels, launch_of
from compiler_bridge.ir.index import Var, bounds
from compiler_bridge.ir.ops import (
    Op,
    Value,
    add_arguments,
    append,
    arguments,
    clone,
    name_of,
    new_block,
    only_user,
    ops_of,
    producer,
    set_name,
    walk,
)
from compiler_bridge.ir.rewriting import replace
from compiler_bridge.schedules.builder import KernelBuilder

_MOST_MEMBERS = 4
# A dispatch moves past no more than so many others, since its results then live for longer.
_REACH = 8


@dataclass
class _Batch:
    """`place` counts the dispatches before its first member, which is where it will run."""

    place: int
    members: list[Op] = field(default_factory=list)


class SideBySide(Pass):
    name = "side-by-side"

    def apply(self, module: Op, compilation: Compilation) -> None:
        if not compilation.opt_level:
            return
        merger = _Merger(module, compilation)
        for function in functions(module):
            ops = host_ops(function.body)
            blocks = [block for op in ops if op.name in HOST_CONTROL for block in op.blocks]
            if sum(op.name == "core.dispatch" for op in ops) >= compilation.profile.many_dispatches:
                blocks.append(function.body)
            at_load = Constness(function, compilation.storage).sources if blocks else {}
            for block in blocks:
                for batch in merger.batches(block, at_load):
                    merger.merge(batch.members)
        used = {
            op.kernel
            for function in functions(module)
            for op in host_ops(function.body)
            if op.name == "core.dispatch"
        }
        for kernel in merger.absorbed - used:
            merger.kernels[kernel].remove()


def _reads(dispatch: Op) -> Sequence[Value]:
    return dispatch.inputs[: len(dispatch.inputs) - dispatch.updated]


def _aliases(x: Value) -> Iterator[Op]:
    """The ops behind a tensor that run nothing, and so may stand anywhere, last first."""
    while (op := producer(x)) and op.name in ("core.reshape", "core.constant"):
        yield op
        if not op.inputs:
            return
        x = op.inputs[0]


class _Merger:
    def __init__(self, module: Op, compilation: Compilation) -> None:
        self.target, self.profile = compilation.target, compilation.profile
        self.kernels = {op.sym_name: op for op in kernels(module)}
        self.absorbed: set[str] = set()
        self._made: dict[Hashable, str] = {}
        self._is_small = cache(self._is_small_kernel)

    def _launch(self, dispatch: Op) -> Op:
        return launch_of(self.kernels[dispatch.kernel])

    def _is_small_kernel(self, name: str) -> bool:
        launch = launch_of(self.kernels[name])
        groups, ops = extents(launch.vars)[0], list(walk(launch.body))
        is_few = isinstance(groups, int) and 0 < groups <= self.profile.side_by_side_groups
        is_plain = not any(op.name in ("kernel.function", "core.assert") for op in ops)
        return is_few and is_plain and len(ops) <= self.profile.kernel_ops

    def batches(self, block: Block, at_load: Mapping[Op, object]) -> list[_Batch]:
        batches: list[_Batch] = []
        places: dict[Op | None, int] = {}
        for op in ops_of(block):
            if op.name in ("core.reshape", "core.constant"):
                places[op] = max((places.get(producer(x), -1) for x in op.inputs), default=-1)
                continue
            batch = _Batch(len(batches))
            if op.name == "core.dispatch" and op not in at_load and self._may_move(op):
                ready = max((places.get(producer(x), -1) for x in op.inputs), default=-1)
                nearby = batches[max(ready + 1, len(batches) - _REACH) :]
                batch = next((x for x in nearby if self._has_room(x.members, op)), batch)
                batch.members.append(op)
            if batch.place == len(batches):
                batches.append(batch)
            places[op] = batch.place
        return [batch for batch in batches if len(batch.members) > 1]

    def _may_move(self, op: Op) -> bool:
        """What it overwrites must have no other reader, or that would need a copy."""
        updated = op.inputs[len(_reads(op)) :]
        is_alone = all(only_user(x) and not any(_aliases(x)) for x in updated)
        return is_alone and "variant" not in op.attrs and self._is_small(op.kernel)

    def _has_room(self, members: Sequence[Op], op: Op) -> bool:
        if not 0 < len(members) < _MOST_MEMBERS:
            return False
        together = [*members, op]
        launches = list(map(self._launch, together))
        threads = max(map(_threads, launches))
        tensors = {x for own in together for x in (*_reads(own), *own.outputs)}
        return (
            len({repr(own.words) for own in together if own.words}) <= 1
            and len(tensors) <= self.target.limit("maxStorageBuffersPerShaderStage")
            and sum(map(workgroup_bytes, launches))
            <= self.target.limit("maxComputeWorkgroupStorageSize")
            and not any(_threads(x) < threads and needs_whole_workgroup(x) for x in launches)
        )

    def merge(self, members: Sequence[Op]) -> None:
        first = members[0]
        assert first.parent is not None
        for alias in (
            x for op in members[1:] for own in op.inputs for x in list(_aliases(own))[::-1]
        ):
            if alias.parent is first.parent and not alias.is_before_in_block(first):
                first.parent.insert_op_before(first.parent.detach_op(alias), first)
        reads = list(dict.fromkeys(x for op in members for x in _reads(op)))
        updated = [x for op in members for x in op.inputs[len(_reads(op)) :]]
        results = [x for op in members for x in op.outputs[: op.updated]]
        results += [x for op in members for x in op.outputs[op.updated :]]
        key = tuple((op.kernel, *map(reads.index, _reads(op))) for op in members)
        if key not in self._made:
            self._made[key] = self._add_kernel(members, reads, updated, results)
        attrs = {
            "kernel": self._made[key],
            "updated": len(updated),
            "words": max((op.words for op in members), key=len),
            "lines": sorted({line for op in members for line in op.lines}),
            "flops": sum(op.flops for op in members),
            "bytes": sum(op.bytes for op in members),
        }
        merged = Op(
            first.name, [*reads, *updated], [x.type for x in results], attrs, (), first.position
        )
        first.parent.insert_op_before(merged, first)
        new = dict(zip(results, merged.outputs, strict=True))
        for op in members:
            self.absorbed.add(op.kernel)
            replace(op, [new[x] for x in op.outputs])

    def _add_kernel(
        self,
        members: Sequence[Op],
        reads: Sequence[Value],
        updated: Sequence[Value],
        results: Sequence[Value],
    ) -> str:
        launches, position = list(map(self._launch, members)), members[0].position
        outer, inner = new_block(), new_block()
        given = dict(
            zip(
                (*reads, *results),
                [
                    *add_arguments(outer, (x.type for x in reads)),
                    *add_arguments(inner, (x.type for x in results)),
                ],
                strict=True,
            )
        )
        for k, x in enumerate(reads):
            set_name(given[x], f"in{k}_{name_of(x)}" if name_of(x) else f"in{k}")
        for k, x in enumerate(results):
            set_name(given[x], f"out{k}")
        counts = [bounds(extents(launch.vars)[0])[1] for launch in launches]
        group, thread = (
            Var.below("group", sum(counts)),
            Var.below("thread", max(map(_threads, launches))),
        )
        b, start = KernelBuilder(inner, position), 0
        # Each member is in the `else` of the last. WGSL would refuse a barrier that merely came
        # after an `if` in which some threads return.
        earlier = ExitStack()
        for op, launch, count in zip(members, launches, counts, strict=True):
            taken = (
                *arguments(self.kernels[op.kernel].body)[: len(_reads(op))],
                *arguments(launch.body),
            )
            mapping = {
                own: given[x] for own, x in zip(taken, (*_reads(op), *op.outputs), strict=True)
            }
            b.comment(f"Workgroups {start} to {start + count - 1} run {op.kernel}.")
            is_its_group = b.less(group.expr, start + count)
            with b.when(is_its_group), b.when(b.less(thread.expr, _threads(launch))):
                for var, index in zip(launch.vars, (group.expr - start, thread.expr), strict=True):
                    b.add_indexed("kernel.let", (), [index], vars=(var,), guarded=False)
                for own in ops_of(launch.body)[:-1]:
                    append(b.block, clone(own, mapping))
            start += count
            if is_its_group is not None:
                earlier.enter_context(b.otherwise())
        earlier.close()
        b.end()
        schedule = {"kind": "side by side", "threads": thread.extent, "kernels": len(members)}
        types, attrs = [x.type for x in results], {"vars": (group, thread), "schedule": schedule}
        launch = Op(
            "kernel.launch",
            add_arguments(outer, (x.type for x in updated)),
            types,
            attrs,
            [inner],
            position,
        )
        outer.add_ops([launch, Op("core.yield", launch.outputs, position=position)])
        stems = dict.fromkeys(op.kernel.rpartition("_")[0] for op in members)
        name = f"{'_and_'.join(stems)}_{len(self.kernels)}"
        self.kernels[name] = Op("core.kernel", (), (), {"sym_name": name}, [outer], position)
        last = self.kernels[members[-1].kernel]
        assert last.parent is not None
        last.parent.insert_op_after(self.kernels[name], last)
        return name


def _threads(launch: Op) -> int:
    return bounds(extents(launch.vars)[1])[1]
