"""What a stage has beyond a source: sizes, variables, and the index expressions over them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    OPERATORS,
    Index,
    Var,
    bounds,
    complexity,
    is_size,
)
from compiler_bridge.ir.ops import Value
from compiler_bridge.ir.types import Type, scalar, tensor
from compiler_bridge.limits import Limits
from compiler_bridge.reader.parser import Parser
from compiler_bridge.reader.scanner import shortened

# A product of sums is multiplied out, so a short text could stand for a huge expression.
_MOST_ATOMS = 4096
_MOST_BITS = 512
_MOST_RANK = 64
_DIVISIONS = {"floordiv": "//", "mod": "%"}


class StageParser(Parser):
    def __init__(self, source: str, limits: Limits) -> None:
        super().__init__(source, limits)
        self._vars: dict[str, Var] = {}
        self._data: dict[tuple[Value, int, int], Var] = {}

    def define_var(self, name: str, start: int, var: Var) -> Var:
        if name in self._vars:
            self.fail(f"{shortened(name)} is already defined", start)
        self._vars[name] = var
        return var

    @contextmanager
    def var_scope(self) -> Iterator[None]:
        size = len(self._vars)
        yield
        while len(self._vars) > size:
            self._vars.popitem()

    def var(self) -> Var:
        if self.token not in self._vars:
            if not self.at_keyword():
                self.expected("an index")
            self.fail(f"{shortened(self.token)} is not defined here")
        return self._vars[self.take()]

    def data_index(self, x: Value, low: int = INT32_MIN, high: int = INT32_MAX) -> Index:
        return self._data.setdefault((x, low, high), Var("v", low, high, value=x)).expr

    def index(self) -> Index:
        """`i0 * 4 + bounded(%x, 0, 3) - s0 floordiv 2`"""
        total = self._term()
        while self.token in ("+", "-"):
            sign = 1 if self.take() == "+" else -1
            total = self._limited(total + sign * self._term())
        return total

    def size(self) -> Index:
        """An index that the host can compute."""
        start, index = self.start, self.index()
        if not is_size(index):
            self.fail("only sizes may stand here", start)
        return index

    def _term(self) -> Index:
        left = self._factor()
        while self.token == "*" or self.token in _DIVISIONS:
            word, right = self.take(), self._factor()
            if word != "*":
                left = self._limited(OPERATORS[_DIVISIONS[word]](left, right))
            elif complexity(left) * complexity(right) > _MOST_ATOMS:
                self.fail("this index is too large")
            else:
                left = self._limited(left * right)
        return left

    def _limited(self, index: Index) -> Index:
        if complexity(index) > _MOST_ATOMS or max(map(int.bit_length, bounds(index))) > _MOST_BITS:
            self.fail("this index is too large")
        return index

    def _factor(self) -> Index:
        self.descend()
        factor: Index
        if self.accept("-"):
            factor = -self._factor()
        elif self.at_number():
            factor = self.integer()
        elif self.at_operand():
            factor = self.data_index(self.operand())
        elif self.accept("("):
            factor = self.index()
            self.expect(")")
        elif self.token in ("min", "max", "bounded") and self.peek() == "(":
            factor = self._application(self.take())
        else:
            factor = self.var().expr
        self.depth -= 1
        return factor

    def _application(self, name: str) -> Index:
        self.expect("(")
        if name == "bounded":
            x = self.operand()
            self.expect(",")
            result = self.data_index(x, *self.range(")"))
        else:
            left = self.index()
            self.expect(",")
            result = self._limited(OPERATORS[name](left, self.index()))
            self.expect(")")
        return result

    def range(self, closer: str) -> tuple[int, int]:
        """`0, 9`, and a bracket."""
        start, low = self.start, self.integer()
        self.expect(",")
        high = self.integer()
        self.expect(closer)
        if low > high:
            self.fail("this range is empty", start)
        return low, high

    def _dialect_attribute(self) -> Any:
        if not self.accept("#core.index"):
            return super()._dialect_attribute()
        self.expect("<")
        index = self.size()
        self.expect(">")
        return index

    def _new_type(self) -> Type:
        """In a kernel, a vector is a scalar value, and a tensor's elements may be vectors."""
        if self.token == "atomic":
            self.expect("atomic", "<", "i32", ">")
            return scalar("atomic<i32>")
        type = super()._new_type()
        return scalar(str(type)) if type.container in ("vector", "opaque") else type

    def _shaped(self, container: str) -> Type:
        if container != "tensor":
            return super()._shaped(container)
        self.expect("<")
        shape: list[Index] = []
        while self.at_number() or self.token == "{":
            shape.append(self._extent())
            if not self.token.startswith("x") or len(shape) > _MOST_RANK:
                self.expected("'x'" if len(shape) <= _MOST_RANK else "fewer dimensions")
            self.seek(self.start + 1)
        element = self.type()
        self.expect(">")
        if element.container != "scalar":
            self.fail("the elements of a tensor must be scalars")
        return tensor(shape, element.dtype)

    def _extent(self) -> Index:
        if self.accept("{"):
            extent = self.size()
            self.expect("}")
            return extent
        if self.token.startswith("0x"):
            self.seek(self.start + 1)
            return 0
        start, extent = self.start, self.integer()
        if extent < 0:
            self.fail("a size cannot be negative", start)
        return extent

    def indices(self) -> Sequence[Index]:
        return self.listed("[", self.index)
