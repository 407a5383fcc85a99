import numpy as np

from compiler_bridge import compile_mlir
from tests.kernels import module


def test_sizes_and_scalars_become_push_constants(filecheck):
    source = """
    // CHECK:      core.kernel @mul_0(%in0_x: tensor<{s0}xf32>)
    // CHECK-NEXT:   [[N:%.*]] = hal.interface.constant.load[0] : i32
    // CHECK-NEXT:   core.size s0 = [[N]]
    // CHECK-NEXT:   hal.interface.constant.load[1] : f32
    // CHECK:      core.dispatch @mul_0(%x) push_constants(s0, argument(1, 0))
    func.func @main(%x: tensor<?xf32>, %scale: f32) -> tensor<?xf32> {
      %r = linalg.map ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) (%a: f32) {
        %scaled = arith.mulf %a, %scale : f32
        linalg.yield %scaled : f32
      }
      return %r : tensor<?xf32>
    }"""
    filecheck(source, ["outline-kernels"])


def test_equal_kernels_share_a_shader():
    program = compile_mlir(module(lambda f, *xs: [f.map("abs", x) for x in xs], (6,), (2, 3)))
    assert [command["kernel"] for command in program.commands] == [0, 0]
    assert [command["line"] for command in program.commands] == [2, 3]
    assert program.kernels[0]["lines"] == [2, 3]


def test_kernels_that_differ_in_the_sign_of_a_zero_do_not(run):
    source = module(lambda f, x: [f.map("multiply", x, zero) for zero in (0.0, -0.0)], (1,))
    assert np.signbit(run(source, np.float32([1]))).ravel().tolist() == [False, True]
