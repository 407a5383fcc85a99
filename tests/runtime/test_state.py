"""Mutable globals, in every runtime."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir

SOURCE = """
ml_program.global private mutable @a(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private mutable @b(dense<7> : tensor<2xi32>) : tensor<2xi32>
util.global private mutable @total = 0 : i32
func.func @swap(%step: i32) -> (tensor<2xi32>, i32) {
  %a = ml_program.global_load @a : tensor<2xi32>
  %b = ml_program.global_load @b : tensor<2xi32>
  ml_program.global_store @a = %b : tensor<2xi32>
  ml_program.global_store @b = %a : tensor<2xi32>
  %old = util.global.load @total : i32
  %new = arith.addi %old, %step : i32
  util.global.store %new, @total : i32
  return %a, %new : tensor<2xi32>, i32
}
func.func @peek() -> tensor<2xi32> {
  %b = ml_program.global_load @b : tensor<2xi32>
  return %b : tensor<2xi32>
}"""


@pytest.mark.parametrize("opt_level", [0, 1])
def test_globals_last_between_calls_and_functions_until_a_reset(load, opt_level):
    module = load(compile_mlir(SOURCE, functions=["swap", "peek"], opt_level=opt_level))
    for _ in range(2):
        [first] = module.call(function="peek")
        results = [[x.tolist() for x in module(np.int32(step))] for step in (1, 10, 100)]
        assert results == [[[1, 2], 1], [[7, 7], 11], [[1, 2], 111]]
        assert (first.numpy().tolist(), module(function="peek")[0].tolist()) == ([7, 7], [1, 2])
        module.reset()


def test_a_global_that_nothing_changes_needs_no_state():
    program = compile_mlir(SOURCE, function="peek")
    assert program.version == 1 and all(each["role"] != "state" for each in program.buffers)
    assert compile_mlir(SOURCE, function="swap").version == 2
