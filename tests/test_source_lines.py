"""The source lines that a kernel and a refused call are traced to."""

import numpy as np
import pytest
from xdsl.pattern_rewriter import RewritePattern

from compiler_bridge import compile_mlir
from compiler_bridge.ir.ops import Op
from compiler_bridge.runtime import RunError

CALLER = """func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = call @size(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
func.func private @size(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = math.absf %x : tensor<4xf32>
  return %y : tensor<4xf32>
}"""

SUM = """func.func @main(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %sum = arith.addf %a, %b : tensor<?xf32>
  return %sum : tensor<?xf32>
}"""


class AbsToNegation(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if op.name == "math.absf":
            rewriter.replace(op, Op("arith.negf", op.inputs, [op.result.type]))


def test_a_kernel_comes_from_its_call_too():
    assert compile_mlir(CALLER).kernels[0]["lines"] == [2, 6]


def test_a_patterns_ops_take_the_line_of_the_op_that_it_matched():
    [kernel] = compile_mlir(CALLER, patterns={"read": AbsToNegation()}).kernels
    assert kernel["lines"] == [2, 6]


def test_sizes_that_differ_are_both_named(run):
    both = r"line 2: .*axis 0 of argument 1 \(a\) is 2 and axis 0 of argument 2 \(b\) is 3"
    with pytest.raises(RunError, match=both):
        run(SUM, np.zeros(2, np.float32), np.zeros(3, np.float32))


@pytest.mark.parametrize("bits", [8, 16, 32, 64])
def test_an_unsigned_array_is_the_signless_one_with_its_bits(run, bits):
    source = SUM.replace("addf", "addi").replace("f32", f"i{bits}")
    x = np.array([1, 2**bits - 3], f"uint{bits}")
    assert run(source, x, x)[0].tolist() == [2, -6]
