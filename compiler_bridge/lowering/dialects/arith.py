"""The `arith` dialect. The core has nearly all of it, so these rules mostly check types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from operator import eq, gt, lt
from typing import Any

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.elements import float_format
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import bit_width, is_complex, is_float
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.idioms.integer_division import to_signed
from compiler_bridge.lowering.memory.buffers import Memref
from compiler_bridge.lowering.memory.choices import chosen
from compiler_bridge.lowering.operands import (
    BOOLEAN,
    FLOAT,
    INTEGER,
    Kind,
    common_dtype,
    expect,
    result_dtype,
    scalar_rules,
)

_REAL = Kind("integer or floating-point", lambda dtype: not is_complex(dtype))
_NEAREST_EVEN = "to_nearest_even"


def constant(b: Lowering, op: Op) -> Value:
    value = op.attrs["value"]
    return b.dense(value) if isinstance(value, Dense) else b.constant(value, result_dtype(op))


def comparison(name: str, kind: Kind, attribute: str = "predicate") -> Rule:
    def rule(b: Lowering, op: Op, x: Value, y: Value) -> Value:
        expect(kind, x, y)
        return b.op(name, x, y, dtype="i1", predicate=op.attrs[attribute])

    return rule


def _select(b: Lowering, op: Op, condition: Value, x: Any, y: Any) -> Value | Memref:
    expect(BOOLEAN, condition)
    if isinstance(x, Memref) or isinstance(y, Memref):
        if op.inputs[1].type != op.inputs[2].type:
            raise Refusal(f"{op.inputs[1].type} and {op.inputs[2].type} must be one type")
        return chosen(b, y, [(condition, x)])
    common_dtype(x, y)
    return b.select(condition, x, y)


def _cast_dtype(op: Op, x: Value, source: Kind, target: Kind) -> str:
    expect(source, x)
    dtype = result_dtype(op)
    if not target.holds(dtype):
        raise Refusal(f"expected a result of {target.description} type, but found {dtype}")
    return dtype


_WIDTHS = {"wider than": gt, "narrower than": lt, "as wide as": eq}


def _cast(source: Kind, target: Kind, width: str | None = None) -> Rule:
    def rule(b: Lowering, op: Op, x: Value) -> Value:
        dtype = _cast_dtype(op, x, source, target)
        if width and not _WIDTHS[width](bit_width(dtype), bit_width(x.type.dtype)):
            raise Refusal(f"the result type {dtype} must be {width} {x.type.dtype}")
        if dtype == x.type.dtype:
            return x
        return b.op(f"arith.{op.name.partition('.')[2]}", x, dtype=dtype)

    return rule


bitcast = _cast(_REAL, _REAL, "as wide as")


def resize(b: Lowering, x: Value, dtype: str, unsigned: bool = False) -> Value:
    """Extend or truncate an integer. Unlike `convert`, this takes an i1 as one bit of any other."""
    if dtype == x.type.dtype:
        return x
    if bit_width(dtype) < bit_width(x.type.dtype):
        return b.op("arith.trunci", x, dtype=dtype)
    return b.op("arith.extui" if unsigned else "arith.extsi", x, dtype=dtype)


def index_cast(b: Lowering, op: Op, x: Value, unsigned: bool = False) -> Value:
    return resize(b, x, _cast_dtype(op, x, INTEGER, INTEGER), unsigned)


def _to_signed(b: Lowering, op: Op, x: Value) -> Value:
    dtype = _cast_dtype(op, x, FLOAT, INTEGER)
    # torch-mlir makes a uint8 with this op too, and counts on 255.0 wrapping as it does on a CPU.
    return resize(b, to_signed(b, x, "i64" if dtype == "i64" else "i32"), dtype)


def _round_directed(b: Lowering, x: Value, nearest: Value, mode: str) -> Value:
    """Move `nearest`, which is `x` rounded to even, to the neighbour that `mode` asks for."""
    bits = b.op("arith.bitcast", nearest, dtype=f"i{bit_width(nearest.type.dtype)}")
    inward, outward = (
        b.op("arith.bitcast", b.add(bits, b.like(bits, step)), dtype=nearest.type.dtype)
        for step in (-1, 1)
    )
    exact, rounded, beyond = (
        b.op("math.absf", b.convert(value, x.type.dtype)) for value in (x, nearest, outward)
    )
    if mode == "to_nearest_away":
        tie = b.compare("eq", b.sub(exact, rounded), b.sub(beyond, exact))
        return b.select(tie, outward, nearest)
    toward_zero = b.select(b.compare("gt", rounded, exact), inward, nearest)
    if mode == "toward_zero":
        return toward_zero
    from_zero = b.select(b.compare("lt", rounded, exact), outward, nearest)
    outgoing = b.compare({"upward": "gt", "downward": "lt"}[mode], x, b.like(x, 0))
    return b.select(outgoing, from_zero, toward_zero)


def _narrowing(nearest: Rule) -> Rule:
    def rule(b: Lowering, op: Op, x: Value) -> Value:
        result: Value = nearest(b, op, x)
        mode = op.attrs.get("roundingmode", _NEAREST_EVEN)
        if mode == _NEAREST_EVEN:
            return result
        if bit_width(result.type.dtype) == 32:
            raise Refusal(f"f64 is computed in f32, so it cannot be rounded {mode}")
        return b.elementwise(
            lambda exact, near: _round_directed(b, b.convert(exact, "f32"), near, mode), x, result
        )

    return rule


def _convert_float(b: Lowering, op: Op, x: Value) -> Value:
    return b.convert(b.convert(x, "f32"), _cast_dtype(op, x, FLOAT, FLOAT))


def _rounded_to_even(rule: Rule) -> Rule:
    def checked(b: Lowering, op: Op, *operands: Value) -> object:
        if (mode := op.attrs.get("roundingmode", _NEAREST_EVEN)) != _NEAREST_EVEN:
            raise Refusal(f"WebGPU's arithmetic cannot round {mode}; remove the rounding mode")
        return rule(b, op, *operands)

    return checked


def is_subnormal_or_zero(b: Lowering, x: Value) -> Value:
    least = max(float_format(x.type.dtype).least_exponent, float_format("f32").least_exponent)
    return b.compare("lt", b.op("math.absf", x), b.like(x, 2.0**least))


def _flush_denormals(b: Lowering, op: Op, x: Value) -> Value:
    expect(FLOAT, x)
    return b.select(is_subnormal_or_zero(b, x), b.op("math.copysign", b.like(x, 0), x), x)


def extended(b: Lowering, name: str, x: Value, y: Value) -> Sequence[Value]:
    """The low word, and the carry or the high word."""
    dtype = expect(INTEGER, x, y)
    return b.ops(name, [x, y], [dtype, "i1" if name == "arith.addui_extended" else dtype])


def _subtract_extended(b: Lowering, op: Op, x: Value, y: Value) -> list[Value]:
    expect(INTEGER, x, y)
    return [b.sub(x, y), b.compare("lt", x, y, unsigned=True)]


def renamed(name: str, kind: Kind) -> Rule:
    """The rule of a binary op that the core has under another name."""
    return lambda b, op, x, y: b.op(name, x, y, dtype=expect(kind, x, y))


# For each way to combine two values: its op on floats, signed and unsigned integers, and i1.
_COMBINERS = {
    "add": ("addf", "addi", "addi", "ori"),
    "sub": ("subf", "subi", "subi", None),
    "mul": ("mulf", "muli", "muli", "andi"),
    "div": ("divf", "divsi", "divui", None),
    "max": ("maximumf", "maxsi", "maxui", None),
    "min": ("minimumf", "minsi", "minui", None),
}


def combiner(
    b: Lowering, how: str, dtype: str, unsigned: bool = False
) -> Callable[[Value, Value], Value]:
    """What linalg means by "add", "max" and the like on values of this dtype."""
    if is_complex(dtype):
        if how in ("max", "min"):
            raise Refusal("complex numbers have no order")
        return partial(b.op, f"complex.{how}")
    on_floats, on_signed, on_unsigned, on_bits = _COMBINERS[how]
    on_integers = (dtype == "i1" and on_bits) or (on_unsigned if unsigned else on_signed)
    return partial(b.op, f"arith.{on_floats if is_float(dtype) else on_integers}")


_FLOAT_ARITHMETIC = scalar_rules("arith", "addf subf mulf divf", FLOAT, 2)

RULES: dict[str, Rule] = {
    **scalar_rules("arith", "addi subi muli andi ori xori shli shrsi shrui", INTEGER, 2),
    **scalar_rules("arith", "divsi divui ceildivsi ceildivui floordivsi remsi remui", INTEGER, 2),
    **scalar_rules("arith", "minsi minui maxsi maxui", INTEGER, 2),
    **scalar_rules("arith", "remf maximumf minimumf maxnumf minnumf", FLOAT, 2),
    **scalar_rules("arith", "negf", FLOAT, 1),
    **{name: _rounded_to_even(rule) for name, rule in _FLOAT_ARITHMETIC.items()},
    **dict.fromkeys(
        ("arith.addui_extended", "arith.mului_extended", "arith.mulsi_extended"),
        lambda b, op, x, y: extended(b, op.name, x, y),
    ),
    "arith.subui_extended": _subtract_extended,
    "arith.maximumnumf": renamed("arith.maxnumf", FLOAT),
    "arith.minimumnumf": renamed("arith.minnumf", FLOAT),
    "arith.maxf": renamed("arith.maximumf", FLOAT),
    "arith.minf": renamed("arith.minimumf", FLOAT),
    "arith.flush_denormals": _flush_denormals,
    "arith.constant": constant,
    "arith.cmpi": comparison("arith.cmpi", INTEGER),
    "arith.cmpf": comparison("arith.cmpf", FLOAT),
    "arith.select": _select,
    "arith.extsi": _cast(INTEGER, INTEGER, "wider than"),
    "arith.extui": _cast(INTEGER, INTEGER, "wider than"),
    "arith.trunci": _cast(INTEGER, INTEGER, "narrower than"),
    "arith.extf": _cast(FLOAT, FLOAT, "wider than"),
    "arith.truncf": _narrowing(_cast(FLOAT, FLOAT, "narrower than")),
    "arith.convertf": _narrowing(_convert_float),
    "arith.sitofp": _cast(INTEGER, FLOAT),
    "arith.uitofp": _cast(INTEGER, FLOAT),
    "arith.fptosi": _to_signed,
    "arith.fptoui": _cast(FLOAT, INTEGER),
    "arith.bitcast": bitcast,
    "arith.index_cast": index_cast,
    "arith.index_castui": partial(index_cast, unsigned=True),
}
