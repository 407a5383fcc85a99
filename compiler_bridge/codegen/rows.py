"""The schedule in which a team of threads shares each row of a kernel's reductions.

A short row is written out with no loop, so what one pass loads the next finds in registers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from compiler_bridge.codegen.body import Body, Point, points_along
from compiler_bridge.codegen.code import bare
from compiler_bridge.codegen.scalar import wgsl_type
from compiler_bridge.codegen.shader import Shader
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import Index, Var, ceil_divide, minimum, product
from compiler_bridge.ir.ops import Op, ops_of, walk
from compiler_bridge.passes.tiling import Team, vector_width

_UNROLLED_OPS = 640
_MOST_UNROLLED = 8
# So many loads are under way at once in a loop.
_IN_FLIGHT = 4
_RADIX = 16


@dataclass(frozen=True)
class Rows:
    """`rows` are the variables that pick a row, and `shared` the reductions that a team shares."""

    team: Team
    rows: tuple[Var, ...]
    shared: tuple[Op, ...]
    subgroups: bool
    noun = None

    @property
    def threads(self) -> int:
        return self.team.threads * self.team.rows

    def describe(self) -> dict[str, Any]:
        return {
            "kind": "columns" if self.team.across else "rows",
            "threads": self.threads,
            "threads_per_row": self.team.threads,
            "vector": max(self.team.lanes, self.team.width),
            "joined_by": "subgroups" if self.subgroups else "barriers",
        }

    def print(self, shader: Shader) -> Body:
        return _RowPrinter(shader, self).print()


def scratch_names(reduction: Op) -> list[tuple[str, str]]:
    """The name and type of each accumulator's workgroup array. Reductions share equal ones."""
    # NVIDIA's driver misreads bools in workgroup memory.
    types = [wgsl_type(x.type.dtype).replace("bool", "i32") for x in reduction.outputs]
    return [(f"partials{k}_{type}", type) for k, type in enumerate(types)]


class _RowPrinter:
    def __init__(self, shader: Shader, schedule: Rows) -> None:
        self.shader, self.schedule, self.team = shader, schedule, schedule.team
        self.inner = [var for var in shader.domain if var not in schedule.rows]
        if self.team.across:
            lane_vars = list(schedule.rows[-1:]) if self.team.lanes > 1 else []
            stored = lane_vars
        else:
            domains = [self.inner, *(op.attrs["vars"] for op in schedule.shared)]
            lane_vars = [domain[-1] for domain in domains if self._width(domain) > 1]
            stored = [var for var in self.inner if var in lane_vars]
        shader.vectorize(lane_vars, stored[0] if stored else None)
        self.body = Body(shader)
        self.has_synchronized = False
        self.teams = product(extents(schedule.rows)) // self.team.lanes
        self.group = shader.group_number(self.body, ceil_divide(self.teams, self.team.rows))
        thread = shader.thread_number(self.body, schedule.threads)
        if self.team.across:
            self.seat, member = thread % self.team.rows, thread // self.team.rows
        else:
            self.seat, member = thread // self.team.threads, thread % self.team.threads
        self.member = self.body.define("member", member, self.team.threads)

    def _width(self, domain: Sequence[Var]) -> int:
        return 1 if self.team.across else vector_width(domain)

    def print(self) -> Body:
        body, team = self.body, self.team
        number = self.group * team.rows + self.seat
        # Spare teams repeat the last row, since every thread must reach each barrier.
        is_real = body.less(number, self.teams)
        row = body.define("row", minimum(number, self.teams - 1), self.teams)
        points = points_along(self.schedule.rows, row, team.lanes)
        per_element = []
        for op in ops_of(self.shader.op.body)[:-1]:
            if op in self.schedule.shared:
                self._reduce(op, body.distinct(op, points))
            elif self.shader.dependence[op.result].isdisjoint(self.inner):
                body.run([op], points)
            else:
                per_element.append(op)
        body.comment("Write the results.")
        if not self.inner:
            with body.when(is_real, body.less(self.member, 1)):
                body.store(points)
            return body
        for batch in self._sweep(self.inner, len(per_element), False):
            for steps, is_present in batch:
                both = [{**point, **step} for step in steps for point in points]
                body.run(per_element, both)
                with body.when(is_real, is_present):
                    body.store(both)
        return body

    def _sweep(
        self, domain: Sequence[Var], cost: int, ordered: bool
    ) -> Iterator[list[tuple[Sequence[Point], str | None]]]:
        """This thread's share of a domain, in batches of runs, each with when it is in range.

        A batch is printed once, perhaps inside a loop. Where order matters, a thread's share is
        contiguous; otherwise the team reads neighbours together.
        """
        body, threads, width = self.body, self.team.threads, self._width(domain)
        units = product(extents(domain)) // width
        share = ceil_divide(units, threads)
        room = max(_UNROLLED_OPS // (max(cost, 1) * width * self.team.lanes), 1)
        length = min(room, _IN_FLIGHT)
        is_short = isinstance(share, int) and share <= min(room, _MOST_UNROLLED)
        if ordered and not is_short:
            share = ceil_divide(share, length) * length

        def runs(turns: Sequence[Index], is_safe: bool) -> list[tuple[Sequence[Point], str | None]]:
            found: list[tuple[Sequence[Point], str | None]] = []
            for turn in turns:
                unit = self.member * share + turn if ordered else turn * threads + self.member
                is_present = None if is_safe else body.less(unit, units)
                if is_present != "false":
                    unit = unit if is_present is None else minimum(unit, units - 1)
                    found.append((points_along(domain, unit, width), is_present))
            return found

        if isinstance(share, int) and is_short:
            yield runs(range(share), False)
            return
        whole = (share if ordered else units // threads) // length
        if whole != 0:
            with body.loop("turn", whole) as turn:
                yield runs([turn * length + k for k in range(length)], not ordered)
        if not ordered and (rest := share - whole * length) != 0:
            with body.loop("turn", rest) as turn:
                yield runs([whole * length + turn], False)

    def _reduce(self, op: Op, points: Sequence[Point]) -> None:
        body = self.body
        body.comment(f"Reduce (line {op.position.line}).")
        names = [body.variables("partial", [body.get(x, p) for x in op.inputs]) for p in points]
        cost = sum(1 for _ in walk(op.body))
        for batch in self._sweep(op.attrs["vars"], cost, op.attrs["ordered"]):
            self._prefetch(op, points, [step for steps, _ in batch for step in steps])
            for steps, is_present in batch:
                partials = names
                for step in steps:
                    partials = body.evaluate_all(op.body, [{**p, **step} for p in points], partials)
                with body.when(is_present):
                    for own, texts in zip(names, partials, strict=True):
                        body.assign(own, texts)
        if self.team.threads > 1:
            self._join(op, points, names)
        for point, own in zip(points, names, strict=True):
            body.bind(op.outputs, point, own)

    def _prefetch(self, op: Op, points: Sequence[Point], steps: Sequence[Point]) -> None:
        """Start a batch's loads together, before any arithmetic waits for one."""
        loads = [x for x in ops_of(op.body) if x.name == "core.load" and not x.attrs["bound"]]
        self.body.run(loads, [{**point, **step} for step in steps for point in points])

    def _combine(
        self, op: Op, point: Point, left: Sequence[str], right: Sequence[str]
    ) -> list[str]:
        with self.body.scope():
            return self.body.evaluate(op.blocks[1], point, [*left, *right])

    def _join(self, op: Op, points: Sequence[Point], names: list[list[str]]) -> None:
        """Leave the whole team's result in every member's accumulators."""
        body, team, arrays = self.body, self.team, scratch_names(op)
        for name, type in arrays:
            size = self.schedule.threads * team.lanes
            self.shader.declarations[f"var<workgroup> {name}: array<{type}, {size}>;"] = None

        def slots(lane: int, member: Index) -> list[str]:
            slot = (
                member * team.rows + self.seat if team.across else self.seat * team.threads + member
            )
            return [
                f"{name}[{body.index(lane * self.schedule.threads + slot)}]" for name, _ in arrays
            ]

        def converted(template: str, texts: Sequence[str]) -> list[str]:
            pairs = zip(texts, op.outputs, strict=True)
            return [template.format(text) if x.type.dtype == "i1" else text for text, x in pairs]

        def write(lane: int, member: Index, partial: Sequence[str]) -> None:
            body.assign(slots(lane, member), converted("i32({})", partial))

        def gather(lane: int, members: Sequence[Index]) -> list[str]:
            partials = (converted("({} != 0)", slots(lane, member)) for member in members)
            return reduce(lambda a, b: self._combine(op, points[lane], a, b), partials)

        if self.has_synchronized:
            body.add("workgroupBarrier();")
        self.has_synchronized = True
        for lane, own in enumerate(names):
            write(lane, self.member, own)
        body.add("workgroupBarrier();")
        if self.schedule.subgroups:
            self._join_by_subgroup(op, points[0], names[0], [name for name, _ in arrays])
            return
        members: Sequence[Index] = range(team.threads)
        if team.threads > _RADIX // 2:
            leaders = 1 << (team.threads.bit_length() - 1) // 2
            each = team.threads // leaders
            # A leader takes neighbours where order matters, and otherwise avoids bank conflicts.
            apart, between = (each, 1) if op.attrs["ordered"] else (1, leaders)
            with body.when(body.less(self.member, leaders)):
                first = self.member * apart
                for lane in range(len(points)):
                    write(lane, first, gather(lane, [first + k * between for k in range(each)]))
            body.add("workgroupBarrier();")
            members = range(0, leaders * apart, apart)
        for lane, own in enumerate(names):
            body.assign(own, gather(lane, members))

    def _join_by_subgroup(self, op: Op, point: Point, own: list[str], arrays: list[str]) -> None:
        """Each subgroup joins all of the team's partial results, whichever threads it has."""
        body, self.shader.uses_subgroups = self.body, True
        body.assign(own, [f"{name}[subgroup_lane]" for name in arrays])
        later = f"var other = subgroup_lane + subgroup_size; other < {self.team.threads}u"
        with body.block(f"for ({later}; other += subgroup_size)"):
            body.assign(own, self._combine(op, point, own, [f"{name}[other]" for name in arrays]))
        with body.block("for (var apart = subgroup_size / 2u; apart > 0u; apart /= 2u)"):
            others = [f"subgroupShuffleXor({bare(name)}, apart)" for name in own]
            body.assign(own, self._combine(op, point, own, others))
