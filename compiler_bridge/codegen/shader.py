"""What every schedule's shader has: bindings, an entry point, and a grid of workgroups."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from compiler_bridge.analysis.dependence import Dependence
from compiler_bridge.codegen.code import Code
from compiler_bridge.ir.core import extents
from compiler_bridge.ir.index import (
    Index,
    Var,
    bounds,
    ceil_divide,
    linearize,
    minimum,
    stride,
    substitute,
    variables,
)
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, walk
from compiler_bridge.ir.types import device_words, is_complex, is_integer
from compiler_bridge.passes.tiling import VECTOR
from compiler_bridge.program.format import PUSH_CONSTANT_GROUP, Assertion, Binding
from compiler_bridge.wgsl import library

_MOST_GROUPS = 65535


@dataclass
class Buffer:
    """A vector buffer is declared as an array of four-element vectors."""

    name: str
    dtype: str
    is_written: bool
    is_vector: bool = False

    @property
    def element(self) -> str:
        letter = "i" if is_integer(self.dtype) else "f"
        if self.is_vector:
            return f"vec4{letter}"
        return f"vec2{letter}" if is_complex(self.dtype) or self.dtype == "i64" else f"{letter}32"


def _moves_in_vectors(index: Index, var: Var) -> bool:
    """Whether four steps of a variable stay close, each at a known place in its vector."""
    whole, lane = Var("whole", 0, var.high // VECTOR), Var("lane", 0, VECTOR - 1)
    moved = substitute(index, {var: whole.expr * VECTOR + lane.expr})
    return stride(moved, lane) in (1, 2, -1) and isinstance(substitute(moved, {lane: 0}) % 4, int)


class Shader:
    """`op` is the generic, scatter or check of a `core.kernel`, and `preamble` the ops before."""

    def __init__(self, kernel: Op, assertions: list[Assertion]) -> None:
        *self.preamble, self.op, _ = ops_of(kernel.body)
        self.domain: tuple[Var, ...] = self.op.attrs["vars"]
        self.position = linearize([var.expr for var in self.domain], extents(self.domain))
        """Where a generic stores the element at a point of its domain."""
        self.dependence = Dependence(self.op)
        self.assertions = assertions
        reads = [x for x in arguments(kernel.body) if x not in self.op.inputs]
        self.buffers = {x: Buffer(x.name_hint or "", x.type.dtype, False) for x in reads}
        self.outputs = [
            Buffer(f"out{k}", x.type.dtype, True) for k, x in enumerate(self.op.outputs)
        ]
        self.bound = [*self.buffers.values(), *self.outputs]
        if self.op.name == "core.check":
            self.bound.append(Buffer("status", "i32", True))
        self.buffers.update(zip(arguments(self.op.body), self.outputs, strict=False))
        self.declarations: dict[str, None] = {}
        self.grid: list[Index] = []
        self.uses_subgroups = False
        self._functions: list[str] = []

    def vectorize(self, lane_vars: Collection[Var], stored_lanes: Var | None) -> None:
        """Use vectors for each buffer whose loads walk along one of these variables."""
        votes: dict[Value, list[bool]] = {}
        for op in walk(self.op.body):
            index = op.attrs["indices"][0] if op.name == "core.load" else 0
            if moving := variables(index).intersection(lane_vars):
                vote = any(_moves_in_vectors(index, var) for var in moving)
                votes.setdefault(op.inputs[0], []).append(vote)
        chosen = [self.buffers[x] for x in votes if x in self.buffers and all(votes[x])]
        if self.domain and stored_lanes is self.domain[-1]:
            chosen += self.outputs
        for buffer in chosen:
            buffer.is_vector = device_words(buffer.dtype) == 1

    def add_function(self, signature: str, code: Code) -> None:
        self._functions.append("\n".join([f"{signature} {{", *code.lines, "}"]))

    def group_number(self, code: Code, groups: Index) -> Index:
        """Lay workgroups out in a grid, and give the running one's number."""
        self.grid = [groups, 1, 1]
        if bounds(groups)[1] <= _MOST_GROUPS:
            return code.define("group", Var.below("i32(group_id.x)", groups).expr, groups)
        width = _MOST_GROUPS
        if isinstance(groups, int):
            width = -(-groups // -(-groups // _MOST_GROUPS))
        self.grid = [minimum(groups, width), ceil_divide(groups, width), 1]
        code.add(f"let group = i32(group_id.y) * {width} + i32(group_id.x);")
        code.add(f"if group >= {code.index(groups)} {{ return; }}")
        return Var.below("group", groups).expr

    def thread_number(self, code: Code, threads: int) -> Index:
        return code.define("thread", Var.below("i32(local_id)", threads).expr, threads)

    @property
    def bindings(self) -> list[Binding]:
        return [
            {"name": buffer.name, "access": "read_write" if buffer.is_written else "read"}
            for buffer in self.bound
        ]

    def text(self, header: Sequence[str], threads: int, main: Code, words: int) -> str:
        lines = [
            f"@group(0) @binding({k}) var<storage, {binding['access']}> "
            f"{buffer.name}: array<{buffer.element}>;"
            for k, (buffer, binding) in enumerate(zip(self.bound, self.bindings, strict=True))
        ]
        if words:
            lines.append(
                f"@group({PUSH_CONSTANT_GROUP}) @binding(0) "
                f"var<uniform> push_constants: array<vec4i, {(words + 3) // 4}>;"
            )
        builtins = [
            "@builtin(workgroup_id) group_id: vec3u",
            "@builtin(local_invocation_index) local_id: u32",
        ]
        if self.uses_subgroups:
            builtins.append("@builtin(subgroup_invocation_id) subgroup_lane: u32")
            builtins.append("@builtin(subgroup_size) subgroup_size: u32")
        code = "\n".join([*self._functions, *main.lines])
        prelude = library.prelude(code)
        if "opaque_zero" in prelude or "opaque_zero" in code:
            lines.append("// Always 0, but the driver cannot know that, so it folds nothing away.")
            lines.append("var<private> opaque_zero: i32;")
            main.lines.insert(0, "  opaque_zero = i32(group_id.z);")
        parameters = ",\n        ".join(builtins)
        self.add_function(f"@compute @workgroup_size({threads})\nfn main({parameters})", main)
        directives = ["enable subgroups;"] * self.uses_subgroups
        while prelude.startswith("enable "):
            directive, _, prelude = prelude.partition("\n")
            directives.append(directive)
        parts = [
            "\n".join(f"// {line}" for line in header),
            "\n".join(directives),
            "\n".join([*lines, *self.declarations]),
            *reversed(self._functions),
            prelude.strip(),
        ]
        return "\n\n".join(filter(None, parts)) + "\n"
