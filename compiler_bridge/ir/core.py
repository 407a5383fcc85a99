"""Questions that passes ask of our ops, which `ir/definitions` defines."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from xdsl.ir import Block

from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.elements import ELEMENTS, WORD_BITS, Storage
from compiler_bridge.ir.index import Index, Var, ceil_divide, product, substitute, variables
from compiler_bridge.ir.ops import Op, Value, ops_of, producer, walk
from compiler_bridge.ir.types import Type

KERNELS = ("core.generic", "core.scatter", "core.check", "kernel.launch")
"""The host ops that have a body, and become dispatches."""
HOST_CONTROL = ("core.repeat", "core.while", "core.if")
LOOPS = ("core.reduce", "core.attend", "core.for", "core.while")

VECTOR = 4
"""The lanes of WGSL's widest vector."""
MOST_GROUPS = 65535
"""The workgroups in one dimension of a grid."""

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


def kernels(module: Op) -> list[Op]:
    return [op for op in ops_of(module.body) if op.name == "core.kernel"]


def launch_of(kernel: Op) -> Op:
    """The op that does an outlined kernel's work."""
    return ops_of(kernel.body)[-2]


def grid_width(groups: Index) -> int:
    """Workgroups that one dimension cannot hold are laid out in rows of this length."""
    return -(-groups // -(-groups // MOST_GROUPS)) if isinstance(groups, int) else MOST_GROUPS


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
        return op.value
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


def point_count(loop_vars: Iterable[Var]) -> Index:
    return product(extents(loop_vars))


def trip_count(loop_vars: Iterable[Var]) -> int:
    """The typical number of points in a domain."""
    return typical(point_count(loop_vars))


def vector_width(domain: Sequence[Var]) -> int:
    """How many neighbouring points of a domain can be taken at once."""
    return VECTOR if domain and extents(domain)[-1] % VECTOR == 0 else 1


def byte_size(type: Type, storage: Storage = "word") -> Index:
    """The bytes that a tensor takes in a buffer, in whole words."""
    return (
        ceil_divide(ELEMENTS[type.dtype].stored_bits(storage) * product(type.shape), WORD_BITS) * 4
    )


def bound_values(op: Op) -> Iterable[tuple[Var, Value]]:
    """The variables of a load's or an index's expressions that stand for its operands."""
    bound = op.bound
    return zip(bound, op.inputs[len(op.inputs) - len(bound) :], strict=True)


def own_operands(op: Op) -> Sequence[Value]:
    """An op's operands, less those that only give its indices their data."""
    bound = op.attrs.get("bound")
    return op.inputs[: -len(bound)] if bound else op.inputs


def indexed(
    operands: Sequence[Value], indices: Sequence[Index]
) -> tuple[Sequence[Value], dict[str, Any]]:
    """The operands and attributes of an op with indices, tied to the data that those depend on."""
    data = {var: var.value for index in indices for var in variables(index) if var.value}
    bound = tuple(sorted(data, key=lambda var: var.order)) if data else ()
    return [*operands, *[data[var] for var in bound]], {"indices": tuple(indices), "bound": bound}
