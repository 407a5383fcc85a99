import math

import numpy as np
import pytest

from compiler_bridge.wgsl.literals import literal


@pytest.mark.parametrize(
    ("value", "dtype", "text"),
    [
        (1, "i1", "true"),
        (-5, "i32", "-5i"),
        (-(2**31), "i32", "i32(-2147483648)"),
        (2**32 + 2, "vector<2xi32>", "vec2i(2i, 1i)"),
        (0.0, "f32", "0.0f"),
        (float(np.float32(0.1)), "f32", "0.1f"),
        (1e-20, "f32", "1e-20f"),
        (float(np.finfo(np.float32).max), "f32", "3.4028234663852886e+38f"),
        (1e39, "f32", "infinity()"),
        (math.nan, "f32", "not_a_number()"),
        (-math.inf, "f32", "from_bits(0xff800000u)"),
        (-0.0, "f32", "from_bits(0x80000000u)"),
        (2.0**-149, "f32", "from_bits(0x00000001u)"),
        (1 - 2j, "vector<2xf32>", "vec2f(1.0f, -2.0f)"),
    ],
)
def test_literals(value, dtype, text):
    assert literal(value, dtype, {}) == text


def test_float_literals_read_back_the_same():
    bits = np.random.default_rng(0).integers(0x00800000, 0x7F800000, 2000, dtype=np.int32)
    for value in bits.view(np.float32):
        assert np.float32(literal(float(value), "f32", {}).removesuffix("f")) == value
