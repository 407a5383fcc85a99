"""A compile as JSON in and JSON out: the same in the server's workers and in the browser."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from compiler_bridge.api import compile_mlir
from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import START, CompileError, Diagnostic
from compiler_bridge.evaluating import lower_to_tensors
from compiler_bridge.limits import Limits
from compiler_bridge.pipeline import signatures
from compiler_bridge.reader.outline import outline
from compiler_bridge.target import Target

if TYPE_CHECKING:
    from xdsl.pattern_rewriter import RewritePattern

OPTIONS = (
    "function",
    "input_types",
    "opt_level",
    "assume_finite",
    "stages",
    "program_version",
    "functions",
    "parameters",
    "donate",
    "tuning",
)


def refusal(message: str) -> dict[str, Any]:
    """The reply to a request whose fault lies at no particular line."""
    return {"diagnostics": [Diagnostic.at(START, message).to_json()]}


def _tensor_ir(
    request: Mapping[str, Any],
    target: Target,
    limits: Limits,
    patterns: Mapping[str, RewritePattern],
) -> dict[str, Any]:
    compilation = Compilation(
        request.get("function"),
        request.get("input_types"),
        target,
        opt_level=0,
        limits=limits,
        parameters=request.get("parameters") or (),
        program_version=2,
        has_f64=True,
    )
    return lower_to_tensors(request["source"], compilation, patterns)


def answer(
    request: Mapping[str, Any],
    limits: Limits,
    patterns: Mapping[str, RewritePattern] | None = None,
) -> dict[str, Any]:
    """The reply to a request of `source`, `target` and `OPTIONS`. A refusal has no `program`."""
    try:
        target = Target.from_json(request.get("target") or {})
    except ValueError as error:
        return refusal(f"target: {error}")
    options = {name: request[name] for name in OPTIONS if request.get(name) is not None}
    source = request["source"]
    reply: dict[str, Any] = {}
    try:
        program = compile_mlir(
            source, target=target, limits=limits, patterns=patterns or {}, **options
        )
    except CompileError as error:
        diagnostics = error.diagnostics
    else:
        diagnostics = program.diagnostics
        reply["program"] = program.to_json()
        if request.get("stages"):
            reply["stages"] = program.stages
    if request.get("tensor_ir"):
        try:
            reply["tensor_ir"] = _tensor_ir(request, target, limits, patterns or {})
        except CompileError as error:
            reply.pop("program", None)
            diagnostics = error.diagnostics
    reply["diagnostics"] = [diagnostic.to_json() for diagnostic in diagnostics]
    if request.get("values"):
        reply["values"] = outline(source, limits)
    with suppress(CompileError):
        reply["functions"] = signatures(source, limits)
    return reply
