"""Type checks and operand conventions that MLIR's own dialects share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Sized
from typing import NamedTuple

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.index import Index, bounds, is_size
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import DYNAMIC, Type, is_complex, is_float, is_integer, signless
from compiler_bridge.lowering.context import Lowering, Rule

DYNAMIC_ENTRY = -(2**63)
"""In a list such as `static_offsets`, an entry that the next operand gives."""

# More constants than this are better read from a table than chosen by comparisons.
_MOST_SELECTED = 8


class Kind(NamedTuple):
    description: str
    holds: Callable[[str], bool]


INTEGER = Kind("integer", is_integer)
FLOAT = Kind("floating-point", is_float)
COMPLEX = Kind("complex", is_complex)
BOOLEAN = Kind("i1", lambda dtype: dtype == "i1")


def expect(kind: Kind, *values: Value) -> str:
    """The one dtype of `values`, which must be of this kind."""
    dtype = common_dtype(*values)
    if not kind.holds(dtype):
        raise Refusal(f"expected {kind.description} operands, but found {dtype}")
    return dtype


def common_dtype(*values: Value) -> str:
    dtype = values[0].type.dtype
    for value in values:
        if value.type.dtype != dtype:
            raise Refusal(f"the element types {dtype} and {value.type.dtype} must be the same")
    return dtype


def expect_count(count: int, found: Sized, what: str) -> None:
    if len(found) != count:
        raise Refusal(f"expected {count} {what}, but found {len(found)}")


def result_dtype(op: Op) -> str:
    return signless(op.result.type.dtype)


def scalar_rules(
    dialect: str, names: str, kind: Kind, arity: int, dtype: Callable[[str], str] = str
) -> dict[str, Rule]:
    """Rules for ops that the core has as they are. `dtype` gives the result's from theirs."""

    def rule(b: Lowering, op: Op, *operands: Value) -> Value:
        expect_count(arity, operands, "operands")
        return b.op(op.name, *operands, dtype=dtype(expect(kind, *operands)))

    return {f"{dialect}.{name}": rule for name in names.split()}


def identity(b: Lowering, op: Op, *operands: Value) -> Sequence[Value]:
    return operands


def integers(attribute: Dense | Sequence[int]) -> list[int]:
    """A list that may be written as an array or as dense elements."""
    return attribute.values() if isinstance(attribute, Dense) else list(attribute)


def _next(operands: Iterator[Value]) -> Value:
    operand = next(operands, None)
    if operand is None:
        raise Refusal("an operand is missing for a dynamic entry")
    return operand


def mixed(
    entries: Sequence[int], operands: Iterator[Value], read: Callable[[Value], Index]
) -> list[Index]:
    """A list of constants and operands, such as `[0, %i]`. It takes its operands from the front."""
    return [read(_next(operands)) if n == DYNAMIC_ENTRY else n for n in entries]


def mixed_scalars(b: Lowering, entries: Sequence[int], operands: Iterator[Value]) -> list[Value]:
    """As `mixed`, for numbers that may need all 64 bits."""
    return [_next(operands) if n == DYNAMIC_ENTRY else b.constant(n, "i64") for n in entries]


def shape_from(b: Lowering, type: Type, sizes: Sequence[Value]) -> list[Index]:
    """A type's shape, with one of `sizes` for each `?`."""
    expect_count(type.shape.count(DYNAMIC), sizes, f"dynamic sizes for {type}")
    given = iter(sizes)
    return [b.size(next(given)) if n == DYNAMIC else n for n in type.shape]


def require(b: Lowering, margin: Index, message: str) -> None:
    """Have `margin >= 0` checked, now or at each call, unless it depends on tensor data."""
    if bounds(margin)[0] < 0 and is_size(margin):
        b.check(b.less(-1, margin), message)


def tensor_of(b: Lowering, elements: Sequence[Value], shape: Sequence[Index], dtype: str) -> Value:
    """A tensor of scalars, in row-major order."""
    if not elements:
        return b.splat(shape, 0, dtype)
    dtype = common_dtype(*elements)
    if len(elements) > _MOST_SELECTED:
        numbers = [known[0] for known in map(b.known, elements) if known]
        if len(numbers) == len(elements):
            return b.dense(Dense.of(numbers, map(b.static, shape), dtype))

    def pick(position: Index, start: int, stop: int) -> Value:
        if stop - start == 1:
            return b.load(elements[start], ())
        middle = (start + stop) // 2
        halves = pick(position, start, middle), pick(position, middle, stop)
        return b.select(b.less(position, middle), *halves)

    return b.reshape(b.generate([len(elements)], lambda i: pick(i[0], 0, len(elements))), shape)
