"""Ops, blocks and regions. `Parser` is what a dialect's custom syntax is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from xdsl.ir import Block, Region

from compiler_bridge.diagnostics import CompileError, Diagnostic
from compiler_bridge.ir.ops import Op, Value, append, arguments, new_block, ops_of, terminator, walk
from compiler_bridge.ir.types import Type
from compiler_bridge.limits import Limits
from compiler_bridge.reader.advice import advice_on_bare_name
from compiler_bridge.reader.block_graphs import BRANCHES, structured
from compiler_bridge.reader.dialects import DIALECTS, dialect_of
from compiler_bridge.reader.scanner import SyntaxFault, shortened
from compiler_bridge.reader.types import UNREAD
from compiler_bridge.reader.unknown_ops import at_end_of_op, skip_op
from compiler_bridge.reader.values import Argument, ValueParser

_DEFAULT_DIALECTS = {
    "module": "builtin",
    "unrealized_conversion_cast": "builtin",
    "return": "func",
    "call": "func",
}
_MOST_ERRORS = 20


class Draft:
    """An op that is being read. Its syntax fills it in; `types` are the results'."""

    __slots__ = ("attrs", "blocks", "labels", "name", "operands", "result_count", "start", "types")

    def __init__(self, name: str, start: int, result_count: int) -> None:
        self.name = name
        self.start = start
        self.result_count = result_count
        self.operands: list[Value] = []
        self.types: list[Type] = []
        self.attrs: dict[str, Any] = {}
        self.blocks: list[Block | None] = []
        """Each region's block; None for an empty region."""
        self.labels: Sequence[str] = ()
        """The successors, as generic syntax gives them."""


Syntax: TypeAlias = Callable[["Parser", Draft], None]


class Parser(ValueParser):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self.ops: list[Op] = []
        """Every op read so far."""
        self.unknown_ops: list[Op] = []
        """Those of an unknown dialect, or whose custom syntax their dialect lacks."""
        self.replaced: set[Op] = set()
        """Those that are gone: branches, and whatever no branch reaches."""
        self.errors: list[Diagnostic] = []
        """The syntax errors that reading went on after."""
        self._begun = self._grouped_results = 0

    def attr_dict(self, op: Draft) -> None:
        """`{name = value}`, if it is next."""
        if self.token == "{":
            op.attrs.update(self.dictionary())

    def keyword_attr_dict(self, op: Draft) -> None:
        """`attributes {name = value}`, if it is next."""
        if self.accept("attributes"):
            op.attrs.update(self.dictionary())

    def signature(self, op: Draft) -> None:
        """`: (f32, f32) -> i1`: checks the operands, and gives the results their types."""
        self.expect(":")
        inputs, op.types = self.function_type()
        self.check_types(op.operands, inputs)

    def region(self, named: Sequence[Argument] = ()) -> Block:
        """`{ ops }`, whose arguments are `named` or else follow a `^label`."""
        start, op_start = self.start, self.op_start
        self.expect("{")
        self.descend()
        scope = self.open_scope()
        label, labelled = self._block_header() if not named and self.token[:1] == "^" else ("", ())
        block = self._block(named or labelled)
        blocks, awaited = {label: block}, self.awaited
        while self.token != "}":
            if not self.token:
                self.fail("this '{' is never closed", start)
            if self.token[0] == "^":
                self.awaited = {} if len(blocks) == 1 else self.awaited
                block = self._later_block(blocks, block)
            elif op := self.op_or_error():
                append(block, op)
        if len(blocks) > 1 or (block.last_op and block.last_op.name in BRANCHES):
            self._check_ended(block)
            if len(blocks) > 1:
                self.resolve_awaited()
            block = block if self.errors else self._structured(blocks)
        self.take()
        self.close_scope(scope)
        self.depth -= 1
        self.op_start, self.awaited = op_start, awaited
        return block

    def _later_block(self, blocks: dict[str, Block], previous: Block) -> Block:
        self._check_ended(previous)
        start = self.start
        label, named = self._block_header()
        if label in blocks:
            self.fail(f"the block {shortened(label)} is already defined", start)
        blocks[label] = self._block(named)
        return blocks[label]

    def _check_ended(self, block: Block) -> None:
        name = block.last_op.name if block.last_op else ""
        ends = name in BRANCHES or name.endswith(("return", "yield", "terminator", "unreachable"))
        if not ends and not self.errors:
            self.fail("the block before this must end with a branch or a return")

    def _structured(self, blocks: dict[str, Block]) -> Block:
        block = structured(blocks)
        for old in blocks.values():
            self.replaced.update(walk(old))
            for op in ops_of(old):
                op.remove()
        self.ops.append(terminator(block))
        return block

    def op_or_error(self) -> Op | None:
        """The next op. After a syntax error in it, reading goes on at the op that follows."""
        start, depth, awaited = self.start, self.depth, self.awaited
        scope, results = self.open_scope(), []
        try:
            results = self._result_names() if self.token[0] == "%" else []
            return self._op(results)
        except SyntaxFault as fault:
            self.errors += fault.diagnostics
        self.depth, self.awaited, self.implied_type = depth, awaited, None
        self.close_scope(scope)
        try:
            self.seek(start)
            self.take()
            skip_op(self, start)
            if self.token == "loc":
                self.locations.read()
        except SyntaxFault:
            raise CompileError(self.errors) from None
        if len(self.errors) >= _MOST_ERRORS or not self.token:
            raise CompileError(self.errors)
        for name, offset in results:
            self.define_unread(name, offset)
        return None

    def block(self, types: Iterable[Type]) -> Block:
        """An empty block, for a region that a short form leaves unwritten."""
        return new_block(types)

    def add(
        self,
        block: Block,
        name: str,
        operands: Iterable[Value] = (),
        types: Iterable[Type] = (),
        attrs: dict[str, Any] | None = None,
    ) -> Op:
        """Append an op that the text implies, at the position of the op being read."""
        op = Op(name, operands, types, attrs, position=self.position(self.op_start))
        append(block, op)
        return op

    def label(self) -> str:
        if self.token[:1] != "^":
            self.expected("a block such as ^bb1")
        return self.take()

    def _block_header(self) -> tuple[str, Sequence[Argument]]:
        """`^name(%a: f32):`"""
        label = self.label()
        named = self.arguments() if self.token == "(" else []
        self.expect(":")
        return label, named

    def _block(self, named: Sequence[Argument]) -> Block:
        block = new_block([type for _, type in named])
        for ((name, start), _), value in zip(named, arguments(block), strict=True):
            self.define(name, start, value)
        return block

    def _op(self, results: Sequence[tuple[str, int]]) -> Op:
        self.op_start = start = self.start
        position = self.position(start)
        self._begun += 1
        if self._begun > self.limits.max_ops:
            self.exceed("max_ops", "the program has too many ops")
        generic = self.token[:1] == '"'
        draft = Draft(self.string() if generic else self._op_name(), start, len(results))
        syntax = Parser._generic if generic else self.syntax_of(draft.name)
        (syntax or Parser._guess)(self, draft)
        self.normalize(draft)
        op = Op(draft.name, draft.operands, draft.types, draft.attrs, position=position)
        for block in draft.blocks:
            op.add_region(Region(() if block is None else block))
        self.ops.append(op)
        if syntax is None or (generic and op.name.partition(".")[0] not in DIALECTS):
            self.unknown_ops.append(op)
        if results:
            if len(results) != len(draft.types):
                has = f"{shortened(op.name)} has {len(draft.types)} result(s)"
                self.fail(f"{has}, but {len(results)} are named", results[0][1])
            for (name, offset), value in zip(results, op.outputs, strict=True):
                self.define(name, offset, value)
        if self.token == "loc":
            self.locations.read_for(op)
        return op

    def syntax_of(self, name: str) -> Syntax | None:
        return dialect_of(name).syntax.get(name)

    def normalize(self, op: Draft) -> None:
        if normalize := dialect_of(op.name).normalize.get(op.name):
            normalize(self, op)

    def _result_names(self) -> list[tuple[str, int]]:
        """`%a, %b:2 =`"""
        names = []
        while True:
            name, start = self.name()
            names.append((name, start))
            if self.token == ":":
                self.take()
                count = self.integer()
                if count < 1:
                    self.fail(f"a name cannot stand for {count} results", start)
                self._grouped_results += count
                if self._grouped_results > self.limits.max_ops:
                    self.exceed("max_ops", "the program's ops have too many results", start)
                names += [(f"{name}#{k}", start) for k in range(1, count)]
            if not self.accept(","):
                self.expect("=")
                return names

    def _op_name(self) -> str:
        name = self.token
        if name in _DEFAULT_DIALECTS:
            name = f"{_DEFAULT_DIALECTS[name]}.{name}"
        elif advice := advice_on_bare_name(name):
            self.fail(advice)
        elif "." not in name or not self.at_keyword():
            self.expected("an op such as func.func or arith.addf")
        self.take()
        return name

    def _generic(self, op: Draft) -> None:
        op.operands = self.listed("(", self.operand)
        if self.token == "[":
            op.labels = self.listed("[", self.label)
        if self.accept("<"):
            op.attrs = self.dictionary()
            self.expect(">")
        if self.token == "(":
            op.blocks = self.listed("(", self._generic_region)
        self.attr_dict(op)
        self.signature(op)

    def _generic_region(self) -> Block | None:
        block = self.region()
        return block if block.args or block.first_op is not None else None

    def _guess(self, op: Draft) -> None:
        """Read an unknown op if it has the usual shape, and else move past it.

        Either way the lowering meets it, and can list it with every other unsupported op.
        """
        start, depth = self.start, self.depth
        try:
            op.operands = self.operands()
            self.attr_dict(op)
            self.expect(":")
            inputs, op.types = self.function_type()
        except SyntaxFault:
            self.depth = depth
        else:
            if at_end_of_op(self) and len(inputs) == len(op.operands):
                self.check_types(op.operands, inputs)
                return
        op.operands, op.attrs, op.types = [], {}, [UNREAD] * op.result_count
        self.seek(start)
        skip_op(self, op.start)
