"""Copies a nest's scalar ops into a launch, for several points of its domain at once.

A *point* gives each of the nest's variables an index in terms of the launch's own. An op is copied
once for each distinct value of the variables that it depends on, so points share all that they can.
"""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from xdsl.ir import Block

from compiler_bridge.ir.core import MOST_GROUPS, VECTOR, bound_values, extents, number, own_operands
from compiler_bridge.ir.definitions.definition import INDEXED
from compiler_bridge.ir.index import (
    Index,
    Var,
    bounds,
    delinearize,
    recombine,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import (
    Op,
    Value,
    append,
    arguments,
    inherit_name,
    name_of,
    new_block,
    ops_of,
    set_name,
    yielded,
)
from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.schedules.builder import KernelBuilder
from compiler_bridge.schedules.code_size import code_size
from compiler_bridge.schedules.nest import Nest

Point: TypeAlias = Mapping[Var, Index]
Values: TypeAlias = Sequence[Value]

_SHORT_LOOP = 16


def point_at(domain: Sequence[Var], position: Index) -> dict[Var, Index]:
    """The point at a row-major position."""
    return dict(zip(domain, delinearize(position, extents(domain)), strict=True))


def points_along(domain: Sequence[Var], run: Index, width: int) -> list[dict[Var, Index]]:
    """The points of one run of `width` along a domain's last axes, given the run's number."""
    if width == 1:
        return [point_at(domain, run)]
    shape = extents(domain)
    if isinstance(shape[-1], int) and shape[-1] < width:
        outer_points = points_along(domain[:-1], run, width // shape[-1])
        return [{**point, domain[-1]: k} for point in outer_points for k in range(shape[-1])]
    *outer, last = delinearize(run, [*shape[:-1], shape[-1] // width])
    return [dict(zip(domain, [*outer, last * width + k], strict=True)) for k in range(width)]


def located(index: Index, point: Point) -> Index:
    """An index at a point, with any position that the point took apart joined again."""
    index = substitute(index, point)
    return recombine(index) if len(variables(index)) < len(getattr(index, "terms", ())) else index


class LaunchBuilder(KernelBuilder):
    """Builds the launch that replaces a nest. `group` and `thread` are the running thread's."""

    def __init__(self, nest: Nest, groups: Index, threads: int) -> None:
        super().__init__(new_block(x.type for x in nest.op.outputs), nest.op.position)
        self.nest = nest
        self.outputs = [set_name(x, f"out{k}") for k, x in enumerate(arguments(self.block))]
        self._vars = (Var.below("group", groups), Var.below("thread", threads))
        self.group, self.thread = (0 if var.extent == 1 else var.expr for var in self._vars)
        self._memories = dict(zip(arguments(nest.op.body), self.outputs, strict=False))
        self._data_indices: dict[Hashable, Index] = {}
        self.run(nest.prologue, [{}])
        if bounds(groups)[1] > MOST_GROUPS:
            self.group = self.let("group", self.group, groups, guarded=True)

    def finish(self, kind: str, **details: Any) -> Op:
        """The launch. `details` tell a reader how the work is shared."""
        self.end()
        old = self.nest.op
        schedule = {"kind": kind, "threads": self._vars[1].extent, **details}
        attrs = {"vars": self._vars, "schedule": schedule}
        types = [x.type for x in old.outputs]
        return Op("kernel.launch", old.inputs, types, attrs, [self.block], old.position)

    @contextmanager
    def function(
        self, name: str, indices: Mapping[str, Index], types: Mapping[str, Type] | None = None
    ) -> Iterator[list[Any]]:
        """A `kernel.function`. It is given its indices, below these extents, and its arguments."""
        own = tuple(Var.below(*entry) for entry in indices.items())
        block, outer = new_block((types or {}).values()), self.known
        self.known = {}
        with self.inside(block) as given:
            self.run(self.nest.prologue, [{}])
            yield [*(var.expr for var in own), *map(set_name, given, types or ())]
        self.known = outer
        self.add("kernel.function", (), (), [block], sym_name=name, vars=own)

    def invoke(
        self, name: str, indices: Sequence[Index], values: Values = (), dtype: str | None = None
    ) -> Op:
        types = [scalar(dtype)] if dtype else []
        return self.add_indexed("kernel.call", values, indices, types, callee=name)

    # The nest's values, at points.

    def _key(self, value: Value, point: Point) -> Hashable:
        return (value, *map(point.__getitem__, self.nest.dependence[value]))

    def get(self, value: Value, point: Point) -> Value:
        """A value's copy. A tensor from outside the nest is its own."""
        copy = self.known.get(self._key(value, point))
        return self._memories.get(value, value) if copy is None else copy

    def bind(self, values: Iterable[Value], point: Point, copies: Iterable[Value]) -> None:
        for value, copy in zip(values, copies, strict=True):
            self.known[self._key(value, point)] = copy

    def distinct(self, op: Op, points: Sequence[Point]) -> Sequence[Point]:
        """One point for each result of the op that is not known yet."""
        if not op.results:
            return points
        keyed = {self._key(op.result, point): point for point in points}
        return [point for key, point in keyed.items() if key not in self.known]

    def run(self, ops: Iterable[Op], points: Sequence[Point]) -> None:
        position = self.position
        for op in ops:
            self.position = op.position
            pending = self.distinct(op, points)
            if op.name == "core.reduce":
                self._reduce(op, pending)
            else:
                for point in pending:
                    self.bind(op.outputs, point, self._copy(op, point))
        self.position = position

    def evaluate(self, block: Block, point: Point, given: Values = ()) -> list[Value]:
        """Run a block on these arguments, and give what it yields."""
        return self.evaluate_all(block, [point], [given])[0]

    def evaluate_all(
        self, block: Block, points: Sequence[Point], given: Sequence[Values]
    ) -> list[list[Value]]:
        for point, values in zip(points, given, strict=True):
            self.bind(arguments(block), point, values)
        self.run(ops_of(block)[:-1], points)
        return [[self.get(x, point) for x in yielded(block)] for point in points]

    def store_results(self, points: Sequence[Point]) -> None:
        """Write a generic's results. Neighbouring points share a store."""
        runs: list[tuple[Index, list[Point]]] = []
        for point in points:
            position = located(self.nest.position, point)
            if runs and position == runs[-1][0] + len(runs[-1][1]):
                runs[-1][1].append(point)
            else:
                runs.append((position, [point]))
        for memory, value in zip(self.outputs, yielded(self.nest.op.body), strict=True):
            for position, run in runs:
                self.store(memory, position, *[self.get(value, point) for point in run])

    def as_index(self, x: Value, low: int, high: int) -> Index:
        """An i32 as an index. The caller vouches for its bounds."""
        if (constant := number(x)) is not None:
            return int(constant)
        if (x, low, high) not in self._data_indices:
            self._data_indices[x, low, high] = Var("v", low, high, value=x).expr
        return self._data_indices[x, low, high]

    def _copy(self, op: Op, point: Point) -> Values:
        if op.name == "core.for":
            return self._copy_for(op, point)
        attrs, types = op.attrs, [x.type for x in op.outputs]
        own = own_operands(op)
        operands = [self.get(x, point) for x in own]
        blocks = [self._copy_block(block, point) for block in op.blocks] if op.regions else ()
        if "indices" in attrs:
            indices = self._indices(op, point)
            if op.name == "core.index":
                return [self.index(indices[0])]
            name = op.name
            if name == "core.load" and own[0] not in self._memories:
                return [self.element(operands[0], indices[0], types[0].dtype)]
            name = "kernel.load" if name == "core.load" else name
            attrs = {key: attrs[key] for key in attrs if key not in INDEXED}
            copy = self.add_indexed(name, operands, indices, types, blocks, **attrs)
        else:
            copy = Op(op.name, operands, types, dict(attrs), blocks, op.position)
            append(self.block, copy)
        return list(map(inherit_name, copy.outputs, op.outputs))

    def _indices(self, op: Op, point: Point) -> list[Index]:
        if op.bound:
            data = {
                v: self.as_index(self.get(x, point), v.low, v.high) for v, x in bound_values(op)
            }
            point = {**point, **data}
        return [located(index, point) for index in op.indices]

    def _copy_block(self, block: Block, point: Point) -> Block:
        copy = new_block(x.type for x in arguments(block))
        with self.inside(copy) as given:
            for old, new in zip(arguments(block), given, strict=True):
                set_name(new, name_of(old))
            self.end(self.evaluate(block, point, given))
        return copy

    def _copy_for(self, op: Op, point: Point) -> Values:
        count, *values = (self.get(x, point) for x in op.inputs)
        [old], steps = op.vars, number(count)
        if steps is not None and self._writes_out(op, steps):
            for step in range(steps):
                with self.scope():
                    values = self.evaluate(op.body, {**point, old: step}, values)
            return values
        var = Var(old.name, old.low, old.high, extent=old.high + 1)
        block = self._copy_block(op.body, {**point, old: var.expr})
        return self.add(
            "core.for", [count, *values], [x.type for x in values], [block], vars=(var,)
        ).outputs

    def _writes_out(self, loop: Op, steps: int) -> bool:
        """A short innermost loop of a launch, which then keeps its private arrays in registers."""
        ops = ops_of(loop.body)
        if self.nest.op.name != "kernel.launch" or any(op.regions for op in ops):
            return False
        fits = steps <= _SHORT_LOOP and steps * code_size(ops) <= self.nest.profile.unrolled_ops
        return self.nest.optimizes and fits

    def _reduce(self, op: Op, points: Sequence[Point]) -> None:
        if points:
            starts = [[self.get(x, point) for x in op.inputs] for point in points]
            finals = self._accumulate(op, op.vars, points, starts)
            for point, values in zip(points, finals, strict=True):
                self.bind(op.outputs, point, values)

    def _accumulate(
        self, op: Op, domain: Sequence[Var], points: Sequence[Point], partials: list[list[Value]]
    ) -> list[list[Value]]:
        """One thread's steps over a domain. Inner loops are written out: naga guards each loop."""
        if not domain:
            return self.evaluate_all(op.body, points, partials)
        var, *inner = domain
        profile, extent, inner_steps = self.nest.profile, extents([var])[0], 1
        for other in extents(inner):
            inner_steps *= max(bounds(other)[1], 1)
        most = profile.unrolled_ops // (code_size(ops_of(op.body)) * len(points))
        room = min(profile.unrolled_steps, most) // inner_steps if self.nest.optimizes else 0

        def take(steps: Iterable[Index], so_far: list[list[Value]]) -> list[list[Value]]:
            for step in steps:
                so_far = self._accumulate(op, inner, [{**p, var: step} for p in points], so_far)
            return so_far

        if isinstance(extent, int) and extent <= room:
            return take(range(extent), partials)
        width = VECTOR if room >= VECTOR else 1
        whole = extent // width
        for start, count, length in ((0, whole, width), (whole * width, extent % width, 1)):
            if count != 0:
                with self.loop(var.name, count, flat(partials), PARTIALS) as loop:
                    steps = [start + loop.step * length + k for k in range(length)]
                    loop.values = flat(take(steps, grouped(loop.values, len(points))))
                partials = grouped(loop.values, len(points))
        return partials


PARTIALS = itertools.repeat("partial")
"""The names of a reduction's accumulators."""


def flat(groups: Iterable[Values]) -> list[Value]:
    return [x for group in groups for x in group]


def grouped(values: Values, count: int) -> list[list[Value]]:
    """The inverse of `flat`, for `count` groups of one length."""
    length = len(values) // count
    return [list(values[k * length : (k + 1) * length]) for k in range(count)]
