"""Which function is compiled, and the types that it is compiled for."""

from __future__ import annotations

import re
from typing import Any

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import START, CompileError
from compiler_bridge.ir.ops import Op, arguments, ops_of, walk
from compiler_bridge.ir.types import DYNAMIC, ELEMENTS, Type, signless, tensor
from compiler_bridge.lowering.context import CALLS, direct_rule, flattened, too_many_ops

_INPUT_TYPE = re.compile(
    r"(tensor<)?((?:(?:\d{1,18}|\?)x)*)([a-z0-9]+(?:<f\d+>)?)(?(1)>)", re.ASCII
)


def defined_functions(module: Op) -> dict[str, Op]:
    ops = ops_of(module.body)
    return {op.attrs["sym_name"]: op for op in ops if op.name == "func.func" and op.blocks}


def _is_public(function: Op) -> bool:
    return bool(function.attrs.get("sym_visibility", "public") == "public")


def entry_function(module: Op, name: str | None) -> Op:
    functions = defined_functions(module)
    if not functions:
        raise CompileError.at(START, "there is no function to compile: write a func.func")
    public = [key for key, function in functions.items() if _is_public(function)] or [*functions]
    if name is None and len(public) == 1:
        return functions[public[0]]
    chosen = functions.get("main" if name is None else name.removeprefix("@"))
    if chosen is None:
        problem = "say which function to compile" if name is None else f"there is no @{name}"
        names = ", ".join(f"@{key}" for key in public[:20])
        raise CompileError.at(functions[public[0]].position, f"{problem}; the module has {names}")
    return chosen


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


def named_inputs(function: Op) -> list[tuple[str, Type]]:
    """The arguments as a caller passes them: a tuple as its members, and a token not at all."""
    inputs: list[tuple[str, Type]] = []
    for argument in arguments(function.body):
        for type in flattened([argument.type]):
            own = argument.name_hint if type is argument.type else None
            inputs.append((own or f"arg{len(inputs)}", type))
    return inputs


def _bound_type(text: str, declared: Type) -> Type | None:
    match = _INPUT_TYPE.fullmatch(text.strip())
    if match is None or match[3] not in ELEMENTS or signless(match[3]) != signless(declared.dtype):
        return None
    shape = [DYNAMIC if n == "?" else int(n) for n in match[2].split("x")[:-1]]
    if declared.container == "unranked":
        return tensor(shape, declared.dtype)
    if len(shape) != declared.rank:
        return None
    pairs = list(zip(shape, declared.shape, strict=True))
    if any(DYNAMIC not in pair and pair[0] != pair[1] for pair in pairs):
        return None
    extents = tuple(given if own == DYNAMIC else own for given, own in pairs)
    return Type(declared.container, declared.dtype, extents)


def input_types(function: Op, given: list[str] | None) -> list[Type]:
    inputs = named_inputs(function)
    if not given:
        for name, type in inputs:
            if type.container == "unranked":
                raise CompileError.at(function.position, f"%{name} has no rank: give input_types")
        return [type for _, type in inputs]
    if len(given) != len(inputs):
        name = function.attrs["sym_name"]
        message = f"@{name} takes {len(inputs)} arguments, but {len(given)} are given"
        raise CompileError.at(function.position, message)
    types = []
    for number, (text, (name, declared)) in enumerate(zip(given, inputs, strict=True), 1):
        bound = _bound_type(text, declared)
        if bound is None:
            message = f"argument {number} (%{name}) is {declared}, but is given as '{text}'"
            raise CompileError.at(function.position, message)
        types.append(bound)
    return types


def describe(module: Op) -> list[dict[str, Any]]:
    """Each function's signature, as JSON."""

    def port(type: Type) -> dict[str, Any]:
        shape = [None if n == DYNAMIC else n for n in type.shape]
        return {"dtype": type.dtype, "shape": shape, "scalar": type.container == "scalar"}

    return [
        {
            "name": name,
            "public": _is_public(function),
            "inputs": [{"name": own, **port(type)} for own, type in named_inputs(function)],
            "outputs": [
                {"name": f"result{k}", **port(type)}
                for k, type in enumerate(flattened(function.attrs["function_type"][1]))
            ],
        }
        for name, function in defined_functions(module).items()
    ]
