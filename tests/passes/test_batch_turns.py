import numpy as np
import pytest

from compiler_bridge import Target, compile_mlir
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


@pytest.fixture
def conditions(monkeypatch):
    """Gains an entry for each read-back."""
    read, first_word = [], Recorder.first_word
    monkeypatch.setattr(Recorder, "first_word", lambda *xs: read.append(None) or first_word(*xs))
    return read


@pytest.mark.parametrize(("turns", "read_backs"), [(0, 1), (1, 1), (16, 1), (17, 2), (100, 7)])
def test_a_cheap_loop_is_exact_with_few_read_backs(conditions, turns, read_backs):
    [result] = load(compile_mlir(COUNT_UP))(np.zeros(1000, np.int32), np.int32(1000 * turns))
    assert (set(result), len(conditions)) == ({turns}, read_backs)


@pytest.mark.parametrize(("length", "read_backs"), [(40_000, 3), (160_000, 5), (4_000_000, 21)])
def test_a_costlier_loop_takes_fewer_surplus_turns(conditions, length, read_backs):
    program = compile_mlir(
        COUNT_UP.replace("1000x", f"{length}x"), target=Target(profile="software")
    )
    [result] = load(program)(np.zeros(length, np.int32), np.int32(length * 20))
    assert (set(result), len(conditions)) == ({20}, read_backs)
