"""Which functions are compiled."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import START, CompileError
from compiler_bridge.ir.ops import Op, ops_of, walk
from compiler_bridge.ir.types import DYNAMIC, Type
from compiler_bridge.lowering.context import CALLS, direct_rule, too_many_ops
from compiler_bridge.lowering.ports import matches, named_inputs, named_outputs


def defined_functions(module: Op) -> dict[str, Op]:
    ops = ops_of(module.body)
    return {op.sym_name: op for op in ops if op.name == "func.func" and op.blocks}


def _is_public(function: Op) -> bool:
    return bool(function.attrs.get("sym_visibility", "public") == "public")


def entry_function(module: Op, name: str | None) -> Op:
    functions = defined_functions(module)
    if not functions:
        raise CompileError.at(START, "there is no function to compile: write a func.func")
    public = [key for key, function in functions.items() if _is_public(function)] or [*functions]
    usual = ["main", *(public if len(public) == 1 else ()), "entry"]
    wanted = usual if name is None else [name.removeprefix("@")]
    chosen = next((functions[key] for key in wanted if key in functions), None)
    if chosen is None:
        problem = "say which function to compile" if name is None else f"there is no @{name}"
        names = ", ".join(f"@{key}" for key in public[:20])
        raise CompileError.at(functions[public[0]].position, f"{problem}; the module has {names}")
    return chosen


def _listed(module: Op, option: str) -> list[str]:
    given = module.attrs.get(f"webgpu.{option}", [])
    if not isinstance(given, list) or not all(isinstance(name, str) for name in given):
        raise CompileError.at(module.position, f"webgpu.{option} must be a list of strings")
    return given


def _own_parameters(module: Op, functions: Iterable[Op]) -> list[str]:
    """The module's patterns for parameters that mean some argument of these functions."""
    patterns = _listed(module, "parameters")
    names = (
        [name for function in functions for name, _ in named_inputs(function)] if patterns else []
    )
    return [pattern for pattern in patterns if any(matches(name, [pattern]) for name in names)]


def entry_functions(module: Op, compilation: Compilation) -> list[Op]:
    """The first is the one that a call runs by default.

    A module's attributes may say which functions belong together, and which arguments are weights.
    """
    together, chosen = _listed(module, "functions"), (compilation.function or "").removeprefix("@")
    is_one_of_them = together and (not chosen or chosen in together)
    if is_one_of_them and not compilation.functions and compilation.use_version_2():
        compilation.functions = together
    names = [compilation.function] if compilation.function or not compilation.functions else []
    found = [entry_function(module, name) for name in (*names, *compilation.functions)]
    if (parameters := _own_parameters(module, found)) and compilation.use_version_2():
        compilation.parameters = [*compilation.parameters, *parameters]
    return list(dict.fromkeys(found))


def check_calls(module: Op, entry: Op, compilation: Compilation) -> None:
    """Refuse recursion, and calls that would inline to too much, before any work is done."""
    functions, limits = defined_functions(module), compilation.limits
    sizes: dict[Op, int] = {}
    callers: list[Op] = []

    def inlined_size(function: Op) -> int:
        callers.append(function)
        total = 0
        for op in walk(function.body):
            total += 1
            is_call = op.name in CALLS and not direct_rule(op)
            callee = functions.get(str(op.attrs.get(CALLS[op.name]))) if is_call else None
            if callee in callers:
                message = f"@{callee.attrs['sym_name']} calls itself, and WGSL has no recursion"
                raise CompileError.at(op.position, f"{op.name}: {message}")
            if callee is not None:
                if len(callers) > limits.max_depth:
                    message = f"calls are nested past the limit max_depth of {limits.max_depth}"
                    raise CompileError.at(op.position, message)
                total += sizes.get(callee) or inlined_size(callee)
            if total > limits.max_ops:
                raise too_many_ops(op, compilation)
        sizes[callers.pop()] = total
        return total

    inlined_size(entry)


def describe(module: Op) -> list[dict[str, Any]]:
    """Each function's signature, as JSON, without the parameters that the module names."""
    symbols = {op.sym_name: op for op in ops_of(module.body) if "sym_name" in op.attrs}

    parameters = _listed(module, "parameters")

    def port(type: Type) -> dict[str, Any]:
        shape = [None if n == DYNAMIC else n for n in type.shape]
        return {"dtype": type.dtype, "shape": shape, "scalar": type.container == "scalar"}

    return [
        {
            "name": name,
            "public": _is_public(function),
            "inputs": [
                {"name": own, **port(type)}
                for own, type in named_inputs(function)
                if not matches(own, parameters)
            ],
            "outputs": [
                {"name": own, **port(type)} for own, type in named_outputs(function, symbols)
            ],
        }
        for name, function in defined_functions(module).items()
    ]
