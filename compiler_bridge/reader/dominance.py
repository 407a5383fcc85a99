"""The graph of a region's blocks: which dominates which, and which loops each lies in."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from xdsl.ir import Block

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.ir.ops import Op, Value, arguments, terminator


@dataclass(eq=False)
class Node:
    """A block. `number` is its place in reverse postorder, where only a loop's edge leads back."""

    block: Block
    end: Op
    number: int = -1
    edges: list[tuple[Node, Sequence[Value]]] = field(default_factory=list)
    sources: list[Node] = field(default_factory=list)
    dominator: Node | None = None
    span: range = range(0)
    """Numbers for the blocks that it dominates, its own first."""
    loops: list[Node] = field(default_factory=list)
    """The headers of the loops that hold it."""
    loop_exits: int = 0
    """For a header, how many edges leave its loop."""

    @property
    def entrances(self) -> int:
        return sum(source.number < self.number for source in self.sources)

    def dominates(self, other: Node) -> bool:
        return bool(other.span) and other.span.start in self.span


def analyze(blocks: dict[str, Block], branches: Collection[str]) -> list[Node]:
    """The blocks that can be reached, in reverse postorder."""
    named = {label: Node(block, terminator(block)) for label, block in blocks.items()}
    entry = next(iter(named.values()))
    for node in named.values():
        if node.end.name in branches:
            _connect(node, named, entry)
    nodes = _reverse_postorder(entry)
    for node in nodes:
        for target, _ in node.edges:
            target.sources.append(node)
    _find_dominators(nodes)
    for node in nodes:
        _find_loop(node)
    for node in nodes:
        for header in node.loops:
            header.loop_exits += sum(header not in target.loops for target, _ in node.edges)
    return nodes


def _connect(node: Node, named: dict[str, Node], entry: Node) -> None:
    end, start = node.end, int(node.end.name != "cf.br")
    for label, count in end.attrs["successors"]:
        operands, target = end.inputs[start : start + count], named.get(label)
        start += count
        if target is None or target is entry:
            reason = "there is no block" if target is None else "no branch may go to the entry"
            raise CompileError.at(end.position, f"{end.name}: {reason} {label}")
        given, taken = ([str(x.type) for x in xs] for xs in (operands, arguments(target.block)))
        if given != taken:
            message = f"{label} takes ({', '.join(taken)}), but is given ({', '.join(given)})"
            raise CompileError.at(end.position, f"{end.name}: {message}")
        node.edges.append((target, operands))


def _reverse_postorder(entry: Node) -> list[Node]:
    finished, seen = [], {entry}
    path = [(entry, reversed(entry.edges))]
    while path:
        target = next((target for target, _ in path[-1][1] if target not in seen), None)
        if target is None:
            finished.append(path.pop()[0])
        else:
            seen.add(target)
            path.append((target, reversed(target.edges)))
    finished.reverse()
    for number, node in enumerate(finished):
        node.number = number
    return finished


def _find_dominators(nodes: Sequence[Node]) -> None:
    """In a reducible graph, the edges that lead forward decide."""
    for node in nodes[1:]:
        common, *others = (source for source in node.sources if source.number < node.number)
        for other in others:
            while common is not other:
                common, other = sorted((common, other), key=lambda each: each.number)
                other = other.dominator or other
        node.dominator = common
    counts = dict.fromkeys(nodes, 1)
    for node in reversed(nodes):
        if node.dominator:
            counts[node.dominator] += counts[node]
    free: dict[Node | None, int] = {None: 0}
    for node in nodes:
        start = free[node.dominator]
        node.span = range(start, start + counts[node])
        free[node.dominator], free[node] = node.span.stop, start + 1


def _find_loop(header: Node) -> None:
    pending = [source for source in header.sources if source.number >= header.number]
    for latch in pending:
        if not header.dominates(latch):
            raise CompileError.at(
                latch.end.position,
                f"{latch.end.name}: this loop can be entered at more than one block, and WGSL has "
                "no goto: `mlir-opt --lift-cf-to-scf` rewrites it",
            )
    if pending:
        header.loops.append(header)
    while pending:
        node = pending.pop()
        if header not in node.loops:
            node.loops.append(header)
            pending += node.sources
