"""Prints a kernel's scalar ops for several points of its domain at once.

A *point* gives each loop variable an index in terms of the shader's own variables. An op is
printed once for each distinct value of the variables that it depends on, so points share all
that they can, and loads of neighbouring elements become one load of a vector.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias

from xdsl.ir import Block

from compiler_bridge.codegen.code import LANES, Code, bare, grouped, vector_of
from compiler_bridge.codegen.scalar import expression, literal, wgsl_type
from compiler_bridge.codegen.shader import Buffer, Shader
from compiler_bridge.ir.core import bound_values, extents, number
from compiler_bridge.ir.index import (
    INT32_MAX,
    Index,
    Var,
    bounds,
    delinearize,
    recombine,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, yielded
from compiler_bridge.passes.tiling import VECTOR

Point: TypeAlias = Mapping[Var, Index]

_STEMS = {
    **dict.fromkeys(["arith.addf", "arith.addi"], "sum"),
    **dict.fromkeys(["arith.subf", "arith.subi"], "difference"),
    **dict.fromkeys(["arith.mulf", "arith.muli"], "product"),
    **dict.fromkeys(["arith.cmpf", "arith.cmpi"], "test"),
    "arith.select": "choice",
}
# These print as calls, whose arguments need no parentheses.
_CALLS = ("wgsl.call", "math.", "arith.select", "arith.sitofp", "arith.bitcast")
_LONGEST_UNNAMED = 56
# A reduction is written out in full up to this many steps, and this many ops in all.
_UNROLLED_STEPS = 64
_UNROLLED_OPS = 640


def points_along(domain: Sequence[Var], unit: Index, width: int) -> list[dict[Var, Index]]:
    """The points of one run of `width` along a domain's last variable, given the run's number."""
    shape = extents(domain)
    if width == 1:
        return [dict(zip(domain, delinearize(unit, shape), strict=True))]
    *outer, run = delinearize(unit, [*shape[:-1], shape[-1] // width])
    return [dict(zip(domain, [*outer, run * width + k], strict=True)) for k in range(width)]


class Body(Code):
    """Without `unrolls`, every loop is printed as a loop."""

    def __init__(self, shader: Shader, unrolls: bool = True) -> None:
        super().__init__()
        self.shader, self.unrolls = shader, unrolls
        self._data: dict[Hashable, Index] = {}
        self._tables: dict[Value, tuple[str, int]] = {}
        self.run(shader.preamble, [{}])

    def _key(self, value: Value, point: Point) -> Hashable:
        return (value, *[point[var] for var in self.shader.dependence[value]])

    def get(self, value: Value, point: Point) -> str:
        return self.known[self._key(value, point)]

    def bind(self, values: Iterable[Value], point: Point, texts: Iterable[str]) -> None:
        for value, text in zip(values, texts, strict=True):
            self.known[self._key(value, point)] = text

    def run(self, ops: Iterable[Op], points: Sequence[Point]) -> None:
        for op in ops:
            pending = self.distinct(op, points)
            if op.name == "core.reduce":
                self._reduce(op, pending)
            else:
                for point in pending:
                    self._run(op, point)

    def distinct(self, op: Op, points: Sequence[Point]) -> Sequence[Point]:
        """One point for each result of the op that is not known yet."""
        if not op.results:
            return points
        keyed = {self._key(op.result, point): point for point in points}
        return [point for key, point in keyed.items() if key not in self.known]

    def evaluate(self, block: Block, point: Point, given: Sequence[str]) -> list[str]:
        """Run a block on these arguments, and give what it yields."""
        return self.evaluate_all(block, [point], [given])[0]

    def evaluate_all(
        self, block: Block, points: Sequence[Point], given: Sequence[Sequence[str]]
    ) -> list[list[str]]:
        for point, texts in zip(points, given, strict=True):
            self.bind(arguments(block), point, [self.named("partial", text) for text in texts])
        self.run(ops_of(block)[:-1], points)
        return [[self.get(x, point) for x in yielded(block)] for point in points]

    def variables(self, stem: str, texts: Iterable[str]) -> list[str]:
        return [self.let(stem, text, "var") for text in texts]

    def assign(self, names: Sequence[str], texts: Sequence[str]) -> None:
        """As if all at once."""
        pairs = [(name, text) for name, text in zip(names, texts, strict=True) if name != text]
        if len(pairs) > 1:
            pairs = [(name, self.let("next", text)) for name, text in pairs]
        for name, text in pairs:
            self.add(f"{name} = {bare(text)};")

    def _run(self, op: Op, point: Point) -> None:
        operands = [self.known.get(self._key(x, point), "") for x in op.inputs]
        match op.name:
            case "arith.constant":
                self.bind(op.outputs, point, [expression(op, ())])
            case "core.load":
                self.bind(op.outputs, point, [self._load(op.inputs[0], self._index(op, point))])
            case "core.index":
                index = self._index(op, point)
                text = literal(index, "i32") if isinstance(index, int) else self.index(index)
                self._define(op, point, "index", text)
            case "core.for" | "core.while" | "core.if":
                self.bind(op.outputs, point, self._control_flow(op, point, operands))
            case "core.assert":
                found = self.shader.assertions
                found.append({"message": op.attrs["message"], "line": op.position.line})
                self.add(f"if !{operands[0]} {{ status[0] = {len(found)}; }}")
            case "core.size":
                self.add(f"let {op.attrs['var'].name} = {bare(operands[0])};")
            case "core.store":
                self._store_table(op, operands[1:])
            case "tensor.extract":
                self.bind(op.outputs, point, [f"push_constants[{number(op.inputs[1])}]"])
            case "core.variable" | "hal.interface.binding.subspan":
                pass
            case _:
                if op.name.startswith(_CALLS):
                    # In an argument list, `a < b, c > d` would be read as a template.
                    operands = [x if "<" in x or ">" in x else bare(x) for x in operands]
                stem = op.attrs.get("callee") or _STEMS.get(op.name) or op.name.partition(".")[2]
                self._define(op, point, stem, expression(op, operands))

    def _define(self, op: Op, point: Point, stem: str, text: str) -> None:
        """A short expression that is used once, close by, gets no name."""
        use, dependence = op.result.first_use, self.shader.dependence
        user = use.operation if use and use._next_use is None else None
        is_inlined = (
            len(text) <= _LONGEST_UNNAMED
            and isinstance(user, Op)
            and user.parent is op.parent
            and not user.regions
            and all(dependence[x] == dependence[op.result] for x in user.outputs)
        )
        text = grouped(text) if is_inlined and not text[1:-1].isdigit() else self.named(stem, text)
        self.known[self._key(op.result, point)] = text

    def _index(self, op: Op, point: Point) -> Index:
        if op.attrs["bound"]:
            point = dict(point)
            for var, value in bound_values(op):
                point[var] = self._variable(self.get(value, point), var.low, var.high)
        return located(op.attrs["indices"][0], point)

    def _variable(self, text: str, low: int, high: int) -> Index:
        name = self.known.get(text) or (text if text.isidentifier() else self.let("index", text))
        self.known[text] = name
        return self._data.setdefault((name, low, high), Var(name, low, high).expr)

    def _load(self, x: Value, index: Index) -> str:
        # WGSL rejects a constant index that is out of range, though nothing uses its element.
        if x in self._tables:
            table, count = self._tables[x]
            return self.let("entry", f"{table}[{self.index(_in_range(index, count))}]")
        buffer, index = self.shader.buffers[x], _in_range(index, INT32_MAX)
        whole = index // VECTOR if buffer.is_vector else index
        key = (buffer.name, whole)
        text = self.known.get(key)
        if text is None:
            text = self.known[key] = self.let(buffer.name, f"{buffer.name}[{self.index(whole)}]")
        if buffer.is_vector:
            lane = index % VECTOR
            text += f".{LANES[lane]}" if isinstance(lane, int) else f"[{self.index(lane)}]"
        return f"({text} != 0)" if buffer.dtype == "i1" else text

    def _store_table(self, store: Op, elements: Sequence[str]) -> None:
        name = self.fresh("table")
        self._tables[store.inputs[0]] = (name, len(elements))
        self.add(f"var {name}: array<{wgsl_type(store.inputs[1].type.dtype)}, {len(elements)}>;")
        for position, element in enumerate(elements):
            self.add(f"{name}[{position}] = {bare(element)};")

    def write(self, buffer: Buffer, place: str, texts: Sequence[str]) -> None:
        words = [f"i32({bare(x)})" if buffer.dtype == "i1" else bare(x) for x in texts]
        value = vector_of(buffer.element, words) if buffer.is_vector else words[0]
        self.add(f"{buffer.name}[{place}] = {value};")

    def store(self, points: Sequence[Point]) -> None:
        """Write a generic's results. For a vector buffer, each four points are neighbours."""
        places = [located(self.shader.position, point) for point in points]
        for buffer, value in zip(self.shader.outputs, yielded(self.shader.op.body), strict=True):
            width = VECTOR if buffer.is_vector else 1
            for first in range(0, len(points), width):
                texts = [self.get(value, point) for point in points[first : first + width]]
                if width > 1:
                    texts = [self.named("result", text) for text in texts]
                self.write(buffer, self.index(places[first] // width), texts)

    def _control_flow(self, op: Op, point: Point, operands: list[str]) -> list[str]:
        if op.name == "core.if":
            names = self.variables("result", [f"{wgsl_type(x.type.dtype)}()" for x in op.outputs])
            for header, block in zip((f"if {bare(operands[0])}", "else"), op.blocks, strict=True):
                with self.block(header):
                    self.assign(names, self.evaluate(block, point, ()))
        elif op.name == "core.while":
            names = self.variables("carried", operands)
            with self.block("loop"):
                self.add(f"if !{self.evaluate(op.blocks[0], point, names)[0]} {{ break; }}")
                self.assign(names, self.evaluate(op.blocks[1], point, names))
        else:
            [var], names = op.attrs["vars"], self.variables("carried", operands[1:])
            count, step = self.named("count", operands[0]), self.fresh("step")
            with self.block(f"for (var {step} = 0; {step} < {count}; {step}++)"):
                inner = {**point, var: Var(step, var.low, var.high).expr}
                self.assign(names, self.evaluate(op.body, inner, names))
        return names

    def _reduce(self, op: Op, points: Sequence[Point]) -> None:
        if points:
            starts = [[self.get(x, point) for x in op.inputs] for point in points]
            finals = self._accumulate(op, op.attrs["vars"], points, starts)
            for point, texts in zip(points, finals, strict=True):
                self.bind(op.outputs, point, [self.named("total", text) for text in texts])

    def _accumulate(
        self, op: Op, domain: Sequence[Var], points: Sequence[Point], partials: list[list[str]]
    ) -> list[list[str]]:
        """One thread's steps over a domain. Inner loops are written out: naga guards each loop."""
        if not domain:
            return self.evaluate_all(op.body, points, partials)
        var, *inner = domain
        extent, inner_steps = extents([var])[0], 1
        for other in extents(inner):
            inner_steps *= bounds(other)[1]
        most = min(_UNROLLED_STEPS, _UNROLLED_OPS // (len(ops_of(op.body)) * len(points)))
        room = most // max(inner_steps, 1) if self.unrolls else 0

        def take(steps: Iterable[Index], so_far: list[list[str]]) -> list[list[str]]:
            for step in steps:
                so_far = self._accumulate(op, inner, [{**p, var: step} for p in points], so_far)
            return so_far

        if isinstance(extent, int) and extent <= room:
            return take(range(extent), partials)
        width = VECTOR if room >= VECTOR else 1
        names = [self.variables("partial", texts) for texts in partials]
        whole = extent // width
        runs: list[tuple[Index, Index, int]] = [
            (0, whole, width),
            (whole * width, extent % width, 1),
        ]
        for start, count, length in runs:
            if count != 0:
                with self.loop(var.name, count) as run:
                    steps = [start + run * length + k for k in range(length)]
                    for own, texts in zip(names, take(steps, names), strict=True):
                        self.assign(own, texts)
        return names


def located(index: Index, point: Point) -> Index:
    """An index at a point, with any position that the point took apart joined again."""
    index = substitute(index, point)
    return recombine(index) if len(variables(index)) < len(getattr(index, "terms", ())) else index


def _in_range(index: Index, count: int) -> Index:
    return 0 if isinstance(index, int) and not 0 <= index < count else index
