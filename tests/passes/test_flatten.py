from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir
from tests.kernels import module, reshape


def test_axes_that_move_together_merge(filecheck):
    checks = """
    // CHECK:      core.generic (i0 < 6, i1 < 4)
    // CHECK-NEXT:   core.load %arg0[i0 * 4 + i1]
    // CHECK-NEXT:   core.load %arg1[i1]
    """
    source = module(lambda f, x, y: f.map("add", x, f.broadcast(y, [2], x.shape)), (2, 3, 4), (4,))
    filecheck(checks + source, ["flatten"])


def test_an_axis_that_is_divided_splits(filecheck):
    checks = """
    // CHECK:      core.generic (i0 < 5, i1 < 3) -> tensor<15xf32>
    // CHECK-NEXT:   core.load %arg0[i1 * 5 + i0]
    """
    source = module(lambda f, x: reshape(f, ops.transpose(f, x), (15,)), (3, 5))
    filecheck(checks + source, ["flatten"])


def test_a_reshape_moves_nothing():
    program = compile_mlir(module(lambda f, x: reshape(f, x, (4, 6)), (2, 3, 4)))
    assert program.commands == []
    assert program.outputs == [{"dtype": "f32", "shape": [4, 6], "buffer": 0}]
