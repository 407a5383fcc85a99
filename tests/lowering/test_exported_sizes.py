"""What torch-mlir writes for dynamic dimensions."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import ArgumentError, load


def resized(steps):
    return f"""func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {{
      %zero = arith.constant 0 : index
      %dim = tensor.dim %x, %zero : tensor<?xf32>
      %n = arith.index_cast %dim : index to i64
      %size = arith.sitofp %n : i64 to f32
      {steps}
      %m = arith.fptosi %new : f32 to i64
      %extent = arith.index_cast %m : i64 to index
      %r = tensor.splat %c[%extent] : tensor<?xf32>
      return %r : tensor<?xf32>
    }}"""


def scaling(op, factor, rounding):
    return f"""%c = arith.constant {factor} : f32
      %scaled = arith.{op} %size, %c : f32
      %new = math.{rounding} %scaled : f32"""


@pytest.mark.parametrize(
    ("steps", "lengths"),
    [
        (scaling("mulf", 1.5, "floor"), [1, 9, 10]),
        (scaling("mulf", 0.25, "ceil"), [1, 2, 2]),
        (scaling("divf", 3.0, "ceil"), [1, 2, 3]),
    ],
)
def test_a_size_is_followed_through_floats(steps, lengths):
    module = load(compile_mlir(resized(steps)))
    assert [len(module(np.zeros(n, np.float32))[0]) for n in (1, 6, 7)] == lengths


def test_a_size_that_a_float_rounds_needs_input_types(refusal, run):
    source = resized(scaling("mulf", 0.7, "floor"))
    assert "input_types" in refusal(source)[0].message
    assert len(run(source, np.zeros(10, np.float32), input_types=["10xf32"])[0]) == 7


BROADCAST = """func.func @main(%x: tensor<?xf32>, %like: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(OUTS : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %n = tensor.dim %x, %zero : tensor<?xf32>
    %single = arith.cmpi eq, %n, %one : index
    %j = arith.select %single, %zero, %i : index
    %e = tensor.extract %x[%j] : tensor<?xf32>
    linalg.yield %e : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}"""


def test_a_broadcast_that_may_be_needed_is_a_view(filecheck):
    source = BROADCAST.replace("OUTS", "%like")
    filecheck(source + "// CHECK-NOT: arith.select", ["lower-to-core"])
    module, like = load(compile_mlir(source)), np.zeros(3, np.float32)
    assert module(np.float32([5]), like)[0].tolist() == [5, 5, 5]
    assert module(np.float32([5, 6, 7]), like)[0].tolist() == [5, 6, 7]


def test_a_broadcast_to_the_same_size_is_nothing(filecheck):
    filecheck(BROADCAST.replace("OUTS", "%x") + "// CHECK: core.load %x[i0] :", ["lower-to-core"])


def test_a_mistaken_cast_is_explained(refusal):
    source = """func.func @main(%x: tensor<?x?xf32>) -> tensor<?x1xf32> {
      %r = tensor.cast %x : tensor<?x?xf32> to tensor<?x1xf32>
      return %r : tensor<?x1xf32>
    }"""
    assert "only one of them dynamic" in refusal(source, input_types=["2x3xf32"])[0].message
    module = load(compile_mlir(source))
    assert module(np.float32([[1], [2]]))[0].tolist() == [[1], [2]]
    with pytest.raises(ArgumentError, match="only one of them dynamic"):
        module(np.zeros((2, 3), np.float32))


def test_an_inferred_size_is_known_inside_a_body(filecheck):
    inferred = """%dim = tensor.dim %x, %zero : tensor<?xf32>
      %width = arith.constant 4096 : index
      %count = arith.muli %dim, %width : index
      %n = arith.divsi %count, %width : index
      %r = linalg"""
    source = BROADCAST.replace("OUTS", "%x").replace("%n = tensor.dim", "%unused = tensor.dim")
    source = source.replace("%r = linalg", inferred)
    filecheck(source + "// CHECK: core.load %x[i0] :", ["lower-to-core"])
