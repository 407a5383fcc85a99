"""TOSA's elementwise ops, with broadcasting."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index, maximum, minimum
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_float, is_integer, is_unsigned
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering
from compiler_bridge.lowering.dialects.tosa.parameters import (
    Rules,
    accumulator,
    attribute,
    centered,
    has_unsigned,
    ignores_nan,
    integer_range,
    saturated,
    single,
    zero_point,
)
from compiler_bridge.lowering.dialects.tosa.quantized import scale_and_round
from compiler_bridge.lowering.operands import (
    BOOLEAN,
    FLOAT,
    INTEGER,
    common_dtype,
    expect,
    expect_count,
    result_dtype,
)

_FLOAT_FUNCTIONS = ("ceil", "cos", "erf", "exp", "floor", "log", "rsqrt", "sin", "tanh")
_UNARY = (*_FLOAT_FUNCTIONS, "clz")
# The core's op for floats, for signed integers and for unsigned ones.
_SCALAR_OPS: dict[str, tuple[str | None, str | None, str | None]] = {
    "add": ("arith.addf", "arith.addi", "arith.addi"),
    "sub": ("arith.subf", "arith.subi", "arith.subi"),
    "maximum": ("arith.maximumf", "arith.maxsi", "arith.maxui"),
    "minimum": ("arith.minimumf", "arith.minsi", "arith.minui"),
    "pow": ("math.powf", None, None),
    "clz": (None, "math.ctlz", "math.ctlz"),
    "logical_left_shift": (None, "arith.shli", "arith.shli"),
    "logical_right_shift": (None, "arith.shrui", "arith.shrui"),
    **dict.fromkeys(("intdiv", "int_div", "div"), (None, "arith.divsi", "arith.divui")),
    **{
        f"{kind}_{name}": (None, f"arith.{name}i", f"arith.{name}i")
        for kind in ("bitwise", "logical")
        for name in ("and", "or", "xor")
    },
    **{name: (f"math.{name}", None, None) for name in _FLOAT_FUNCTIONS},
}
_IGNORING_NAN = {"arith.maximumf": "arith.maxnumf", "arith.minimumf": "arith.minnumf"}
_COMPARISONS = {"equal": "eq", "greater": "gt", "greater_equal": "ge"}


def scalar_op(op: Op, name: str) -> str:
    """The core's op that does the TOSA op `name` on the elements of this op's first operand."""
    dtype = op.inputs[0].type.dtype
    chosen = _SCALAR_OPS[name][0 if is_float(dtype) else 1 + is_unsigned(dtype)]
    if chosen is None or not (is_float(dtype) or is_integer(dtype)):
        raise Refusal(f"it is not defined for {dtype} elements")
    return _IGNORING_NAN.get(chosen, chosen) if ignores_nan(op) else chosen


def _broadcast(b: Lowering, *operands: Value) -> list[Value]:
    """NumPy's rule, by which a `?` extent is repeated too in any call where it is 1."""
    rank = max(x.type.rank for x in operands)
    shape: list[Index] = []
    for axis in range(-rank, 0):
        extents = [x.type.shape[axis] for x in operands if -axis <= x.type.rank]
        fixed: list[Index] = [n for n in extents if isinstance(n, int) and n != 1]
        shape.append(reduce(b.same, fixed) if fixed else _longest(extents))

    def stretched(x: Value) -> Value:
        own, wanted = x.type.shape, shape[rank - x.type.rank :]
        if all(n in (1, m) for n, m in zip(own, wanted, strict=True)):
            return x
        for n, m in zip(own, wanted, strict=True):
            fits = b.op("arith.ori", b.equal(n, m), b.equal(n, 1))
            b.check(fits, "extents that are broadcast must be equal, or 1")
        return b.generate(
            wanted, lambda i: b.load(x, [minimum(k, n - 1) for k, n in zip(i, own, strict=True)])
        )

    return [views.broadcast_to(b, stretched(x), shape) for x in operands]


def _longest(extents: Sequence[Index]) -> Index:
    return reduce(maximum, [n for n in extents if n != 1] or [1])


def _matched(b: Lowering, *operands: Value) -> list[Value]:
    common_dtype(*operands)
    return _broadcast(b, *operands)


def _direct(name: str, b: Lowering, op: Op, *operands: Value) -> Value:
    chosen = scalar_op(op, name)
    expect_count(1 if name in _UNARY else 2, operands, "operands")
    return b.op(chosen, *_matched(b, *operands))


def _compare(predicate: str, b: Lowering, op: Op, x: Value, y: Value) -> Value:
    x, y = _matched(b, x, y)
    return b.compare(predicate, x, y, unsigned=has_unsigned(op))


def _select(b: Lowering, op: Op, condition: Value, x: Value, y: Value) -> Value:
    expect(BOOLEAN, condition)
    return b.select(*_broadcast(b, condition, *_matched(b, x, y)))


def _abs(b: Lowering, op: Op, x: Value) -> Value:
    if has_unsigned(op):
        return x
    return b.op("math.absf" if is_float(x.type.dtype) else "math.absi", x)


def _not(b: Lowering, op: Op, x: Value) -> Value:
    expect(INTEGER, x)
    return b.elementwise(lambda v: b.op("arith.xori", v, b.like(v, -1)), x)


def _reciprocal(b: Lowering, op: Op, x: Value) -> Value:
    expect(FLOAT, x)
    return b.elementwise(lambda v: b.op("arith.divf", b.like(v, 1), v), x)


def _sigmoid(b: Lowering, op: Op, x: Value) -> Value:
    expect(FLOAT, x)

    def element(v: Value) -> Value:
        # This exponential cannot overflow.
        small, one = b.op("math.exp", b.op("arith.negf", b.op("math.absf", v))), b.like(v, 1)
        top = b.select(b.compare("ge", v, b.like(v, 0)), one, small)
        return b.op("arith.divf", top, b.add(one, small))

    return b.convert(b.elementwise(element, b.convert(x, accumulator(x.type.dtype))), x.type.dtype)


def _negate(
    b: Lowering, op: Op, x: Value, input_zp: Value | None = None, output_zp: Value | None = None
) -> Value:
    if is_float(x.type.dtype):
        return b.op("arith.negf", x)
    wide, unsigned = accumulator(x.type.dtype), has_unsigned(op)
    name = "input1_zp" if "input1_zp" in op.attrs else "input_zp"
    value = centered(b, op, 0, x, name, input_zp, wide)
    negated = b.sub(zero_point(b, op, "output_zp", output_zp, wide, unsigned), value)
    return saturated(b, negated, x.type.dtype, unsigned)


def _mul(b: Lowering, op: Op, x: Value, y: Value, shift: Value | None = None) -> Value:
    dtype = result_dtype(op)
    if not isinstance(op.attrs.get("shift", 0), int):
        raise Refusal("the attribute `shift` must be an integer")
    shift = b.splat([], op.attrs.get("shift", 0), "i8") if shift is None else single(b, shift)
    x, y = (b.convert(v, dtype, from_unsigned=has_unsigned(op)) for v in _matched(b, x, y))
    if dtype == "i32" and b.known(shift) != [0]:
        return b.elementwise(partial(scale_and_round, b), x, y, shift)
    if any(b.known(shift) or ()):
        raise Refusal(f"the shift must be zero for {dtype} results")
    return b.mul(x, y)


def _arithmetic_right_shift(b: Lowering, op: Op, x: Value, amounts: Value) -> Value:
    expect(INTEGER, x)

    def element(v: Value, amount: Value) -> Value:
        shifted, one = b.op("arith.shrsi", v, amount), b.like(v, 1)
        if not op.attrs.get("round"):
            return shifted
        last_lost = b.op("arith.andi", b.op("arith.shrsi", v, b.sub(amount, one)), one)
        return b.select(b.compare("gt", amount, b.like(v, 0)), b.add(shifted, last_lost), shifted)

    return b.elementwise(element, *_matched(b, x, amounts))


def _clamp(b: Lowering, op: Op, x: Value) -> Value:
    dtype = x.type.dtype
    suffix = "val" if "min_val" in op.attrs else "fp" if is_float(dtype) else "int"
    low, high = (attribute(op, f"{end}_{suffix}") for end in ("min", "max"))
    if not low <= high:
        raise Refusal(f"the least value, {low}, must not be above the greatest, {high}")
    if is_integer(dtype):
        least, greatest = integer_range(dtype, has_unsigned(op))
        low, high = (min(max(end, least), greatest) for end in (low, high))
    raised = b.op(scalar_op(op, "maximum"), x, b.splat([], low, dtype))
    return b.op(scalar_op(op, "minimum"), raised, b.splat([], high, dtype))


def _cast(b: Lowering, op: Op, x: Value) -> Value:
    dtype = op.result.type.dtype
    if is_float(x.type.dtype) and is_integer(dtype) and dtype != "i1":
        x = b.op("math.roundeven", x)
    unsigned = has_unsigned(op) or bool(op.attrs.get("input_unsigned"))
    return b.convert(x, result_dtype(op), from_unsigned=unsigned, to_unsigned=is_unsigned(dtype))


RULES: Rules = {
    **{name: partial(_direct, name) for name in _SCALAR_OPS},
    **{name: partial(_compare, predicate) for name, predicate in _COMPARISONS.items()},
    "abs": _abs,
    "arithmetic_right_shift": _arithmetic_right_shift,
    "bitwise_not": _not,
    "cast": _cast,
    "clamp": _clamp,
    "logical_not": _not,
    "mul": _mul,
    "negate": _negate,
    "reciprocal": _reciprocal,
    "select": _select,
    "sigmoid": _sigmoid,
}
