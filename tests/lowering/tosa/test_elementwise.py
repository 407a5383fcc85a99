import numpy as np
import pytest
from scipy import special

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import ArgumentError, load
from tests.lowering.tosa.programs import integers, normal, single_op

NAN, INF = np.nan, np.inf


def test_broadcasting_is_indexing(filecheck):
    filecheck(
        """
        func.func @main(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
          %0 = tosa.maximum %a, %b nan_mode(IGNORE)
              : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
          return %0 : tensor<2x3xf32>
        }
        // CHECK: core.generic
        // CHECK-COUNT-2: core.load
        // CHECK-NEXT: arith.maxnumf
        """,
        ["lower-to-core"],
    )


@pytest.mark.parametrize(
    ("name", "function"),
    {
        **{name: getattr(np, name) for name in ("abs", "ceil", "cos", "exp", "floor", "log")},
        **{name: getattr(np, name) for name in ("reciprocal", "sin", "tanh")},
        "erf": special.erf,
        "rsqrt": lambda x: x**-0.5,
    }.items(),
)
def test_functions_of_floats(check, name, function):
    x = np.float32([0.3, 1, 2.5, 11])
    check(name, [x], function(x))


def test_sigmoid_has_no_overflow(check):
    x = np.float32([-INF, -200, -3, 0, 3, 200, INF, NAN])
    check("sigmoid", [x], special.expit(x))


@pytest.mark.parametrize(
    ("name", "function"),
    {
        "add": np.add,
        "sub": np.subtract,
        "maximum": np.maximum,
        "minimum": np.minimum,
        "bitwise_and": np.bitwise_and,
        "bitwise_or": np.bitwise_or,
        "bitwise_xor": np.bitwise_xor,
        "equal": np.equal,
        "greater": np.greater,
        "greater_equal": np.greater_equal,
        "intdiv": lambda a, b: np.trunc(a / b).astype(np.int32),
    }.items(),
)
def test_pairs_of_integers_broadcast(check, name, function):
    a, b = np.int32([[-7], [3], [2**31 - 1]]), np.int32([[3, -2, 5, 100]])
    check(name, [a, b], function(a, b))


@pytest.mark.parametrize("name", ["logical_and", "logical_or", "logical_xor"])
def test_logic(check, name):
    a, b = np.array([[False], [True]]), np.array([[False, True]])
    check(name, [a, b], getattr(np, name)(a, b))


def test_bits_of_narrow_integers(check):
    x, amounts = np.int8([-128, -5, 5, 127]), np.int8([7, 1, 0, 2])
    check("logical_not", [x > 0], x <= 0)
    check("bitwise_not", [x], ~x)
    check("logical_left_shift", [x, amounts], np.int8([0, -10, 5, -4]))
    check("logical_right_shift", [x, amounts], np.int8([1, 125, 5, 31]))
    for rounds, wanted in (("false", [-1, -3, 5, 31]), ("true", [-1, -2, 5, 32])):
        check(
            "arithmetic_right_shift", [x, amounts], np.int8(wanted), attributes=f"round({rounds})"
        )
    check("clz", [np.int32([0, 1, -1, 65536])], np.int32([32, 31, 0, 15]))


def test_an_unknown_extent_is_broadcast_where_it_is_one():
    source = """
    func.func @main(%a: tensor<?x?xf32>, %b: tensor<?x4xf32>) -> tensor<?x4xf32> {
      %0 = tosa.sub %a, %b : (tensor<?x?xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
      return %0 : tensor<?x4xf32>
    }"""
    module = load(compile_mlir(source))
    for first, second in (((3, 4), 3), ((1, 4), 5), ((2, 1), 1), ((0, 4), 0)):
        a, b = normal(*first), normal(second, 4) * 2
        np.testing.assert_array_equal(module(a, b)[0], a - b, strict=True)
    with pytest.raises(ArgumentError, match="equal, or 1"):
        module(normal(2, 4), normal(3, 4))


def test_select_and_pow(check):
    a, b = np.abs(normal(2, 3)), normal(1, 3)
    check("select", [b > 0, a, b], np.where(b > 0, a, b))
    check("pow", [a, b], a**b)


def test_nan_mode(check):
    a, b = np.float32([NAN, 1, NAN, 5]), np.float32([2, NAN, NAN, 3])
    check("minimum", [a, b], np.minimum(a, b))
    check("maximum", [a, b], np.fmax(a, b), attributes='{nan_mode = "IGNORE"}')
    bounds = "min_val(2.0 : f32) max_val(4.0 : f32)"
    check("clamp", [a], np.float32([NAN, 2, NAN, 4]), attributes=bounds)
    check("clamp", [a], np.float32([2, 2, 2, 4]), attributes=bounds + " nan_mode(IGNORE)")


def test_older_clamp_with_bounds_beyond_the_type(check):
    bounds = "{min_int = -3 : i64, max_int = 1000 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32}"
    check("clamp", [np.int8([-128, 0, 127])], np.int8([-3, 0, 127]), attributes=bounds)


def test_mul_widens_and_rounds(check):
    a, b = integers(np.int8, 9), integers(np.int8, 1)
    check("mul", [a, b, (0, "i8")], a.astype(np.int32) * b)
    a, b = integers(np.int32, 9), np.int32([-77777])
    wanted = ((a.astype(np.int64) * b + 2**19) >> 20).astype(np.int32)
    check("mul", [a, b, np.int8([20])], wanted)
    check("mul", [a, b], wanted, attributes="{shift = 20 : i8}")
    check("mul", [a, b, np.int8([0])], a * b)


def test_negate_saturates_around_zero_points(check):
    x, wanted = np.int8([-128, 0, 127]), np.int8([127, 7, -120])
    check("negate", [x, (3, "i8"), (4, "i8")], wanted)
    older = "{quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = 4>}"
    check("negate", [x], wanted, attributes=older)


def test_cast_rounds_to_even_and_saturates(check):
    x = np.float32([0.5, 1.5, -2.5, 2.7, 300, -1e20, 0])
    check("cast", [x], np.int8([0, 2, -2, 3, 127, -128, 0]))
    check("cast", [x], x != 0)
    check("cast", [np.int32([257, -129])], np.int8([1, 127]))
    check("cast", [np.array([True, False])], np.float32([1, 0]))
    check("cast", [np.uint8([200])], np.int32([200]))


@pytest.mark.parametrize(
    ("name", "operands", "message"),
    [
        ("exp", [np.int32([1])], "not defined for i32"),
        ("add", [np.int32([1]), np.int8([1])], "must be the same"),
        ("add", [np.int32([1])], "expected 2 operands"),
        ("clamp", [np.int32([1])], "is missing"),
    ],
)
def test_refusals(refusal, name, operands, message):
    [error] = refusal(single_op(name, operands, operands[:1]))
    assert message in error.message
    assert f"tosa.{name}" in error.message
    assert error.line == 2
