"""Checks of operands, results and regions that many definitions share."""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import Block

from compiler_bridge.ir.core import own_operands
from compiler_bridge.ir.definitions.definition import require
from compiler_bridge.ir.elements import register_dtype
from compiler_bridge.ir.ops import Op, Value, arguments, yielded


def counts(op: Op, operands: int | None, results: int | None) -> None:
    """`operands` leaves out those that only give an index its data. None is any number."""
    found = len(own_operands(op))
    require(operands in (None, found), f"it takes {operands} operand(s), but has {found}")
    found = len(op.outputs)
    require(results in (None, found), f"it gives {results} result(s), but has {found}")


def scalars(values: Sequence[Value]) -> None:
    for x in values:
        require(x.type.container == "scalar", f"expected a scalar, but found {x.type}")


def tensors(values: Sequence[Value]) -> None:
    for x in values:
        require(x.type.container == "tensor", f"expected a tensor, but found {x.type}")


def has_dtype(x: Value, dtype: str, what: str) -> None:
    require(x.type.dtype == dtype, f"{what} must be {dtype}, but is {x.type}")


def holds_element(x: Value, memory: Value, what: str) -> None:
    """After `emulate-types`, an element is held in its register form."""
    dtype = memory.type.dtype.replace("atomic<i32>", "i32")
    fits = x.type.container == "scalar" and x.type.dtype in (dtype, register_dtype(dtype))
    require(fits, f"{what} is {x.type}, but the elements are {dtype}")


def same_types(found: Sequence[Value], wanted: Sequence[Value], what: str) -> None:
    def listed(values: Sequence[Value]) -> str:
        return f"({', '.join(str(x.type) for x in values)})"

    require(listed(found) == listed(wanted), f"{what} {listed(found)}, not {listed(wanted)}")


def carries(op: Op, block: Block, starts: Sequence[Value]) -> None:
    """A loop's body takes and yields what the loop starts with and gives."""
    same_types(op.outputs, starts, "it gives")
    same_types(arguments(block), starts, "its body takes")
    same_types(yielded(block), starts, "its body yields")


def one_index(op: Op) -> None:
    require(len(op.indices) == 1, f"it takes one index, but has {len(op.indices)}")
