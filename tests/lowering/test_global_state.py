"""Globals, and the ops that only hand a value on."""

import numpy as np

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from tests.lowering.snippets import assert_same, check, counting

COUNTER = """
ml_program.global private mutable @count(dense<5> : tensor<i64>) : tensor<i64>
func.func @main(%a: tensor<i64>) -> (tensor<i64>, tensor<i64>) {
  %before = ml_program.global_load @count : tensor<i64>
  %sum = arith.addi %before, %a : tensor<i64>
  ml_program.global_store @count = %sum : tensor<i64>
  %after = ml_program.global_load @count : tensor<i64>
  return %before, %after : tensor<i64>, tensor<i64>
}
"""


def test_a_load_sees_the_last_store(run):
    assert_same(run(COUNTER, np.array(2)), [np.array(5), np.array(7)])


def test_the_user_is_told_that_version_1_keeps_no_state():
    program = compile_mlir(COUNTER, program_version=1)
    (warning,) = program.diagnostics
    assert warning.line == 2
    assert "@count is not kept between calls" in warning.message
    module = load(program)
    assert [module(np.array(2))[1] for _ in range(2)] == [7, 7]


def test_a_store_in_a_branch(run):
    source = """
    util.global private mutable @flag = 0 : i32
    func.func @main(%a: i1, %b: i32) -> i32 {
      scf.if %a { util.global.store %b, @flag : i32 }
      %0 = util.global.load @flag : i32
      return %0 : i32
    }
    """
    for taken, expected in ((True, 7), (False, 0)):
        assert_same(run(source, np.array(taken), np.int32(7)), [np.int32(expected)])


def test_an_immutable_global_is_a_constant(filecheck):
    source = """
    // CHECK: core.constant
    util.global private @weights = dense<[1.0, 2.0]> : tensor<2xf32>
    func.func @main() -> tensor<2xf32> {
      %0 = util.global.load @weights : tensor<2xf32>
      return %0 : tensor<2xf32>
    }
    """
    filecheck(source, ["lower-to-core"])


def test_ops_that_hand_a_value_on(run):
    body = """
        %hidden = util.optimization_barrier %a : !a
        %unsigned = builtin.unrealized_conversion_cast %hidden : !a to tensor<2xui32>
        %signless = builtin.unrealized_conversion_cast %unsigned : tensor<2xui32> to !a
        %copy = bufferization.alloc_tensor() copy(%signless) : !a
        %poison = ub.poison : !a
        %r0 = bufferization.materialize_in_destination %copy in %poison : (!a, !a) -> !a
        %r1 = util.unfoldable_constant dense<[1, 2]> : !a
    """
    check(run, body, [-counting(2)], [-counting(2), counting(2)])
