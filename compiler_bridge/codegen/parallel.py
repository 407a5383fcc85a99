"""The schedule in which no two threads work together."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import Any

from compiler_bridge.codegen.body import Body, Point
from compiler_bridge.codegen.code import bare
from compiler_bridge.codegen.shader import Shader
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import Index, Var, ceil_divide, delinearize, product
from compiler_bridge.ir.ops import ops_of, walk, yielded
from compiler_bridge.passes.tiling import VECTOR

# A transposing workgroup's threads along the axis that it writes.
_BLOCK_WIDTH = 8


@dataclass(frozen=True)
class Parallel:
    """A thread takes four neighbours along each of `lanes`.

    With `crosswise`, a workgroup covers a block of that variable and the last, so that both the
    reads and the writes of a transpose fill whole cache lines.
    """

    threads: int
    lanes: tuple[Var, ...] = ()
    crosswise: Var | None = None
    unrolls: bool = True

    @property
    def noun(self) -> str | None:
        """What the kernel is called, where its schedule tells more than its ops."""
        return "transpose" if self.crosswise else None

    def describe(self) -> dict[str, Any]:
        kind = "transpose" if self.crosswise else "parallel" if self.unrolls else "plain"
        return {"kind": kind, "threads": self.threads, "per_thread": VECTOR ** len(self.lanes)}

    def print(self, shader: Shader) -> Body:
        if self.unrolls and shader.op.name == "core.generic":
            loops = [op.attrs["vars"] for op in walk(shader.op.body) if op.name == "core.reduce"]
            summed = [own[-1] for own in loops if own and extents(own)[-1] % VECTOR == 0]
            shader.vectorize([*self.lanes, *summed], self.lanes[-1] if self.lanes else None)
        body = Body(shader, self.unrolls)
        shape = [
            ceil_divide(extent, VECTOR if var in self.lanes else 1)
            for var, extent in zip(shader.domain, extents(shader.domain), strict=True)
        ]
        units = (
            self._in_blocks(shader, body, shape)
            if self.crosswise
            else self._in_order(shader, body, shape)
        )
        choices = [
            [unit * VECTOR + k for k in range(VECTOR)] if var in self.lanes else [unit]
            for var, unit in zip(shader.domain, units, strict=True)
        ]
        points = [dict(zip(shader.domain, own, strict=True)) for own in itertools.product(*choices)]
        body.run(ops_of(shader.op.body)[:-1], points)
        if shader.op.name == "core.scatter":
            _scatter(body, points[0])
        else:
            body.store(points)
        return body

    def _in_order(self, shader: Shader, body: Body, shape: list[Index]) -> list[Index]:
        count = product(shape)
        group = shader.group_number(body, ceil_divide(count, self.threads))
        number = group * self.threads + shader.thread_number(body, self.threads)
        if count == 1:
            return [0] * len(shape)
        return _named(
            shader, body, delinearize(_guarded(body, "unit", number, count), shape), shape
        )

    def _in_blocks(self, shader: Shader, body: Body, shape: list[Index]) -> list[Index]:
        assert self.crosswise is not None
        block = [1] * len(shape)
        block[-1] = _BLOCK_WIDTH
        block[shader.domain.index(self.crosswise)] = self.threads // _BLOCK_WIDTH
        counts = list(map(ceil_divide, shape, block))
        corner = delinearize(shader.group_number(body, product(counts)), counts)
        within = delinearize(shader.thread_number(body, self.threads), block)
        return [
            _guarded(body, var.name, start * size + offset, extent)
            for var, start, size, offset, extent in zip(
                shader.domain, corner, block, within, shape, strict=True
            )
        ]


def _guarded(body: Body, name: str, index: Index, extent: Index) -> Index:
    """A variable for an index. Threads for which it is out of range return."""
    needs_guard = not isinstance(index, int) and not (
        isinstance(extent, int) and index.high < extent
    )
    if not needs_guard:
        return body.define(name, index, extent)
    body.add(f"let {name} = {body.index(index, share=False)};")
    body.add(f"if {name} >= {body.index(extent)} {{ return; }}")
    return Var.below(name, extent).expr


def _named(shader: Shader, body: Body, units: list[Index], shape: list[Index]) -> list[Index]:
    if len(units) == 1:
        return units
    triples = zip(shader.domain, units, shape, strict=True)
    return [body.define(var.name, unit, extent) for var, unit, extent in triples]


def _scatter(body: Body, point: Point) -> None:
    condition, position, *values = (body.get(x, point) for x in yielded(body.shader.op.body))
    place = body.let("place", position)
    with body.when(None if condition == "true" else bare(condition)):
        for buffer, value in zip(body.shader.outputs, values, strict=True):
            body.write(buffer, place, [value])
