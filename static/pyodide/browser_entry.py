"""What the page's worker calls. Only this runs a visitor's Python; the server never loads it."""

from __future__ import annotations

import io
import json
import sys
import traceback
from contextlib import redirect_stdout
from types import ModuleType
from typing import Any

from compiler_bridge import requests
from compiler_bridge.limits import Limits

PATTERN_FILE = "<pattern>"
MAX_OUTPUT_CHARACTERS = 100_000


def answer(request_json: str) -> str:
    request = json.loads(request_json)
    try:
        if request.get("pattern"):
            reply = _answer_with_pattern(request)
        else:
            reply = requests.answer(request, Limits())
    except MemoryError:
        reply = requests.refusal("the compile ran out of memory; the command line has more")
    return json.dumps(reply, separators=(",", ":"))


def _answer_with_pattern(request: dict[str, Any]) -> dict[str, Any]:
    output = io.StringIO()
    failures: list[BaseException] = []
    reply: dict[str, Any] = {}
    with redirect_stdout(output):
        try:
            pattern = _load_pattern(request["pattern"]["code"], failures)
            reply = requests.answer(request, Limits(), {request["pattern"]["after"]: pattern})
        except (Exception, SystemExit) as failure:
            failures.append(failure)
    error = _describe(failures[0]) if failures else None
    if error and not reply.get("diagnostics"):
        reply = requests.refusal(
            f"the pattern failed at its line {error['line']}: {error['message']}"
        )
    reply["pattern"] = {"output": output.getvalue()[:MAX_OUTPUT_CHARACTERS], "error": error}
    return reply


def _load_pattern(code: str, failures: list[BaseException]) -> Any:
    """The code's one pattern. What it raises is added to `failures`, with its own traceback."""
    from xdsl.ir import Operation
    from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

    # dataclasses look a class's module up by name.
    module = sys.modules["visitor_pattern"] = ModuleType("visitor_pattern")
    exec(
        compile(code.removeprefix("\ufeff"), PATTERN_FILE, "exec", dont_inherit=True), vars(module)
    )
    defined = {
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, RewritePattern)
        and value.__module__ == module.__name__
    }
    if len(defined) != 1:
        raise TypeError(f"define exactly one subclass of RewritePattern; found {len(defined)}")
    pattern = defined.pop()()

    class Recorded(RewritePattern):
        def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
            try:
                pattern.match_and_rewrite(op, rewriter)
            except Exception as failure:
                failures.append(failure)
                raise

    return Recorded()


def _describe(failure: BaseException) -> dict[str, Any]:
    if isinstance(failure, SyntaxError) and failure.filename == PATTERN_FILE:
        return {"message": f"{type(failure).__name__}: {failure.msg}", "line": failure.lineno or 1}
    frames = traceback.extract_tb(failure.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == PATTERN_FILE]
    return {"message": f"{type(failure).__name__}: {failure}", "line": lines[-1] if lines else 1}
