"""Replaces tensors with buffers, and moves work on weights alone to load time.

Afterwards a function starts with *declarations*, the only ops that have results: each is a buffer.
Then come `core.setup`, which holds what runs once, and the *commands*. A dispatch's last operands
are the buffers that it writes, and `core.copy` is explicit.

An op that updates a tensor, such as a scatter or a loop, overwrites that tensor's buffer where
nothing needs the old value. Otherwise it is given a copy.
"""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.analysis.constness import Constness
from compiler_bridge.compilation import Compilation, Pass
from compiler_bridge.ir.core import byte_size, functions
from compiler_bridge.ir.definitions.definition import Level
from compiler_bridge.ir.ops import Op, Value, arguments, new_block, ops_of, producer, yielded
from compiler_bridge.passes.memory.load_time import (
    first_values,
    load_time_dispatches,
    owner_of,
    tensors_used,
)
from compiler_bridge.passes.memory.ping_pong import ping_pong

_DECLARATIONS = ("core.constant", "core.state", "core.piece", "core.join")


class AssignBuffers(Pass):
    name = "assign-buffers"
    level = Level.BUFFERS

    def apply(self, module: Op, compilation: Compilation) -> None:
        # Whether a weight is shared is read from every function before any is rewritten.
        for assigner in [_Assigner(function, compilation) for function in functions(module)]:
            assigner.run()


class _LastUses:
    """Where each tensor of one block dies."""

    def __init__(self, block: Block, owns_arguments: bool) -> None:
        self._block, self._owns_arguments = block, owns_arguments
        self._uses = {op: tensors_used(op) for op in ops_of(block)}
        self._last_user = {x: op for op, used in self._uses.items() for x in used}

    def dies_at(self, x: Value, op: Op) -> bool:
        """A tensor from outside the block never does: the next step of a loop needs it again."""
        owner = owner_of(x)
        maker = producer(owner)
        if maker is None:
            is_local = self._owns_arguments and owner.owner is self._block
        else:
            is_local = maker.parent is self._block
        return is_local and self._last_user[owner] is op and self._uses[op].count(owner) == 1


def _updated_count(op: Op) -> int:
    """How many of an op's last operands it overwrites. They become its first results."""
    if op.name == "core.dispatch":
        return op.updated
    return len(op.inputs) if op.name in ("core.repeat", "core.while") else 0


class _Assigner:
    def __init__(self, function: Op, compilation: Compilation) -> None:
        self.function, self.storage = function, compilation.storage
        self.optimize = bool(compilation.opt_level)
        self.at_load = (
            load_time_dispatches(function, Constness(function, self.storage))
            if self.optimize
            else first_values(function)
        )
        self.declarations: list[Op] = []
        self.setup = new_block()
        given = arguments(function.body)
        self.buffers: dict[Value, Value] = {x: x for x in given}
        self.writable: set[Value] = {given[k] for k in function.attrs.get("donated", ())}
        """The buffers that a call may overwrite."""
        self.states: dict[str, Value] = {}
        self.position = function.position

    def run(self) -> None:
        body, commands = self.function.body, new_block()
        old = ops_of(body)
        results = self._block(body, commands, owns_arguments=True)
        self.function.attrs["result_types"] = [x.type for x in yielded(body)]
        for op in reversed(old):
            op.remove()
        body.add_ops(self.declarations)
        if self.setup.first_op:
            body.add_op(Op("core.setup", blocks=[self.setup], position=self.function.position))
        for op in ops_of(commands):
            body.add_op(commands.detach_op(op))
        body.add_op(Op("core.yield", results, position=old[-1].position))

    def _block(self, block: Block, commands: Block, *, owns_arguments: bool) -> list[Value]:
        """Add a block's commands to `commands`, and give the buffers of what it yields."""
        *ops, end = ops_of(block)
        last_uses = _LastUses(block, owns_arguments)
        for op in ops:
            self.position = op.position
            if op.name in _DECLARATIONS:
                results = [self._declare(op)]
            elif op.name == "core.reshape":
                results = self._buffers_of(op.inputs)
            elif op.name == "core.keep":
                results = self._keep(op, end.inputs, commands)
            else:
                results = self._command(
                    op, last_uses, self.setup if op in self.at_load else commands
                )
            self.buffers.update(zip(op.outputs, results, strict=True))
        return self._buffers_of(end.inputs)

    def _buffers_of(self, tensors: Sequence[Value]) -> list[Value]:
        return [self.buffers[x] for x in tensors]

    def _declare(self, op: Op) -> Value:
        operands = self._buffers_of(op.inputs)
        copy = Op(op.name, operands, [op.result.type], dict(op.attrs), (), op.position)
        self.declarations.append(copy)
        if op.name == "core.state":
            self.states[op.attrs["global"]] = copy.result
        if op.name == "core.state" or (op.name == "core.piece" and operands[0] in self.writable):
            self.writable.add(copy.result)
        return copy.result

    def _new_buffer(self, x: Value, *, is_fixed: bool = False) -> Value:
        """A fixed one is written at load, and never again."""
        attrs = {"bytes": byte_size(x.type, self.storage), "fixed": is_fixed}
        self.declarations.append(Op("core.buffer", (), [x.type], attrs, position=self.position))
        buffer = self.declarations[-1].result
        if not is_fixed:
            self.writable.add(buffer)
        return buffer

    def _copy(self, commands: Block, x: Value, source: Value, target: Value) -> Value:
        if source is not target and (size := byte_size(x.type, self.storage)) != 0:
            attrs = {"bytes": size}
            commands.add_op(Op("core.copy", [source, target], (), attrs, (), self.position))
        return target

    def _overwritable(self, x: Value, op: Op, last_uses: _LastUses, commands: Block) -> Value:
        """A buffer that holds `x`, and that `op` may overwrite."""
        buffer, is_fixed = self.buffers[x], op in self.at_load
        if buffer in self.writable and last_uses.dies_at(x, op) and not is_fixed:
            return buffer
        return self._copy(commands, x, buffer, self._new_buffer(x, is_fixed=is_fixed))

    def _command(self, op: Op, last_uses: _LastUses, commands: Block) -> list[Value]:
        """Add an op to `commands`, and give the buffers of its results."""
        read_count = len(op.inputs) - _updated_count(op)
        operands = self._buffers_of(op.inputs[:read_count])
        results = [self._overwritable(x, op, last_uses, commands) for x in op.inputs[read_count:]]
        is_fixed = op in self.at_load
        results += [self._new_buffer(x, is_fixed=is_fixed) for x in op.outputs[len(results) :]]
        attrs, declared_before = dict(op.attrs), len(self.declarations)
        if op.name == "core.dispatch":
            attrs["written"] = [x.type for x in op.outputs]
            operands += results
        blocks = [self._region(op, block, results) for block in op.blocks]
        command = Op(op.name, operands, (), attrs, blocks, op.position)
        if op.name == "core.repeat" and self.optimize:
            scratch = {each.result for each in self.declarations[declared_before:]} & self.writable
            commands.add_ops(ping_pong(command, results, scratch))
        else:
            commands.add_op(command)
        return results

    def _region(self, op: Op, block: Block, results: list[Value]) -> Block:
        """A loop's values stay in the buffers of its results, and so must a branch's results."""
        commands = new_block()
        self.buffers.update(zip(arguments(block), results, strict=False))
        if op.name == "core.while" and block is op.body:
            commands.add_op(Op("core.yield", self._block(block, commands, owns_arguments=False)))
        else:
            sources = self._block(block, commands, owns_arguments=True)
            self._move(commands, yielded(block), sources, results)
        return commands

    def _keep(self, op: Op, results: Sequence[Value], commands: Block) -> list[Value]:
        """Put the last value of each global in its buffer, once any result there is safe."""
        sources = self._buffers_of(op.inputs)
        targets = [self.states[name] for name in op.attrs["globals"]]
        changed = {
            target for source, target in zip(sources, targets, strict=True) if source is not target
        }
        for x in results:
            if self.buffers.get(x) in changed:
                self.buffers[x] = self._copy(commands, x, self.buffers[x], self._new_buffer(x))
        self._move(commands, op.inputs, sources, targets)
        return []

    def _move(
        self, commands: Block, values: Sequence[Value], sources: list[Value], targets: list[Value]
    ) -> None:
        """Copy each source to its target, as if at once: one that is a target is saved first."""
        saved, overwritten = [], set(targets)
        for x, source, target in zip(values, sources, targets, strict=True):
            if source is not target and source in overwritten:
                source = self._copy(commands, x, source, self._new_buffer(x))
            saved.append(source)
        for x, source, target in zip(values, saved, targets, strict=True):
            self._copy(commands, x, source, target)
