import numpy as np
import pytest

from compiler_bridge import Target, compile_mlir
from tests.kernels import arrays, module
from tests.schedules.on_dawn import run_on_dawn
from tests.schedules.test_attention import attention, expected, shapes_of

MATRIX_UNITS = Target(("shader-f16", "subgroups", "subgroup-matrix"))
OPEN_LENGTHS = """func.func @main(%q: tensor<1x?x8xf16>, %k: tensor<1x?x8xf16>,
    %v: tensor<1x?x8xf16>) -> tensor<1x?x8xf16> {
  %r = tm_tensor.attention {scale = 0.25 : f32}
    ins(%q, %k, %v : tensor<1x?x8xf16>, tensor<1x?x8xf16>, tensor<1x?x8xf16>)
    outs(%q : tensor<1x?x8xf16>) -> tensor<1x?x8xf16>
  return %r : tensor<1x?x8xf16>
}"""


def case(sizes, window=None, source=None):
    shapes = shapes_of(*sizes)
    source = source or module(attention(window), *shapes)
    inputs = [x.astype(np.float16) for x in arrays(*shapes)]
    narrow = source.replace("xf32", "xf16").replace("<f32", "<f16")
    return narrow.replace("0xFF800000", "0xFC00"), inputs, window


def long_tail():
    """One key has a score of 11, and the rest of 0: too light for f16, yet 3% of the whole."""
    source, (q, k, v), _ = case((9, 2000, 8, 8, 1))
    q[:], k[:], v[:] = 1, 0, 1
    k[0, 0], v[0, 0] = 5.5, 0
    return source, [q, k, v], None


CASES = {
    "odd": case((70, 131, 23, 37)),
    "window": case((100, 100, 16, 136, 1), 40),
    "open": case((41, 70, 8, 8, 1), source=OPEN_LENGTHS),
    "long tail": long_tail(),
}


@pytest.fixture(scope="module")
def on_dawn():
    return run_on_dawn({name: each[:2] for name, each in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_on_the_matrix_units_that_lavapipe_reports(on_dawn, run, name):
    (schedules, result), (source, inputs, window) = on_dawn[name], CASES[name]
    assert any(x["kind"] == "attention" and "matrix" in x for x in schedules)
    # Scores of up to 4 are rounded to f16, which moves a weight by 2^-10 of itself.
    np.testing.assert_allclose(result, expected(*inputs, window), rtol=2**-9, atol=2**-9)
    np.testing.assert_allclose(result, run(source, *inputs, opt_level=0)[0], atol=2**-8)


def test_the_default_shapes_fit_the_default_limits():
    program = compile_mlir(case((64, 64, 64, 64))[0], target=MATRIX_UNITS, program_version=2)
    assert program.kernels[0]["schedule"]["matrix"] == "16x16x16"


def test_f32_does_not_lose_its_digits_to_matrix_units():
    source = module(attention(), *shapes_of(64, 64, 64, 64))
    assert compile_mlir(source, target=MATRIX_UNITS, program_version=2).features == []
