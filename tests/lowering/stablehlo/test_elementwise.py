import numpy as np
import pytest
from numpy import inf, nan

from compiler_bridge import compile_mlir

FLOATS = np.float32([-2.5, -1.5, -0.5, 0.25, 0.5, 1.5, 2.5, 9])
COMPLEX = np.complex64([1 + 2j, -0.5 + 0.25j, -1 - 1j, 0.75 - 0.5j])


def each(names, operands):
    """One line for each op, giving %r, %s, ..."""
    lines = zip("rstuvwxyz", names, strict=False)
    return "\n".join(f"%{result} = stablehlo.{name} {operands} : $a" for result, name in lines)


@pytest.mark.parametrize("x", [FLOATS, COMPLEX], ids=["real", "complex"])
def test_analytic_functions(gives, x):
    functions = {
        "exponential": np.exp,
        "exponential_minus_one": np.expm1,
        "exp2": np.exp2,
        "sine": np.sin,
        "cosine": np.cos,
        "tan": np.tan,
        "tanh": np.tanh,
        "logistic": lambda v: 1 / (1 + np.exp(-v)),
        "negate": np.negative,
    }
    gives(each(functions, "%a"), [x], [f(x) for f in functions.values()], 1e-5)


@pytest.mark.parametrize("x", [abs(FLOATS), COMPLEX], ids=["real", "complex"])
def test_roots_and_logarithms(gives, x):
    expected = [np.sqrt(x), 1 / np.sqrt(x), x ** (1 / 3), np.log(x), np.log1p(x), x / abs(x)]
    gives(each(["sqrt", "rsqrt", "cbrt", "log", "log_plus_one", "sign"], "%a"), [x], expected, 1e-5)


@pytest.mark.parametrize("x", [abs(FLOATS), COMPLEX], ids=["real", "complex"])
def test_the_logarithm_to_base_two(gives, x):
    gives(each(["log2"], "%a"), [x], [np.log2(x)], 1e-6)


def test_fma_rounds_once(gives):
    x, square = np.float32([1 + 2**-12, 3]), np.float32([1 + 2**-11, 8])
    gives(each(["fma"], "%a, %a, %b"), [x, -square], [np.float32([2**-24, 1])])


def test_a_function_of_a_function(gives):
    """Lavapipe has miscompiled this pair, though each is right alone."""
    body = "%e = stablehlo.exponential %a : $a\n%r = stablehlo.tanh %e : $a"
    gives(body, [FLOATS], [np.tanh(np.exp(FLOATS))], 1e-6)


def test_rounding(gives):
    away = np.float32([-3, -2, -1, 0, 1, 2, 3, 9])
    expected = [np.floor(FLOATS), np.ceil(FLOATS), np.round(FLOATS), away]
    names = ["floor", "ceil", "round_nearest_even", "round_nearest_afz"]
    gives(each(names, "%a"), [FLOATS], expected)


def test_sign_keeps_zeros_and_nan(gives):
    body = """%r = stablehlo.sign %a : $a
              %s = stablehlo.bitcast_convert %r : ($a) -> $s"""
    signs = np.float32([-1, -0.0, 0, 1, 1, nan])
    gives(body, [np.float32([-3, -0.0, 0, 2, inf, nan])], [signs, signs.view(np.int32)])


def test_logistic_of_f16_does_not_overflow(gives):
    x = np.float16([-12, 0, 12])
    gives("%r = stablehlo.logistic %a : $a", [x], [np.float16([6.14e-6, 0.5, 1])])


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64])
def test_signed_division_edges(gives, dtype):
    least = np.iinfo(dtype).min
    x, y = dtype([7, -7, 7, -7, least]), dtype([2, 2, 0, 0, -1])
    expected = [dtype([3, -3, -1, -1, least]), dtype([1, -1, 7, -7, 0])]
    gives(each(["divide", "remainder"], "%a, %b"), [x, y], expected)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint32, np.uint64])
def test_unsigned_operands_are_never_negative(gives, dtype):
    most = int(np.iinfo(dtype).max)
    x, y = dtype([most, 5, 3]), dtype([2, 0, most])
    powers = [1, 1, pow(3, most, most + 1)]
    expected = [[most // 2, most, 0], [1, 5, 3], [most, 5, most], [2, 0, 3], powers]
    names = ["divide", "remainder", "maximum", "minimum", "power"]
    gives(each(names, "%a, %b"), [x, y], map(dtype, expected))


def test_negative_integer_exponents(gives):
    x, y = np.int32([2, 1, -1, -1, 0, -3]), np.int32([-1, -5, -3, -2, 0, 3])
    gives(each(["power"], "%a, %b"), [x, y], [np.int32([0, 1, -1, 1, 1, -27])])


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64])
def test_shifts_past_the_width(gives, dtype):
    bits = np.iinfo(dtype).bits
    x, y = dtype([-8, -8, -8, 8]), dtype([1, bits, -1, bits + 1])
    expected = [[-16, 0, 0, 0], [-4, -1, -1, 0], [2 ** (bits - 1) - 4, 0, 0, 0]]
    names = ["shift_left", "shift_right_arithmetic", "shift_right_logical"]
    gives(each(names, "%a, %b"), [x, y], map(dtype, expected))


def test_bits_of_a_narrow_integer(gives):
    x = np.int8([0, 1, -1, 20])
    expected = [[8, 7, 0, 3], [0, 1, 8, 2], [-1, -2, 0, -21], [0, 1, -1, 1], [0, 1, 1, 20]]
    names = ["count_leading_zeros", "popcnt", "not", "sign", "abs"]
    gives(each(names, "%a"), [x], map(np.int8, expected))


def test_boolean_arithmetic_is_logic(gives):
    x, y = np.bool_([0, 0, 1, 1]), np.bool_([0, 1, 0, 1])
    names = ["add", "maximum", "multiply", "minimum", "xor"]
    gives(each(names, "%a, %b"), [x, y], [x | y, x | y, x & y, x & y, x ^ y])


def test_complex_numbers_are_ordered_by_real_part_first(gives):
    x, y = np.complex64([1 + 5j, 2 + 1j, 2 + 3j]), np.complex64([2 + 0j, 2 + 2j, 2 + 3j])
    body = each(["maximum", "minimum"], "%a, %b")
    body += "\n%t = stablehlo.compare LT, %a, %b : ($a, $b) -> $t"
    body += "\n%u = stablehlo.compare NE, %a, %b : ($a, $b) -> $u"
    gives(body, [x, y], [np.maximum(x, y), np.minimum(x, y), x < y, x != y])


def test_parts_of_complex_numbers(gives):
    body = """%r = stablehlo.real %a : ($a) -> $r
              %s = stablehlo.imag %a : ($a) -> $r
              %t = stablehlo.complex %s, %r : $a
              %u = stablehlo.abs %a : ($a) -> $r"""
    gives(body, [COMPLEX], [COMPLEX.real, COMPLEX.imag, COMPLEX.conj() * 1j, abs(COMPLEX)], 1e-6)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_total_order_ranks_zeros_and_nans(gives, dtype):
    ascending = dtype([-nan, -inf, -1, -0.0, 0, 1, inf, nan])
    body = """%r = stablehlo.compare LT, %a, %b, TOTALORDER : ($a, $b) -> $r
              %s = stablehlo.compare LT, %a, %b, FLOAT : ($a, $b) -> $r"""
    x, y = ascending[:-1], ascending[1:]
    gives(body, [x, y], [np.ones(7, bool), x < y])


def test_clamp_and_select_take_single_elements(gives):
    body = """%r = stablehlo.clamp %b, %a, %c : ($b, $a, $c) -> $a
              %s = stablehlo.select %d, %r, %a : $d, $a"""
    x = np.uint8([0, 100, 255])
    gives(body, [x, np.uint8(10), np.uint8(200), np.bool_(0)], [np.uint8([10, 100, 200]), x])


def test_reduce_precision_rounds_and_overflows(gives):
    x = np.float32([1 + 2**-11, 1 + 3 * 2**-11, 70000, nan])
    expected = np.float32([1, 1 + 2**-9, inf, nan])
    gives("%r = stablehlo.reduce_precision %a, format = e5m10 : $a", [x], [expected])


def test_convert_follows_signs(gives):
    body = """%r = stablehlo.convert %a : ($a) -> $r
              %s = stablehlo.convert %a : ($a) -> $s
              %t = stablehlo.convert %b : ($b) -> $t
              %u = stablehlo.convert %b : ($b) -> $u"""
    x, y = np.uint8([255, 0, 3]), np.float32([3e9, 0, 2.9])
    expected = [np.int64(x), np.complex64(x), np.uint32([3_000_000_000, 0, 2]), y != 0]
    gives(body, [x, y], expected)


@pytest.mark.parametrize(
    ("wide", "narrow"), [(np.float32, np.uint8), (np.int64, np.float32), (np.uint32, np.float16)]
)
def test_bitcast_across_widths_is_little_endian(gives, wide, narrow):
    pieces = np.arange(1, 17).astype(narrow).reshape(-1, wide().nbytes // narrow().nbytes)
    joined = pieces.view(wide)[:, 0]
    body = """%r = stablehlo.bitcast_convert %a : ($a) -> $r
              %s = stablehlo.bitcast_convert %b : ($b) -> $s"""
    gives(body, [pieces, joined], [joined, pieces])


def test_reading_the_bits_of_an_f64_warns_of_those_that_are_lost():
    program = compile_mlir("""func.func @main(%x: tensor<f64>) -> tensor<i64> {
      %bits = stablehlo.bitcast_convert %x : (tensor<f64>) -> tensor<i64>
      return %bits : tensor<i64>
    }""")
    assert [warning.line for warning in program.diagnostics if "low 29" in warning.message] == [2]


@pytest.mark.parametrize(
    ("body", "inputs", "outputs", "words"),
    [
        ("%r = stablehlo.sine %a : $a", "2xi32", "2xi32", "not defined on elements of type i32"),
        ("%r = stablehlo.add %a : $a", "2xf32", "2xf32", "expected 2 operands"),
        ("%r = stablehlo.add %a, %b : ($a, $b) -> $r", "2xi32 2xui32", "2xi32", "one type"),
        ("%r = stablehlo.add %a, %b : ($a, $b) -> $r", "2xf32 f32", "2xf32", "one type"),
        ("%r = stablehlo.add %a, %b : ($a, $b) -> $r", "2xf32 3xf32", "2xf32", "3"),
        ("%r = stablehlo.compare LT, %a, %a, FLOAT : ($a, $a) -> $r", "i32", "i1", "a FLOAT comp"),
        ("%r = stablehlo.select %a, %a, %a : $a, $a", "2xf32", "2xf32", "must hold i1"),
        ("%r = stablehlo.bitcast_convert %a : ($a) -> $r", "3xi8", "i32", "must be 4"),
    ],
)
def test_invalid_ops_are_refused(refuses, body, inputs, outputs, words):
    refuses(body, inputs, outputs, words)
