"""A whole file: its aliases, its ops and its resources."""

from __future__ import annotations

from compiler_bridge.diagnostics import CompileError, with_line_feeds
from compiler_bridge.ir.ops import Op, new_block, ops_of
from compiler_bridge.limits import Limits
from compiler_bridge.reader import refusals
from compiler_bridge.reader.parser import Parser
from compiler_bridge.reader.scanner import shortened
from compiler_bridge.reader.types import Alias
from compiler_bridge.reader.verifier import verify


def read(source: str, limits: Limits) -> Op:
    """The `builtin.module` that the text holds. Raises CompileError, and nothing else."""
    refusals.check_is_text(source)
    return read_with(Parser(with_line_feeds(source), limits))


def read_with(p: Parser) -> Op:
    try:
        top_level = _top_level(p)
    except RecursionError:
        p.fail("this is nested more deeply than Python's stack allows: lower max_depth")
    p.resources.fill()
    p.locations.attach()
    module = _module(top_level)
    if diagnostics := refusals.unsupported(p) or verify(p, module):
        raise CompileError(diagnostics)
    return module


def _top_level(p: Parser) -> list[Op]:
    ops = []
    while p.token:
        if p.token == "{-#":
            p.resources.read_section()
        elif p.token[0] in "#!":
            _alias_definition(p)
        else:
            ops.append(p.op())
    return ops


def _alias_definition(p: Parser) -> None:
    start = p.start
    name = p.take()
    p.expect("=")
    if p.token == "loc":
        p.locations.read_alias(name)
        return
    if name in p.aliases and not p.is_split:
        p.fail(f"{shortened(name)} is already defined", start)
    p.deepest = p.alias_size = 0
    value = p.type() if name[0] == "!" else p.attribute()
    if p.alias_size > p.limits.max_ops:
        p.exceed("max_ops", "this alias is too large when its own aliases are written out", start)
    p.aliases[name] = Alias(value, max(p.deepest - 1, 0), p.alias_size + p.start - start)


def _module(top_level: list[Op]) -> Op:
    """One module with every function, however the file wraps them."""
    block = new_block(())
    module = Op("builtin.module", blocks=[block])
    pending = top_level[::-1]
    while pending:
        op = pending.pop()
        if op.parent is not None:
            op.parent.detach_op(op)
        if op.name in ("builtin.module", "spirv.module"):
            if block.first_op is None:
                module.attrs, module.position = op.attrs, op.position
            pending += [inner for body in op.blocks for inner in ops_of(body)][::-1]
        else:
            block.add_op(op)
    return module
