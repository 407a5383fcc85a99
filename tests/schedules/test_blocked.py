import numpy as np
import pytest

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.kernels import arrays, assert_close, every_candidate, kinds, module


@pytest.mark.parametrize(
    ("m", "k", "n", "transposed"),
    [
        (1, 520, 300, True),
        (1, 131, 67, False),
        (3, 96, 257, True),
        (13, 200, 36, False),
        (90, 77, 2, False),
    ],
)
def test_a_thin_matmul_in_each_layout(anywhere, m, k, n, transposed):
    shapes = (m, k), (n, k) if transposed else (k, n)
    source, (a, b) = (
        module(lambda f, a, b: ops.matmul(f, a, b, (False, transposed)), *shapes),
        arrays(*shapes),
    )
    assert kinds(source) == ["blocked"]
    assert_close(anywhere(source, a, b)[0], a @ (b.T if transposed else b))


@pytest.mark.parametrize("transposed", [False, True])
def test_every_candidate_gives_the_same_result(transposed):
    shapes = (5, 136), (44, 136) if transposed else (136, 44)
    source, (a, b) = (
        module(lambda f, a, b: ops.matmul(f, a, b, (False, transposed)), *shapes),
        arrays(*shapes),
    )
    for program in every_candidate(source):
        assert_close(load(program)(a, b)[0], a @ (b.T if transposed else b))


def test_a_few_rows_of_any_number_take_a_variant():
    program = compile_mlir(module(ops.matmul, ("?", 96), (96, 80)), program_version=2)
    [choice] = program.commands
    assert program.kernels[choice["then"][0]["kernel"]]["schedule"]["kind"] == "blocked"
    loaded = load(program)
    for rows in (0, 1, 8, 9, 70):
        a, b = arrays((rows, 96), (96, 80))
        assert_close(loaded(a, b)[0], a @ b)


def test_a_matvec_takes_the_norm_of_its_own_vector(anywhere):
    def build(f, x, first, second):
        square = f.reduce("add", f.map("multiply", x, x), 1)
        unit = f.map("multiply", x, f.along_rows(f.map("rsqrt", square), x.shape))
        return [ops.matmul(f, unit, w, (False, True)) for w in (first, second)]

    shapes = (1, 200), (70, 200), (33, 200)
    source, (x, *weights) = module(build, *shapes), arrays(*shapes)
    assert kinds(source) == ["blocked"] * 2
    for result, w in zip(anywhere(source, x, *weights), weights, strict=True):
        assert_close(result, x / np.linalg.norm(x) @ w.T)


def test_the_components_of_a_force_share_their_distance(run):
    def build(f, p):
        full = (2048, 2048, 3)
        d = f.map("subtract", f.broadcast(p, [1, 2], full), f.broadcast(p, [0, 2], full))
        near = f.map("rsqrt", f.map("add", f.reduce("add", f.map("multiply", d, d), 2), 1))
        return f.reduce("add", f.map("multiply", d, f.along_rows(near, full)), 1)

    source, [p] = module(build, (2048, 3)), arrays((2048, 3))
    assert kinds(source)[0] == "blocked"
    assert max(buffer["bytes"] for buffer in compile_mlir(source).buffers) < 2048 * 2048
    d = p[None] - p[:40, None]
    assert_close(run(source, p)[0][:40], (d / np.sqrt((d * d).sum(2, keepdims=True) + 1)).sum(1))


INT4 = """func.func @main(%x: tensor<{rows}x256xf32>, %w: tensor<70x128xui8>, %s: tensor<70x8xf16>)
    -> tensor<{rows}x70xf32> {{
  %mask = stablehlo.constant dense<15> : tensor<70x128xui8>
  %four = stablehlo.constant dense<4> : tensor<70x128xui8>
  %low = stablehlo.and %w, %mask : tensor<70x128xui8>
  %high = stablehlo.shift_right_logical %w, %four : tensor<70x128xui8>
  %a = stablehlo.reshape %low : (tensor<70x128xui8>) -> tensor<70x128x1xui8>
  %b = stablehlo.reshape %high : (tensor<70x128xui8>) -> tensor<70x128x1xui8>
  %both = stablehlo.concatenate %a, %b, dim = 2
    : (tensor<70x128x1xui8>, tensor<70x128x1xui8>) -> tensor<70x128x2xui8>
  %groups = stablehlo.reshape %both : (tensor<70x128x2xui8>) -> tensor<70x8x32xui8>
  %wide = stablehlo.convert %groups : (tensor<70x8x32xui8>) -> tensor<70x8x32xf32>
  %scale = stablehlo.convert %s : (tensor<70x8xf16>) -> tensor<70x8xf32>
  %scales = stablehlo.broadcast_in_dim %scale, dims = [0, 1]
    : (tensor<70x8xf32>) -> tensor<70x8x32xf32>
  %scaled = stablehlo.multiply %wide, %scales : tensor<70x8x32xf32>
  %matrix = stablehlo.reshape %scaled : (tensor<70x8x32xf32>) -> tensor<70x256xf32>
  %r = stablehlo.dot_general %x, %matrix, contracting_dims = [1] x [1]
    : (tensor<{rows}x256xf32>, tensor<70x256xf32>) -> tensor<{rows}x70xf32>
  return %r : tensor<{rows}x70xf32>
}}"""


@pytest.mark.parametrize("rows", [1, 3, 40])
def test_int4_weights_are_decoded_where_they_are_read(anywhere, rows):
    source, (x, scales) = INT4.format(rows=rows), arrays((rows, 256), (70, 8))
    packed, scales = (
        np.random.default_rng(1).integers(0, 256, (70, 128), np.uint8),
        scales.astype(np.float16),
    )
    program = compile_mlir(source, program_version=2)
    assert program.inputs[1]["buffer"] in program.commands[0]["buffers"]
    assert program.inputs[0]["buffer"] in program.commands[0]["buffers"]
    nibbles = np.stack([packed & 15, packed >> 4], -1).reshape(70, 8, 32)
    weights = (nibbles * scales[..., None].astype(np.float32)).reshape(70, 256)
    assert_close(anywhere(source, x, packed, scales, program_version=2)[0], x @ weights.T)
