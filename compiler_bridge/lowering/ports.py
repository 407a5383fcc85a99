"""A function's arguments and results as its caller sees them: their names, types and roles."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.memref_type import MemrefType
from compiler_bridge.ir.ops import Op, arguments
from compiler_bridge.ir.types import DYNAMIC, ELEMENTS, Type, signless, tensor
from compiler_bridge.lowering.context import flattened
from compiler_bridge.lowering.memory.effects import written_arguments

_INPUT_TYPE = re.compile(
    r"(tensor<|memref<)?((?:(?:\d{1,18}|\?)x)*)([A-Za-z0-9]+(?:<f\d+>)?)(?(1)>)", re.ASCII
)


class Argument(NamedTuple):
    """A parameter is bound at load. A result may take the memory of one that is donated."""

    name: str
    type: Type
    is_parameter: bool
    is_donated: bool


def _exporters_names(function: Op, attribute: str) -> dict[int, str]:
    """By position. A name that two share tells them apart from nothing, and is dropped."""
    given = function.attrs.get(attribute)
    names = list(map(str, given)) if isinstance(given, list) else []
    counts = Counter(names)
    return {k: name for k, name in enumerate(names) if name and counts[name] == 1}


def named_inputs(function: Op) -> list[tuple[str, Type]]:
    """The arguments as a caller passes them: a tuple as its members, and a token not at all."""
    inputs: list[tuple[str, Type]] = []
    names = _exporters_names(function, "argument_names")
    for position, argument in enumerate(arguments(function.body)):
        for type in flattened([argument.type]):
            own = names.get(position, argument.name_hint) if type is argument.type else None
            inputs.append((own or f"arg{len(inputs)}", _as_passed(type)))
    return inputs


def _as_passed(type: Type) -> Type:
    """A memref is passed as a tensor is."""
    if not isinstance(type, MemrefType):
        return type
    shape = (*type.shape, *type.element.shape)
    return tensor(shape, type.dtype) if type.is_ranked else Type("unranked", type.dtype)


def named_outputs(function: Op, symbols: Mapping[str, Op]) -> list[tuple[str, Type]]:
    """The declared results, and then each memref argument that the function may write."""
    outputs: list[tuple[str, Type]] = []
    names = _exporters_names(function, "result_names")
    for position, declared in enumerate(function.attrs["function_type"][1]):
        for type in flattened([declared]):
            own = names.get(position) if type is declared else None
            outputs.append((own or f"result{len(outputs)}", _as_passed(type)))
    for x in written_arguments(function, symbols):
        outputs.append((x.name_hint or f"result{len(outputs)}", _as_passed(x.type)))
    return outputs


def matches(name: str, patterns: Sequence[str | int]) -> bool:
    """JAX's names hold brackets, as in `params['w']`, so a pattern's may stand for themselves."""
    texts = (each.removeprefix("%") for each in patterns if isinstance(each, str))
    return any(fnmatchcase(name, x) or fnmatchcase(name, x.replace("[", "[[]")) for x in texts)


def check_options(functions: Sequence[Op], compilation: Compilation) -> None:
    """Each entry of `parameters` and `donate` must mean some argument."""
    if not (compilation.parameters or compilation.donate):
        return
    inputs = [[name for name, _ in named_inputs(function)] for function in functions]
    names = [name for own in inputs for name in own]
    for option in ("parameters", "donate"):
        for entry in getattr(compilation, option):
            if isinstance(entry, int) and option == "donate":
                if 0 <= entry < max(map(len, inputs)):
                    continue
                problem = f"there is no argument at position {entry}, counting from 0"
            elif any(matches(name, [entry]) for name in names):
                continue
            else:
                nearest = difflib.get_close_matches(str(entry)[:200], names, 1, 0)
                problem = f"no argument is named '{str(entry)[:200]}'"
                problem += f"; the nearest name is '{nearest[0]}'" if nearest else ""
            raise CompileError.at(functions[0].position, f"{option}: {problem}")


def function_arguments(
    function: Op, given: list[str] | None, compilation: Compilation
) -> list[Argument]:
    """`given` has a type for each argument, or for each that is not a parameter."""
    donors = function.attrs.get("donated")
    marked = [
        isinstance(donors, list) and position in donors
        for position, argument in enumerate(arguments(function.body))
        for _ in flattened([argument.type])
    ]
    found = [
        Argument(
            name,
            type,
            matches(name, compilation.parameters),
            marked[k] or k in compilation.donate or matches(name, compilation.donate),
        )
        for k, (name, type) in enumerate(named_inputs(function))
    ]
    if given:
        found = _with_types(function, found, given)
    for name, type, is_parameter, _ in found:
        if type.container == "unranked":
            raise CompileError.at(function.position, f"%{name} has no rank: give input_types")
        if is_parameter and DYNAMIC in type.shape:
            message = f"the parameter %{name} is a {type}: give input_types to fix its sizes"
            raise CompileError.at(function.position, message)
    return found


def _with_types(function: Op, found: list[Argument], given: list[str]) -> list[Argument]:
    places = [
        k for k, each in enumerate(found) if len(given) == len(found) or not each.is_parameter
    ]
    if len(given) != len(places):
        name = function.sym_name
        message = f"@{name} takes {len(places)} arguments, but {len(given)} are given"
        raise CompileError.at(function.position, message)
    typed = list(found)
    for number, (text, k) in enumerate(zip(given, places, strict=True), 1):
        name, declared, *_ = found[k]
        bound = _bound_type(text, declared)
        if bound is None:
            message = f"argument {number} (%{name}) is {declared}, but is given as '{text}'"
            raise CompileError.at(function.position, message)
        typed[k] = found[k]._replace(type=bound)
    return typed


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
