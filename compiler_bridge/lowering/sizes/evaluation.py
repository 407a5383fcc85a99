"""Works out, while compiling, the elements that depend only on constants and sizes.

Exporters compute shapes, loop bounds and shape assertions with ordinary tensor ops. An integer
comes out as an index expression, and a condition as one that is 0 or 1.

An expression is an unbounded integer, and the source's have a fixed width. The two agree only
while nothing wraps and no unsigned op meets a negative number. So each op that bounds do not
clear makes an *assumption*: an expression that must be at least 0.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from compiler_bridge.ir.core import bound_values, extents
from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.folding import fold
from compiler_bridge.ir.index import (
    Expr,
    Index,
    Var,
    bounds,
    ceil_divide,
    complexity,
    linearize,
    maximum,
    minimum,
    never_negative,
    substitute,
)
from compiler_bridge.ir.ops import Op, Value, arguments, producer, yielded
from compiler_bridge.ir.simplify import INDEX_ARITHMETIC, decide
from compiler_bridge.ir.types import bit_width, is_float
from compiler_bridge.lowering.sizes.ratios import Ratio, follow

_MOST_DEPTH = 100
_MOST_STEPS = 64
_MOST_COMPLEXITY = 400
_EXACT_IN_F32 = 25


class NotKnown(Exception):
    """The value depends on tensor data, or is too much work to find."""


def margin(predicate: str, a: Index, b: Index) -> Index:
    """What is at least 0 exactly where a comparison holds. Unsigned operands are not negative."""
    relation = predicate[-2:]
    if relation == "eq":
        return minimum(a - b, b - a)
    if relation == "ne":
        return maximum(a - b, b - a) - 1
    return (b - a if relation[0] == "l" else a - b) - (relation[1] == "t")


def _holds(predicate: str, a: Index, b: Index) -> Index:
    outcome = decide(predicate, a, b)
    if outcome is not None:
        return int(outcome)
    return minimum(maximum(margin(predicate, a, b) + 1, 0), 1)


def _sign_and_magnitude(a: Index) -> tuple[Index, Index]:
    if never_negative(a):
        return 1, a
    return (-1, -a) if never_negative(-a) else (2 * _holds("sge", a, 0) - 1, maximum(a, -a))


def _toward_zero(a: Index, b: Index) -> tuple[Index, Index]:
    """The quotient and the remainder."""
    (sign, dividend), (other_sign, divisor) = _sign_and_magnitude(a), _sign_and_magnitude(b)
    return sign * other_sign * (dividend // divisor), sign * (dividend % divisor)


# A size is never a divisor of 0 where the result is used.
_ON_SIZES: dict[str, Callable[..., Index | None]] = {
    **INDEX_ARITHMETIC,
    "arith.divsi": lambda a, b: _toward_zero(a, b)[0],
    "arith.remsi": lambda a, b: _toward_zero(a, b)[1],
    "arith.divui": lambda a, b: a // b,
    "arith.remui": lambda a, b: a % b,
    "arith.floordivsi": lambda a, b: a // b,
    "arith.ceildivui": ceil_divide,
    "arith.ceildivsi": lambda a, b: -(-a // b),
    "arith.minui": minimum,
    "arith.maxui": maximum,
    "math.absi": lambda a: maximum(a, -a),
    "arith.extsi": lambda a: a,
    "arith.extui": lambda a: a,
    "arith.trunci": lambda a: a,
}
_ON_CONDITIONS: dict[str, Callable[..., Index | None]] = {
    "arith.andi": minimum,
    "arith.ori": maximum,
    "arith.xori": lambda a, b: a + b - 2 * a * b,
    "arith.extui": lambda a: a,
    "arith.extsi": lambda a: -a,
}


@dataclass
class Frame:
    """One run of a body: the values of its variables, and of its ops so far."""

    indices: dict[Var, Index] = field(default_factory=dict)
    values: dict[Value, Any] = field(default_factory=dict)


class Evaluator:
    """`given` may supply an index for a scalar argument or a rank-0 tensor that no op makes.

    One that `assumes` lists its `assumptions`, which the caller must see to. Any other gives up.
    """

    def __init__(
        self,
        given: Callable[[Value], Index | None] = lambda _: None,
        *,
        assumes: bool = False,
        through_floats: bool = False,
        through_barriers: bool = False,
    ) -> None:
        self._given, self._floats, self._through_barriers = given, through_floats, through_barriers
        self.assumptions: list[Index] | None = [] if assumes else None
        self._elements: dict[tuple[Value, tuple[Index, ...]], Any] = {}
        self._depth = 0

    def element(self, x: Value, indices: Sequence[Index]) -> Index | Number:
        key = (x, tuple(indices))
        if key not in self._elements:
            self._elements[key] = None
            self._elements[key] = self._element(x, indices)
        if self._elements[key] is None:
            raise NotKnown
        return self._elements[key]

    def _element(self, x: Value, indices: Sequence[Index]) -> Index | Number | None:
        op = producer(x)
        if op is None:
            return self._given(x)
        if op.name == "core.generic":
            frame = Frame(dict(zip(op.vars, indices, strict=True)))
            return self.scalar(yielded(op.body)[op.outputs.index(x)], frame)
        if op.name == "core.constant" and op.value.data is not None:
            position = linearize(indices, x.type.shape)
            if isinstance(position, int) and 0 <= position < op.value.count:
                return op.value.at(position)
        return None

    def scalar(self, x: Value, frame: Frame) -> Index | Number:
        if x not in frame.values:
            op = producer(x)
            if op is None:
                return self.element(x, ())
            if self._depth > _MOST_DEPTH:
                raise NotKnown
            self._depth += 1
            try:
                frame.values.update(zip(op.outputs, self._results(op, frame), strict=True))
            finally:
                self._depth -= 1
        return frame.values[x]

    def _results(self, op: Op, frame: Frame) -> Sequence[Index | Number]:
        if op.name == "arith.constant":
            return [op.value]
        if op.name in ("core.load", "core.index"):
            frame.indices.update((var, self.scalar(x, frame)) for var, x in bound_values(op))
            indices = [substitute(index, frame.indices) for index in op.indices]
            return indices if op.name == "core.index" else [self.element(op.inputs[0], indices)]
        if op.name == "arith.select":
            return [self._select(op, frame)]
        operands = [self.scalar(x, frame) for x in op.inputs]
        if op.name == "core.opaque" and self._through_barriers:
            return operands
        if op.name == "core.reduce":
            return self._reduce(op, operands, frame)
        if op.regions or not operands:
            raise NotKnown
        given, dtypes = [x.type.dtype for x in op.inputs], [x.type.dtype for x in op.outputs]
        if any(isinstance(operand, Expr | Ratio) for operand in operands):
            if is_float(given[0]) or is_float(dtypes[0]):
                return [self._through_floats(op, operands)]
            return [self._fixed_width(op, operands, given[0], dtypes[0])]
        results = fold(op.name, operands, given, dtypes, op.attrs)
        if results is None:
            raise NotKnown
        return results

    def assume(self, margin: Index) -> None:
        if not never_negative(margin):
            if self.assumptions is None or bounds(margin)[1] < 0:
                raise NotKnown
            self.assumptions.append(margin)

    def assume_width(self, index: Index, bits: int) -> None:
        low, high = bounds(index)
        if low < -(1 << bits - 1) or high >= 1 << bits - 1:
            self.assume(index + (1 << bits - 1))
            self.assume((1 << bits - 1) - 1 - index)

    def forget(self) -> None:
        """Drop the assumptions, and all that was found under them."""
        if self.assumptions:
            self.assumptions.clear()
            self._elements.clear()

    def _fixed_width(self, op: Op, operands: Sequence[Index], given: str, dtype: str) -> Index:
        is_unsigned = op.name.endswith("ui") or op.attrs.get("predicate", "").startswith("u")
        for operand in operands if is_unsigned else ():
            self.assume(operand)
        result = _symbolic(op.name, operands, given, dtype, op.attrs)
        if dtype != "i1":
            self.assume_width(result, bit_width(dtype))
        return result

    def _through_floats(self, op: Op, operands: Sequence[Any]) -> Ratio | Index:
        result = follow(op.name, operands, op.outputs[0].type.dtype) if self._floats else None
        if result is None:
            raise NotKnown
        if isinstance(result, Ratio) and op.result.type.dtype == "f32":
            self.assume_width(result.numerator, _EXACT_IN_F32)
        return result

    def _select(self, op: Op, frame: Frame) -> Index | Number:
        condition = self.scalar(op.inputs[0], frame)
        if not isinstance(condition, Expr):
            return self.scalar(op.inputs[1 if condition else 2], frame)
        then, otherwise = (self.scalar(x, frame) for x in op.inputs[1:])
        if not all(isinstance(arm, int | Expr) for arm in (then, otherwise)):
            raise NotKnown
        if condition in (_holds("slt", then, otherwise), _holds("sle", then, otherwise)):
            return minimum(then, otherwise)
        if condition in (_holds("sgt", then, otherwise), _holds("sge", then, otherwise)):
            return maximum(then, otherwise)
        return _bounded(otherwise + condition * (then - otherwise))

    def _reduce(self, op: Op, carried: Sequence[Any], frame: Frame) -> Sequence[Any]:
        shape = extents(op.vars)
        ranges = [range(n) for n in shape if isinstance(n, int)]
        steps = list(itertools.islice(itertools.product(*ranges), _MOST_STEPS + 1))
        if len(ranges) < len(shape) or len(steps) > _MOST_STEPS or self._depth > _MOST_DEPTH // 2:
            raise NotKnown
        for indices in steps:
            inner = Frame(
                frame.indices | dict(zip(op.vars, indices, strict=True)),
                frame.values | dict(zip(arguments(op.body), carried, strict=True)),
            )
            carried = [self.scalar(x, inner) for x in yielded(op.body)]
        return carried


def _bounded(index: Index | None) -> Index:
    if index is None or complexity(index) > _MOST_COMPLEXITY:
        raise NotKnown
    return index


def _symbolic(
    name: str, operands: Sequence[Index], given: str, dtype: str, attrs: Mapping[str, Any]
) -> Index:
    if name == "arith.cmpi" and (given != "i1" or attrs["predicate"][0] != "s"):
        return _bounded(_holds(attrs["predicate"], *operands))
    table = _ON_CONDITIONS if given == "i1" else _ON_SIZES
    if name not in table or (given != "i1" and bit_width(dtype) < 32):
        raise NotKnown
    return _bounded(table[name](*operands))
