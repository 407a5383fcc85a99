"""Replaces tensors with buffers, and moves work on weights alone to load time.

Afterwards no host op has a result but `core.buffer` and `core.constant`. A dispatch's last
operands are the buffers that it writes, `core.copy` is explicit, and `core.setup` holds what
runs once.
"""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import byte_size, functions, host_ops
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.index import bounds
from compiler_bridge.ir.ops import Op, Value, arguments, new_block, ops_of, producer, yielded

_FEWEST_PAIRED = 4


class AssignBuffers(Pass):
    name = "assign-buffers"
    level = Level.BUFFERS

    def apply(self, module: Op, compilation: Compilation) -> None:
        for function in functions(module):
            _Assigner(function, bool(compilation.opt_level)).run()


def _storage(x: Value) -> Value:
    """The value that owns a tensor's elements."""
    while (op := producer(x)) and op.name == "core.reshape":
        x = op.inputs[0]
    return x


def _uses(op: Op) -> list[Value]:
    inner = [nested for block in op.blocks for nested in host_ops(block)]
    return [_storage(x) for user in (op, *inner) for x in user.inputs]


def _setup_ops(block: Block) -> set[Op]:
    """Dispatches on weights and indices alone that feed the rest, bar fills that it overwrites."""
    from_weights: dict[Op | None, bool] = {}
    ops = ops_of(block)
    for op in ops[:-1]:
        sources = [producer(x) for x in _uses(op)]
        is_fixed = op.name == "core.reshape" or op.attrs.get("words") == []
        if op.name == "core.constant":
            from_weights[op] = True
        elif is_fixed and all(source in from_weights for source in sources):
            from_weights[op] = any(from_weights[source] for source in sources)
    # An assertion about the weights fails the load.
    hoisted = {op for op in ops if from_weights.get(op) and not op.results}
    for op in reversed(ops[:-1]):
        if op in hoisted or op not in from_weights:
            only_reads = op in hoisted or (op.name == "core.dispatch" and not op.updated)
            for source in map(producer, _uses(op)):
                is_wanted = source in from_weights and (only_reads or from_weights[source])
                if source and source.name == "core.dispatch" and is_wanted:
                    hoisted.add(source)
    return hoisted


def _alternated(repeat: Op, carried: Sequence[Value], scratch: set[Value]) -> list[Op]:
    """Steps in pairs, the second with buffers swapped in place of copying back, then an odd one."""
    commands, count = list(ops_of(repeat.body)), repeat.attrs["count"]
    swapped: dict[Value, Value] = {}
    for op in reversed(list(commands)):
        if op.name != "core.copy" or op.inputs[1] not in carried:
            break
        source, target = op.inputs
        if source in scratch and source not in swapped:
            swapped |= {source: target, target: source}
            commands.remove(op)
    if not swapped or any(op.regions for op in commands) or bounds(count)[1] < _FEWEST_PAIRED:
        return [repeat]
    pair = new_block()
    for names in ({}, swapped):
        for op in commands:
            operands = [names.get(x, x) for x in op.inputs]
            pair.add_op(Op(op.name, operands, (), dict(op.attrs), (), op.position))
    pairs = Op(repeat.name, (), (), {"count": count // 2}, [pair], repeat.position)
    repeat.attrs["count"] = count % 2
    return [pairs] if count % 2 == 0 else [pairs, repeat]


class _Assigner:
    def __init__(self, function: Op, optimize: bool) -> None:
        self.function, self.optimize = function, optimize
        self.hoisted = _setup_ops(function.body) if optimize else set()
        self.declarations: list[Op] = []
        self.setup = new_block()
        self.buffers: dict[Value, Value] = {x: x for x in arguments(function.body)}
        self.writable: set[Value] = set()
        self.position = function.position

    def run(self) -> None:
        body, commands = self.function.body, new_block()
        old = ops_of(body)
        results = self._block(body, commands)
        self.function.attrs["result_types"] = [x.type for x in yielded(body)]
        for op in reversed(old):
            op.remove()
        body.add_ops(self.declarations)
        if self.setup.first_op:
            body.add_op(Op("core.setup", blocks=[self.setup], position=self.function.position))
        for op in ops_of(commands):
            body.add_op(commands.detach_op(op))
        body.add_op(Op("core.yield", results, position=old[-1].position))

    def _declare(self, op: Op) -> Value:
        self.declarations.append(op)
        return op.result

    def _fresh(self, x: Value, is_fixed: bool = False) -> Value:
        attrs = {"bytes": byte_size(x.type), "fixed": is_fixed}
        buffer = self._declare(Op("core.buffer", (), [x.type], attrs, position=self.position))
        if not is_fixed:
            self.writable.add(buffer)
        return buffer

    def _copy(self, out: Block, x: Value, source: Value, target: Value) -> Value:
        if source is not target and (size := byte_size(x.type)) != 0:
            out.add_op(Op("core.copy", [source, target], (), {"bytes": size}, (), self.position))
        return target

    def _block(self, block: Block, out: Block, owns_arguments: bool = False) -> list[Value]:
        """Add a block's commands to `out`, and give the buffers of what it yields."""
        ops = ops_of(block)
        uses = {op: _uses(op) for op in ops}
        last_user = {x: op for op in ops for x in uses[op]}

        def own(op: Op, x: Value, commands: Block) -> Value:
            """A buffer that holds `x` and that `op` may overwrite."""
            storage, buffer, maker = _storage(x), self.buffers[x], producer(_storage(x))
            is_local = maker.parent is block if maker else owns_arguments and storage.owner is block
            is_dead = last_user[storage] is op and uses[op].count(storage) == 1
            if is_local and is_dead and buffer in self.writable and op not in self.hoisted:
                return buffer
            return self._copy(commands, x, buffer, self._fresh(x, op in self.hoisted))

        for op in ops[:-1]:
            self.position = op.position
            commands = self.setup if op in self.hoisted else out
            kept = len(op.inputs)
            if op.name == "core.dispatch":
                kept -= op.updated
            elif op.name in ("core.repeat", "core.while"):
                kept = 0
            operands = [self.buffers[x] for x in op.inputs[:kept]]
            owned = [own(op, x, commands) for x in op.inputs[kept:]]
            results = self._op(op, operands, owned, commands)
            self.buffers.update(zip(op.outputs, results, strict=True))
        return [self.buffers[x] for x in ops[-1].inputs]

    def _op(self, op: Op, operands: list[Value], owned: list[Value], out: Block) -> list[Value]:
        if op.name == "core.constant":
            return [self._declare(op.clone_without_regions())]
        if op.name == "core.reshape":
            return operands
        results = owned + [self._fresh(x, op in self.hoisted) for x in op.outputs[len(owned) :]]
        attrs, blocks, declared = dict(op.attrs), [], len(self.declarations)
        if op.name == "core.dispatch":
            attrs["written"] = [x.type for x in op.outputs]
            operands = operands + results
        for block in op.blocks:
            blocks.append(new_block())
            self.buffers.update(zip(arguments(block), results, strict=False))
            if op.name == "core.while" and block is op.body:
                blocks[-1].add_op(Op("core.yield", self._block(block, blocks[-1])))
            else:
                sources = self._block(block, blocks[-1], owns_arguments=True)
                self._move(blocks[-1], yielded(block), sources, results)
        command = Op(op.name, operands, (), attrs, blocks, op.position)
        if op.name == "core.repeat" and self.optimize:
            scratch = {buffer.result for buffer in self.declarations[declared:]} & self.writable
            out.add_ops(_alternated(command, results, scratch))
        else:
            out.add_op(command)
        return results

    def _move(
        self, out: Block, values: Sequence[Value], sources: list[Value], targets: list[Value]
    ) -> None:
        """Copy each source to its target, as if all at once."""
        moves = list(zip(values, sources, targets, strict=True))
        saved = [
            self._copy(out, x, source, self._fresh(x))
            if source is not target and source in targets
            else source
            for x, source, target in moves
        ]
        for (x, _, target), source in zip(moves, saved, strict=True):
            self._copy(out, x, source, target)
