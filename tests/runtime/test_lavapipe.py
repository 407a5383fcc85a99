import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import RunError

COUNT = """func.func @count(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.for %i = %zero to %n step %one iter_args(%x = %zero) -> i32 : i32 {
    %mixed = arith.xori %x, %i : i32
    scf.yield %mixed : i32
  }
  return %r : i32
}"""


@pytest.mark.parametrize("count", [10, 65_534, 65_536, 1_000_002])
def test_a_long_loop_runs_to_its_end(load, count):
    [result] = load(compile_mlir(COUNT))(np.int32(count))
    assert result == np.bitwise_xor.reduce(np.arange(count))


def test_a_loop_that_is_still_too_long_is_an_error_and_never_a_wrong_number(load):
    module = load(compile_mlir(COUNT))
    try:
        assert module(np.int32(2**25 + 2))[0] == 1
    except RunError as error:
        assert "too long for lavapipe" in str(error)
    assert module(np.int32(3))[0] == 3
