"""Prints a scheduled kernel: its bindings, its functions, and the library's that they call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from compiler_bridge.ir.core import MOST_GROUPS, extents, grid_width, launch_of
from compiler_bridge.ir.index import Index, bounds, ceil_divide, minimum
from compiler_bridge.ir.ops import Op, arguments, name_of, walk, yielded
from compiler_bridge.program.format import PUSH_CONSTANT_GROUP, Assertion, Binding
from compiler_bridge.wgsl import library
from compiler_bridge.wgsl.code import Expression, printable
from compiler_bridge.wgsl.literals import type_name
from compiler_bridge.wgsl.statements import Globals, Statements, array_type

_MATRICES = "chromium_experimental_subgroup_matrix"
_FEATURES = {"f16": "shader-f16", "subgroups": "subgroups", _MATRICES: _MATRICES.replace("_", "-")}
_PARAMETERS = (
    "@builtin(workgroup_id) group_id: vec3u",
    "@builtin(local_invocation_index) local_id: u32",
)
_BUILTINS = {
    "subgroup_lane": "subgroup_invocation_id",
    "subgroup_size": "subgroup_size",
    "subgroup_id": "subgroup_id",
}
# A matrix's offset differs between subgroups, which WGSL's analysis takes for a difference within.
_TRUSTED_UNIFORMITY = "diagnostic(off, chromium.subgroup_matrix_uniformity);"
_OPAQUE_ZERO = (
    "// Always 0, but the driver cannot know that, so it folds nothing away.",
    "var<private> opaque_zero: i32;",
)


class Shader(NamedTuple):
    """`grid` is in terms of the kernel's sizes."""

    wgsl: str
    bindings: list[Binding]
    grid: list[Index]
    features: list[str]


def print_shader(
    kernel: Op, header: Sequence[str], words: int, assertions: list[Assertion]
) -> Shader:
    """`words` counts the push constants. The kernel's assertions are added to `assertions`."""
    launch, shared = launch_of(kernel), Globals(assertions)
    by_name: dict[str, list[Op]] = {}
    for op in walk(launch.body):
        by_name.setdefault(op.name, []).append(op)
    bindings, declarations = _bind_buffers(kernel, shared, "core.assert" in by_name)
    if words:
        declarations.append(
            f"@group({PUSH_CONSTANT_GROUP}) @binding(0) "
            f"var<uniform> push_constants: array<vec4i, {(words + 3) // 4}>;"
        )
    for op in by_name.get("kernel.alloc", ()):
        if op.space == "workgroup":
            name = shared.names.fresh(f"{name_of(op.result) or 'shared'}")
            shared.values[op.result] = Expression(name)
            declarations.append(f"var<workgroup> {name}: {array_type(op.result)};")
    definitions = by_name.get("kernel.function", [])
    shared.functions = {op.sym_name: shared.names.fresh(op.sym_name) for op in definitions}
    main, grid = _main(launch, shared)
    functions = [_function(op, shared) for op in definitions]
    reached = library.reached(shared.callees)
    if reached.uses_opaque_zero:
        declarations += _OPAQUE_ZERO
        main.lines.insert(0, "  opaque_zero = i32(group_id.z);")
    builtins = dict.fromkeys(op.kind for op in by_name.get("kernel.builtin", ()))
    extensions = ["subgroups"] * bool(builtins or "kernel.subgroup" in by_name) + reached.extensions
    if matrices := by_name.get("kernel.matrix_load"):
        has_f16 = any(op.result.type.dtype.endswith("f16>") for op in matrices)
        extensions = list(dict.fromkeys([*extensions, *["f16"] * has_f16, _MATRICES]))
    directives = [f"enable {name};" for name in extensions] + [_TRUSTED_UNIFORMITY] * bool(matrices)
    own = (f"@builtin({_BUILTINS[name]}) {name}: u32" for name in builtins)
    parameters = ",\n        ".join([*_PARAMETERS, *own])
    parts = [
        "\n".join(f"// {printable(line)}" for line in header),
        "\n".join(directives),
        "\n".join(declarations),
        _with_body(
            f"@compute @workgroup_size({launch.vars[1].extent})\nfn main({parameters})", main
        ),
        *functions,
        *reached.functions,
    ]
    features = [_FEATURES[extension] for extension in extensions]
    return Shader("\n\n".join(filter(None, parts)) + "\n", bindings, grid, features)


def _bind_buffers(kernel: Op, shared: Globals, has_status: bool) -> tuple[list[Binding], list[str]]:
    launch = launch_of(kernel)
    reads = [x for x in arguments(kernel.body) if x not in launch.inputs]
    bindings: list[Binding] = []
    types = []
    for x in (*reads, *arguments(launch.body)):
        name = shared.names.fresh(name_of(x) or "buffer")
        shared.values[x] = Expression(name)
        bindings.append({"name": name, "access": "read" if x in reads else "read_write"})
        types.append(type_name(x.type.dtype))
    if has_status:
        bindings.append({"name": "status", "access": "read_write"})
        types.append("i32")
    return bindings, [
        f"@group(0) @binding({k}) var<storage, {binding['access']}> "
        f"{binding['name']}: array<{type}>;"
        for k, (binding, type) in enumerate(zip(bindings, types, strict=True))
    ]


def _main(launch: Op, shared: Globals) -> tuple[Statements, list[Index]]:
    code, (group, thread), groups = Statements(shared), launch.vars, extents(launch.vars)[0]
    grid, number = [groups, 1, 1], "i32(group_id.x)"
    if bounds(groups)[1] > MOST_GROUPS:
        width = grid_width(groups)
        grid = [minimum(groups, width), ceil_divide(groups, width), 1]
        number = f"i32(group_id.y) * {width} + {number}"
    code.indices[group] = code.let(group.name, number)
    code.indices[thread] = code.let(thread.name, "i32(local_id)")
    code.run(launch.body)
    return code, grid


def _function(op: Op, shared: Globals) -> str:
    code, parameters = Statements(shared), []
    for var in op.vars:
        code.indices[var] = code.names.fresh(var.name)
        parameters.append(f"{code.indices[var]}: i32")
    for x in arguments(op.body):
        shared.values[x] = Expression(code.names.fresh(name_of(x) or "value"))
        parameters.append(f"{shared.values[x].text}: {type_name(x.type.dtype)}")
    head = f"fn {shared.functions[op.sym_name]}({', '.join(parameters)})"
    for x, result in zip(yielded(op.body), code.run(op.body), strict=True):
        code.add(f"return {result.text};")
        head += f" -> {type_name(x.type.dtype)}"
    return _with_body(head, code)


def _with_body(head: str, code: Statements) -> str:
    return "\n".join([f"{head} {{", *code.lines, "}"])
