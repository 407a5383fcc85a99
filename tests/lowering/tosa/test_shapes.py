import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load

FLATTEN = """
func.func @main(%x: tensor<?x?xi32>) -> tensor<?x1xi32> {
  %rows = tosa.dim %x axis(0) : (tensor<?x?xi32>) -> !tosa.shape<1>
  %columns = tosa.dim %x axis(1) : (tensor<?x?xi32>) -> !tosa.shape<1>
  %one = tosa.const_shape values(dense<1> : tensor<1xindex>) : () -> !tosa.shape<1>
  %count = tosa.mul_shape %rows, %columns : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %count, %one : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x?xi32>, !tosa.shape<2>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}
// CHECK: core.generic
// CHECK-NEXT: core.load
// CHECK-NOT: core.generic
"""


def tiled_by(line):
    return f"""
    func.func @main(%x: tensor<1xi32>) -> tensor<?xi32> {{
      %a = tosa.const_shape values(dense<11> : tensor<1xindex>) : () -> !tosa.shape<1>
      %b = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
      %all = tosa.const_shape values(dense<[4, 6, 9]> : tensor<3xindex>) : () -> !tosa.shape<3>
      %one = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
      {line}
      %0 = tosa.tile %x, %n : (tensor<1xi32>, !tosa.shape<1>) -> tensor<?xi32>
      return %0 : tensor<?xi32>
    }}"""


def test_shape_arithmetic_leaves_no_kernel(filecheck):
    filecheck(FLATTEN, ["lower-to-core"])


def test_one_program_serves_every_size():
    module = load(compile_mlir(FLATTEN))
    for shape in ((2, 3), (5, 1)):
        x = np.arange(np.prod(shape), dtype=np.int32)
        np.testing.assert_array_equal(module(x.reshape(shape))[0], x[:, None], strict=True)


BINARY = {"add": 14, "sub": 8, "mul": 33, "div_floor": 3, "div_ceil": 4, "mod": 2, "max": 11}
UNARY = {"exp2": 2048, "log2_floor": 3, "log2_ceil": 4}


@pytest.mark.parametrize(
    ("op", "extent"),
    [
        *((f"{k}_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>)", n) for k, n in BINARY.items()),
        *((f"{k}_shape %a : (!tosa.shape<1>)", n) for k, n in UNARY.items()),
        ("slice_shape %all, %one, %one : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>)", 6),
    ],
)
def test_arithmetic(run, op, extent):
    [result] = run(tiled_by(f"%n = tosa.{op} -> !tosa.shape<1>"), np.int32([5]))
    assert result.tolist() == [5] * extent


def test_unequal_shapes_are_refused(refusal):
    lines = """tosa.assert_equal_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> ()
      %n = tosa.min_shape %a, %b : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>"""
    [error] = refusal(tiled_by(lines))
    assert "must be equal" in error.message
    assert error.line == 7
