"""The named linalg ops that compute each output element from one element of each input."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.index import Index
from compiler_bridge.ir.ops import Op, Value
from compiler_bridge.ir.types import is_complex, is_integer, is_unsigned
from compiler_bridge.lowering import views
from compiler_bridge.lowering.context import Lowering, Rule
from compiler_bridge.lowering.dialects.arith import combiner, resize
from compiler_bridge.lowering.dialects.linalg.generic import accesses_of
from compiler_bridge.lowering.dialects.linalg.loops import Access, Operand, loop_extents, run_loops
from compiler_bridge.lowering.operands import (
    BOOLEAN,
    FLOAT,
    common_dtype,
    expect,
    expect_count,
    integers,
)

_MATH = "exp log ceil floor round sqrt rsqrt tanh erf"
_NEWER_MATH = "sin cos tan acos acosh asin asinh atan atanh log10 log1p log2"


def cast(b: Lowering, x: Value, dtype: str, unsigned: bool) -> Value:
    """linalg's `cast_signed` and `cast_unsigned`, for which a signed `true` is -1."""
    if x.type.dtype == dtype:
        return x
    if is_complex(x.type.dtype) != is_complex(dtype):
        raise Refusal(f"cannot cast {x.type.dtype} to {dtype}")
    if is_integer(x.type.dtype):
        if is_integer(dtype):
            return resize(b, x, dtype, unsigned)
        return b.op("arith.uitofp" if unsigned else "arith.sitofp", x, dtype=dtype)
    if is_integer(dtype):
        return b.op("arith.fptoui" if unsigned else "arith.fptosi", x, dtype=dtype)
    return b.convert(x, dtype)


def casts_unsigned(op: Op, number: int) -> bool:
    is_asked = op.attrs.get("cast", op.name).endswith("_unsigned")
    return is_asked or is_unsigned(op.inputs[number].type.dtype)


def _on_floats(name: str) -> Callable[..., Value]:
    return lambda b, *operands: b.op(name, *operands, dtype=expect(FLOAT, *operands))


def _combining(how: str, unsigned: bool = False) -> Callable[..., Value]:
    return lambda b, x, y: combiner(b, how, common_dtype(x, y), unsigned)(x, y)


def _reciprocal(b: Lowering, x: Value) -> Value:
    return b.op("arith.divf", b.like(x, 1), x, dtype=expect(FLOAT, x))


def _select(b: Lowering, condition: Value, x: Value, y: Value) -> Value:
    expect(BOOLEAN, condition)
    common_dtype(x, y)
    return b.select(condition, x, y)


# The number of operands and the function, for each kind of `linalg.elementwise`.
_FUNCTIONS: dict[str, tuple[int, Callable[..., Value]]] = {
    **{name: (1, _on_floats(f"math.{name}")) for name in f"{_MATH} {_NEWER_MATH}".split()},
    "abs": (1, _on_floats("math.absf")),
    "negf": (1, _on_floats("arith.negf")),
    "reciprocal": (1, _reciprocal),
    "square": (1, lambda b, x: b.mul(x, x)),
    **{how: (2, _combining(how)) for how in ("add", "sub", "mul", "div")},
    **{f"{how}_signed": (2, _combining(how)) for how in ("max", "min")},
    **{f"{how}_unsigned": (2, _combining(how, unsigned=True)) for how in ("div", "max", "min")},
    "powf": (2, _on_floats("math.powf")),
    "select": (3, _select),
}
_OWN_OPS = f"{_MATH} abs negf reciprocal square add sub mul div div_unsigned powf select"


def _apply(
    b: Lowering,
    operands: Sequence[Value],
    accesses: Sequence[Access],
    function: Callable[..., Value],
) -> Sequence[Value]:
    """`function` of the inputs' elements, in place of the last operand's."""
    *inputs, output = (Operand(*pair) for pair in zip(operands, accesses, strict=True))
    extents = loop_extents(b, len(output.access), [*inputs, output])

    def body(_: Sequence[Index], elements: Sequence[Value], __: Sequence[Value]) -> list[Value]:
        result = function(*elements)
        common_dtype(result, output.value)
        return [result]

    return run_loops(b, extents, inputs, [output._replace(is_read=False)], body)


def _pointwise(operands: Sequence[Value]) -> list[Access]:
    """Each operand has the output's shape, or is a scalar."""
    return [range(operands[-1].type.rank if x.type.rank else 0) for x in operands]


def _elementwise(
    b: Lowering, op: Op, kind: str, operands: Sequence[Value], casts: bool = False
) -> Sequence[Value]:
    if kind not in _FUNCTIONS:
        raise Refusal(f"there is no elementwise function named {kind}")
    arity, function = _FUNCTIONS[kind]
    expect_count(arity, operands[:-1], "inputs")
    maps, output = op.attrs.get("indexing_maps"), operands[-1].type
    accesses = accesses_of(maps, output.rank) if maps else _pointwise(operands)
    expect_count(len(operands), accesses, "indexing maps")

    def element(*xs: Value) -> Value:
        if casts:
            xs = tuple(cast(b, x, output.dtype, casts_unsigned(op, k)) for k, x in enumerate(xs))
        return function(b, *xs)

    return _apply(b, operands, accesses, element)


def _named(kind: str) -> Rule:
    return lambda b, op, *operands: _elementwise(b, op, kind, operands)


def _copy(b: Lowering, op: Op, x: Value, output: Value) -> Sequence[Value]:
    def converted(element: Value) -> Value:
        return cast(b, element, output.type.dtype, casts_unsigned(op, 0))

    return _apply(b, [x, output], _pointwise([x, output]), converted)


def _fill(b: Lowering, op: Op, value: Value, output: Value) -> Value:
    if value.type.rank:
        raise Refusal(f"the value must be a scalar, but is a {value.type}")
    element = cast(b, value, output.type.dtype, casts_unsigned(op, 0))
    return b.generate(output.type.shape, lambda _: b.load(element, ()))


def _fill_random(b: Lowering, op: Op, low: Value, high: Value, seed: Value, output: Value) -> Value:
    """Two steps of a linear congruential generator, seeded by the row and the column."""
    expect_count(2, output.type.shape, "dimensions in the output")

    def element(i: Sequence[Index]) -> Value:
        state = b.load(seed, ())
        for index in i:
            state = b.mul(b.add(state, b.index(index)), b.like(state, 1103515245))
            state = b.add(state, b.like(state, 12345))
        least, most = b.load(low, ()), b.load(high, ())
        steps = b.add(b.convert(state, least.type.dtype), b.like(least, 2**31 - 1))
        step = b.mul(b.sub(most, least), b.like(least, 2.3283064e-10))
        return b.convert(b.add(b.mul(steps, step), least), output.type.dtype)

    return b.generate(output.type.shape, element)


def _transpose(b: Lowering, op: Op, x: Value, output: Value) -> Sequence[Value]:
    permutation, loops = integers(op.attrs["permutation"]), range(x.type.rank)
    views.check_rank(x.type.rank, entries_in_the_permutation=permutation)
    views.check_axes(permutation, x.type.rank, "the permutation's entries")
    return _apply(b, [x, output], [loops, permutation], lambda element: element)


def _broadcast(b: Lowering, op: Op, x: Value, output: Value) -> Sequence[Value]:
    added, loops = integers(op.attrs["dimensions"]), range(output.type.rank)
    views.check_axes(added, output.type.rank)
    kept = [axis for axis in loops if axis not in added]
    return _apply(b, [x, output], [kept, loops], lambda element: element)


RULES: dict[str, Rule] = {
    **{f"linalg.{kind}": _named(kind) for kind in _OWN_OPS.split()},
    "linalg.max": _named("max_signed"),
    "linalg.min": _named("min_signed"),
    "linalg.elementwise": lambda b, op, *xs: _elementwise(b, op, op.attrs["kind"], xs),
    "linalg.elemwise_unary": lambda b, op, *xs: _elementwise(
        b, op, op.attrs.get("fun", "exp"), xs, casts=True
    ),
    "linalg.elemwise_binary": lambda b, op, *xs: _elementwise(
        b, op, op.attrs.get("fun", "add"), xs, casts=True
    ),
    "linalg.copy": _copy,
    "linalg.fill": _fill,
    "linalg.fill_rng_2d": _fill_random,
    "linalg.transpose": _transpose,
    "linalg.broadcast": _broadcast,
}
