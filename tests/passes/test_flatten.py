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


def test_an_assertion_is_not_repeated_along_axes_that_it_ignores(filecheck):
    source = """
    // CHECK: core.check (i0 < 3) {
    func.func @main(%ok: tensor<3xi1>, %x: tensor<3x64xf32>) -> tensor<3x64xf32> {
      %r = linalg.generic {iterator_types = ["parallel", "parallel"],
          indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]}
          ins(%ok : tensor<3xi1>) outs(%x : tensor<3x64xf32>) {
      ^bb0(%holds: i1, %element: f32):
        cf.assert %holds, "bad row"
        linalg.yield %element : f32
      } -> tensor<3x64xf32>
      return %r : tensor<3x64xf32>
    }"""
    filecheck(source, ["flatten"])
