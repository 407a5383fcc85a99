"""What a shader compiler would get wrong by assuming finite floats, or by evaluating constants."""

import operator

import numpy as np
import pytest

from tests.legalize.numerics import HUGE, SPECIAL, TINY, assert_same, pairs, program

PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"


def compared(predicate, x, y):
    unordered = np.isnan(x) | np.isnan(y)
    fixed = {"false": False, "true": True, "ord": ~unordered, "uno": unordered}
    if predicate in fixed:
        return np.broadcast_to(fixed[predicate], x.shape)
    return np.where(unordered, predicate[0] == "u", getattr(operator, predicate[1:])(x, y))


@pytest.mark.parametrize("assume_finite", [False, True])
def test_comparisons(execute, assume_finite):
    x, y = pairs(SPECIAL[np.isfinite(SPECIAL)] if assume_finite else SPECIAL)
    ops = [("arith.cmpf", "i1", [0, 1], f"predicate = {code} : i64") for code in range(16)]
    results = execute(program(len(x), ["f32"] * 2, ops), x, y, assume_finite=assume_finite)
    for predicate, actual in zip(PREDICATES.split(), results, strict=True):
        assert_same(actual, compared(predicate, x, y), x, y, name=predicate)


def test_minima_and_maxima(execute):
    x, y = pairs(np.float32([*SPECIAL, 1e-45, -1e-45]))
    extremes = {
        "arith.maximumf": (np.maximum, np.bitwise_and),
        "arith.minimumf": (np.minimum, np.bitwise_or),
        "arith.maxnumf": (np.fmax, np.bitwise_and),
        "arith.minnumf": (np.fmin, np.bitwise_or),
    }
    source = program(len(x), ["f32"] * 2, [(name, "f32", [0, 1]) for name in extremes])
    for (name, (pick, join)), actual in zip(extremes.items(), execute(source, x, y), strict=True):
        zero = join(x.view(np.int32), y.view(np.int32)).view(np.float32)
        assert_same(actual, np.where(x == y, zero, pick(x, y)), x, y, name=name)


@pytest.mark.parametrize(("dtype", "host"), [("f32", np.float32), ("f16", np.float16)])
def test_classes(execute, dtype, host):
    x = np.array([0, -1, 65504, np.inf, -np.inf, np.nan, -np.nan], host)
    names = ["isnan", "isinf", "isfinite"]
    source = program(len(x), [dtype], [(f"math.{name}", "i1", [0]) for name in names])
    for name, actual in zip(names, execute(source, x), strict=True):
        assert_same(actual, getattr(np, name)(x), x, name=name)


def with_constant(name, value, constant_first):
    type = f"tensor<{len(SPECIAL)}xf32>"
    return f"""
    func.func @main(%x: {type}) -> {type} {{
      %c = arith.constant dense<0x{np.float32(value).view(np.uint32):08X}> : {type}
      %r = {name} {"%c, %x" if constant_first else "%x, %c"} : {type}
      return %r : {type}
    }}"""


@pytest.mark.parametrize(
    ("name", "reference", "value", "constant_first"),
    [
        ("arith.mulf", np.multiply, 0.0, False),
        ("arith.mulf", np.multiply, -0.0, False),
        ("arith.mulf", np.multiply, -np.inf, False),
        ("arith.mulf", np.multiply, HUGE, False),
        ("arith.addf", np.add, 0.0, False),
        ("arith.addf", np.add, np.nan, False),
        ("arith.subf", np.subtract, 0.0, True),
        ("arith.divf", np.divide, 0.0, False),
        ("arith.divf", np.divide, 0.0, True),
        ("math.copysign", np.copysign, TINY / 4, True),
    ],
)
def test_special_constants(execute, name, reference, value, constant_first):
    operands = (np.float32(value), SPECIAL)[:: 1 if constant_first else -1]
    with np.errstate(all="ignore"):
        expected = reference(*operands)
    assert_same(execute(with_constant(name, value, constant_first), SPECIAL)[0], expected, SPECIAL)


def test_sums_are_not_cancelled(execute):
    source = """
    func.func @main(%x: tensor<3xf32>, %y: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
      %sum = arith.addf %x, %y : tensor<3xf32>
      %back = arith.subf %sum, %y : tensor<3xf32>
      %nothing = arith.subf %x, %x : tensor<3xf32>
      return %back, %nothing : tensor<3xf32>, tensor<3xf32>
    }"""
    back, nothing = execute(source, np.float32([1.25, 2.75, np.inf]), np.float32([2**23] * 3))
    assert_same(back, [1, 3, np.inf])
    assert_same(nothing, [0, 0, np.nan])


def test_a_product_is_rounded_before_it_is_subtracted(execute):
    source = """
    func.func @main(%x: f32, %sum: f32, %reciprocal: f32) -> f32 {
      %mean = arith.mulf %sum, %reciprocal : f32
      %centred = arith.subf %x, %mean : f32
      return %centred : f32
    }"""
    assert execute(source, *np.float32([5, 1920, 1 / 384]))[0] == 0


def test_functions_of_constants_that_wgsl_would_reject(execute):
    source = """
    func.func @main() -> (f32, f32, f32, f32, f32) {
      %big = arith.constant 100.0 : f32
      %zero = arith.constant 0.0 : f32
      %minus = arith.constant -1.0 : f32
      %bits = arith.constant 0x7F800001 : i32
      %a = math.exp %big : f32
      %b = math.log %zero : f32
      %c = math.acosh %minus : f32
      %d = math.powf %zero, %minus : f32
      %e = arith.bitcast %bits : i32 to f32
      return %a, %b, %c, %d, %e : f32, f32, f32, f32, f32
    }"""
    assert_same(np.array(execute(source)), [np.inf, -np.inf, np.nan, np.inf, np.nan])


@pytest.mark.parametrize("dtype", ["i8", "i32", "i64"])
def test_undefined_integer_ops_in_an_arm_not_taken_are_harmless(execute, dtype):
    undefined = [f"arith.{name} %x, %zero" for name in ("divsi", "divui", "remsi", "remui")]
    undefined += [f"arith.{name} %x, %wide" for name in ("shli", "shrsi", "shrui")]
    steps = "".join(
        f"%u{k} = {op} : {dtype}\n%r{k + 1} = arith.select %never, %u{k}, %r{k} : {dtype}\n"
        for k, op in enumerate(undefined)
    )
    source = f"""
    func.func @main(%x: {dtype}, %r0: {dtype}, %never: i1) -> {dtype} {{
      %zero = arith.constant 0 : {dtype}
      %wide = arith.constant 100 : {dtype}
      {steps}
      return %r{len(undefined)} : {dtype}
    }}"""
    host = np.dtype(f"int{dtype[1:]}").type
    assert execute(source, host(-7), host(5), np.False_)[0] == 5


def test_an_unrolled_loop_makes_no_constant_that_wgsl_would_reject(execute):
    source = """
    func.func @main(%x: tensor<3x4xi32>, %start: tensor<3xi32>) -> tensor<3xi32> {
      %r = linalg.generic {
        indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
        iterator_types = ["parallel", "reduction"]
      } ins(%x : tensor<3x4xi32>) outs(%start : tensor<3xi32>) {
      ^bb0(%element: i32, %sum: i32):
        %position = linalg.index 1 : index
        %k = arith.index_cast %position : index to i32
        %zero = arith.constant 0 : i32
        %huge = arith.constant 3.0e38 : f32
        %float = arith.sitofp %k : i32 to f32
        %product = arith.mulf %float, %huge : f32
        %overflowed = math.isinf %product : f32
        %divisor = arith.select %overflowed, %k, %zero : i32
        %quotient = arith.divsi %element, %divisor : i32
        %term = arith.select %overflowed, %quotient, %zero : i32
        %next = arith.addi %sum, %term : i32
        linalg.yield %next : i32
      } -> tensor<3xi32>
      return %r : tensor<3xi32>
    }"""
    x = np.arange(12, dtype=np.int32).reshape(3, 4) * 6
    assert_same(execute(source, x, np.zeros(3, np.int32))[0], x[:, 2] // 2 + x[:, 3] // 3)
