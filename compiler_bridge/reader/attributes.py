"""Attributes, read as plain Python values."""

from __future__ import annotations

import re
from typing import Any, cast

from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.types import DYNAMIC, ELEMENTS, Type, is_complex
from compiler_bridge.limits import Limits
from compiler_bridge.reader import elements
from compiler_bridge.reader.affine_maps import affine_map, affine_set
from compiler_bridge.reader.dialects import dialect_of
from compiler_bridge.reader.layouts import strided
from compiler_bridge.reader.resources import Resources
from compiler_bridge.reader.scanner import SyntaxFault
from compiler_bridge.reader.types import UNREAD, TypeParser

_LITERAL = re.compile(r"(?:[^>/:]++|//[^\n]*+)*+")
_CONSTANTS = {"true": True, "false": False, "unit": True}


class AttributeParser(TypeParser):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self.resources = Resources(self)
        self.constant_type = UNREAD
        """The type of the last number or dense constant."""
        self.implied_type: Type | None = None
        """The type of the next, where custom syntax leaves it out."""

    def attribute(self) -> Any:
        """Any attribute, with its `: type` where it has one."""
        start = self.start
        if self.at_number():
            number = self.number()
            text = self.source[start : self.start].split("//")[0].strip()
            if not self.accept(":"):
                return number
            self.constant_type = self.type()
            return self.typed_number(text, self.constant_type, start)
        value = self.plain()
        if self.source[start] == '"' and self.accept(":"):
            self.type()
        return value

    def plain(self) -> Any:
        """A value as custom syntax writes it: a number has no type, and a bare word is a str."""
        token = self.token
        first = token[:1]
        if self.at_number():
            return self.number()
        if first == '"':
            return self.string()
        if first == "@":
            name = self.symbol()
            while self.token == ":" and self.source.startswith("::", self.start):
                self.expect(":", ":")
                name += f"::{self.symbol()}"
            return name
        if token in _CONSTANTS:
            return _CONSTANTS[self.take()]
        if self.at_type():
            return self.type()
        self.descend()
        value = self._compound()
        self.depth -= 1
        return value

    def typed_number(self, text: str, type: Type, start: int) -> int | float:
        if type.container != "scalar" or is_complex(type.dtype):
            self.fail(f"a {type} is not written as a bare number: write dense<{text}>", start)
        widest = "i64" if "i" in type.dtype else "f64"
        try:
            return elements.number_of(text, type.dtype if type.dtype in ELEMENTS else widest)
        except ValueError as error:
            self.fail(str(error), start)

    def dictionary(self) -> dict[str, Any]:
        """`{name = value, flag}`"""
        entries: dict[str, Any] = {}

        def entry() -> None:
            start = self.start
            if not self.at_string() and not self.at_keyword():
                self.expected("an attribute's name")
            name = self.string() if self.at_string() else self.take()
            if name in entries:
                self.fail(f"the attribute {name!r} is given twice", start)
            entries[name] = self.attribute() if self.accept("=") else True

        self.listed("{", entry)
        return entries

    def fields(self) -> dict[str, Any]:
        """`<name = value, name = value>`"""

        def field() -> tuple[str, Any]:
            name = self.keyword()
            self.expect("=")
            return name, self.attribute()

        return dict(self.listed("<", field))

    def _compound(self) -> Any:
        token = self.token
        if token == "[":
            return self.listed("[", self.attribute)
        if token == "{":
            return self.dictionary()
        if token == "(":
            return self.function_type()
        if token == "<":
            return self._parameters()
        if token.startswith("#"):
            return self._dialect_attribute()
        if not self.at_keyword():
            self.expected("an attribute")
        start = self.start
        self.take()
        if token == "dense":
            return self._dense(start)
        if token == "dense_resource":
            return self._dense_resource(start)
        if token == "array":
            return self._array()
        if token == "affine_map":
            return affine_map(self)
        if token in ("sparse", "opaque"):
            self.fail(f"{token}<...> constants are not supported: write dense<...>", start)
        if token == "affine_set":
            return affine_set(self)
        if token == "strided":
            return strided(self)
        if token == "loc":
            return token + self.skip_brackets()
        return token

    def _array(self) -> list[Any]:
        self.expect("<")
        element = self.type()

        def item() -> Any:
            start = self.start
            text = self.take()
            number = self.typed_number(text + self.take() if text == "-" else text, element, start)
            return bool(number) if element.dtype == "i1" else number

        items = self.separated(item) if self.accept(":") else []
        self.expect(">")
        return items

    def _dialect_attribute(self) -> Any:
        name = self.token[1:]
        if "." not in name and self.peek() != "<":
            return self.alias()
        self.take()
        if custom := dialect_of(name).attributes.get(name):
            return custom(self)
        value = self._parameters() if self.token == "<" else name
        if self.accept(":"):
            self.type()
        return value

    def _parameters(self) -> Any:
        """`<a = 1>` is a dict; `<WORD>` and `<kind WORD>` are "WORD"; the rest stays text."""
        start, depth = self.start, self.depth
        text = self.skip_brackets()
        if match := re.fullmatch(r"<\s*+(?:\w++\s++)?(\w++)\s*+>", text):
            return match[1]
        if re.match(r"<\s*+(\w++\s*+=|>)", text):
            end = self.start
            self.seek(start)
            try:
                return self.fields()
            except SyntaxFault:
                self.depth = depth
                self.seek(end)
        return text[1:-1]

    def tensor_type_of_constant(self) -> tuple[tuple[int, ...], str]:
        self.expect(">")
        if self.implied_type is None:
            self.expect(":")
        start = self.start
        self.constant_type = type = self.implied_type or self.type()
        if type.container not in ("tensor", "vector") or DYNAMIC in type.shape:
            self.fail(f"a dense constant is a tensor of known sizes, which {type} is not", start)
        return cast("tuple[int, ...]", type.shape), type.dtype

    def _dense(self, start: int) -> Dense:
        if self.token != "<":
            self.expected("'<'")
        # A literal may be most of the file, so it is never cut into tokens.
        source, first = self.source, self.after_space()
        if source.startswith('"0x', first):
            last = source.find('"', first + 1) + 1
            if not last:
                self.fail("this string has no closing quote", first)
        else:
            match = _LITERAL.match(source, first)
            assert match is not None
            last = match.end()
        self.seek(last)
        shape, dtype = self.tensor_type_of_constant()
        if dtype not in ELEMENTS:  # refused where a value has this type
            return Dense(dtype, shape, None)
        try:
            if not source.startswith('"0x', first):
                return Dense(dtype, shape, elements.from_decimal(source[first:last], shape, dtype))
            data = elements.from_hexadecimal(source[first + 3 : last - 1])
            return Dense(dtype, shape, elements.from_bytes(data, shape, dtype))
        except ValueError as error:
            self.fail(str(error), start)

    def _dense_resource(self, start: int) -> Dense:
        self.expect("<")
        name = self.string() if self.at_string() else self.keyword()
        shape, dtype = self.tensor_type_of_constant()
        return self.resources.constant(name, shape, dtype, start)
