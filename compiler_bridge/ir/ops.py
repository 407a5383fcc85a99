"""The one class of op, on xDSL's IR.

An op's name is data, and its attributes are plain Python values in `attrs`, under the names of
MLIR's generic syntax. Both keep ops cheap to make: an IRDL class for each would cost more to
import and to verify than a whole compile may take.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias, cast

from xdsl.ir import (
    Block,
    BlockArgument,
    Operation,
    OpResult,
    OpTraits,
    Region,
    SSAValue,
    SSAValues,
    Use,
)

from compiler_bridge.diagnostics import START, Position
from compiler_bridge.ir.types import Type

Value: TypeAlias = SSAValue[Type]


class Op(Operation):
    """`Op("arith.addf", [a, b], [a.type])`; each of `blocks` becomes a region of its own."""

    name = "webgpu.op"
    traits = OpTraits(tuple)

    def __init__(
        self,
        name: str,
        operands: Iterable[Value] = (),
        types: Iterable[Type] = (),
        attrs: dict[str, Any] | None = None,
        blocks: Iterable[Block] = (),
        position: Position = START,
    ) -> None:
        # Operation.__init__ takes three times as long, on what this class never has.
        vars(self).update(name=name, properties={}, attributes={})
        self.attrs = {} if attrs is None else attrs
        self.position = position
        inputs: SSAValues[Any] = SSAValues(operands)
        self._operands = inputs
        self._operand_uses = uses = tuple([Use(self, k) for k in range(len(inputs))])
        for operand, use in zip(inputs, uses, strict=True):
            operand.add_use(use)
        self.results = SSAValues([OpResult(type, self, k) for k, type in enumerate(types)])
        for block in blocks:
            self.add_region(Region(block))

    @property
    def inputs(self) -> Sequence[Value]:
        """The operands."""
        return cast("Sequence[Value]", self._operands)

    @property
    def outputs(self) -> Sequence[Value]:
        """The results."""
        return cast("Sequence[Value]", self.results)

    @property
    def result(self) -> Value:
        return cast("Value", self.results[0])

    @property
    def blocks(self) -> list[Block]:
        """The entry block of each region that has one."""
        return [region.first_block for region in self.regions if region.first_block is not None]

    @property
    def body(self) -> Block:
        return self.blocks[0]

    def clone_without_regions(
        self,
        value_mapper: dict[SSAValue, SSAValue] | None = None,
        block_mapper: dict[Block, Block] | None = None,
        *,
        clone_name_hints: bool = True,
        clone_operands: bool = True,
    ) -> Op:
        mapping: dict[Any, Any] = {} if value_mapper is None else value_mapper
        operands = [mapping.get(value, value) for value in self.inputs] if clone_operands else []
        types = [value.type for value in self.outputs]
        copy = Op(self.name, operands, types, dict(self.attrs), position=self.position)
        for _ in self.regions:
            copy.add_region(Region())
        for old, new in zip(self.outputs, copy.outputs, strict=True):
            mapping[old] = new
            new._name = old._name if clone_name_hints else None
        return copy

    def remove(self) -> None:
        """Take the op out of its block. Its results must have no uses."""
        if self.parent is not None:
            self.parent.detach_op(self)
        self.drop_all_references()


def new_block(types: Iterable[Type] = ()) -> Block:
    block = Block()
    add_arguments(block, types)
    return block


def add_arguments(block: Block, types: Iterable[Type]) -> Sequence[Value]:
    # With no location: xDSL's default one imports its whole builtin dialect.
    nowhere = cast("Any", None)
    first = len(block._args)
    added = [BlockArgument(type, block, k, nowhere) for k, type in enumerate(types, first)]
    block._args += tuple(added)
    return added


def ops_of(block: Block) -> list[Op]:
    """A block's ops, as a list that stays the same while the block is changed."""
    found = []
    op = block.first_op
    while op is not None:
        found.append(op)
        op = op._next_op
    return cast("list[Op]", found)


def walk(block: Block) -> Iterator[Op]:
    """Every op in a block, each before those that it holds."""
    for op in ops_of(block):
        yield op
        if op.regions:
            for inner in op.blocks:
                yield from walk(inner)


def arguments(block: Block) -> Sequence[Value]:
    return cast("Sequence[Value]", block.args)


def terminator(block: Block) -> Op:
    return cast("Op", block.last_op)


def yielded(block: Block) -> Sequence[Value]:
    return terminator(block).inputs


def producer(value: Value) -> Op | None:
    """The op that makes a value; None for a block's argument."""
    return cast("Op | None", getattr(value, "op", None))


def users(value: Value) -> list[Op]:
    found = []
    use = value.first_use
    while use is not None:
        found.append(use._operation)
        use = use._next_use
    return cast("list[Op]", found)


def parent(op: Op) -> Op | None:
    return cast("Op | None", op.parent_op())
