"""How our own ops are printed. `reader/stages/syntax.py` reads the same forms.

Whatever attributes a form does not show follow it, as `attributes {name = value}`. Source lines are
left out: in a stage that is read again, they are those of its own text.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from compiler_bridge.ir import literals
from compiler_bridge.ir.core import bound_values, extents, own_operands
from compiler_bridge.ir.ops import Op, arguments, ops_of
from compiler_bridge.ir.writer import Writer


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _attributes(p: Writer, attrs: Mapping[str, Any], *shown: str) -> str:
    text = p.dictionary(attrs, *shown, "lines", "vars", "indices", "bound")
    return f"attributes {text}" if text else ""


def _results(p: Writer, op: Op) -> str:
    return f"-> {p.result_types(op)}" if op.results else ""


def _domain(p: Writer, op: Op) -> str:
    pairs = zip(op.vars, extents(op.vars), strict=True)
    return f"({', '.join(f'{p.var(var)} < {p.index(extent)}' for var, extent in pairs)})"


def _carried(p: Writer, op: Op, word: str) -> str:
    """`iter_args(%a = %x)`. A launch's memory that starts with any contents has no `=`."""
    starts = op.inputs[op.name == "core.for" :]
    items = [
        p.value(x) + (f" = {p.value(starts[k])}" if k < len(starts) else "")
        for k, x in enumerate(arguments(op.body))
    ]
    return f"{word}({', '.join(items)})" if items else ""


def _function(p: Writer, op: Op) -> str:
    attrs, sources = dict(op.attrs), []
    if signature := attrs.pop("signature", None):
        attrs |= {key: value for key, value in signature._asdict().items() if key != "sizes"}
        sources = [
            f"{p.var(var)} = {p.value(arguments(op.body)[number])}"
            + f"[{axis}]" * (axis is not None)
            for var, (number, axis) in signature.sizes.items()
        ]
    return _joined(
        f"@{literals.identifier(op.sym_name)}({p.arguments(op.body)})",
        f"sizes({', '.join(sources)})" * bool(sources),
        p.region(op.body, False),
        _attributes(p, attrs, "sym_name"),
    )


def _loop(p: Writer, op: Op) -> str:
    if op.name == "core.for":
        head = f"({p.var(op.vars[0])} < {p.value(op.inputs[0])})"
    else:
        head = f"({p.index(op.count)})" if op.name == "core.repeat" else _domain(p, op)
    carried = _carried(p, op, "into" if op.name == "core.scatter" else "iter_args")
    attributes = _attributes(p, op.attrs, "count", "ordered")
    text = _joined(head, carried, _results(p, op), attributes, p.region(op.body, False))
    if op.name == "core.reduce":
        text += f" {'ordered ' * op.ordered}combiner {p.region(op.blocks[1])}"
    return " " + text


def _launch(p: Writer, op: Op) -> str:
    """Its memories have types of their own, once `lower-storage` has chosen them."""
    head = _joined(
        _domain(p, op), f"into({p.values(op.inputs)})" * bool(op.inputs), _results(p, op)
    )
    return " " + _joined(head, _attributes(p, op.attrs), p.region(op.body))


def _two_regions(word: str) -> Callable[[Writer, Op], str]:
    def syntax(p: Writer, op: Op) -> str:
        first, second = op.blocks
        text = _joined(
            p.values(op.inputs), _results(p, op), _attributes(p, op.attrs), p.region(first)
        )
        is_empty = [(x.name, len(x.inputs)) for x in ops_of(second)] == [("core.yield", 0)]
        return text if is_empty and word == "else" else f"{text} {word} {p.region(second)}"

    return syntax


def _indices(p: Writer, op: Op) -> str:
    bound = dict(bound_values(op))
    return ", ".join(p.index(index, bound) for index in op.indices)


def _access(p: Writer, op: Op) -> str:
    """`add %memory[i], %value : i32`, with what parts the op has."""
    memory, *values = own_operands(op)
    place = ", ".join([f"{p.value(memory)}[{_indices(p, op)}]", *map(p.value, values)])
    result = f": {p.types(op.outputs)}" * bool(op.results)
    return _joined(op.attrs.get("kind", ""), place, result, *map(p.region, op.blocks))


def _dispatch(p: Writer, op: Op) -> str:
    words = [
        f"argument({word[0]}, {word[1]})" if isinstance(word, Sequence) else p.index(word)
        for word in op.words
    ]
    return _joined(
        f"@{literals.identifier(op.kernel)}({p.values(op.inputs)})",
        f"push_constants({', '.join(words)})" * bool(words),
        _results(p, op),
        _attributes(p, op.attrs, "kernel", "words", *["updated"] * (not op.updated)),
    )


def _copy(p: Writer, op: Op) -> str:
    source, target = map(p.value, op.inputs)
    return _joined(
        f" {p.index(op.bytes)} bytes from {source} to {target}", _attributes(p, op.attrs, "bytes")
    )


def _buffer(p: Writer, op: Op) -> str:
    return _joined(
        f" {p.index(op.bytes)} bytes : {p.types(op.outputs)}", _attributes(p, op.attrs, "bytes")
    )


def _constant(p: Writer, op: Op) -> str:
    text = f"{literals.elements(op.value)} : {p.types(op.outputs)}"
    return _joined(text, _attributes(p, op.attrs, "value"))


def _with_message(p: Writer, op: Op) -> str:
    subject = p.values(op.inputs) or f" {p.index(op.size)} >= 0"
    return f"{subject}, {literals.string(op.message)}"


def _let(p: Writer, op: Op) -> str:
    value, [extent] = _indices(p, op), extents(op.vars)
    return f"{p.var(op.vars[0])} < {p.index(extent)} = {value}" + " guarded" * op.guarded


def _thread_function(p: Writer, op: Op) -> str:
    return f"@{literals.identifier(op.sym_name)}{_domain(p, op)} {p.region(op.body)}"


def _call(p: Writer, op: Op) -> str:
    head = f"@{literals.identifier(op.callee)}[{_indices(p, op)}]({p.values(own_operands(op))})"
    return _joined(head, _results(p, op))


def _with_word(attribute: str) -> Callable[[Writer, Op], str]:
    """`workgroup`, or `add %x : f32`."""
    return lambda p, op: _joined(
        op.attrs[attribute], p.values(op.inputs), f": {p.types(op.outputs)}" * bool(op.results)
    )


def _library_call(p: Writer, op: Op) -> str:
    return f"@{literals.identifier(op.callee)}({p.values(op.inputs)}) : {p.types(op.outputs)}"


CORE_SYNTAX: dict[str, Callable[[Writer, Op], str | None]] = {
    **dict.fromkeys(["core.function", "core.kernel"], _function),
    **dict.fromkeys(["core.generic", "core.scatter", "core.check"], _loop),
    **dict.fromkeys(["core.reduce", "core.attend", "core.for", "core.repeat"], _loop),
    **dict.fromkeys(["core.assert", "core.require"], _with_message),
    **dict.fromkeys(["core.load", "kernel.load", "kernel.store"], _access),
    **dict.fromkeys(["kernel.atomic", "kernel.update", "kernel.uniform_load"], _access),
    **dict.fromkeys(["kernel.alloc", "kernel.barrier"], _with_word("space")),
    **dict.fromkeys(["kernel.subgroup", "kernel.builtin"], _with_word("kind")),
    "core.buffer": _buffer,
    "core.constant": _constant,
    "core.copy": _copy,
    "core.dispatch": _dispatch,
    "core.if": _two_regions("else"),
    "core.index": lambda p, op: f" {_indices(p, op)} : i32",
    "core.reshape": lambda p, op: f"{p.values(op.inputs)} {_results(p, op)}",
    "core.setup": lambda p, op: p.region(op.body),
    "core.size": lambda p, op: f"{p.var(op.var)} = {p.values(op.inputs)}",
    "core.while": _two_regions("do"),
    "core.yield": lambda p, op: p.values(op.inputs),
    "kernel.call": _call,
    "kernel.comment": lambda p, op: literals.string(op.message),
    "kernel.function": _thread_function,
    "kernel.launch": _launch,
    "kernel.let": _let,
    "wgsl.call": _library_call,
}
