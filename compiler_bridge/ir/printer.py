"""IR to MLIR text.

An op's custom syntax is `fn(printer, op) -> str`, the text that follows the op's name, in
`CORE_SYNTAX` or `UPSTREAM_SYNTAX`. Where there is none, or it returns None, the op is printed in
generic syntax.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from xdsl.ir import Block

from compiler_bridge.ir import literals
from compiler_bridge.ir.core_syntax import CORE_SYNTAX
from compiler_bridge.ir.index import Expr, Index, Var, show
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of
from compiler_bridge.ir.upstream_syntax import UPSTREAM_SYNTAX

_NOT_IN_A_NAME = re.compile(r"[^\w$.]|^(?=\d)", re.ASCII)
_SHORT_NAMES = {"builtin.module": "module", "func.return": "return"}


def print_module(module: Op) -> str:
    return Printer().op(module) + "\n"


def _numbered(stem: str, count: int) -> str:
    """`stem`, `stem_1` and so on; plain numbers for an empty stem."""
    if not stem:
        return str(count)
    return f"{stem}_{count}" if count else stem


class _Names:
    """Names that differ within a scope. An op's regions are a scope, so their names come again."""

    def __init__(self) -> None:
        self.given: dict[object, str] = {}
        self._taken: set[str] = set()
        self._next: dict[str, int] = {}
        self.log: list[tuple[object, str, int]] = []

    def give(self, key: object, stem: str) -> str:
        count = before = self._next.get(stem, 0)
        while (name := _numbered(stem, count)) in self._taken:
            count += 1
        self._next[stem] = count + 1
        self._taken.add(name)
        self.given[key] = name
        self.log.append((key, stem, before))
        return name

    def forget_since(self, mark: int) -> None:
        while len(self.log) > mark:
            key, stem, before = self.log.pop()
            self._next[stem] = before
            self._taken.remove(self.given.pop(key))


class Printer:
    def __init__(self) -> None:
        self._values = _Names()
        self._loop_vars = _Names()
        self._sizes = _Names()
        self._indent = ""

    def value(self, value: Value) -> str:
        """`%name`. A value is named when it is first printed."""
        name = self._values.given.get(value)
        if name is None:
            hint = value._name
            name = self._values.give(value, _NOT_IN_A_NAME.sub("_", hint) if hint else "")
        return "%" + name

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join([self.value(value) for value in values])

    def types(self, values: Iterable[Value]) -> str:
        return ", ".join([str(value.type) for value in values])

    def typed_values(self, values: Iterable[Value]) -> str:
        """`%a, %b : f32, i32`, or nothing."""
        listed = list(values)
        return f"{self.values(listed)} : {self.types(listed)}" if listed else ""

    def result_types(self, op: Op) -> str:
        """`f32`, or `(f32, i32)`."""
        return literals.result_types([value.type for value in op.outputs])

    def signature(self, op: Op) -> str:
        return f"({self.types(op.inputs)}) -> {self.result_types(op)}"

    def arguments(self, block: Block) -> str:
        """`%a: f32, %b: i32`"""
        return ", ".join(f"{self.value(value)}: {value.type}" for value in arguments(block))

    def var(self, var: Var) -> str:
        """A loop variable's name lasts to the end of the op that first prints it."""
        if var.value is not None:
            return self.value(var.value)
        names = self._sizes if var.is_size else self._loop_vars
        return names.given.get(var) or names.give(var, _NOT_IN_A_NAME.sub("_", var.name))

    def index(self, index: Index, bound: Mapping[Var, Value] | None = None) -> str:
        """An index expression, in which the variables of `bound` print as those values."""
        values = bound or {}
        return show(index, lambda var: self.value(values[var]) if var in values else self.var(var))

    def attribute(self, value: Any) -> str:
        if isinstance(value, Expr):
            return self.index(value)
        if isinstance(value, Var):
            return self.var(value)
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.attribute, value))}]"
        return literals.attribute(value)

    def attributes(self, op: Op, *without: str) -> str:
        """` {name = value}` with its leading space, or nothing."""
        pairs = [
            f"{literals.identifier(name)} = {self.attribute(value)}"
            for name, value in op.attrs.items()
            if name not in without
        ]
        return f" {{{', '.join(pairs)}}}" if pairs else ""

    def region(self, block: Block | None, label: bool = True) -> str:
        """`{ ops }` over several lines; with `label`, the block's arguments come first."""
        outer = self._indent
        lines = ["{"]
        if block is not None:
            mark = len(self._values.log)
            if label and block.args:
                lines.append(f"{outer}^bb0({self.arguments(block)}):")
            self._indent = inner = outer + "  "
            lines += [inner + self.op(op) for op in ops_of(block)]
            self._indent = outer
            self._values.forget_since(mark)
        return "\n".join([*lines, outer + "}"])

    def op(self, op: Op) -> str:
        results = self.values(op.outputs) + " = " if op.results else ""
        values, loop_vars = len(self._values.log), len(self._loop_vars.log)
        syntax = CORE_SYNTAX.get(op.name) or UPSTREAM_SYNTAX.get(op.name)
        text = syntax(self, op) if syntax else None
        if text is None:
            text = self._generic(op)
        else:
            space = " " if text and text[0] not in " ([" else ""
            text = _SHORT_NAMES.get(op.name, op.name) + space + text
        if op.regions:
            self._values.forget_since(values)
            self._loop_vars.forget_since(loop_vars)
        return results + text

    def _generic(self, op: Op) -> str:
        head = f"{literals.string(op.name)}({self.values(op.inputs)})"
        if op.regions:
            head += f" ({', '.join([self.region(region.first_block) for region in op.regions])})"
        return f"{head}{self.attributes(op)} : {self.signature(op)}"
