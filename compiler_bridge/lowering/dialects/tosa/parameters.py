"""An op's parameters and element types, whichever version of TOSA wrote them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_float, is_unsigned
from compiler_bridge.lowering.context import Lowering, Rule

Rules: TypeAlias = dict[str, Rule]


def attribute(op: Op, name: str) -> Any:
    if name not in op.attrs:
        raise Refusal(f"`{name}` is missing")
    return op.attrs[name]


def keyword(op: Op, name: str, choices: Sequence[str]) -> str:
    """An enumerated attribute. The first choice is its default."""
    chosen: str = op.attrs.get(name, choices[0])
    if chosen not in choices:
        raise Refusal(f"`{name}` must be one of {', '.join(choices)}, not {chosen}")
    return chosen


def ignores_nan(op: Op) -> bool:
    return keyword(op, "nan_mode", ("PROPAGATE", "IGNORE")) == "IGNORE"


def integers(
    b: Lowering, op: Op, name: str, operand: Value | None = None, count: int | None = None
) -> list[Index]:
    """A list that the host must know: the operand if there is one, or else the attribute."""
    found = list(attribute(op, name) if operand is None else b.sizes(operand))
    if count is not None and len(found) != count:
        raise Refusal(f"`{name}` must have {count} entries, but has {len(found)}")
    return found


def steps(b: Lowering, op: Op, name: str, count: int, operand: Value | None = None) -> list[int]:
    """Strides, dilations or the extents of a window."""
    found = [b.static(entry) for entry in integers(b, op, name, operand, count)]
    if min(found) < 1:
        raise Refusal(f"each entry of `{name}` must be at least 1, but it is {found}")
    return found


def single(b: Lowering, x: Value) -> Value:
    """A tensor of one element, as a rank-0 tensor."""
    if any(extent != 1 for extent in x.type.shape):
        raise Refusal(f"expected a parameter of one element, but found {x.type}")
    return b.reshape(x, [])


def zero_point(
    b: Lowering, op: Op, name: str, operand: Value | None, dtype: str, unsigned: bool = False
) -> Value:
    """A zero point, as a rank-0 tensor of `dtype`."""
    if operand is None:
        return b.splat([], op.attrs.get("quantization_info", op.attrs).get(name, 0), dtype)
    return b.convert(single(b, operand), dtype, from_unsigned=unsigned)


def centered(
    b: Lowering, op: Op, position: int, x: Value, name: str, operand: Value | None, dtype: str
) -> Value:
    """The operand at `position`, widened to `dtype`, less its zero point."""
    unsigned = has_unsigned(op, position)
    x = b.convert(x, dtype, from_unsigned=unsigned)
    point = zero_point(b, op, name, operand, dtype, unsigned)
    if is_float(dtype):
        if any(b.known(point) or ()):
            raise Refusal(f"`{name}` must be zero for floats")
        return x
    return x if b.known(point) == [0] else b.sub(x, point)


def has_unsigned(op: Op, position: int = 0) -> bool:
    return is_unsigned(op.inputs[position].type.dtype)


def accumulator(dtype: str) -> str:
    """The dtype of sums. TOSA allows more precision than `acc_type` asks for."""
    if bit_width(dtype) >= 32:
        return dtype
    return "f32" if is_float(dtype) else "i32"


def integer_range(dtype: str, unsigned: bool) -> tuple[int, int]:
    bits = bit_width(dtype)
    return (0, 2**bits - 1) if unsigned else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def saturated(b: Lowering, x: Value, dtype: str, unsigned: bool) -> Value:
    """Signed integers, clipped to the range of a dtype that is no wider, and narrowed to it."""
    if dtype == x.type.dtype:
        return x
    least, greatest = (b.splat([], n, x.type.dtype) for n in integer_range(dtype, unsigned))
    return b.convert(b.op("arith.minsi", b.op("arith.maxsi", x, least), greatest), dtype)


def require_rank(rank: int, **tensors: Value) -> None:
    for name, x in tensors.items():
        if x.type.rank != rank:
            raise Refusal(f"the {name} must have rank {rank}, but is {x.type}")
