import math

import numpy as np
import pytest

from tests.lowering.snippets import DTYPES, check, complaint, lines

ANYWHERE = {
    "absf": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "trunc": math.trunc,
    "roundeven": round,
    "round": lambda x: math.copysign(math.floor(abs(x) + 0.5), x),
    **{name: getattr(math, name) for name in ("cbrt", "exp", "exp2", "expm1", "erf", "erfc")},
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "atan")},
    **{name: getattr(math, name) for name in ("sinh", "cosh", "tanh", "asinh")},
}
ABOVE_ONE = {
    "rsqrt": lambda x: x**-0.5,
    **{name: getattr(math, name) for name in ("sqrt", "log", "log2", "log10", "log1p", "acosh")},
}
WITHIN_ONE = {name: getattr(math, name) for name in ("asin", "acos", "atanh")}


@pytest.mark.parametrize(
    ("functions", "points"),
    [
        (ANYWHERE, [-8, -2.5, -0.5, 0, 0.3, 1.5, 2.5, 6]),
        (ABOVE_ONE, [1, 1.25, 3, 1000]),
        (WITHIN_ONE, [-0.9, -0.25, 0, 0.001, 0.75]),
    ],
)
def test_functions_of_one_float(run, functions, points):
    a = np.array(points, np.float32)
    expected = [np.array([f(x) for x in a.tolist()], np.float32) for f in functions.values()]
    check(run, lines("math.{} %a : !a", functions), [a], expected, rtol=1e-4)


def test_functions_of_several_operands(run):
    a, b = np.array([[-2, 0.5, 3, -1.5], [3, -2, 0, 2]], np.float32)
    body = """
        %r0 = math.atan2 %a, %b : !a
        %r1 = math.copysign %a, %b : !a
        %r2 = math.powf %a, %b : !a
        %r3 = math.fpowi %a, %c : !a, !c
        %r4 = math.fma %a, %b, %a : !a
        %r5, %r6 = math.sincos %a : !a
        %low = arith.constant dense<-1.0> : !a
        %high = arith.constant dense<2.0> : !a
        %r7 = math.clampf %a to [%low, %high] : !a
    """
    expected = [np.arctan2(a, b), np.copysign(a, b), a**b, a**b, a * b + a, np.sin(a), np.cos(a)]
    check(run, body, [a, b, b.astype(np.int64)], [*expected, a.clip(-1, 2)], rtol=1e-4)


@pytest.mark.parametrize("dtype", ["f16", "f32"])
def test_classification(run, dtype):
    least = np.finfo(DTYPES[dtype]).smallest_normal
    a = np.array([np.nan, -np.inf, 0, least / 2, least, -3], DTYPES[dtype])
    cases = {"isnan": np.isnan(a), "isinf": np.isinf(a), "isfinite": np.isfinite(a)}
    cases["isnormal"] = np.arange(6) >= 4
    check(run, lines("math.{} %a : !a", cases), [a], list(cases.values()))


@pytest.mark.parametrize("dtype", ["i8", "i32", "i64"])
def test_integer_functions(run, dtype):
    a = np.array([-128, -3, 0, 1, 6, 96], DTYPES[dtype])
    bits = 8 * a.itemsize
    words = [f"{x % 2**bits:0{bits}b}" for x in a.tolist()]
    counts = {
        "ctlz": [bits - len(word.lstrip("0")) for word in words],
        "cttz": [bits - len(word.rstrip("0")) for word in words],
        "ctpop": [word.count("1") for word in words],
    }
    b = np.array([1, 5, 0, 9, 17, 2], a.dtype)
    body = lines("math.{} %a : !a", [*counts, "absi"]) + "\n%r4 = math.ipowi %a, %b : !a"
    check(run, body, [a, b], [*(np.array(c, a.dtype) for c in counts.values()), abs(a), a**b])


def test_the_cores_own_ops_can_be_named(run):
    a = np.array([0.1, 2.7, 1000.3], np.float32)
    body = """
        %r0 = core.quantize_to_f16 %a : !a
        %r1 = core.next_after %a, %r0 : !a
        %r2 = "core.reduce_precision"(%a) {exponent_bits = 5, mantissa_bits = 10} : (!a) -> !a
    """
    half = a.astype(np.float16).astype(np.float32)
    check(run, body, [a], [half, np.nextafter(a, half), half], rtol=0, atol=0)


def test_sincos_is_two_ops(filecheck):
    source = """
    // CHECK-DAG: math.sin
    // CHECK-DAG: math.cos
    func.func @main(%a: f32) -> (f32, f32) {
      %0, %1 = math.sincos %a : f32
      return %0, %1 : f32, f32
    }
    """
    filecheck(source, ["lower-to-core"])


def test_a_float_function_refuses_integers(refusal):
    assert "expected floating-point" in complaint(refusal, "%a: i32", "%r = math.exp %a : i32")


@pytest.mark.parametrize("exponent", [-2.0, -1.5, -1.0, -0.5, 0.5, 1.5])
def test_a_constant_power_is_roots_and_products(run, exponent):
    x = np.float32([0, -0.0, np.inf, -np.inf, np.nan, -2, 1, 4, *np.geomspace(1e-18, 1e18, 999)])
    body = f"%e = arith.constant dense<{exponent}> : !a\n%r0 = math.powf %a, %e : !a"
    with np.errstate(all="ignore"):
        # An array of exponents keeps NumPy from taking a root itself.
        expected = np.power(x.astype(float), np.full(x.shape, exponent)).astype(np.float32)
    check(run, body, [x], [expected], rtol=8 * 2.0**-23, atol=0)
