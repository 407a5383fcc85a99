import numpy as np
import pytest

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.kernels import arrays, assert_close, kinds, module


def add(f, x, y):
    return f.map("add", x, y)


@pytest.mark.parametrize("shape", [(2**16,), (257, 257)], ids=str)
def test_a_flat_kernel_uses_vectors_at_any_count(execute, shape):
    source, (x, y) = module(add, shape, shape), arrays(shape, shape)
    assert "array<f32>" not in compile_mlir(source).kernels[0]["wgsl"]
    np.testing.assert_array_equal(execute(source, x, y)[0], x + y)


@pytest.mark.parametrize("shape", [(260, 272), (257, 263), (5, 132, 100)], ids=str)
def test_a_transpose_works_in_blocks(execute, shape):
    source, [x] = module(ops.transpose, shape), arrays(shape)
    assert kinds(source) == ["transpose"]
    np.testing.assert_array_equal(execute(source, x)[0], x.swapaxes(-1, -2))


def test_a_transpose_of_any_size():
    loaded = load(compile_mlir(module(ops.transpose, ("?", "?"))))
    for x in arrays((1, 1), (35, 9), (0, 3)):
        np.testing.assert_array_equal(loaded(x)[0], x.T)


@pytest.mark.parametrize("shape", [(1, 2, 7, 9), (4, 64, 64, 64)], ids=str)
def test_a_pooling_window_is_written_out(run, shape):
    source, [x] = module(ops.maxpool, shape), arrays(shape)
    padded = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=-np.inf)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (2, 3))
    assert "for (" not in compile_mlir(source).kernels[0]["wgsl"]
    np.testing.assert_array_equal(run(source, x)[0], windows[:, :, ::2, ::2].max((4, 5)))


def test_level_0_is_plain_and_unfused(execute):
    shapes = [(2, 20, 12)] * 3
    source, (q, k, v) = module(ops.attention, *shapes), arrays(*shapes)
    assert kinds(source, opt_level=0) == ["plain"] * 8
    assert_close(execute(source, q, k, v, opt_level=0)[0], execute(source, q, k, v)[0])


@pytest.mark.parametrize("opt_level", [0, 1])
def test_a_very_long_sum_is_whole(run, opt_level):
    source = module(lambda f, x: f.reduce("add", x, 0), (300_000,))
    assert run(source, np.ones(300_000, np.float32), opt_level=opt_level)[0] == 300_000


def test_more_workgroups_than_one_dimension_of_a_grid_holds(execute):
    count = 65_536 * 256 + 3
    source = f"""!all = tensor<{count}xi32>
    func.func @main() -> tensor<4xi32> {{
      %i = stablehlo.iota dim = 0 : !all
      %x = stablehlo.not %i : !all
      %r = stablehlo.slice %x [{count - 4}:{count}] : (!all) -> tensor<4xi32>
      return %r : tensor<4xi32>
    }}"""
    program = compile_mlir(source, opt_level=0)
    assert program.commands[0]["grid"][1] == 2
    assert execute(source, opt_level=0)[0].tolist() == [~i for i in range(count - 4, count)]
