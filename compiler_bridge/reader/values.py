"""SSA values: their names, their scopes, and the types that their uses claim."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeAlias

from compiler_bridge.ir.ops import Op, Value, retype, set_name
from compiler_bridge.ir.types import Type
from compiler_bridge.limits import Limits
from compiler_bridge.reader.attributes import AttributeParser
from compiler_bridge.reader.locations import Locations
from compiler_bridge.reader.scanner import shortened
from compiler_bridge.reader.types import UNREAD

Name: TypeAlias = tuple[str, int]
"""A `%name` that is being defined, and its offset."""

Argument: TypeAlias = tuple[Name, Type]


def _unread_value() -> Value:
    return Op("builtin.unread", (), [UNREAD]).result


class ValueParser(AttributeParser):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self.locations = Locations(self)
        self.op_start = 0
        self._values: dict[str, Value] = {}
        self._defined_at: dict[str, int] = {}
        self.awaited: dict[str, Value] | None = None
        """Stand-ins for values that a later block may define. None in a region's first block."""

    def at_operand(self) -> bool:
        return self.token[:1] == "%"

    def operand(self) -> Value:
        """`%x`, which must be defined."""
        value = self._values.get(self.token)
        if value is None:
            value = self._first_result()
        self.take()
        return value

    def _first_result(self) -> Value:
        if not self.at_operand():
            self.expected("a value such as %x")
        name, _, number = self.token.partition("#")
        if name not in self._values and self.awaited is not None:
            key = self.token.removesuffix("#0")
            if key not in self.awaited:
                self.awaited[key], self._defined_at[key] = _unread_value(), self.start
            return self.awaited[key]
        if name not in self._values:
            self.fail(f"{shortened(name)} is not defined here")
        if number != "0":
            self.fail(f"{shortened(name)} has no result #{shortened(number)}")
        return self._values[name]

    def operands(self) -> list[Value]:
        """`%a, %b`, or none. A comma that no value follows is left for the caller."""
        if self.token[:1] != "%":
            return []
        values = [self.operand()]
        while self.token == ",":
            comma = self.start
            self.take()
            if self.token[:1] != "%":
                self.seek(comma)
                break
            values.append(self.operand())
        return values

    def typed_operands(self) -> list[Value]:
        """`%a, %b : f32, i32`, or none."""
        values = self.operands()
        if values:
            self.expect(":")
            self.check_types(values, self.types())
        return values

    def check_types(self, values: Sequence[Value], types: Sequence[Type]) -> None:
        """The values must have the types that the text gives them."""
        if len(values) != len(types):
            message = (
                f"this op has {len(values)} operand(s) here, but {len(types)} type(s) for them"
            )
            self.fail(message, self.op_start)
        for value, type in zip(values, types, strict=True):
            if value.type is not type:
                self.check_type(value, type)

    def check_type(self, value: Value, type: Type) -> None:
        if value.type is type or value.type.data == type.data:
            return
        if value.type is UNREAD:
            retype(value, type)
            return
        named = [*self._values.items(), *(self.awaited or {}).items()]
        name = next(name for name, found in named if found is value)
        use = re.compile(re.escape(name) + r"(?![\w$.-])").search(self.source, self.op_start)
        line = self.position(self._defined_at[name]).line
        self.fail(
            f"{shortened(name)} is used as {type}, but line {line} defines it as {value.type}",
            use.start() if use else self.op_start,
        )

    def name(self) -> Name:
        """A `%name` that a region or an op is about to define."""
        if not self.at_operand() or "#" in self.token or len(self.token) < 2:
            self.expected("a name such as %x")
        start = self.start
        return self.take(), start

    def argument(self) -> Argument:
        """`%name: type`. Attributes and a location after it are dropped."""
        name = self.name()
        self.expect(":")
        type = self.type()
        if self.token == "{":
            self.dictionary()
        if self.token == "loc":
            self.locations.read()
        return name, type

    def arguments(self) -> list[Argument]:
        """`(%a: f32, %b: f32)`"""
        return self.listed("(", self.argument)

    def assignments(self) -> tuple[list[Name], list[Value]]:
        """`(%a = %x, %b = %y)`"""

        def assignment() -> tuple[Name, Value]:
            name = self.name()
            self.expect("=")
            return name, self.operand()

        pairs = self.listed("(", assignment)
        return [name for name, _ in pairs], [value for _, value in pairs]

    def define(self, name: str, start: int, value: Value) -> None:
        if name in self._values:
            line = self.position(self._defined_at[name]).line
            self.fail(self.redefinition(name, line), start)
        self._values[name] = value
        self._defined_at[name] = start
        if name[1] > "9":
            set_name(value, name[1:].replace("#", "_"))

    def define_unread(self, name: str, start: int) -> None:
        """Name a result of an op that had an error, so that its uses give no more errors."""
        if name not in self._values:
            self.define(name, start, _unread_value())

    def resolve_awaited(self) -> None:
        """Give the uses that came before their definitions the values that they meant."""
        for name, stand_in in (self.awaited or {}).items():
            value = self._values.get(name)
            if value is None:
                self.fail(f"{shortened(name)} is not defined here", self._defined_at[name])
            if stand_in.type is not UNREAD:
                self.check_type(value, stand_in.type)
            stand_in.replace_all_uses_with(value)

    def open_scope(self) -> int:
        return len(self._values)

    def close_scope(self, scope: int) -> None:
        """Forget the values defined since `open_scope`."""
        for _ in range(len(self._values) - scope):
            self._values.popitem()
