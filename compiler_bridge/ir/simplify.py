"""Exact identities that the builder applies as it makes a scalar op."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from compiler_bridge.ir.core import bound_values, number
from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.index import (
    Expr,
    Index,
    bounds,
    complexity,
    fits_word,
    is_size,
    maximum,
    minimum,
    never_negative,
    word_operands,
)
from compiler_bridge.ir.ops import Value, producer


class ScalarBuilder(Protocol):
    """What an identity needs to build the simpler value."""

    def constant(self, value: Number, dtype: str) -> Value: ...
    def index(self, index: Index, dtype: str = ...) -> Value: ...
    def op(self, name: str, *operands: Value, dtype: str | None = ..., **attrs: Any) -> Value: ...


# The operand that changes nothing, and whether it may stand on the left too.
_NEUTRAL: dict[str, tuple[float, bool]] = {
    "arith.addi": (0, True),
    "arith.subi": (0, False),
    "arith.muli": (1, True),
    "arith.ori": (0, True),
    "arith.xori": (0, True),
    "arith.shli": (0, False),
    "arith.shrsi": (0, False),
    "arith.shrui": (0, False),
    "arith.mulf": (1.0, True),
    "arith.divf": (1.0, False),
    "arith.maximumf": (-math.inf, True),
    "arith.minimumf": (math.inf, True),
}
# An index expression is written out wherever it is used, so it must stay small.
_MOST_COMPLEXITY = 24


def _division(divide: Callable[[Index, Index], Index]) -> Callable[[Index, Index], Index | None]:
    """Signed, unsigned and flooring division agree on these operands."""
    return lambda a, b: divide(a, b) if never_negative(a) and bounds(b)[0] > 0 else None


def _shift(apply: Callable[[Index, int], Index]) -> Callable[[Index, Index], Index | None]:
    return lambda a, b: (
        apply(a, 1 << b) if isinstance(b, int) and 0 <= b < 31 and never_negative(a) else None
    )


def _mask(a: Index, b: Index) -> Index | None:
    return a % (b + 1) if isinstance(b, int) and b >= 0 and b & (b + 1) == 0 else None


INDEX_ARITHMETIC: dict[str, Callable[[Index, Index], Index | None]] = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.minsi": minimum,
    "arith.maxsi": maximum,
    "arith.divsi": _division(operator.floordiv),
    "arith.divui": _division(operator.floordiv),
    "arith.floordivsi": lambda a, b: a // b if bounds(b)[0] > 0 else None,
    "arith.remsi": _division(operator.mod),
    "arith.remui": _division(operator.mod),
    "arith.shli": _shift(operator.mul),
    "arith.shrsi": _shift(operator.floordiv),
    "arith.shrui": _shift(operator.floordiv),
    "arith.andi": _mask,
}


def index_of(value: Value) -> Index | None:
    """The index expression that an i32 or an i64 is known to equal."""
    op = producer(value)
    if op is None or value.type.container != "scalar" or value.type.dtype not in ("i32", "i64"):
        return None
    if op.name == "arith.constant":
        constant: int = op.value
        return constant if fits_word(constant) else None
    if op.name == "arith.extsi":
        return index_of(op.inputs[0])
    if op.name == "core.index" and all(var.value is x for var, x in bound_values(op)):
        index: Index = op.indices[0]
        return index
    return None


def decide(predicate: str, a: Index, b: Index) -> bool | None:
    """The outcome of an integer comparison, where bounds settle it."""
    if predicate[0] == "u" and not (never_negative(a) and never_negative(b)):
        return None
    relation = predicate[-2:]
    if relation in ("eq", "ne"):
        if a == b:
            return relation == "eq"
        differ = never_negative(a - b - 1) or never_negative(b - a - 1)
        return relation == "ne" if differ else None
    margin = (b - a if relation[0] == "l" else a - b) - (relation[1] == "t")
    if never_negative(margin):
        return True
    return False if never_negative(-margin - 1) else None


def _on_indices(
    b: ScalarBuilder, name: str, operands: Sequence[Value], dtype: str, attrs: Mapping[str, Any]
) -> Value | None:
    left = index_of(operands[0])
    right = None if left is None else index_of(operands[1])
    if left is None or right is None:
        return None
    if name != "arith.cmpi":
        result = INDEX_ARITHMETIC[name](left, right)
        if result is None or not fits_word(result) or complexity(result) > _MOST_COMPLEXITY:
            return None
        # A size that is never negative counts a tensor's elements, whatever its bounds say.
        parts = [part for part in word_operands(result) if not fits_word(part)]
        if not all(isinstance(x, Expr) and is_size(x) and never_negative(x) for x in parts):
            return None
        return b.index(result, dtype)
    # An expression whose bounds pass a word may have wrapped.
    if fits_word(left) and fits_word(right):
        outcome = decide(attrs["predicate"], left, right)
        if outcome is not None:
            return b.constant(outcome, "i1")
    if operands[0].type.dtype == "i64":
        return b.op(name, b.index(left), b.index(right), dtype="i1", **attrs)
    return None


def _binary(name: str, left: Value, right: Value, dtype: str) -> Value | None:
    if name in _NEUTRAL:
        neutral, commutes = _NEUTRAL[name]
        if number(right) == neutral:
            return left
        if commutes and number(left) == neutral:
            return right
    if dtype == "i1" and name in ("arith.andi", "arith.ori"):
        for constant, other in ((left, right), (right, left)):
            if number(constant) is not None:
                return other if number(constant) == (name == "arith.andi") else constant
    return None


def _of_widened(b: ScalarBuilder, name: str, operand: Value, dtype: str) -> Value | None:
    op = producer(operand)
    if op is None or op.name not in ("arith.extsi", "arith.extui"):
        return None
    narrow = op.inputs[0]
    if name == "arith.trunci":
        return narrow if narrow.type.dtype == dtype else None
    if op.name == "arith.extsi" and narrow.type.dtype == "i32":
        return b.op(name, narrow, dtype=dtype)
    return None


def _broadcast_index(
    b: ScalarBuilder, condition: Value, then: Value, otherwise: Value
) -> Value | None:
    """`size == 1 ? 0 : index`, PyTorch's broadcast of a `?` axis, as an index expression."""
    test = producer(condition)
    if test is None or test.attrs.get("predicate") != "eq" or number(test.inputs[1]) != 1:
        return None
    size, index = index_of(test.inputs[0]), index_of(otherwise)
    if size is None or index is None or index_of(then) != 0 or not is_size(size):
        return None
    if not (never_negative(index) and never_negative(size) and fits_word(size)):
        return None
    if never_negative(size - 1 - index):
        return otherwise
    result = index * minimum(maximum(maximum(size - 1, 1 - size), 0), 1)
    return b.index(result, then.type.dtype) if complexity(result) <= _MOST_COMPLEXITY else None


def simplify(
    b: ScalarBuilder, name: str, operands: Sequence[Value], dtype: str, attrs: Mapping[str, Any]
) -> Value | None:
    """A simpler value that equals the one result of this op."""
    if name == "arith.select":
        condition, then, otherwise = operands
        if then is otherwise or number(condition) is not None:
            return then if number(condition) else otherwise
        return _broadcast_index(b, condition, then, otherwise)
    if name in ("arith.trunci", "arith.sitofp"):
        return _of_widened(b, name, operands[0], dtype)
    if len(operands) != 2:
        return None
    simpler = _binary(name, operands[0], operands[1], dtype)
    if simpler is None and (name in INDEX_ARITHMETIC or name == "arith.cmpi"):
        return _on_indices(b, name, operands, dtype, attrs)
    return simpler
