"""Builds scalar ops: folded, simplified, and never twice."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from typing import Any, Self

from xdsl.ir import Block

from compiler_bridge.diagnostics import START, Position
from compiler_bridge.ir.core import indexed, number
from compiler_bridge.ir.dense import Dense, Number, pack, representable
from compiler_bridge.ir.folding import fold
from compiler_bridge.ir.index import (
    INT32_MAX,
    INT32_MIN,
    Index,
    Var,
    bounds,
    fits_word,
    never_negative,
)
from compiler_bridge.ir.ops import Op, Value, producer
from compiler_bridge.ir.simplify import decide, index_of, simplify
from compiler_bridge.ir.types import (
    ELEMENTS,
    Type,
    bit_width,
    is_complex,
    is_float,
    part_dtype,
    scalar,
)


def arithmetic_name(verb: str, dtype: str) -> str:
    """The op that does "add", "sub" or "mul" on a dtype."""
    if is_complex(dtype):
        return f"complex.{verb}"
    return f"arith.{verb}{'f' if is_float(dtype) else 'i'}"


class Builder:
    """Puts ops in `block`: ahead of `before`, or else at its end."""

    def __init__(self, block: Block, before: Op | None = None, position: Position = START) -> None:
        self.block, self.before, self.position = block, before, position
        self._made: dict[Hashable, Sequence[Value]] = {}
        self._data_indices: dict[Hashable, Index] = {}

    @classmethod
    def before_op(cls, op: Op) -> Self:
        assert op.parent is not None
        return cls(op.parent, op, op.position)

    def insert(self, op: Op) -> Sequence[Value]:
        """Place an op, and give the values that stand for its results."""
        if self.before is None:
            self.block.add_op(op)
        else:
            self.block.insert_op_before(op, self.before)
        return op.outputs

    def _recall(self, key: Hashable) -> Sequence[Value] | None:
        return self._made.get(key)

    def _make(
        self,
        key: Hashable,
        name: str,
        operands: Sequence[Value],
        types: Iterable[Type],
        attrs: dict[str, Any],
    ) -> Sequence[Value]:
        values = self._recall(key)
        if values is None:
            values = self.insert(Op(name, operands, types, attrs, position=self.position))
            self._made[key] = values
        return values

    def constant(self, value: Number, dtype: str) -> Value:
        if dtype in ELEMENTS:
            value = representable(value, dtype)
        # As keys, 0.0 and -0.0 would be equal, and no NaN would equal another.
        exact = isinstance(value, float | complex) and dtype in ELEMENTS
        key = (dtype, pack(value, dtype) if exact else repr(value))
        return self._make(key, "arith.constant", (), (scalar(dtype),), {"value": value})[0]

    def like(self, model: Value, value: Number) -> Value:
        """A constant of the type of `model`."""
        type = model.type
        if type.container == "scalar":
            return self.constant(value, type.dtype)
        data = pack(value, type.dtype)
        splat = Dense(type.dtype, tuple(bounds(extent)[0] for extent in type.shape), data)
        return self._make((str(type), data), "arith.constant", (), (type,), {"value": splat})[0]

    def ops(
        self, name: str, operands: Sequence[Value], dtypes: Sequence[str], **attrs: Any
    ) -> Sequence[Value]:
        """An op with a result for each of `dtypes`, shaped like its last operand."""
        if operands and dtypes:
            numbers = [number(operand) for operand in operands]
            if None not in numbers:
                given = [operand.type.dtype for operand in operands]
                if all(dtype in ELEMENTS for dtype in (*given, *dtypes)):
                    folded = fold(name, numbers, given, dtypes, attrs)
                    if folded is not None:
                        return list(map(self.constant, folded, dtypes))
            if len(dtypes) == 1:
                simpler = simplify(self, name, operands, dtypes[0], attrs)
                if simpler is not None:
                    return [simpler]
        types = map(operands[-1].type.with_dtype if operands else scalar, dtypes)
        key = (name, *operands, *dtypes, repr(attrs) if attrs else None)
        return self._make(key, name, operands, types, attrs)

    def op(self, name: str, *operands: Value, dtype: str | None = None, **attrs: Any) -> Value:
        """An op with one result, by default of its first operand's dtype."""
        if dtype is None:
            dtype = operands[name == "arith.select"].type.dtype
        return self.ops(name, operands, (dtype,), **attrs)[0]

    def add(self, a: Value, b: Value) -> Value:
        return self.op(arithmetic_name("add", a.type.dtype), a, b)

    def sub(self, a: Value, b: Value) -> Value:
        return self.op(arithmetic_name("sub", a.type.dtype), a, b)

    def mul(self, a: Value, b: Value) -> Value:
        return self.op(arithmetic_name("mul", a.type.dtype), a, b)

    def compare(self, predicate: str, a: Value, b: Value, unsigned: bool = False) -> Value:
        """`predicate` is eq, ne, lt, le, gt or ge. With a NaN, only ne holds."""
        dtype = a.type.dtype
        if is_complex(dtype):
            return self.op({"eq": "complex.eq", "ne": "complex.neq"}[predicate], a, b, dtype="i1")
        if is_float(dtype):
            prefix = "u" if predicate == "ne" else "o"
            return self.op("arith.cmpf", a, b, dtype="i1", predicate=prefix + predicate)
        if predicate not in ("eq", "ne"):
            predicate = ("u" if unsigned or dtype == "i1" else "s") + predicate
        return self.op("arith.cmpi", a, b, dtype="i1", predicate=predicate)

    def select(self, condition: Value, then: Value, otherwise: Value) -> Value:
        return self.op("arith.select", condition, then, otherwise)

    def all(self, conditions: Iterable[Value]) -> Value:
        conditions = list(conditions) or [self.constant(1, "i1")]
        return reduce(lambda a, b: self.op("arith.andi", a, b), conditions)

    def convert(
        self, x: Value, dtype: str, from_unsigned: bool = False, to_unsigned: bool = False
    ) -> Value:
        """The same number in another dtype. A complex one loses its imaginary part."""
        source = x.type.dtype
        if source == dtype:
            return x
        if is_complex(dtype):
            part = part_dtype(dtype)
            real = self.convert(x, part, from_unsigned)
            imaginary = self.like(real, 0)
            if is_complex(source):
                imaginary = self.convert(self.op("complex.im", x, dtype=part_dtype(source)), part)
            return self.op("complex.create", real, imaginary, dtype=dtype)
        if is_complex(source):
            real = self.op("complex.re", x, dtype=part_dtype(source))
            return self.convert(real, dtype, to_unsigned=to_unsigned)
        if dtype == "i1":
            return self.compare("ne", x, self.like(x, 0))
        unsigned = from_unsigned or source == "i1"
        wider = bit_width(dtype) > bit_width(source)
        if is_float(source) and is_float(dtype):
            if bit_width(dtype) == bit_width(source):
                return self.convert(self.convert(x, "f32"), dtype)
            name = "extf" if wider else "truncf"
        elif is_float(source):
            name = "fptoui" if to_unsigned else "fptosi"
        elif is_float(dtype):
            name = "uitofp" if unsigned else "sitofp"
        else:
            name = ("extui" if unsigned else "extsi") if wider else "trunci"
        return self.op(f"arith.{name}", x, dtype=dtype)

    def _indexed(
        self, name: str, operands: Sequence[Value], indices: tuple[Index, ...], dtype: str
    ) -> Value:
        """A `core.load` or a `core.index`, tied to the data that its indices depend on."""
        inputs, attrs = indexed(operands, indices)
        return self._make((name, indices, *operands), name, inputs, (scalar(dtype),), attrs)[0]

    def index(self, index: Index, dtype: str = "i32") -> Value:
        if isinstance(index, int):
            return self.constant(index, dtype)
        atom = index.atom
        if isinstance(atom, Var) and atom.value is not None and atom.low == INT32_MIN:
            return self.convert(atom.value, dtype)
        return self.convert(self._indexed("core.index", (), (index,), "i32"), dtype)

    def as_index(self, x: Value, low: int = INT32_MIN, high: int = INT32_MAX) -> Index:
        """A signed integer as an index, saturated to 32 bits. The caller vouches for the bounds."""
        known = index_of(x)
        if known is not None:
            return known
        if low == high:
            return low
        op = producer(x)
        if op is not None and op.name == "arith.extsi":
            return self.as_index(op.inputs[0], low, high)
        if x.type.dtype == "i64" and (low, high) == (INT32_MIN, INT32_MAX):
            x = self.op("arith.minsi", x, self.like(x, INT32_MAX))
            x = self.op("arith.maxsi", x, self.like(x, INT32_MIN))
        x = self.convert(x, "i32")
        if (constant := number(x)) is not None:
            return int(constant)
        if (x, low, high) not in self._data_indices:
            self._data_indices[x, low, high] = Var("v", low, high, value=x).expr
        return self._data_indices[x, low, high]

    def clamp_index(self, x: Value, highest: Index, unsigned: bool = False) -> Index:
        """The nearest index to an integer in [0, highest]."""
        if bounds(highest)[1] <= 0:
            return 0
        if bit_width(x.type.dtype) < 32:
            x = self.convert(x, "i32", unsigned)
        limit = self.index(highest, x.type.dtype)
        if unsigned:
            x = self.op("arith.minui", x, limit)
        else:
            x = self.op("arith.minsi", x, limit)
            x = self.op("arith.maxsi", x, self.like(x, 0))
        return self.as_index(x, 0, min(bounds(highest)[1], INT32_MAX))

    def _compare_indices(self, predicate: str, a: Index, b: Index) -> Value:
        outcome = decide(predicate, a, b)
        if outcome is not None:
            return self.constant(outcome, "i1")
        return self.op("arith.cmpi", self.index(a), self.index(b), dtype="i1", predicate=predicate)

    def less(self, a: Index, b: Index) -> Value:
        return self._compare_indices("slt", a, b)

    def equal(self, a: Index, b: Index) -> Value:
        return self._compare_indices("eq", a, b)

    def inside(self, indices: Sequence[Index], shape: Sequence[Index]) -> Value:
        """Whether a tensor of this shape has an element at these indices."""
        conditions = []
        for index, extent in zip(indices, shape, strict=True):
            if never_negative(extent - 1 - index) and fits_word(index):
                conditions.append(self._compare_indices("sge", index, 0))
            else:
                # Read as unsigned, a negative index is too large.
                conditions.append(self._compare_indices("ult", index, extent))
        return self.all(conditions)
