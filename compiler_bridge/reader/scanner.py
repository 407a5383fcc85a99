"""Tokens, positions and syntax errors.

A token is its own text, and the end of the file is "". xDSL's parser is not used: importing it
loads the whole builtin dialect, which takes longer than reading and compiling most programs.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from typing import NoReturn, TypeVar

from compiler_bridge.diagnostics import CompileError, Position
from compiler_bridge.limits import Limits

T = TypeVar("T")

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(
    r"\s*+(?://[^\n]*+\s*+)*+("
    r"%[\w$.-]++(?:#\d++)?"
    r"|[,:=()\[\]<>}]"
    r"|tensor<[\w?*]++>"  # one token, so that the commonest types are looked up whole
    r"|[A-Za-z_][\w$.]*+"
    r"|->|\{-#|#-\}"
    r"|0x[0-9A-Fa-f]++|\d++(?:\.\d*+)?(?:[eE][-+]?\d++)?"
    r"|[#!^@][\w$.-]++"
    rf"|@?{STRING}"
    r"|.|)",
    re.ASCII,
)
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|.)")
_NAMED_ESCAPES = {b"n": b"\n", b"t": b"\t"}
_BRACKET = re.compile(rf"{STRING}|//[^\n]*+|->|>=|<=|[()\[\]{{}}<>\"]")
_SPLIT = re.compile(r"^[ \t]*+// ?-----", re.MULTILINE)
_CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
_LONGEST_NUMBER = 400


class SyntaxFault(CompileError):
    """The text is not what was expected. Unlike a limit's refusal, a guess may recover from it."""


def shortened(text: str) -> str:
    return text if len(text) <= 60 else text[:57] + "..."


def _unescaped(match: re.Match[bytes]) -> bytes:
    code = match[1]
    return bytes([int(code, 16)]) if len(code) == 2 else _NAMED_ESCAPES.get(code, code)


def unquoted(token: str) -> str:
    return _ESCAPE.sub(_unescaped, token[1:-1].encode(errors="replace")).decode(errors="replace")


class Scanner:
    """`token` is the next token, not yet taken. It lies at `source[start:end]`."""

    def __init__(self, source: str, limits: Limits) -> None:
        self.source = source
        self.limits = limits
        self.depth = self.deepest = 0
        self.token = ""
        self.start = self.end = self._first = int(source.startswith("\ufeff"))
        self._line, self._line_start, self._counted = 1, self._first, self._first
        self.take()

    @cached_property
    def is_split(self) -> bool:
        """Whether `// -----` lines make the file several programs, as in MLIR's own tests."""
        return _SPLIT.search(self.source) is not None

    def take(self) -> str:
        """Move past the next token, and return it."""
        taken = self.token
        match = _TOKEN.match(self.source, self.end)
        assert match is not None
        self.token = match[1]
        self.start, self.end = match.span(1)
        return taken

    def seek(self, offset: int) -> None:
        """Go on from an offset in the source, such as an earlier `start`."""
        self.end = offset
        self.take()

    def peek(self) -> str:
        """The token after the next."""
        match = _TOKEN.match(self.source, self.end)
        assert match is not None
        return match[1]

    def after_space(self) -> int:
        """The offset of what follows the next token, found without scanning it."""
        offset = self.end
        while self.source[offset : offset + 1].isspace():
            offset += 1
        return offset

    def accept(self, token: str) -> bool:
        """Take this punctuation or keyword, if it is next."""
        if self.token == token:
            self.take()
            return True
        return False

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if self.token != token:
                self.expected(f"'{token}'")
            self.take()

    def position(self, offset: int) -> Position:
        """Lines are counted from the last offset asked for, which keeps reading linear."""
        source, counted = self.source, self._counted
        if offset >= counted:
            if lines := source.count("\n", counted, offset):
                self._line += lines
                self._line_start = source.rfind("\n", counted, offset) + 1
        elif lines := source.count("\n", offset, counted):
            self._line -= lines
            self._line_start = max(source.rfind("\n", 0, offset) + 1, self._first)
        self._counted = offset
        return Position(self._line, offset - self._line_start + 1)

    def fail(self, message: str, offset: int | None = None) -> NoReturn:
        """Stop with an error at an offset, by default at the next token."""
        raise SyntaxFault.at(self.position(self.start if offset is None else offset), message)

    def redefinition(self, name: str, line: int) -> str:
        message = f"{shortened(name)} is already defined, on line {line}"
        if self.is_split and name[0] != "%":
            message += ": `// -----` splits this file into several programs, so give one of them"
        return message

    def expected(self, what: str) -> NoReturn:
        if not self.token:
            last = len(self.source.rstrip())
            self.fail(f"expected {what}, but the text ends here", max(last, self._first))
        if self.token == '"':
            self.fail("this string has no closing quote")
        self.fail(f"expected {what}, but found {shortened(self.token)!r}")

    def exceed(self, limit: str, what: str, offset: int | None = None) -> NoReturn:
        position = self.position(self.start if offset is None else offset)
        allowed = getattr(self.limits, limit)
        raise CompileError.at(position, f"{what}: the limit {limit} is {allowed}")

    def descend(self, levels: int = 1) -> None:
        """Count a level of nesting. The caller takes it from `depth` again."""
        self.depth += levels
        if self.depth > self.deepest:
            self.deepest = self.depth
            if self.depth > self.limits.max_depth:
                self.exceed("max_depth", "this is nested too deeply")

    def at_keyword(self) -> bool:
        first = self.token[:1]
        return (first.isalpha() and first.isascii()) or first == "_"

    def at_number(self) -> bool:
        return "0" <= self.token[:1] <= "9" or self.token == "-"

    def at_string(self) -> bool:
        return self.token[:1] == '"'

    def keyword(self, *choices: str) -> str:
        """A bare word; one of `choices`, if any are given."""
        if choices and self.token not in choices:
            self.expected("one of " + ", ".join(choices))
        if not self.at_keyword():
            self.expected("a keyword")
        return self.take()

    def number(self) -> int | float:
        sign = -1 if self.accept("-") else 1
        text = self.token
        if not "0" <= text[:1] <= "9":
            self.expected("a number")
        if len(text) > _LONGEST_NUMBER:
            self.fail("this number has too many digits")
        self.take()
        if text.isdigit():
            return sign * int(text)
        return sign * (int(text, 16) if text.startswith("0x") else float(text))

    def integer(self) -> int:
        start = self.start
        if not self.at_number():
            self.expected("an integer")
        value = self.number()
        if not isinstance(value, int):
            self.fail(f"expected an integer, but found {value}", start)
        if not -(2**63) <= value < 2**64:
            self.fail("this integer does not fit in 64 bits", start)
        return value

    def integers(self) -> list[int]:
        """`[1, 2]`"""
        return self.listed("[", self.integer)

    def string(self) -> str:
        if not self.at_string() or len(self.token) < 2:
            self.expected("a string")
        return unquoted(self.take())

    def symbol(self) -> str:
        """`@name` or `@"name"`, as the bare name."""
        if self.token[:1] != "@" or len(self.token) < 2:
            self.expected("a name such as @main")
        name = self.take()[1:]
        return unquoted(name) if name[0] == '"' else name

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One or more items, with commas between them."""
        items = [item()]
        while self.token == ",":
            self.take()
            items.append(item())
        return items

    def listed(self, opener: str, item: Callable[[], T]) -> list[T]:
        """Any number of items with commas between them, in one of `(`, `[`, `{` and `<`."""
        self.expect(opener)
        closer = _CLOSER[opener]
        items = [] if self.token == closer else self.separated(item)
        if self.token != closer:
            self.expected(f"',' or '{closer}'")
        self.take()
        return items

    def skip_brackets(self) -> str:
        """Move past the next bracket and all that it holds. Returns the text, with the brackets."""
        start = self.start
        if self.token not in _CLOSER:
            self.expected("an opening bracket")
        closers = [_CLOSER[self.token]]
        for match in _BRACKET.finditer(self.source, self.end):
            found = match[0]
            if found in _CLOSER:
                closers.append(_CLOSER[found])
            elif found[0] == closers[-1]:
                closers.pop()
                if not closers:
                    self.seek(match.start() + 1)
                    return self.source[start : match.start() + 1].encode(errors="replace").decode()
            elif found == '"':
                self.fail("this string has no closing quote", match.start())
            elif found in ")]}":
                self.fail(f"expected '{closers[-1]}', but found '{found}'", match.start())
        return self.fail(f"this '{self.token}' is never closed")
