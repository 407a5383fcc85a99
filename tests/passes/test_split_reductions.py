from functools import partial, reduce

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


def _centred(f, x, axis):
    mean = f.map("divide", f.reduce("add", x, axis), x.shape[axis])
    return f.map("subtract", x, f.broadcast(mean, [1 - axis], x.shape))


_FEW_ROWS = {
    "variance": (
        lambda f, x, axis: f.reduce("add", f.map("multiply", *[_centred(f, x, axis)] * 2), axis),
        lambda x, axis: x.var(axis) * x.shape[axis],
    ),
    "centred": (_centred, lambda x, axis: x - x.mean(axis, keepdims=True)),
}


@pytest.mark.parametrize("name", _FEW_ROWS)
@pytest.mark.parametrize(
    ("shape", "axis"), [((2**19, 32), 0), ((9001, 256), 0), ((256, 65_536), 1)], ids=str
)
def test_a_few_rows_do_not_leave_a_large_kernel_few_workgroups(run, name, shape, axis):
    build, expected = _FEW_ROWS[name]
    source, [x] = module(lambda f, x: build(f, x, axis), shape), arrays(shape)
    large = [each for each in compile_mlir(source).commands if each["bytes"] >= x.nbytes]
    assert min(np.prod(each["grid"]) for each in large) >= 128
    assert_close(run(source, x + 1)[0], expected(x.astype(np.float64), axis))


@pytest.mark.parametrize("others", [5, 6])
def test_a_kernel_with_no_binding_to_spare_keeps_its_reduction(run, others):
    def build(f, x, *rest):
        return reduce(partial(f.map, "add"), rest, _centred(f, x, 0))

    shapes = [(2048, 256)] * (1 + others)
    source, (x, *rest) = module(build, *shapes), arrays(*shapes)
    assert max(len(each["buffers"]) for each in compile_mlir(source).commands) <= 8
    assert_close(run(source, x, *rest)[0], x - x.mean(0) + sum(rest))
