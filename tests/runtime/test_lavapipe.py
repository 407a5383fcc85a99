import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import RunError, lavapipe, load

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
def test_a_long_loop_runs_to_its_end(run, count):
    assert run(COUNT, np.int32(count))[0] == np.bitwise_xor.reduce(np.arange(count))


def test_a_loop_that_is_still_too_long_is_an_error_and_never_a_wrong_number():
    module, count = load(compile_mlir(COUNT)), 2**25 + 2
    if lavapipe.cuts_loops(module.device):
        with pytest.raises(RunError, match="too long for lavapipe"):
            module(np.int32(count))
    else:
        assert module(np.int32(count))[0] == 1
    assert module(np.int32(3))[0] == 3
