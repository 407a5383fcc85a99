"""Replaces ops by rules, and removes those whose results nothing needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import TypeAlias

from xdsl.ir import Block, SSAValue

from compiler_bridge.diagnostics import CompileError, Refusal
from compiler_bridge.ir.builder import Builder
from compiler_bridge.ir.definitions import has_effects
from compiler_bridge.ir.ops import (
    Op,
    Value,
    arguments,
    inherit_name,
    keep_arguments,
    keep_results,
    ops_of,
    producer,
    terminator,
    users,
    yielded,
)

Rule: TypeAlias = Callable[[Builder, Op], "Value | Sequence[Value] | None"]


class _Rewriter(Builder):
    """Rewrites one block in order. The ops that a rule makes meet the rules as they are made."""

    def __init__(self, block: Block, rules: Mapping[str, Rule]) -> None:
        super().__init__(block)
        self.rules = rules
        self.changed = False

    def insert(self, op: Op) -> Sequence[Value]:
        super().insert(op)
        return self.apply(op) if op.name in self.rules else op.outputs

    def apply(self, op: Op) -> Sequence[Value]:
        resume = self.before
        self.before, self.position = op, op.position
        try:
            replacement = self.rules[op.name](self, op)
        except Refusal as refusal:
            raise CompileError.at(op.position, f"{op.name}: {refusal}") from None
        self.before = resume
        if replacement is None:
            return op.outputs
        values = [replacement] if isinstance(replacement, SSAValue) else replacement
        replace(op, values)
        self.changed = True
        return values


def replace(op: Op, values: Sequence[Value]) -> None:
    for old, new in zip(op.outputs, values, strict=True):
        old.replace_all_uses_with(inherit_name(new, old))
    op.remove()


def _rewrite_block(block: Block, rules: Mapping[str, Rule]) -> bool:
    rewriter = None
    changed = False
    for op in ops_of(block):
        for region in op.regions:
            for inner in region.blocks:
                changed |= _rewrite_block(inner, rules)
        if op.name in rules:
            rewriter = rewriter or _Rewriter(block, rules)
            rewriter.apply(op)
    return changed or (rewriter is not None and rewriter.changed)


def rewrite(module: Op, rules: Mapping[str, Rule]) -> None:
    """Give each op to the rule for its name. A rule that returns None leaves the op alone."""
    for op in ops_of(module.body):
        for block in op.blocks:
            if _rewrite_block(block, rules):
                remove_dead_ops(block)


def _keep_yielded(op: Op, kept: Sequence[bool]) -> None:
    end = terminator(op.blocks[-1])
    end.operands = list(compress(end.inputs, kept))
    keep_results(op, kept)


def keep_carried(loop: Op, kept: Sequence[bool]) -> None:
    """Drop values that a host loop carries. Only dead ops may still use them."""
    _keep_yielded(loop, kept)
    loop.operands = list(compress(loop.inputs, kept))
    for block in loop.blocks:
        keep_arguments(block, kept)


def _only_counts(loop: Op, position: int) -> bool:
    """Whether a carried value serves only to compute its own next value."""
    following = yielded(loop.body)[position]
    step = producer(following)
    return (
        loop.results[position].first_use is None
        and step is not None
        and step.name == "core.generic"
        and len(step.results) == len(users(following)) == 1
        and all(step.is_ancestor(user) for user in users(arguments(loop.body)[position]))
    )


def remove_dead_ops(block: Block) -> None:
    for op in reversed(ops_of(block)):
        used = [result.first_use is not None for result in op.results]
        if not any(used) and (used or op.regions) and not has_effects(op):
            op.remove()
        elif op.regions:
            if op.name == "core.generic" and not all(used):
                _keep_yielded(op, used)
            elif op.name == "core.repeat":
                keep_carried(op, [not _only_counts(op, k) for k in range(len(used))])
            for inner in op.blocks:
                remove_dead_ops(inner)
