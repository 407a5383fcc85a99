"""Ops that are right alone must be right together, where a shader compiler mixes their code."""

import numpy as np
import pytest
from scipy import special

from tests.legalize.numerics import assert_same, exactly

FUNCTIONS = {
    "exp": np.exp,
    "expm1": np.expm1,
    "tanh": np.tanh,
    "erf": special.erf,
    "cbrt": np.cbrt,
    "sin": np.sin,
    "atan": np.arctan,
    "asinh": np.arcsinh,
}


@pytest.mark.parametrize("outer", FUNCTIONS)
@pytest.mark.parametrize("inner", ["exp", "tanh"])
def test_a_function_of_a_function(run, inner, outer):
    source = f"""
    func.func @main(%x: tensor<63xf32>) -> tensor<63xf32> {{
      %inner = math.{inner} %x : tensor<63xf32>
      %outer = math.{outer} %inner : tensor<63xf32>
      return %outer : tensor<63xf32>
    }}"""
    x = np.linspace(-3, 1, 63, dtype=np.float32)
    expected = FUNCTIONS[outer](exactly(FUNCTIONS[inner], x))
    np.testing.assert_allclose(run(source, x)[0], expected, rtol=2e-6)


def test_the_reciprocal_root_of_negative_zero_is_known_to_be_negative(execute):
    source = """
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %root = math.rsqrt %x : tensor<2xf32>
      %size = math.absf %root : tensor<2xf32>
      return %size : tensor<2xf32>
    }"""
    assert_same(execute(source, np.float32([-0.0, 0.0]))[0], [np.inf, np.inf])


@pytest.mark.parametrize("join", ["ori", "xori", "addi"])
def test_a_select_after_a_merge_of_bits(execute, join):
    type = "tensor<63xi32>"
    source = f"""
    func.func @main(%x: {type}, %y: {type}, %z: {type}) -> {type} {{
      %three = arith.constant dense<3> : {type}
      %low = arith.constant dense<2147483647> : {type}
      %sign = arith.constant dense<-2147483648> : {type}
      %a = arith.muli %x, %three : {type}
      %b = arith.muli %y, %three : {type}
      %chosen = arith.cmpi eq, %z, %three : {type}
      %from_b = arith.andi %b, %sign : {type}
      %from_a = arith.andi %a, %low : {type}
      %merged = arith.{join} %from_b, %from_a : {type}
      %r = arith.select %chosen, %merged, %a : tensor<63xi1>, {type}
      return %r : {type}
    }}"""
    x, y = np.random.default_rng(0).integers(-(2**31), 2**31, (2, 63), dtype=np.int32)
    z = np.arange(63, dtype=np.int32) % 4
    merged = (x * 3 & 2**31 - 1) | (y * 3 & -(2**31))
    assert_same(execute(source, x, y, z)[0], np.where(z == 3, merged, x * 3), x, y, z)
