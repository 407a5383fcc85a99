import numpy as np
import pytest
from scipy.special import softmax

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.kernels import arrays, assert_close, kinds, module


@pytest.mark.parametrize(("shape", "axis"), [((100_003,), 0), ((3, 2**16), 1), ((5003, 40), 0)])
def test_a_long_sum_takes_two_kernels(run, shape, axis):
    source, [x] = module(lambda f, x: f.reduce("add", x, axis), shape), arrays(shape)
    assert len(kinds(source)) == 2
    assert_close(run(source, x + 1)[0], (x + 1).sum(axis, np.float64))


def test_a_sum_of_unknown_length_is_split():
    source = module(lambda f, x: f.reduce("maximum", x, 0), ("?",))
    assert len(kinds(source)) == 2
    loaded = load(compile_mlir(source))
    for x in arrays((0,), (1,), (1000,), (100_003,)):
        assert loaded(x - 9)[0] == (x - 9).max(initial=-np.inf)


def test_a_skinny_product_is_split_and_keeps_its_epilogue(run):
    shapes = (18, 3001), (3001, 20)
    source = module(lambda f, a, b: f.map("abs", ops.matmul(f, a, b)), *shapes)
    a, b = arrays(*shapes)
    assert kinds(source) == ["contraction", "columns"]
    assert_close(run(source, a, b)[0], np.abs(a @ b))


def test_a_few_very_long_rows_store_nothing_large_between_passes(run):
    source, [x] = module(ops.softmax, (2, 100_000)), arrays((2, 100_000))
    large = [buffer for buffer in compile_mlir(source).buffers if buffer["bytes"] >= x.nbytes]
    assert len(large) == 2
    assert_close(run(source, x)[0], softmax(x, 1))
