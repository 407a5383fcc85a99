"""Turns a region of several blocks into one block with `scf.while` and `scf.if`.

No block is copied. Control that leaves a nested region for a block outside it yields a *label*,
which names that block, and the values of *slots*: that block's arguments, and whatever a loop
defines for use after it. The graph must be reducible: each loop is entered at one block.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xdsl.ir import Block

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.ops import Op, Value, arguments, name_of, new_block, ops_of, set_name, walk
from compiler_bridge.ir.types import Type, scalar
from compiler_bridge.reader.dominance import Node, analyze

BRANCHES = ("cf.br", "cf.cond_br", "cf.switch")
_BIT, _LABEL = scalar("i1"), scalar("i32")


@dataclass
class _Exits:
    """Where control goes next. With one target there is no label."""

    targets: list[Node]
    slots: dict[Value, Value] = field(default_factory=dict)
    label: Value | None = None


class _Place(NamedTuple):
    """The block that ops are added to, and the header of the innermost loop around it."""

    block: Block
    loop: Node | None


def structured(blocks: dict[str, Block]) -> Block:
    """One block that does what the labelled blocks do. The first of them is the entry."""
    nodes = analyze(blocks, BRANCHES)
    return _Structurer(nodes).run()


def _nested(op: Op) -> list[Op]:
    return [op, *(inner for block in op.blocks for inner in walk(block))]


class _Structurer:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes, self.position = nodes, nodes[0].end.position
        self.renamed: dict[Value, Value] = {}
        self.placed: set[Node] = set()
        self.homes = {
            x: node
            for node in nodes
            for x in (*arguments(node.block), *(y for op in ops_of(node.block) for y in op.outputs))
        }
        self.used_later: dict[Node, dict[Value, None]] = {node: {} for node in nodes}
        """What each block defines for other blocks."""
        self.escaping: dict[Node, dict[Value, None]] = {node: {} for node in nodes}
        """What the loop with each header defines for use after it."""
        for node in nodes:
            self._note_uses(node)
        ends = [node.end for node in nodes if not node.edges and node.end.name != "ub.unreachable"]
        if not ends:
            raise CompileError.at(self.position, "no path through these blocks ever returns")
        self.end = ends[0]
        self.exit = Node(new_block(x.type for x in self.end.inputs), self.end, len(nodes))
        for end in ends:
            if [x.type for x in end.inputs] != [x.type for x in self.end.inputs]:
                line = self.end.position.line
                raise CompileError.at(end.position, f"this gives other types than line {line} does")

    def _note_uses(self, node: Node) -> None:
        for user in (inner for op in ops_of(node.block) for inner in _nested(op)):
            for x in user.inputs:
                home = self.homes.get(x, node)
                if not home.dominates(node):
                    message = "an operand is not defined on every path that leads here"
                    raise CompileError.at(user.position, f"{user.name}: {message}")
                if home is not node:
                    self.used_later[home][x] = None
                    for header in home.loops:
                        if header not in node.loops:
                            self.escaping[header][x] = None

    def run(self) -> Block:
        entry = self.nodes[0]
        out = new_block(x.type for x in arguments(entry.block))
        for old, new in zip(arguments(entry.block), arguments(out), strict=True):
            set_name(new, name_of(old))
        slots = dict(zip(arguments(entry.block), arguments(out), strict=True))
        exits = self._dominated(entry, slots, _Place(out, None))
        self.position = self.end.position
        self._add(out, self.end.name, self._values(out, exits, arguments(self.exit.block)))
        return out

    def _add(
        self,
        out: Block,
        name: str,
        operands: Iterable[Value] = (),
        types: Iterable[Type] = (),
        blocks: Iterable[Block] = (),
        **attrs: Any,
    ) -> Op:
        op = Op(name, operands, types, attrs, blocks, self.position)
        out.add_op(op)
        return op

    def _current(self, values: Iterable[Value]) -> list[Value]:
        return [self.renamed.get(x, x) for x in values]

    def _values(self, out: Block, exits: _Exits, slots: Iterable[Value]) -> list[Value]:
        """A slot that this path leaves unset is never read."""
        return [
            exits.slots.get(slot) or self._add(out, "ub.poison", (), [slot.type]).result
            for slot in slots
        ]

    def _label(self, out: Block, exits: _Exits) -> Value:
        number = exits.targets[0].number
        return exits.label or self._add(out, "arith.constant", (), [_LABEL], value=number).result

    def _equals(self, out: Block, x: Value, number: int) -> Value:
        constant = self._add(out, "arith.constant", (), [x.type], value=number).result
        return self._add(out, "arith.cmpi", [x, constant], [_BIT], predicate="eq").result

    def _dominated(self, root: Node, slots: dict[Value, Value], at: _Place) -> _Exits:
        """Place a block, and those that only it leads to."""
        return self._following(root, _Exits([root], slots), at)

    def _following(self, root: Node, exits: _Exits, at: _Place) -> _Exits:
        while True:
            ready = [t for t in exits.targets if root.dominates(t) and self._may_place(t, at)]
            if not ready:
                return exits
            node = min(ready, key=lambda target: target.number)
            if len(exits.targets) == 1:
                exits = self._enter(node, exits.slots, at)
            else:
                exits = self._if_chosen(node, exits, at)

    def _may_place(self, node: Node, at: _Place) -> bool:
        is_inside = at.loop is None or at.loop in node.loops
        return is_inside and node is not self.exit and node not in self.placed

    def _if_chosen(self, node: Node, exits: _Exits, at: _Place) -> _Exits:
        others = [target for target in exits.targets if target is not node]
        kept = {slot: x for slot, x in exits.slots.items() if slot.owner is not node.block}
        return self._branch(
            at,
            self._equals(at.block, self._label(at.block, exits), node.number),
            lambda inner: self._dominated(node, exits.slots, inner),
            lambda _: _Exits(others, kept, exits.label if len(others) > 1 else None),
        )

    def _branch(self, at: _Place, condition: Value, *arms: Callable[[_Place], _Exits]) -> _Exits:
        blocks, position = [new_block(), new_block()], self.position
        outcomes = [arm(_Place(block, at.loop)) for arm, block in zip(arms, blocks, strict=True)]
        targets = list(dict.fromkeys(target for exits in outcomes for target in exits.targets))
        slots = list(dict.fromkeys(slot for exits in outcomes for slot in exits.slots))
        has_label, self.position = len(targets) > 1, position
        for block, exits in zip(blocks, outcomes, strict=True):
            label = [self._label(block, exits)] if has_label else []
            self._add(block, "scf.yield", [*self._values(block, exits, slots), *label])
        types = [*(slot.type for slot in slots), *[_LABEL] * has_label]
        results = self._add(at.block, "scf.if", [condition], types, blocks).outputs
        passed = dict(zip(slots, results, strict=False))
        return _Exits(targets, passed, results[-1] if has_label else None)

    def _enter(self, node: Node, slots: dict[Value, Value], at: _Place) -> _Exits:
        self.placed.add(node)
        given = [slots[x] for x in arguments(node.block)]
        if node in node.loops:
            return self._loop(node, given, at)
        self._move_ops(node, given, at.block)
        return self._leave(node, at)

    def _move_ops(self, node: Node, given: Sequence[Value], out: Block) -> None:
        self.renamed.update(zip(arguments(node.block), given, strict=True))
        for op in ops_of(node.block)[:-1]:
            for user in _nested(op):
                if any(x in self.renamed for x in user.inputs):
                    user.operands = self._current(user.inputs)
            out.add_op(node.block.detach_op(op))
        self.position = node.end.position

    def _jump(self, node: Node, target: Node, operands: Sequence[Value]) -> _Exits:
        slots = {
            x: self.renamed.get(x, x)
            for header in node.loops
            if header not in target.loops
            for x in self.escaping[header]
            if self.homes[x].dominates(node)
        }
        slots.update(zip(arguments(target.block), self._current(operands), strict=False))
        return _Exits([target], slots)

    def _follow(self, node: Node, edge: int, at: _Place) -> _Exits:
        target, operands = node.edges[edge]
        exits = self._jump(node, target, operands)
        return self._following(target, exits, at) if target.entrances == 1 else exits

    def _leave(self, node: Node, at: _Place) -> _Exits:
        """What a block's terminator does."""
        end = node.end
        if len(node.edges) < 2:
            return self._jump(node, *(node.edges[0] if node.edges else (self.exit, end.inputs)))
        [flag] = self._current(end.inputs[:1])
        if end.name == "cf.cond_br":
            return self._branch(
                at, flag, lambda to: self._follow(node, 0, to), lambda to: self._follow(node, 1, to)
            )

        def cases(edge: int, to: _Place) -> _Exits:
            if edge == len(node.edges):
                return self._follow(node, 0, to)
            self.position = end.position
            return self._branch(
                to,
                self._equals(to.block, flag, end.attrs["case_values"][edge - 1]),
                lambda inner: self._follow(node, edge, inner),
                lambda inner: cases(edge + 1, inner),
            )

        return cases(1, at)

    def _loop(self, header: Node, inits: Sequence[Value], at: _Place) -> _Exits:
        before = new_block(x.type for x in inits)
        self._move_ops(header, arguments(before), before)
        stays = [header in target.loops for target, _ in header.edges]
        if header.end.name == "cf.cond_br" and header.loop_exits == 1 and not all(stays):
            return self._tested_first(header, inits, before, stays.index(True), at)
        inside = _Place(before, header)
        exits = self._following(header, self._leave(header, inside), inside)
        self.position = header.end.position
        targets = [target for target in exits.targets if target is not header]
        if not targets:
            raise CompileError.at(self.position, "no branch ever leaves this loop")
        slots, label = list(exits.slots), self._label(before, exits)
        passed = [*exits.slots.values(), label]
        self._add(before, "scf.condition", [self._equals(before, label, header.number), *passed])
        after = new_block(x.type for x in passed)
        following = dict(zip(slots, arguments(after), strict=False))
        self._add(after, "scf.yield", [following[x] for x in arguments(header.block)])
        types = [x.type for x in passed]
        *results, chosen = self._add(at.block, "scf.while", inits, types, [before, after]).outputs
        left = dict(zip(slots, results, strict=True))
        self.renamed.update((x, left[x]) for x in self.escaping[header] if x in left)
        return _Exits(targets, left, chosen if len(targets) > 1 else None)

    def _tested_first(
        self, header: Node, inits: Sequence[Value], before: Block, body: int, at: _Place
    ) -> _Exits:
        """A loop that only its header leaves, which is how a counted loop is written."""
        [condition] = self._current(header.end.inputs[:1])
        if body:
            true = self._add(before, "arith.constant", (), [_BIT], value=1).result
            condition = self._add(before, "arith.xori", [condition, true], [_BIT]).result
        sent = [x for _, operands in header.edges for x in operands if self.homes.get(x) is header]
        shared = list(dict.fromkeys([*arguments(header.block), *self.used_later[header], *sent]))
        self._add(before, "scf.condition", [condition, *self._current(shared)])
        after = new_block(x.type for x in shared)
        self.renamed.update(zip(shared, arguments(after), strict=True))
        exits = self._jump(header, *header.edges[body])
        exits = self._following(header, exits, _Place(after, header))
        self.position = header.end.position
        self._add(after, "scf.yield", self._values(after, exits, arguments(header.block)))
        loop = self._add(at.block, "scf.while", inits, [x.type for x in shared], [before, after])
        self.renamed.update(zip(shared, loop.outputs, strict=True))
        return self._jump(header, *header.edges[1 - body])
