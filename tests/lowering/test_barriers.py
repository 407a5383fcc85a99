import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.lowering.snippets import DTYPES, check

HIDDEN = [
    "%x = util.unfoldable_constant {value} : {type}",
    "%c = arith.constant {value} : {type}\n%x = util.optimization_barrier %c : {type}",
]


@pytest.mark.parametrize("hidden", HIDDEN)
@pytest.mark.parametrize("dtype", ["f32", "f16", "i8", "i32", "i64"])
def test_what_is_behind_a_barrier_is_computed_on_the_device(run, hidden, dtype):
    name, value = ("mulf", "7.0") if "f" in dtype else ("muli", "7")
    source = f"""func.func @main() -> {dtype} {{
      {hidden.format(value=value, type=dtype)}
      %r = arith.{name} %x, %x : {dtype}
      return %r : {dtype}
    }}"""
    for stage in compile_mlir(source, stages=True).stages:
        assert "constant 49" not in stage["ir"], stage["name"]
    assert run(source)[0] == DTYPES[dtype](49)


def test_a_size_is_still_known_behind_a_barrier(run):
    body = """%n = util.unfoldable_constant 3 : index
    %r0 = tensor.splat %a[%n] : !r0"""
    check(run, body, [np.float32(2)], [np.float32([2, 2, 2])], r0="tensor<?xf32>")
