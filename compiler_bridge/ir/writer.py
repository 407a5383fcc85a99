"""The pieces that an op's syntax is printed from: values, types, indices, attributes, regions."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from xdsl.ir import Block

from compiler_bridge.ir import literals
from compiler_bridge.ir.index import INT32_MAX, INT32_MIN, Expr, Index, Var, show
from compiler_bridge.ir.ops import Op, Value, arguments, name_of, ops_of
from compiler_bridge.ir.types import Type

_NOT_IN_A_NAME = re.compile(r"[^\w$.]|^(?=\d)", re.ASCII)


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


class Writer(ABC):
    def __init__(self) -> None:
        self._values = _Names()
        self._loop_vars = _Names()
        self._sizes = _Names()
        self._indent = ""

    def value(self, value: Value) -> str:
        """`%name`. A value is named when it is first printed."""
        name = self._values.given.get(value)
        if name is None:
            hint = name_of(value)
            name = self._values.give(value, _NOT_IN_A_NAME.sub("_", hint) if hint else "")
        return "%" + name

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join([self.value(value) for value in values])

    def type(self, type: Type) -> str:
        """A size that a call gives is written out in braces, as in `tensor<{s0 + 1}x4xf32>`."""
        if type.container != "tensor" or all(isinstance(n, int) for n in type.shape):
            return str(type)
        shape = (str(n) if isinstance(n, int) else f"{{{self.index(n)}}}" for n in type.shape)
        return f"tensor<{'x'.join(shape)}x{type.dtype}>"

    def types(self, values: Iterable[Value]) -> str:
        return ", ".join([self.type(value.type) for value in values])

    def typed_values(self, values: Iterable[Value]) -> str:
        """`%a, %b : f32, i32`, or nothing."""
        listed = list(values)
        return f"{self.values(listed)} : {self.types(listed)}" if listed else ""

    def result_types(self, op: Op) -> str:
        """`f32`, or `(f32, i32)`."""
        return self.types(op.outputs) if len(op.outputs) == 1 else f"({self.types(op.outputs)})"

    def signature(self, op: Op) -> str:
        return f"({self.types(op.inputs)}) -> {self.result_types(op)}"

    def arguments(self, block: Block) -> str:
        """`%a: f32, %b: i32`"""
        return ", ".join(
            f"{self.value(value)}: {self.type(value.type)}" for value in arguments(block)
        )

    def var(self, var: Var) -> str:
        """A loop variable's name lasts to the end of the op that first prints it."""
        if var.value is not None:
            return self.value(var.value)
        names = self._sizes if var.is_size else self._loop_vars
        return names.given.get(var) or names.give(var, _NOT_IN_A_NAME.sub("_", var.name))

    def index(self, index: Index, bound: Mapping[Var, Value] | None = None) -> str:
        """An index expression, in which the variables of `bound` print as those values."""
        values = bound or {}

        def name(var: Var) -> str:
            if var not in values:
                return self.var(var)
            text, is_any = self.value(values[var]), (var.low, var.high) == (INT32_MIN, INT32_MAX)
            return text if is_any else f"bounded({text}, {var.low}, {var.high})"

        return show(index, name)

    def sizes(self) -> str:
        """`s0 in [0, 1024]`, for each size that has been printed."""
        printed = [var for var in self._sizes.given if isinstance(var, Var)]
        printed.sort(key=lambda var: var.order)
        return ", ".join(f"{self.var(var)} in [{var.low}, {var.high}]" for var in printed)

    def attribute(self, value: Any) -> str:
        if isinstance(value, Expr):
            return f"#core.index<{self.index(value)}>"
        if isinstance(value, Type):
            return self.type(value)
        if hasattr(value, "_asdict"):
            fields = value._asdict().items()
            defaults = value._field_defaults
            value = {key: x for key, x in fields if key not in defaults or x != defaults[key]}
        if isinstance(value, dict):
            return self.dictionary(value) or "{}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.attribute, value))}]"
        return literals.attribute(value)

    def dictionary(self, entries: Mapping[str, Any], *without: str) -> str:
        """`{name = value}`, or nothing."""
        pairs = [
            f"{literals.identifier(name)} = {self.attribute(value)}"
            for name, value in entries.items()
            if name not in without and value is not None
        ]
        return f"{{{', '.join(pairs)}}}" if pairs else ""

    def attributes(self, op: Op, *without: str) -> str:
        """An op's dictionary, with a space before it."""
        text = self.dictionary(op.attrs, *without)
        return f" {text}" if text else ""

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

    @abstractmethod
    def op(self, op: Op) -> str: ...
