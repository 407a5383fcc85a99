"""The one class of op, on xDSL's IR.

An op's name is data, and its attributes are plain Python values in `attrs`, under the names of
MLIR's generic syntax. Both keep ops cheap to make: an IRDL class for each would cost more to
import and to verify than a whole compile may take.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress
from operator import attrgetter
from typing import Any, Generic, TypeAlias, TypeVar, cast

from xdsl.ir import (
    Block,
    BlockArgument,
    Operation,
    OpOperands,
    OpResult,
    OpTraits,
    Region,
    SSAValue,
    SSAValues,
    Use,
)

from compiler_bridge.diagnostics import START, Position
from compiler_bridge.ir.index import Index, Var
from compiler_bridge.ir.types import Type

Value: TypeAlias = SSAValue[Type]


T = TypeVar("T")
_MANY_OPERANDS = 256


class Attribute(Generic[T]):
    """Typed access to the entry of an op's `attrs` that has the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    def __get__(self, op: Op, owner: type) -> T:
        value: T = op.attrs[self._key]
        return value

    def __set__(self, op: Op, value: T) -> None:
        op.attrs[self._key] = value


class _Operands(OpOperands):
    """xDSL copies all of an op's operands to replace one, which is quadratic for a long yield."""

    def __setitem__(self, position: int, value: SSAValue) -> None:
        op: Any = self._op
        if len(op._operands) < _MANY_OPERANDS:
            super().__setitem__(position, value)
            return
        if not isinstance(op._operands, list):
            op._operands = list(op._operands)
        op._operands[position].remove_use(op._operand_uses[position])
        value.add_use(op._operand_uses[position])
        op._operands[position] = value


class _Values(SSAValues[Any]):
    """This and `_Result` replace xDSL's commonest Python calls with C's, which is faster."""

    __getitem__ = tuple.__getitem__  # type: ignore[assignment]


class _Result(OpResult[Type]):
    __hash__ = object.__hash__
    type = property(attrgetter("_type"))


class Op(Operation):
    """`Op("arith.addf", [a, b], [a.type])`; each of `blocks` becomes a region of its own.

    `ir/definitions` says which of our ops has which of the attributes below.
    """

    name = "webgpu.op"
    traits = OpTraits(tuple)

    bound: Attribute[tuple[Var, ...]] = Attribute()
    bytes: Attribute[Index] = Attribute()
    callee: Attribute[str] = Attribute()
    count: Attribute[Index] = Attribute()
    flops: Attribute[Index] = Attribute()
    guarded: Attribute[bool] = Attribute()
    indices: Attribute[tuple[Index, ...]] = Attribute()
    kernel: Attribute[str] = Attribute()
    kind: Attribute[str] = Attribute()
    lines: Attribute[Collection[int]] = Attribute()
    message: Attribute[str] = Attribute()
    ordered: Attribute[bool] = Attribute()
    ordinal: Attribute[int] = Attribute()
    predicate: Attribute[str] = Attribute()
    schedule: Attribute[dict[str, Any]] = Attribute()
    size: Attribute[Index] = Attribute()
    space: Attribute[str] = Attribute()
    static_position: Attribute[Sequence[int]] = Attribute()
    sym_name: Attribute[str] = Attribute()
    updated: Attribute[int] = Attribute()
    value: Attribute[Any] = Attribute()
    var: Attribute[Var] = Attribute()
    vars: Attribute[tuple[Var, ...]] = Attribute()
    words: Attribute[Sequence[Index | Sequence[int]]] = Attribute()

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
        self.name = name  # type: ignore[misc]
        self.properties, self.attributes = {}, {}
        self.attrs = {} if attrs is None else attrs
        self.position = position
        self._operands = inputs = _Values(operands)
        uses = []
        for k, operand in enumerate(inputs):
            uses.append(use := Use(self, k))
            operand.add_use(use)
        self._operand_uses = tuple(uses)
        self.results = _Values([_Result(type, self, k) for k, type in enumerate(types)])
        for block in blocks:
            self.add_region(Region(block))

    operands = property(_Operands, Operation.__dict__["operands"].fset)

    __hash__ = object.__hash__
    inputs = cast("Sequence[Value]", property(attrgetter("_operands")))
    """The operands."""
    outputs = cast("Sequence[Value]", property(attrgetter("results")))
    """The results."""

    @property
    def result(self) -> Value:
        return self.outputs[0]

    @property
    def blocks(self) -> list[Block]:
        """The entry block of each region that has one."""
        return [block for region in self.regions if (block := region._first_block) is not None]

    @property
    def body(self) -> Block:
        return self.regions[0]._first_block or self.blocks[0]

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


def append(block: Block, op: Op) -> None:
    """`Block.add_op`, less its check of all the block's ancestors, which a new op is not among."""
    last = block._last_op
    op.parent, op._prev_op, op._next_op, block._last_op = block, last, None, op
    if last is None:
        block._first_op = op
    else:
        last._next_op = op


def take_ops(block: Block) -> list[Op]:
    """Empty a block. Its ops keep their operands, and may be appended again."""
    ops = ops_of(block)
    block._first_op = block._last_op = None
    for op in ops:
        op.parent = op._prev_op = op._next_op = None
    return ops


def clone(op: Op, mapping: dict[Value, Value]) -> Op:
    """A deep copy, which shares the op's variables. `mapping` gains all that the op defines."""
    blocks = []
    for block in op.blocks:
        blocks.append(copy := new_block(x.type for x in arguments(block)))
        _map_values(arguments(block), arguments(copy), mapping)
        for inner in ops_of(block):
            append(copy, clone(inner, mapping))
    operands, types = [mapping.get(x, x) for x in op.inputs], [x.type for x in op.outputs]
    made = Op(op.name, operands, types, dict(op.attrs), blocks, op.position)
    _map_values(op.outputs, made.outputs, mapping)
    return made


def _map_values(old: Sequence[Value], new: Sequence[Value], mapping: dict[Value, Value]) -> None:
    for model, value in zip(old, new, strict=True):
        mapping[model] = set_name(value, model._name)


def name_of(value: Value) -> str | None:
    """The name that a value had in the source, or that a pass gave it."""
    return value._name


def set_name(value: Value, name: str | None) -> Value:
    value._name = name
    return value


def inherit_name(value: Value, model: Value) -> Value:
    """Name a value after the one that it stands for, unless it has a name or is a constant."""
    if model._name and not value._name:
        op = producer(value)
        if op is not None and op.name != "arith.constant":
            value._name = model._name
    return value


def _renumbered(values: Sequence[Any], kept: Sequence[bool]) -> tuple[Any, ...]:
    remaining = tuple(compress(values, kept))
    for index, value in enumerate(remaining):
        value.index = index
    return remaining


def keep_arguments(block: Block, kept: Sequence[bool]) -> None:
    block._args = _renumbered(block.args, kept)


def keep_results(op: Op, kept: Sequence[bool]) -> None:
    op.results = SSAValues(_renumbered(op.results, kept))


def rename(op: Operation, name: str) -> None:
    """Make an op another op, with the same operands, results and regions."""
    vars(op)["name"] = name


def retype(value: Value, type: Type) -> None:
    value._type = type


def ops_of(block: Block) -> list[Op]:
    """A block's ops, as a list that stays the same while the block is changed."""
    found: Any = []
    op = block._first_op
    while op is not None:
        found.append(op)
        op = op._next_op
    return found  # type: ignore[no-any-return]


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
    op: Op | None = getattr(value, "op", None)
    return op


def users(value: Value) -> list[Op]:
    found = []
    use = value.first_use
    while use is not None:
        found.append(use._operation)
        use = use._next_use
    return cast("list[Op]", found)


def only_user(value: Value) -> Op | None:
    """The op that uses a value, if it has exactly one use."""
    use = value.first_use
    return cast("Op", use._operation) if use is not None and use._next_use is None else None


def parent(op: Op) -> Op | None:
    return cast("Op | None", op.parent_op())
