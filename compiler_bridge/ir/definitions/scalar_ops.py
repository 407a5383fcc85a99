"""The ops on scalars. Those of `arith`, `math` and `complex` mean what they do in MLIR.

In a signature, a letter stands for one dtype throughout: F and G are floats, I and J integers, C a
complex type with parts of type P, and T and U anything.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from compiler_bridge.ir.definitions.definition import (
    COUNT,
    STRING,
    Definition,
    Kind,
    Level,
    Place,
    instance,
    list_of,
    one_of,
    require,
)
from compiler_bridge.ir.definitions.shapes import counts, has_dtype, scalars
from compiler_bridge.ir.elements import ELEMENTS, split_vector
from compiler_bridge.ir.ops import Op
from compiler_bridge.ir.types import is_complex, is_float, is_integer, part_dtype

_CLASSES: dict[str, tuple[str, Callable[[str], bool]]] = {
    **dict.fromkeys("FGP", ("a float", is_float)),
    **dict.fromkeys("IJ", ("an integer", is_integer)),
    "C": ("a complex number", is_complex),
}
_RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge")


def _verify_signature(op: Op, operands: list[str], results: list[str]) -> None:
    counts(op, len(operands), len(results))
    values = [*op.inputs, *op.outputs]
    scalars(values)
    dtypes: dict[str, str] = {}
    for letter, x in zip(operands + results, values, strict=True):
        dtype = x.type.dtype
        wanted = dtypes.setdefault(letter, dtype) if letter.isupper() else letter
        require(dtype == wanted, f"expected {wanted}, but found {dtype}")
        if letter in _CLASSES:
            noun, is_member = _CLASSES[letter]
            require(is_member(split_vector(dtype)[1]), f"expected {noun}, but found {dtype}")
    if "P" in dtypes:
        require(part_dtype(dtypes["C"]) == dtypes["P"], f"{dtypes['C']} has no {dtypes['P']} part")


def _family(
    dialect: str,
    names: str,
    signature: str,
    summary: str = "As in MLIR",
    attributes: Mapping[str, Kind] | None = None,
    cost: int = 1,
) -> dict[str, Definition]:
    operands, results = (side.split(", ") for side in signature.split(" -> "))
    definition = Definition(
        summary,
        signature,
        lambda op: _verify_signature(op, operands, results),
        Place.SCALAR,
        attributes or {},
        cost=cost,
    )
    return {f"{dialect}.{name}": definition for name in names.split()}


def _constant(op: Op) -> None:
    counts(op, 0, 1)
    scalars(op.outputs)
    lane = split_vector(op.result.type.dtype)[1]
    require(isinstance(op.value, int) or not is_integer(lane), f"{op.value} is no {lane}")


def _call(op: Op) -> None:
    counts(op, None, 1)
    scalars([*op.inputs, op.result])


def _extract(op: Op) -> None:
    counts(op, 1, 1)
    lanes, lane = split_vector(op.inputs[0].type.dtype)
    require(lanes > 1, f"expected a vector, but found {op.inputs[0].type}")
    has_dtype(op.result, lane, "its result")
    require(list(op.static_position) in [[k] for k in range(lanes)], "there is no such lane")


def _vector(op: Op) -> None:
    counts(op, None, 1)
    lanes, lane = split_vector(op.result.type.dtype)
    require(lanes > 1 and lane in ELEMENTS, f"expected a vector, but found {op.result.type}")
    counts(op, 1 if op.name == "vector.broadcast" else lanes, 1)
    for x in op.inputs:
        has_dtype(x, lane, "each lane")


_INTEGER_TESTS = one_of("eq", "ne", *(s + r for s in "su" for r in _RELATIONS[2:]))
_FLOAT_TESTS = one_of(*(s + r for s in "ou" for r in _RELATIONS), "ord", "uno", "true", "false")
_FLOAT_FUNCTIONS = (
    "absf ceil floor round roundeven trunc sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p "
    "erf erfc sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
)

SCALAR_OPS: dict[str, Definition] = {
    "arith.constant": Definition(
        "As in MLIR",
        "-> T",
        _constant,
        Place.SCALAR,
        {"value": instance("a number", int, float, complex)},
    ),
    **_family("arith", "negf", "F -> F"),
    **_family("arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf", "F, F -> F"),
    **_family(
        "arith",
        "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui "
        "andi ori xori shli shrsi shrui maxsi maxui minsi minui",
        "I, I -> I",
    ),
    **_family("arith", "mulsi_extended mului_extended", "I, I -> I, I"),
    **_family("arith", "addui_extended", "I, I -> I, i1"),
    **_family("arith", "cmpi", "I, I -> i1", attributes={"predicate": _INTEGER_TESTS}, cost=0),
    **_family("arith", "cmpf", "F, F -> i1", attributes={"predicate": _FLOAT_TESTS}),
    **_family("arith", "select", "i1, T, T -> T", cost=0),
    **_family("arith", "extsi extui trunci", "I -> J", cost=0),
    **_family("arith", "extf", "F -> G", cost=0),
    **_family("arith", "truncf", "F -> G"),
    **_family("arith", "fptosi fptoui", "F -> I"),
    **_family("arith", "sitofp uitofp", "I -> F"),
    **_family("arith", "bitcast", "T -> U"),
    **_family("math", _FLOAT_FUNCTIONS, "F -> F"),
    **_family("math", "absi ctlz cttz ctpop", "I -> I"),
    **_family("math", "atan2 copysign powf", "F, F -> F"),
    **_family("math", "ipowi", "I, I -> I"),
    **_family("math", "fpowi", "F, I -> F"),
    **_family("math", "fma", "F, F, F -> F"),
    **_family("math", "isnan isinf isfinite isnormal", "F -> i1"),
    **_family("complex", "neg conj sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh", "C -> C"),
    **_family("complex", "cbrt sinh cosh asin acos atan asinh acosh atanh", "C -> C", "As in CHLO"),
    **_family("complex", "add sub mul div pow atan2", "C, C -> C"),
    **_family("complex", "re im abs angle", "C -> P"),
    **_family("complex", "eq neq", "C, C -> i1"),
    **_family("complex", "create", "P, P -> C"),
    **_family("core", "lgamma digamma erf_inv bessel_i1e", "F -> F", "As in CHLO"),
    **_family("core", "zeta polygamma next_after", "F, F -> F", "As in CHLO"),
    **_family("core", "opaque", "T -> T", "Its operand, through which nothing is folded"),
    **_family("core", "quantize_to_f16", "F -> F", "The nearest f16, with ties to even"),
    **_family(
        "core",
        "reduce_precision",
        "F -> F",
        "As in StableHLO",
        {"exponent_bits": COUNT, "mantissa_bits": COUNT},
    ),
}
"""The ops that `emulate-types` brings to the types that WGSL has."""

REGISTER_OPS: dict[str, Definition] = {
    "wgsl.call": Definition(
        "Calls a function of the WGSL library",
        "scalars -> T",
        _call,
        Place.SCALAR,
        {"callee": STRING},
        cost=1,
        first=Level.OUTLINED,
    ),
    "vector.extract": Definition(
        "One lane of a vector",
        "vector -> T",
        _extract,
        Place.SCALAR,
        {"static_position": list_of("one lane's number", COUNT)},
    ),
    "vector.from_elements": Definition(
        "A vector with these lanes", "T, ... -> vector", _vector, Place.THREAD
    ),
    "vector.broadcast": Definition(
        "A vector with one value in every lane", "T -> vector", _vector, Place.THREAD
    ),
}
