import itertools

import numpy as np
import pytest

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from compiler_bridge.analysis.tiling import TILES
from compiler_bridge.runtime import load
from compiler_bridge.schedules import tiled
from tests.kernels import arrays, assert_close, kinds, module, reshape

LAYOUTS = list(itertools.product([False, True], repeat=2))


def product(m, n, k, transposed):
    shapes = [
        shape[::-1] if t else shape for shape, t in zip([(m, k), (k, n)], transposed, strict=True)
    ]
    inputs = arrays(*shapes)
    a, b = (x.T if flip else x for x, flip in zip(inputs, transposed, strict=True))
    return module(lambda f, a, b: ops.matmul(f, a, b, transposed), *shapes), inputs, a @ b


@pytest.mark.parametrize(("number", "tile"), list(enumerate(TILES)), ids=str)
def test_every_tile_with_edges_in_each_direction(run, monkeypatch, number, tile):
    monkeypatch.setattr(tiled, "candidates", lambda _: [tiled.Parameters(tile, number % 3 == 0)])
    source, inputs, expected = product(132, 136, 40, LAYOUTS[number % 4])
    assert_close(run(source, *inputs)[0], expected)


@pytest.mark.parametrize("tile", TILES, ids=str)
def test_every_tile_fits_the_default_workgroup_memory(tile):
    assert tile.threads <= 256
    assert (tile.rows + tile.columns + 4) * tile.depth * 4 <= 16384


@pytest.mark.parametrize("transposed", LAYOUTS, ids=str)
def test_prime_sizes_in_each_layout(execute, transposed):
    source, inputs, expected = product(67, 43, 37, transposed)
    assert kinds(source)[0] == "contraction"
    assert_close(execute(source, *inputs)[0], expected)


def test_an_infinity_does_not_leak_through_the_padding_of_the_sum(run):
    source, (a, b), _ = product(64, 64, 21, (False, False))
    a[1:, 0], b[0] = np.inf, 1
    assert_close(run(source, a, b)[0][0], a[0] @ b)


def test_one_program_serves_every_size():
    source = module(ops.matmul, ("?", "?"), ("?", "?"))
    assert kinds(source) == ["contraction"]
    loaded = load(compile_mlir(source))
    for m, n, k in [(1, 1, 1), (70, 33, 50), (5, 130, 16), (3, 4, 0), (0, 4, 3)]:
        a, b = arrays((m, k), (k, n))
        assert_close(loaded(a, b)[0], a @ b)


def test_a_batch_with_an_epilogue_and_a_transposed_result(execute):
    def build(f, a, b, bias):
        x = ops.matmul(f, a, b)
        x = f.map("maximum", f.map("add", x, f.broadcast(bias, [2], x.shape)), 0)
        return reshape(f, ops.transpose(f, x), (3, 36 * 40))

    shapes = (3, 40, 24), (3, 24, 36), (36,)
    a, b, bias = arrays(*shapes)
    source = module(build, *shapes)
    assert kinds(source) == ["contraction"]
    expected = np.maximum(a @ b + bias, 0).transpose(0, 2, 1).reshape(3, -1)
    assert_close(execute(source, a, b, bias)[0], expected)


def test_integers_wrap(run):
    source = module(ops.matmul, (48, 40), (40, 48)).replace("f32", "i32")
    a, b = ((x * 2**20).astype(np.int32) for x in arrays((48, 40), (40, 48)))
    assert kinds(source) == ["contraction"]
    np.testing.assert_array_equal(run(source, a, b)[0], a @ b)


@pytest.mark.parametrize(("channels", "size", "stride"), [(16, 12, 1), (3, 19, 2), (8, 7, 1)])
def test_a_padded_convolution_is_a_contraction(execute, channels, size, stride):
    shapes = (2, channels, size, size), (24, channels, 3, 3)
    x, w = arrays(*shapes)
    source = module(lambda f, x, w: ops.conv(f, x, w, stride), *shapes)
    assert kinds(source)[0] == "contraction"
    padded = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (2, 3))
    expected = np.einsum("nchwyx,ocyx->nohw", windows[:, :, ::stride, ::stride], w)
    assert_close(execute(source, x, w)[0], expected)
