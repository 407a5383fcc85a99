"""What `jax.export` writes for symbolic sizes. Each program is compiled once, for every size."""

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load

SIZE = """
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %none = stablehlo.constant dense<0> : tensor<1xi32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
"""


def module(body, result="tensor<?xf32>", arguments="", after=""):
    function = f"func.func @main(%x: tensor<?xf32>{arguments}) -> {result}"
    return load(compile_mlir(f"{function} {{ {SIZE} {body}\n return %r : {result} }} {after}"))


def ramp(size):
    return np.arange(1, size + 1, dtype=np.float32)


def test_iota_broadcast_and_reshape():
    outer = module("""
      %square = stablehlo.concatenate %shape, %shape, dim = 0
        : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
      %rows = stablehlo.dynamic_iota %square, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
      %columns = stablehlo.dynamic_broadcast_in_dim %x, %square, dims = [1]
        : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
      %product = stablehlo.multiply %rows, %columns : tensor<?x?xf32>
      %count = stablehlo.multiply %shape, %shape : tensor<1xi32>
      %r = stablehlo.dynamic_reshape %product, %count
        : (tensor<?x?xf32>, tensor<1xi32>) -> tensor<?xf32>""")
    for x in map(ramp, (1, 5)):
        np.testing.assert_array_equal(outer(x)[0], np.outer(x - 1, x).ravel())


def test_an_unknown_size_is_repeated_if_it_is_one():
    spread = module(
        """%r = stablehlo.dynamic_broadcast_in_dim %y, %shape, dims = [0]
             : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>""",
        arguments=", %y: tensor<?xf32>",
    )
    assert spread(ramp(3), ramp(1))[0].tolist() == [1, 1, 1]
    assert spread(ramp(3), ramp(3))[0].tolist() == [1, 2, 3]
    with pytest.raises(Exception, match="must be 1, or as long"):
        spread(ramp(3), ramp(2))


def test_slice_and_pad():
    shifted = module("""
      %tail = stablehlo.real_dynamic_slice %x, %one, %shape, %one
        : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
      %r = stablehlo.dynamic_pad %tail, %zero, %none, %shape, %none
        : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>)
        -> tensor<?xf32>""")
    assert shifted(ramp(3))[0].tolist() == [2, 3, 0, 0, 0]
    assert shifted(ramp(1))[0].tolist() == [0]
    with pytest.raises(Exception, match="does not fit"):
        shifted(ramp(0))


def test_a_slice_of_symbolic_size_may_start_where_data_says():
    window = module(
        """%limit = stablehlo.add %start, %shape : tensor<1xi32>
           %r = stablehlo.real_dynamic_slice %y, %start, %limit, %one
             : (tensor<9xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>""",
        arguments=", %y: tensor<9xf32>, %start: tensor<1xi32>",
    )
    assert window(ramp(3), ramp(9), np.int32([4]))[0].tolist() == [5, 6, 7]


def test_a_shape_assertion_rejects_a_call():
    halved = module("""
      %two = stablehlo.constant dense<2> : tensor<i32>
      %nought = stablehlo.constant dense<0> : tensor<i32>
      %odd = stablehlo.remainder %n, %two : tensor<i32>
      %even = stablehlo.compare EQ, %odd, %nought : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.custom_call @shape_assertion(%even, %n) {error_message = "{0} is not 2*b"}
        : (tensor<i1>, tensor<i32>) -> ()
      %half = stablehlo.divide %n, %two : tensor<i32>
      %r = stablehlo.set_dimension_size %x, %half, dim = 0
        : (tensor<?xf32>, tensor<i32>) -> tensor<?xf32>""")
    assert halved(ramp(4))[0].tolist() == [1, 2]
    with pytest.raises(Exception, match=r"is not 2\*b"):
        halved(ramp(5))


def test_a_cumulative_sum_of_symbolic_length():
    sums = module(
        """%low = stablehlo.subtract %shape, %one : tensor<1xi32>
           %pair = stablehlo.concatenate %low, %none, dim = 0
             : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
           %padding = stablehlo.reshape %pair : (tensor<2xi32>) -> tensor<1x2xi32>
           %r = stablehlo.custom_call @stablehlo.dynamic_reduce_window(
               %x, %zero, %shape, %one, %one, %one, %padding) {called_computations = [@add]}
             : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>,
                tensor<1xi32>, tensor<1x2xi32>) -> tensor<?xf32>""",
        after="""func.func private @add(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
                   %sum = stablehlo.add %a, %b : tensor<f32>
                   return %sum : tensor<f32>
                 }""",
    )
    for x in map(ramp, (1, 7, 300)):
        np.testing.assert_array_equal(sums(x)[0], np.cumsum(x))
