"""f32 functions against NumPy and SciPy in double precision. docs/numerics.md has these bounds."""

import numpy as np
import pytest
from scipy import special

from tests.legalize.numerics import (
    SPECIAL,
    apply,
    assert_same,
    assert_within,
    exactly,
    pairs,
    program,
    sweep,
    ulps,
)


def digamma(x):
    """SciPy gives an infinity at 0, where XLA has NaN as at every other pole."""
    return np.where(x == 0, np.nan, special.digamma(x))


def lgamma(x):
    return np.where(np.isinf(x), np.inf, special.gammaln(x))


def round_half_away(x):
    return np.copysign(np.floor(np.abs(x) + 0.5), x)


def odd(function):
    return lambda x: np.copysign(function(np.abs(x)), x)


# The reference, the interval that is sampled most densely, and the bound in ulps.
UNARY = {
    "math.exp": (np.exp, -90, 90, 2),
    "math.exp2": (np.exp2, -130, 130, 2),
    "math.expm1": (np.expm1, -2, 2, 3),
    "math.log": (np.log, 0, 3, 2),
    "math.log2": (np.log2, 0, 3, 3),
    "math.log10": (np.log10, 0, 3, 1),
    "math.log1p": (np.log1p, -1, 2, 3),
    "math.sqrt": (np.sqrt, 0, 10, 1),
    "math.rsqrt": (lambda x: 1 / np.sqrt(x), 0, 10, 3),
    "math.cbrt": (np.cbrt, -30, 30, 1),
    "math.sin": (np.sin, -300, 300, 3),
    "math.cos": (np.cos, -300, 300, 3),
    "math.tan": (np.tan, -300, 300, 5),
    "math.asin": (np.arcsin, -1, 1, 4),
    "math.acos": (np.arccos, -1, 1, 4),
    "math.atan": (np.arctan, -4, 4, 3),
    "math.sinh": (np.sinh, -90, 90, 4),
    "math.cosh": (np.cosh, -90, 90, 4),
    "math.tanh": (np.tanh, -3, 3, 4),
    "math.asinh": (np.arcsinh, -3, 3, 4),
    "math.acosh": (np.arccosh, 1, 3, 4),
    "math.atanh": (np.arctanh, -1, 1, 4),
    "math.erf": (special.erf, -4.5, 4.5, 4),
    "math.erfc": (special.erfc, -2, 10, 8),
    "core.erf_inv": (odd(special.erfinv), -1, 1, 5),
    "core.bessel_i1e": (odd(special.i1e), -30, 30, 10),
}
ROUNDING = {
    "math.floor": np.floor,
    "math.ceil": np.ceil,
    "math.trunc": np.trunc,
    "math.roundeven": np.rint,
    "math.round": round_half_away,
    "math.absf": np.abs,
    "arith.negf": np.negative,
}
BINARY = {
    "arith.divf": (np.divide, 1),
    "arith.remf": (np.fmod, 0),
    "math.copysign": (np.copysign, 0),
    "math.atan2": (np.arctan2, 4),
    "math.powf": (np.power, 4),
}


def check(execute, name, reference, bound, *arrays, scale=0.0, **options):
    actual, exact = apply(execute, name, "f32", *arrays, **options), exactly(reference, *arrays)
    assert_within(bound, ulps(actual, exact, scale), actual, exact, *arrays)


def binary_sweep():
    random = np.random.default_rng(1)
    first, second = pairs(SPECIAL)
    near_one = 1 + random.uniform(-1, 1, 4000) * 2 ** random.uniform(-23, -1, 4000)
    large = random.uniform(-87, 88, 4000) / np.log(near_one)
    whole = random.integers(-20, 20, (2, 2000))
    x = np.concatenate([first, sweep(-9, 9), near_one, whole[0]])
    y = np.concatenate([second, random.permutation(sweep(-9, 9, seed=2)), large, whole[1]])
    return np.float32(x), np.float32(y)


@pytest.mark.parametrize("name", UNARY)
def test_unary(execute, name):
    reference, low, high, bound = UNARY[name]
    edges = 1 - 2.0 ** -np.linspace(1, 24, 200)
    x = np.float32([*sweep(low, high), *edges, *-edges, *np.arange(1, 400) * np.pi / 2])
    check(execute, name, reference, bound, x)


@pytest.mark.parametrize("name", ["math.exp", "math.log", "math.tanh", "math.erf"])
def test_assume_finite_keeps_the_accuracy(execute, name):
    reference, low, high, bound = UNARY[name]
    x = np.linspace(low, high, 1000, dtype=np.float32)[10:-10]
    check(execute, name, reference, bound, x, assume_finite=True)


@pytest.mark.parametrize("name", BINARY)
def test_binary(execute, name):
    check(execute, name, *BINARY[name], *binary_sweep())


def test_rounding(execute):
    x = np.float32([*sweep(-3, 3), *np.arange(-9, 9) + 0.5, 0.5 - 2**-25, 2**23 + 1, 2**22 + 0.5])
    results = execute(program(len(x), ["f32"], [(name, "f32", [0]) for name in ROUNDING]), x)
    for (name, reference), actual in zip(ROUNDING.items(), results, strict=True):
        assert_same(actual, exactly(reference, x), x, name=name)


@pytest.mark.parametrize(("name", "reference"), [("lgamma", lgamma), ("digamma", digamma)])
def test_gamma(execute, name, reference):
    x = np.float32([*sweep(-12, 12), *np.linspace(0.9, 2.1, 2000)])
    # Below zero the reflection formula cancels, so the error is relative to its terms.
    check(execute, f"core.{name}", reference, 8, x, scale=np.where(x < 0, 8.0, 0.0))


def test_zeta(execute):
    random = np.random.default_rng(0)
    s = np.float32([*random.uniform(1, 12, 3000), *random.integers(1, 5, 500) * 2])
    q = np.float32([*2 ** random.uniform(-6, 8, 3000), *random.uniform(-200, 0, 500)])
    # q + k is rounded, and each term raises that error to the power s.
    check(execute, "core.zeta", special.zeta, 12, s, q)
    s, q = np.float32([[1, 0.5, 2, 3, 2.5, np.nan, 2], [2, 2, -1, -1, -0.5, 1, np.inf]])
    expected = [np.inf, np.nan, np.inf, np.nan, np.nan, np.nan, 0]
    assert_same(apply(execute, "core.zeta", "f32", s, q), expected, s, q)


def test_polygamma(execute):
    random = np.random.default_rng(0)
    n, x = np.float32([random.integers(0, 8, 2000), 2 ** random.uniform(-4, 6, 2000)])
    n[:2] = -1, 0.5

    def reference(n, x):
        return np.where((n < 0) | (n % 1 != 0), np.nan, special.polygamma(np.int64(n), x))

    check(execute, "core.polygamma", reference, 12, n, x)


@pytest.mark.parametrize(
    ("name", "operands", "expected"),
    [
        ("arith.divf", lambda k: [k * k[::-1], k], lambda k: k[::-1]),
        ("math.sqrt", lambda k: [k * k], lambda k: k),
        ("math.cbrt", lambda k: [k**3], lambda k: k),
        ("math.powf", lambda k: [k % 16 - 5, k % 7], lambda k: (k % 16 - 5) ** (k % 7)),
        ("math.log2", lambda k: [2 ** (k - 126)], lambda k: k - 126),
        ("math.log10", lambda k: [10 ** (k % 11)], lambda k: k % 11),
        ("math.exp2", lambda k: [k - 126], lambda k: 2 ** (k - 126)),
    ],
)
def test_results_that_a_float_can_hold_are_exact(execute, name, operands, expected):
    k = np.arange(1.0, 250)
    arrays = np.float32(operands(k))
    assert_same(apply(execute, name, "f32", *arrays), expected(k), *arrays)


def test_fma_does_not_round_the_product(execute):
    x, y = np.float32(np.random.default_rng(0).normal(size=(2, 2000)))
    addend = np.concatenate([-(x * y)[:1000], x[:1000]])
    check(execute, "math.fma", lambda a, b, c: a * b + c, 1, x, y, addend)


@pytest.mark.parametrize("dtype", ["i8", "i32", "i64"])
def test_integer_powers_keep_their_parity(execute, dtype):
    largest = 2 ** (int(dtype[1:]) - 1) - 1
    x = np.float32([-1, -1, -2, -2, 0, -0.0, np.nan, 3])
    n = np.array([largest, largest - 1, 5, -3, 0, -1, 0, 7], f"int{dtype[1:]}")
    [actual] = execute(program(8, ["f32", dtype], [("math.fpowi", "f32", [0, 1])]), x, n)
    assert_same(actual, [-1, 1, -32, -0.125, 1, -np.inf, 1, 2187], x, n)
