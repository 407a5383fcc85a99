"""Finds which values are constants or sizes, and checks what it cannot prove of sizes."""

from __future__ import annotations

import itertools
import math
from typing import Any

from compiler_bridge.compilation import Compilation
from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.core import number
from compiler_bridge.ir.dense import Number
from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Expr,
    Index,
    Var,
    bounds,
    complexity,
    fits_word,
    is_size,
    never_negative,
    product,
    substitute,
    variables,
    word_operands,
)
from compiler_bridge.ir.ops import Op, Value, arguments, producer
from compiler_bridge.ir.simplify import index_of
from compiler_bridge.ir.tensor_builder import Indices, TensorBuilder
from compiler_bridge.ir.types import Type, is_integer
from compiler_bridge.lowering.sizes.evaluation import Evaluator, NotKnown
from compiler_bridge.lowering.sizes.normal_form import shortened

_MOST_COMPUTED = 256
_MOST_READ = 2**16
_SIMPLE_SIZE = 4
_LONGEST_SIZE = 1000
_WRAPS = "at these sizes, the integer arithmetic that this op's sizes come from overflows"


def is_computable(size: Index) -> bool:
    """Whether a kernel, in 32 bits, finds the same low word as the host."""
    return all(map(fits_word, word_operands(size)))


class UnknownSize(Refusal):
    """A size that the op needs is not known while compiling."""


class SizeSolver:
    """Answers questions about what `b` has built. What it cannot prove, each call checks."""

    def __init__(self, b: TensorBuilder, compilation: Compilation) -> None:
        self._b, self._compilation = b, compilation
        self.sources: dict[Var, tuple[int, int | None]] = {}
        """The argument that gives each size, and its axis."""
        self._argument_sizes: dict[Value, Index] = {}
        self._required: set[Index] = set()
        self._shortened: dict[Index, Index] = {}
        self._exact = Evaluator()
        self._for_constants = Evaluator(through_barriers=True)
        self._for_conditions = Evaluator(assumes=True)
        # A scalar argument counts as a size only where one is needed, or where it counts a loop.
        self.for_counts = Evaluator(self.argument_size)
        self._for_sizes = Evaluator(
            self.argument_size, assumes=True, through_floats=True, through_barriers=True
        )

    def argument_size(self, x: Value) -> Index | None:
        """The size that an integer scalar argument of the function stands for."""
        if x.owner is not self._b.block or x.type.container != "scalar":
            return None
        if x.type.dtype not in ("i32", "i64"):
            return None
        if x not in self._argument_sizes:
            var = Var(f"s{len(self.sources)}", INT32_MIN, INT32_MAX)
            self.sources[var] = (arguments(self._b.block).index(x), None)
            self._argument_sizes[x] = var.expr
        return self._argument_sizes[x]

    def require(self, size: Index, message: str) -> None:
        """Reject any call for which `size` is negative."""
        if bounds(size)[1] < 0:
            raise Refusal(message)
        if not never_negative(size) and size not in self._required:
            self._required.add(size)
            attrs = {"size": size, "message": message}
            self._b.block.add_op(Op("core.require", attrs=attrs, position=self._b.position))

    def _evaluated(self, x: Value, evaluator: Evaluator) -> list[Any] | None:
        if x.type.container == "scalar":
            return self._evaluated_scalar(x, evaluator)
        op, count = producer(x), product(x.type.shape)
        if isinstance(count, Expr) or count > _MOST_READ:
            return None
        if op is not None and op.name == "core.constant" and op.value.data is not None:
            return list(op.value.values())
        if count > _MOST_COMPUTED and op not in self._b.transparent:
            return None
        points = itertools.product(*(range(bounds(extent)[0]) for extent in x.type.shape))
        try:
            return [evaluator.element(x, point) for point in points]
        except NotKnown:
            return None

    def _evaluated_scalar(self, x: Value, evaluator: Evaluator) -> list[Any] | None:
        if number(x) is not None:
            return [number(x)]
        index = index_of(x)
        if index is not None and is_size(index):
            return [index]
        op = producer(x)
        if op is not None and op.name == "core.load" and not op.indices:
            return self._evaluated(op.inputs[0], evaluator)
        return None

    def _assuming(self, x: Value, evaluator: Evaluator, *, in_words: bool) -> list[Any] | None:
        """The elements, if each call checks that nothing wraps on the way to them."""
        found = self._evaluated(x, evaluator)
        try:
            for part in (p for n in found or () if in_words for p in word_operands(n)):
                evaluator.assume_width(part, 32)
        except NotKnown:
            found = None
        if found is None:
            evaluator.forget()
        while evaluator.assumptions:
            self.require(evaluator.assumptions.pop(), _WRAPS)
        return found

    def known(self, x: Value) -> list[Number] | None:
        """The elements of a small tensor, if they are constants. A barrier does not hide them."""
        found = self._evaluated(x, self._for_constants)
        return None if found is None or any(isinstance(n, Expr) for n in found) else found

    def host_value(self, x: Value) -> Index | None:
        """A single integer or condition, where constants and tensors' sizes decide it."""
        found = self._evaluated(x, self._exact) if is_integer(x.type.dtype) else None
        return found[0] if found and is_computable(found[0]) else None

    def size_condition(self, x: Value) -> Index | None:
        """A condition on tensors' sizes as 0 or 1, for the host to check."""
        found = self._assuming(x, self._for_conditions, in_words=False)
        return found[0] if found else None

    def try_sizes(self, x: Value) -> list[Index] | None:
        if not is_integer(x.type.dtype):
            raise Refusal(f"expected integers, but found {x.type}")
        return self._assuming(x, self._for_sizes, in_words=True)

    def sizes(self, x: Value) -> list[Index]:
        """The elements of an integer tensor, which must not depend on tensor data."""
        found = self.try_sizes(x)
        if found is None:
            raise UnknownSize(
                "a size here depends on tensor data, but buffers are sized before a call starts; "
                "export with static shapes, or give input_types. In place of nonzero, or of "
                "indexing with a mask, use where"
            )
        return found

    def size(self, x: Value) -> Index:
        found = self.sizes(x)
        if len(found) != 1:
            raise Refusal(f"expected a single size, but found {x.type}")
        return found[0]

    def as_size(self, index: Index) -> Index | None:
        """An index that `as_index` made, as a size, if it is one."""
        values: dict[Var, Index] = {}
        for var in sorted(variables(index), key=lambda var: var.order):
            if not var.is_size:
                found = var.value and self._evaluated(var.value, self.for_counts)
                if not found:
                    return None
                values[var] = found[0]
        size = substitute(index, values)
        return size if is_computable(size) else None

    def simplified(self, x: Value) -> Value:
        """An i64 that is a simple size, as a view which bodies then know for an index."""
        if self._b.in_body or x.type.shape or x.type.dtype != "i64":
            return x
        found = self.host_value(x)
        if not isinstance(found, Expr) or complexity(found) > _SIMPLE_SIZE:
            return x
        return self._b.index(found, "i64") if never_negative(found) and fits_word(found) else x

    def static(self, size: Index) -> int:
        if isinstance(size, Expr):
            raise UnknownSize(
                "this op needs sizes that are known when it is compiled: give input_types"
            )
        return size

    def same(self, a: Index, b: Index) -> Index:
        """One of two extents that must be equal."""
        if a == b:
            return a
        if isinstance(a - b, int) or not (is_size(a) and is_size(b)):
            shown = [str(n) if isinstance(n, int) else "?" for n in (a, b)]
            raise Refusal(f"the sizes {shown[0]} and {shown[1]} must be equal")
        for difference in (a - b, b - a):
            self.require(difference, "two sizes that this op needs to be equal differ")
        return min(a, b, key=complexity)

    def same_shape(self, a: Type, b: Type) -> Indices:
        pairs = list(zip(a.shape, b.shape, strict=False))
        if a.rank != b.rank or any(isinstance(m - n, int) and m != n for m, n in pairs):
            raise Refusal(f"the shapes of {a} and {b} must be the same")
        return [self.same(m, n) for m, n in pairs]

    def checked_shape(self, shape: Indices) -> Indices:
        """The shape of a new tensor, as short as it can be written."""
        shape = [n if isinstance(n, int) else self._checked_size(n) for n in shape]
        for extent in shape:
            if bounds(extent)[0] < 0:
                self.require(extent, "a tensor would have a negative size")
        known, limits = [n for n in shape if isinstance(n, int)], self._compilation.limits
        if math.prod(known) > limits.max_work or max(known, default=0) > INT32_MAX:
            raise Refusal(
                "its result has too many elements to store (max_tensor_elements) "
                f"or to compute (the limit max_work is {limits.max_work})"
            )
        return shape

    def _checked_size(self, size: Index) -> Index:
        if size not in self._shortened:
            if not is_size(size):
                raise UnknownSize("the size of a result depends on tensor data")
            self._shortened[size] = shortened(size)
            if complexity(self._shortened[size]) > _LONGEST_SIZE:
                del self._shortened[size]
                raise Refusal("the formula for this size has grown too long: give input_types")
        return self._shortened[size]
