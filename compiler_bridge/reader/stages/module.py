"""A whole stage: `core.module after "pass" sizes(...) attributes {...} { ... }`."""

from __future__ import annotations

from typing import cast

from compiler_bridge.diagnostics import CompileError, with_line_feeds
from compiler_bridge.ir.core import KERNELS
from compiler_bridge.ir.index import Var
from compiler_bridge.ir.ops import Op
from compiler_bridge.limits import Limits
from compiler_bridge.reader.parser import Draft, Syntax
from compiler_bridge.reader.stages.parser import StageParser
from compiler_bridge.reader.stages.syntax import SYNTAX


class _Reader(StageParser):
    def syntax_of(self, name: str) -> Syntax | None:
        return cast("Syntax | None", SYNTAX.get(name)) or super().syntax_of(name)

    def normalize(self, op: Draft) -> None:
        if op.name in KERNELS:
            op.attrs["lines"] = frozenset([self.position(op.start).line])
        if op.name not in SYNTAX:
            super().normalize(op)

    def size_declaration(self) -> None:
        """`s0 in [0, 1024]`"""
        start, name = self.start, self.keyword()
        self.expect("in", "[")
        self.define_var(name, start, Var(name, *self.range("]")))

    def module(self) -> Op:
        draft = Draft("core.module", self.start, 0)
        position = self.position(self.start)
        self.expect("core.module", "after")
        after = self.string()
        if self.accept("sizes"):
            self.listed("(", self.size_declaration)
        self.keyword_attr_dict(draft)
        body = self.region()
        while self.token == "{-#":
            self.resources.read_section()
        if self.token:
            self.expected("the end of the stage")
        self.resources.fill()
        return Op(draft.name, (), (), {**draft.attrs, "after": after}, [body], position)


def read_stage(source: str, limits: Limits) -> Op:
    """The module, which has yet to be verified."""
    p = _Reader(with_line_feeds(source), limits)
    try:
        module = p.module()
    except RecursionError:
        p.fail("this is nested more deeply than Python's stack allows: lower max_depth")
    if p.errors:
        raise CompileError(p.errors)
    return module
