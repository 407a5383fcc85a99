"""The core: the few ops that every dialect lowers to, and questions that passes ask of them.

*Host* ops take and give tensors, and stand in a `core.function`:

    core.constant  the tensor `value`, a `Dense`
    core.generic   its body gives one element of each result from the indices `vars`
    core.scatter   its body gives a condition, a row-major position and a value for each operand;
                   the body's arguments are the operands, to be read at that position alone
    core.check     a body like a generic's, run for its assertions
    core.reshape   the same elements under another shape
    core.repeat    runs its body `count` times on the values that it carries
    core.require   rejects a call where `size` is negative

A *body* holds `arith`, `math` and `complex` ops on scalars, and:

    core.load      the element of a tensor at `indices`; any value where they are out of range
    core.index     the one entry of `indices`, as an i32
    core.reduce    accumulators that start as the operands; the first region takes one step for each
                   point of `vars`, and the second joins two sets of accumulators, in any grouping
                   and, unless `ordered`, in any order
    core.for       takes its steps in order; the first operand counts them
    core.assert    fails the call with `message` unless its operand holds

`core.while` (a condition, then a body) and `core.if` stand at either level. Every region ends in
`core.yield`. Where `indices` depend on data, the last operands are the values of the variables
in `bound`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xdsl.ir import Block

from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.index import Index, Var, product, substitute, variables
from compiler_bridge.ir.ops import Op, Value, ops_of, producer, walk
from compiler_bridge.ir.types import Type, device_words

KERNELS = ("core.generic", "core.scatter", "core.check")
"""The host ops that have a body, and become dispatches."""
HOST_CONTROL = ("core.repeat", "core.while", "core.if")
LOOPS = ("core.reduce", "core.for", "core.while")

TYPICAL_SIZE = 512
"""What a `?` extent is taken to be where a choice depends on it."""


class Port(NamedTuple):
    """An argument or a result of the compiled function, as its caller sees it."""

    name: str
    dtype: str


class Signature(NamedTuple):
    """`sizes` says which argument, and which of its axes, gives each size its value."""

    inputs: list[Port]
    outputs: list[Port]
    sizes: dict[Var, tuple[int, int | None]]


def functions(module: Op) -> list[Op]:
    return [op for op in ops_of(module.body) if op.name == "core.function"]


def host_ops(block: Block) -> list[Op]:
    """The ops of a host block and of its loops and branches, in order."""
    found = []
    for op in ops_of(block):
        found.append(op)
        if op.name in HOST_CONTROL:
            for inner in op.blocks:
                found += host_ops(inner)
    return found


def loaded_tensors(kernel: Op) -> list[Value]:
    """What a kernel reads from outside itself, in order of first use."""
    loads = (op.inputs[0] for op in walk(kernel.body) if op.name == "core.load")
    return [x for x in dict.fromkeys(loads) if x.owner is not kernel.body]


def number(value: Value) -> Number | None:
    """A scalar's value, if it is a constant."""
    op = producer(value)
    if op is not None and op.name == "arith.constant" and value.type.container == "scalar":
        return op.attrs["value"]
    return None


def extents(loop_vars: Iterable[Var]) -> list[Index]:
    return [var.extent for var in loop_vars if var.extent is not None]


def is_static(loop_vars: Iterable[Var]) -> bool:
    return all(isinstance(var.extent, int) for var in loop_vars)


def new_vars(shape: Iterable[Index], prefix: str) -> tuple[Var, ...]:
    return tuple([Var.below(f"{prefix}{axis}", extent) for axis, extent in enumerate(shape)])


def indices_of(loop_vars: Sequence[Var]) -> list[Index]:
    return [0 if var.extent == 1 else var.expr for var in loop_vars]


def typical(size: Index) -> int:
    """A size, or a guess at one that is not known yet."""
    if isinstance(size, int):
        return size
    guess = substitute(size, dict.fromkeys(variables(size), TYPICAL_SIZE))
    assert isinstance(guess, int)
    return max(guess, 1)


def trip_count(loop_vars: Iterable[Var]) -> int:
    """The typical number of points in a domain."""
    return typical(product(extents(loop_vars)))


def byte_size(type: Type) -> Index:
    """The bytes that a tensor takes in a buffer."""
    return 4 * device_words(type.dtype) * product(type.shape)


def bound_values(op: Op) -> Iterable[tuple[Var, Value]]:
    """The variables of a load's or an index's expressions that stand for its operands."""
    bound = op.attrs["bound"]
    return zip(bound, op.inputs[len(op.inputs) - len(bound) :], strict=True)
