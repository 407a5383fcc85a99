from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from tests.kernels import arrays, assert_close, module, weights


def test_a_constant_filter_is_repacked_once_at_load(run):
    x, w = arrays((1, 16, 8, 8), (16, 16, 3, 3))
    source = module(lambda f, x: ops.conv(f, x, weights(f, w)), x.shape)
    program = compile_mlir(source)
    assert [program.kernels[command["kernel"]]["name"] for command in program.setup] == [
        "transpose_0"
    ]
    assert_close(run(source, x)[0], run(source, x, opt_level=0)[0])


def test_a_matrix_is_read_as_it_lies():
    [w] = arrays((64, 64))
    source = module(lambda f, x: ops.matmul(f, x, weights(f, w), (False, True)), (64, 64))
    assert compile_mlir(source).setup == []
