"""How the core's ops are printed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from compiler_bridge.ir import literals
from compiler_bridge.ir.core import bound_values, extents
from compiler_bridge.ir.index import Expr
from compiler_bridge.ir.ops import Op, arguments

if TYPE_CHECKING:
    from compiler_bridge.ir.printer import Printer


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _results(p: Printer, op: Op) -> str:
    return f"-> {p.result_types(op)}" if op.results else ""


def _domain(p: Printer, op: Op) -> str:
    loop_vars = op.attrs["vars"]
    pairs = zip(loop_vars, extents(loop_vars), strict=True)
    return f"({', '.join(f'{p.var(var)} < {p.index(extent)}' for var, extent in pairs)})"


def _carried(p: Printer, op: Op, word: str) -> str:
    given = arguments(op.body)
    pairs = zip(given, op.inputs[len(op.inputs) - len(given) :], strict=True)
    return f"{word}({', '.join(f'{p.value(a)} = {p.value(b)}' for a, b in pairs)})" if given else ""


def _function(p: Printer, op: Op) -> str:
    name = literals.identifier(op.attrs["sym_name"])
    sizes = op.attrs["signature"].sizes if "signature" in op.attrs else {}
    head = f"@{name}({p.arguments(op.body)})"
    sources = [
        f"{p.var(var)} = {p.value(arguments(op.body)[number])}" + f"[{axis}]" * (axis is not None)
        for var, (number, axis) in sizes.items()
    ]
    return _joined(head, f"sizes({', '.join(sources)})" * bool(sizes), p.region(op.body, False))


def _loop(p: Printer, op: Op) -> str:
    if op.name == "core.for":
        head = f"({p.var(op.attrs['vars'][0])} < {p.value(op.inputs[0])})"
    else:
        head = p.index(op.attrs["count"]) if op.name == "core.repeat" else _domain(p, op)
    carried = _carried(p, op, "into" if op.name == "core.scatter" else "iter_args")
    text = _joined(head, carried, _results(p, op), p.region(op.body, False))
    if op.name == "core.reduce":
        text += f" {'ordered ' * op.attrs['ordered']}combiner {p.region(op.blocks[1])}"
    return " " + text


def _two_regions(word: str) -> Callable[[Printer, Op], str]:
    def syntax(p: Printer, op: Op) -> str:
        first, second = map(p.region, op.blocks)
        return _joined(p.values(op.inputs), _results(p, op), first, word, second)

    return syntax


def _indices(p: Printer, op: Op) -> str:
    bound = dict(bound_values(op))
    return ", ".join(p.index(index, bound) for index in op.attrs["indices"])


def _dispatch(p: Printer, op: Op) -> str:
    text = f"@{op.attrs['kernel'].attrs['sym_name']}({p.values(op.inputs)})"
    words = [
        p.index(word) if isinstance(word, Expr) else f"arg{word[0]}[{word[1]}]"
        for word in op.attrs["words"]
    ]
    return _joined(text, f"push_constants({', '.join(words)})" * bool(words), _results(p, op))


def _copy(p: Printer, op: Op) -> str:
    source, target = map(p.value, op.inputs)
    return f"{p.index(op.attrs['bytes'])} bytes from {source} to {target}"


def _with_message(p: Printer, op: Op) -> str:
    subject = p.values(op.inputs) or f"{p.index(op.attrs['size'])} >= 0"
    return f"{subject}, {literals.string(op.attrs['message'])}"


CORE_SYNTAX: dict[str, Callable[[Printer, Op], str | None]] = {
    **dict.fromkeys(["core.function", "core.kernel"], _function),
    **dict.fromkeys(["core.generic", "core.scatter", "core.check"], _loop),
    **dict.fromkeys(["core.reduce", "core.for", "core.repeat"], _loop),
    **dict.fromkeys(["core.assert", "core.require"], _with_message),
    "core.while": _two_regions("do"),
    "core.if": _two_regions("else"),
    "core.yield": lambda p, op: p.values(op.inputs),
    "core.load": lambda p, op: f"{p.value(op.inputs[0])}[{_indices(p, op)}] : {op.result.type}",
    "core.index": lambda p, op: f"{_indices(p, op)} : i32",
    "core.constant": lambda p, op: f"{literals.elements(op.attrs['value'])} : {op.result.type}",
    "core.reshape": lambda p, op: f"{p.values(op.inputs)} {_results(p, op)}",
    "core.size": lambda p, op: f"{p.var(op.attrs['var'])} = {p.values(op.inputs)}",
    "core.variable": lambda p, op: f": {op.result.type}",
    "core.store": lambda p, op: f" [{p.values(op.inputs[1:])}] into {p.value(op.inputs[0])}",
    "core.dispatch": _dispatch,
    "core.buffer": lambda p, op: f"{p.index(op.attrs['bytes'])} bytes",
    "core.copy": _copy,
    "core.setup": lambda p, op: p.region(op.body),
}
