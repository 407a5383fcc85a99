"""A whole file: its aliases, its ops and its resources."""

from __future__ import annotations

from compiler_bridge.diagnostics import CompileError, with_line_feeds
from compiler_bridge.ir.ops import Op, new_block, ops_of, walk
from compiler_bridge.limits import Limits
from compiler_bridge.reader import refusals
from compiler_bridge.reader.buffer_views import type_buffer_views
from compiler_bridge.reader.parser import Parser
from compiler_bridge.reader.scanner import SyntaxFault, shortened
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
    except SyntaxFault as fault:
        p.errors += fault.diagnostics
    if p.errors:
        raise CompileError(p.errors)
    p.ops = [op for op in p.ops if op not in p.replaced] if p.replaced else p.ops
    p.resources.fill()
    p.locations.attach()
    module = _module(top_level)
    if diagnostics := refusals.unsupported(p) or verify(p, module):
        raise CompileError(diagnostics)
    if "!hal.buffer_view" in p.source:
        type_buffer_views(module)
    return module


def _top_level(p: Parser) -> list[Op]:
    ops = []
    while p.token:
        if p.token == "{-#":
            p.resources.read_section()
        elif p.token[0] in "#!":
            _alias_definition(p)
        elif op := p.op_or_error():
            ops.append(op)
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
        elif op.name == "gpu.module":
            pending += _qualified(op)[::-1]
        else:
            block.add_op(op)
    return module


def _qualified(module: Op) -> list[Op]:
    """A `gpu.module`'s symbols, each named `module::symbol` as a launch names it."""
    ops, prefix = (
        [op for body in module.blocks for op in ops_of(body)],
        module.attrs.get("sym_name"),
    )
    own = {op.attrs["sym_name"] for op in ops if isinstance(op.attrs.get("sym_name"), str)}
    for op in (inner for body in module.blocks for inner in walk(body)):
        for key in ("sym_name", "callee", "name"):
            if isinstance(name := op.attrs.get(key), str) and name in own:
                op.attrs[key] = f"{prefix}::{name}"
        if op.name == "func.func":
            op.attrs["sym_visibility"] = "private"
    return ops
