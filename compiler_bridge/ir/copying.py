"""Copies core ops through a builder, which simplifies them for their new indices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol, TypeAlias

from xdsl.ir import Block

from compiler_bridge.diagnostics import Position, Refusal
from compiler_bridge.ir.core import bound_values, extents, own_operands
from compiler_bridge.ir.definitions.definition import INDEXED
from compiler_bridge.ir.definitions.kernel_ops import KERNEL_OPS
from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.index import Index, Var, substitute
from compiler_bridge.ir.ops import Op, Value, arguments, inherit_name, ops_of
from compiler_bridge.ir.types import Type

Values: TypeAlias = Sequence[Value]
Indices: TypeAlias = Sequence[Index]
Step: TypeAlias = Callable[[Indices, Values], Values]
Combiner: TypeAlias = Callable[[Values, Values], Values]


class Destination(Protocol):
    """The methods of `TensorBuilder` that a copy is made with. It copies too, when it inlines."""

    position: Position

    def constant(self, value: Number, dtype: str) -> Value: ...
    def index(self, index: Index) -> Value: ...
    def as_index(self, x: Value, low: int = ..., high: int = ...) -> Index: ...
    def load(self, x: Value, indices: Indices) -> Value: ...
    def load_flat(self, x: Value, position: Index) -> Value: ...
    def region(self, build: Callable[[Values], Values], types: Iterable[Type]) -> Any: ...
    def in_order(
        self,
        name: str,
        operands: Values,
        position: Index | None,
        types: Iterable[Type],
        scopes: Sequence[Any],
        **attrs: Any,
    ) -> Values: ...
    def ops(self, name: str, operands: Values, dtypes: Sequence[str], **attrs: Any) -> Values: ...
    def add_assertion(self, condition: Value, message: str) -> None: ...
    def generate_many(self, shape: Indices, element: Callable[[Indices], Values]) -> Values: ...
    def reduction(
        self, extents: Indices, starts: Values, step: Step, combine: Combiner, ordered: bool
    ) -> Values: ...
    def attend(
        self, keys: Index, terms: Callable[[Index], Values], empty_is_zero: bool, results: int
    ) -> Values: ...
    def for_(
        self, count: Index, inits: Values, step: Callable[[Index, Values], Values]
    ) -> Values: ...
    def while_(
        self,
        inits: Values,
        test: Callable[[Values], Value],
        step: Callable[[Values], Values],
        most_steps: int | None,
    ) -> Values: ...
    def if_(
        self, condition: Value, then: Callable[[], Values], otherwise: Callable[[], Values]
    ) -> Values: ...


class Copier:
    """`values` and `indices` say what the originals have become. Any other stays as it is."""

    def __init__(self, b: Destination, indices: Mapping[Var, Index] | None = None) -> None:
        self.b = b
        self.values: dict[Value, Value] = {}
        self.indices: dict[Var, Index] = dict(indices or {})

    def get(self, values: Iterable[Value]) -> list[Value]:
        return [self.values.get(value, value) for value in values]

    def block(self, block: Block, given: Sequence[Value] = ()) -> list[Value]:
        """Copy a block that is given these arguments. The result is what it yields."""
        if given:
            self.values.update(zip(arguments(block), given, strict=True))
        *ops, end = ops_of(block)
        self.ops(ops)
        return self.get(end.inputs)

    def body(self, op: Op, indices: Sequence[Index], given: Sequence[Value] = ()) -> list[Value]:
        """Copy the first block of an op for one point of its `vars`."""
        self.indices.update(zip(op.vars, indices, strict=True))
        return self.block(op.body, given)

    def ops(self, ops: Iterable[Op]) -> None:
        position = self.b.position
        for op in ops:
            self.b.position = op.position
            for old, new in zip(op.outputs, self._copy(op), strict=True):
                self.values[old] = inherit_name(new, old)
        self.b.position = position

    def _indices(self, op: Op) -> list[Index]:
        for var, value in bound_values(op):
            self.indices[var] = self.b.as_index(self.values.get(value, value), var.low, var.high)
        return [substitute(index, self.indices) for index in op.indices]

    def _copy(self, op: Op) -> Sequence[Value]:
        b, name, operands = self.b, op.name, self.get(op.inputs)
        if name == "core.load":
            x, indices = operands[0], self._indices(op)
            return [b.load(x, indices) if len(indices) == x.type.rank else b.load_flat(x, *indices)]
        if name == "arith.constant":
            return [b.constant(op.value, op.result.type.dtype)]
        if name == "core.index":
            return [b.index(self._indices(op)[0])]
        if name == "core.assert":
            b.add_assertion(operands[0], op.message)
            return []
        if name in KERNEL_OPS and name != "kernel.launch":
            return self._copy_in_order(op)
        if op.regions:
            return self._copy_structured(op, operands)
        return b.ops(name, operands, [x.type.dtype for x in op.outputs], **op.attrs)

    def _copy_in_order(self, op: Op) -> Values:
        position = self._indices(op)[0] if "indices" in op.attrs else None
        attrs = {key: value for key, value in op.attrs.items() if key not in INDEXED}
        types = [x.type for x in op.outputs]
        scopes = [self.b.region(partial(self.block, block), types) for block in op.blocks]
        return self.b.in_order(
            op.name, self.get(own_operands(op)), position, types, scopes, **attrs
        )

    def _copy_structured(self, op: Op, operands: list[Value]) -> Sequence[Value]:
        b, first, last = self.b, op.blocks[0], op.blocks[-1]
        match op.name:
            case "core.generic":
                return b.generate_many(op.result.type.shape, lambda i: self.body(op, i))
            case "core.check":
                return self.body(op, [0] * len(op.vars))
            case "core.reduce":
                return b.reduction(
                    extents(op.vars),
                    operands,
                    lambda i, carried: self.body(op, i, carried),
                    lambda left, right: self.block(last, [*left, *right]),
                    op.ordered,
                )
            case "core.attend":
                keys, empty_is_zero = extents(op.vars)[0], op.attrs["empty_is_zero"]
                return b.attend(keys, lambda k: self.body(op, [k]), empty_is_zero, len(op.outputs))
            case "core.for":
                count = b.as_index(operands[0])
                return b.for_(count, operands[1:], lambda i, carried: self.body(op, [i], carried))
            case "core.repeat":
                return b.for_(op.count, operands, lambda _, old: self.block(first, old))
            case "core.while":
                return b.while_(
                    operands,
                    lambda carried: self.block(first, carried)[0],
                    lambda carried: self.block(last, carried),
                    op.attrs.get("most_steps"),
                )
            case "core.if":
                return b.if_(operands[0], lambda: self.block(first), lambda: self.block(last))
        raise Refusal(f"{op.name} cannot run inside a kernel")
