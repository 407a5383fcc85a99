import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from compiler_bridge.runtime.recorder import Recorder

# Adds 1 to every element until their sum reaches the limit.
COUNT_UP = """func.func @main(%x: tensor<1000xi32>, %limit: tensor<i32>) -> tensor<1000xi32> {
  %r = stablehlo.while(%t = %x) : tensor<1000xi32>
  cond {
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %sum = stablehlo.reduce(%t init: %zero) applies stablehlo.add across dimensions = [0]
      : (tensor<1000xi32>, tensor<i32>) -> tensor<i32>
    %go = stablehlo.compare NE, %sum, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<1000xi32>
    %next = stablehlo.add %t, %one : tensor<1000xi32>
    stablehlo.return %next : tensor<1000xi32>
  }
  return %r : tensor<1000xi32>
}"""


@pytest.mark.parametrize(("turns", "read_backs"), [(0, 1), (1, 1), (16, 1), (17, 2), (100, 7)])
def test_a_cheap_loop_is_exact_with_few_read_backs(monkeypatch, turns, read_backs):
    conditions, first_word = [], Recorder.first_word
    monkeypatch.setattr(
        Recorder, "first_word", lambda *given: conditions.append(None) or first_word(*given)
    )
    [result] = load(compile_mlir(COUNT_UP))(np.zeros(1000, np.int32), np.int32(1000 * turns))
    assert (set(result), len(conditions)) == ({turns}, read_backs)


def test_a_costly_loop_takes_no_surplus_turn():
    [loop] = (
        c for c in compile_mlir(COUNT_UP.replace("1000x", "9000000x")).commands if "test" in c
    )
    assert all(command["op"] != "repeat" for command in loop["body"])
