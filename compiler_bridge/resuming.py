"""What it takes to go on from a stage's text, as if its passes had just run."""

from __future__ import annotations

from typing import Any

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.core import Port, functions
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.ops import Op, arguments, rename, yielded
from compiler_bridge.ir.types import Type


def verify_module(module: Op, level: Level) -> None:
    """A source's ops are checked as they are lowered, so only our own IR is verified."""
    if level > Level.SOURCE:
        from compiler_bridge.ir.verifier import verify

        verify(module, level)


def mark_stage(module: Op, after: str, compilation: Compilation) -> None:
    """Note in the module what later passes must know."""
    rename(module, "core.module")
    module.attrs["after"] = after
    if compilation.program_version == 2:
        module.attrs["program_version"] = 2


def resume(module: Op, level: Level, compilation: Compilation) -> None:
    """Take the Program version that the stage was made for, and put the chosen function first."""
    if module.attrs.get("program_version") == 2 and not compilation.use_version_2():
        raise CompileError.at(module.position, "this stage needs program_version 2")
    if level >= Level.STORED:
        compilation.has_word_storage = "program_version" not in module.attrs
    found = {function.sym_name: function for function in functions(module)}
    name = (compilation.function or next(iter(found))).removeprefix("@")
    if name not in found:
        names = ", ".join(f"@{key}" for key in found)
        raise CompileError.at(module.position, f"there is no @{name}; the module has {names}")
    if found[name] is not (first := functions(module)[0]):
        module.body.insert_op_before(module.body.detach_op(found[name]), first)


def describe_stage(module: Op) -> list[dict[str, Any]]:
    """Each function's signature, as `lowering.entry.describe` gives a source's."""

    def port(own: Port, type: Type) -> dict[str, Any]:
        shape = [n if isinstance(n, int) else None for n in type.shape]
        is_scalar = type.container == "scalar"
        return {"name": own.name, "dtype": own.dtype, "shape": shape, "scalar": is_scalar}

    described = []
    for function in functions(module):
        signature, body = function.attrs["signature"], function.body
        results = function.attrs.get("result_types") or [x.type for x in yielded(body)]
        inputs = list(map(port, signature.inputs, [x.type for x in arguments(body)]))
        outputs = list(map(port, signature.outputs, results))
        described.append(
            {"name": function.sym_name, "public": True, "inputs": inputs, "outputs": outputs}
        )
    return described
