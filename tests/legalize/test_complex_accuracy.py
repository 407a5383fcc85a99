"""Complex functions against NumPy. An error is measured against the larger part of the result."""

import numpy as np
import pytest

from tests.legalize.numerics import apply, assert_same, assert_within, exactly, pairs, program, ulps

COMPLEX = "complex<f32>"
# The reference, and the largest exponent of two in the operand's parts.
UNARY = {
    "complex.sqrt": (np.sqrt, 127),
    "complex.rsqrt": (lambda z: 1 / np.sqrt(z), 127),
    "complex.sign": (lambda z: z / np.abs(z), 127),
    "complex.log": (np.log, 127),
    "complex.log1p": (lambda z: np.where(abs(z) < 1e-5, z - z * z / 2, np.log1p(z)), 127),
    "complex.exp": (np.exp, 6),
    "complex.expm1": (np.expm1, 6),
    "complex.sin": (np.sin, 6),
    "complex.cos": (np.cos, 6),
    "complex.tan": (np.tan, 20),
    "complex.tanh": (np.tanh, 20),
    "stablehlo.cbrt": (lambda z: z ** (1 / 3), 126),
    "chlo.sinh": (np.sinh, 6),
    "chlo.cosh": (np.cosh, 6),
    "chlo.asin": (np.arcsin, 127),
    "chlo.acos": (np.arccos, 127),
    "chlo.atan": (np.arctan, 127),
    "chlo.asinh": (np.arcsinh, 127),
    "chlo.acosh": (np.arccosh, 127),
    "chlo.atanh": (np.arctanh, 127),
}


def from_parts(real, imaginary):
    return np.stack([real, imaginary], axis=1).astype(np.float32).view(np.complex64)[:, 0]


def plane(exponent, seed=0):
    """Points of every size, points near the origin, and both sides of the branch cuts."""
    random = np.random.default_rng(seed)
    far = random.choice([-1, 1], (2, 2000)) * 2 ** random.uniform(
        -min(exponent, 60), exponent, (2, 2000)
    )
    cuts = [[2, 2, -2, -2, 0.0, -0.0, 0.0, -0.0], [0.0, -0.0, 0.0, -0.0, 2, 2, -2, -2]]
    return from_parts(*np.concatenate([far, random.uniform(-3, 3, (2, 2000)), cuts], axis=1))


def check(execute, name, reference, bound, *arrays):
    actual, exact = apply(execute, name, COMPLEX, *arrays), exactly(reference, *arrays)
    size = np.maximum(np.abs(exact.real), np.abs(exact.imag))
    # Adding zero makes -0 positive: zeros' signs are left to the branch cuts to show.
    errors = [ulps(part(actual) + 0, part(exact) + 0, size) for part in (np.real, np.imag)]
    assert_within(bound, np.maximum(*errors), actual, exact, *arrays)


@pytest.mark.parametrize("name", UNARY)
def test_unary(execute, name):
    reference, exponent = UNARY[name]
    check(execute, name, reference, 10, plane(exponent))


@pytest.mark.parametrize(
    ("name", "reference", "exponent"),
    [("complex.mul", np.multiply, 60), ("complex.div", np.divide, 60)],
)
def test_products_and_quotients(execute, name, reference, exponent):
    check(execute, name, reference, 4, plane(exponent), plane(exponent, seed=1))


def test_division_of_huge_numbers_does_not_overflow(execute):
    z = np.complex64([3e38 + 3e38j, 1e38 - 2e38j])
    check(execute, "complex.div", np.divide, 4, z, z[::-1].copy())


def test_powers(execute):
    z, w = plane(1), plane(1, seed=1)
    np.testing.assert_allclose(
        apply(execute, "complex.pow", COMPLEX, z, w), exactly(np.power, z, w), rtol=1e-5
    )
    z, w = np.complex64([[1j, 0, 0, 1 + 1j, 2j], [2, 0, 2.5, 4, -1]])
    assert_same(apply(execute, "complex.pow", COMPLEX, z, w), [-1, 1, 0, -4, -0.5j], z, w)


def test_atan2_extends_the_real_function(execute):
    y, x = np.random.default_rng(0).uniform(-3, 3, (2, 200))
    actual = apply(execute, "complex.atan2", COMPLEX, np.complex64(y), np.complex64(x))
    np.testing.assert_allclose(actual, np.arctan2(y, x), atol=1e-6)


def test_magnitude_angle_and_equality_at_special_values(execute):
    z = from_parts(*pairs([0.0, -0.0, 1e-30, 3, -4, 2e38, np.inf, -np.inf, np.nan]))
    ops = [("complex.abs", "f32", [0]), ("complex.angle", "f32", [0]), ("complex.eq", "i1", [0, 0])]
    magnitude, angle, equal = execute(program(len(z), [COMPLEX], ops), z)
    for actual, exact in ((magnitude, exactly(np.abs, z)), (angle, exactly(np.angle, z))):
        assert_within(3, ulps(actual, exact), actual, exact, z)
    assert_same(equal, ~np.isnan(z), z)
