import numpy as np
import pytest

from compiler_bridge import compile_mlir
from tests.lowering.snippets import function

F = np.float32
NEAR_ONE = F([1, 1 + 2**-23, 1 - 2**-24, 0.5, 1.75])


def chain(*steps):
    """Applies each (op, constant) to the result before it. A leading `r` swaps the operands."""
    lines = ["%v0 = tensor.cast %a : !a to !a"]
    for k, (name, constant) in enumerate(steps):
        operands = f"%c{k}, %v{k}" if name[0] == "r" else f"%v{k}, %c{k}"
        lines.append(f"%c{k} = arith.constant dense<{constant:e}> : !a")
        lines.append(f"%v{k + 1} = arith.{name.removeprefix('r')} {operands} : !a")
    return "\n".join([*lines, f"%r0 = tensor.cast %v{len(steps)} : !a to !a"])


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([("rsubf", 1), ("addf", 1e-12)], lambda x: (1 - x) + F(1e-12)),
        ([("addf", 1e8), ("subf", 1e8)], lambda x: (x + F(1e8)) - F(1e8)),
        ([("subf", 1), ("mulf", 2), ("addf", 1e-9)], lambda x: (x - 1) * 2 + F(1e-9)),
        ([("subf", 1), ("mulf", 0.3)], lambda x: (x - 1) * F(0.3)),
        (
            [("mulf", 1e-30), ("mulf", 1e30), ("mulf", 1e30)],
            lambda x: x * F(1e-30) * F(1e30) * F(1e30),
        ),
    ],
)
def test_constants_are_applied_in_the_sources_order(execute, steps, expected):
    [result] = execute(function(chain(*steps), [NEAR_ONE], [NEAR_ONE]), NEAR_ONE)
    np.testing.assert_array_equal(result, expected(NEAR_ONE))


def test_a_cross_entropy_keeps_its_epsilon(execute):
    body = chain(("rsubf", 1), ("addf", 1e-12)).replace("%r0", "%p") + "\n%r0 = math.log %p : !a"
    p = F([1, 0.5])
    np.testing.assert_allclose(
        execute(function(body, [p], [p]), p)[0], [-27.631021, -0.6931472], 1e-6
    )


def test_a_comparison_does_not_absorb_a_constant(execute):
    body = """%one = arith.constant 1.0 : f32
    %sum = arith.addf %a, %one : f32
    %r0 = arith.cmpf ogt, %sum, %one : f32"""
    source = function(body, [F(0)], [np.False_])
    assert not execute(source, F(1e-9), assume_finite=True)[0]


@pytest.mark.parametrize(
    "steps", [[("mulf", 3), ("addf", 1)], [("addf", 1), ("mulf", 0.5)], [("addf", 1)]]
)
def test_nothing_is_hidden_where_regrouping_changes_nothing(steps):
    [kernel] = compile_mlir(function(chain(*steps), [NEAR_ONE], [NEAR_ONE])).kernels
    assert "opaque" not in kernel["wgsl"]


@pytest.mark.parametrize("length", [1, 2, 40, 5000])
def test_a_sum_of_negative_zeros_has_the_sign_of_its_start(execute, length):
    def total(result, start):
        return f"""{result} = stablehlo.reduce(%a init: {start}) applies stablehlo.add
          across dimensions = [0] : (!a, !b) -> !b\n"""

    body = """%plus = stablehlo.constant dense<0.0> : !b
    %minus = stablehlo.constant dense<-0.0> : !b\n"""
    body += total("%r0", "%plus") + total("%r1", "%minus") + total("%r2", "%b")
    inputs = [np.full(length, -0.0, F), np.array(-0.0, F)]
    results = execute(function(body, inputs, [inputs[1]] * 3), *inputs)
    assert [bool(np.signbit(x)) for x in results] == [False, True, True]


def test_a_common_factor_stays_in_each_step_of_a_sum(execute):
    source = """func.func @main(%x: tensor<6xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
      %rows = stablehlo.broadcast_in_dim %c, dims = [1] : (tensor<2xf32>) -> tensor<6x2xf32>
      %y = stablehlo.dot_general %x, %rows, contracting_dims = [0] x [0]
          : (tensor<6xf32>, tensor<6x2xf32>) -> tensor<2xf32>
      return %y : tensor<2xf32>
    }"""
    x = np.float32([2, 2, 2, 2, -1, 1]) * np.float32(2**126)
    [y] = execute(source, x, np.float32([2**-126, np.inf]))
    np.testing.assert_array_equal(y, [8, np.nan])


def test_a_common_factor_stays_in_both_terms(execute):
    source = """func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>)
        -> tensor<2xf32> {
      %ac = arith.mulf %a, %c : tensor<2xf32>
      %bc = arith.mulf %b, %c : tensor<2xf32>
      %y = arith.addf %ac, %bc : tensor<2xf32>
      return %y : tensor<2xf32>
    }"""
    a, b, c = np.float32([[2**127, 2], [2**127, -1], [2**-126, np.inf]])
    np.testing.assert_array_equal(execute(source, a, b, c)[0], [4, np.nan])


@pytest.mark.parametrize("steps", [1, 12, 40])
@pytest.mark.parametrize("is_fused", [False, True])
def test_the_zero_that_a_loop_starts_from_times_infinity_is_nan(execute, steps, is_fused):
    plain = "%product = arith.mulf %y, %a : f32\n%next = arith.addf %product, %b : f32"
    body = f"""%first = arith.constant 0 : index
    %one = arith.constant 1 : index
    %steps = arith.constant {steps} : index
    %zero = arith.constant 0.0 : f32
    %r0 = scf.for %k = %first to %steps step %one iter_args(%y = %zero) -> f32 {{
      {"%next = math.fma %y, %a, %b : f32" if is_fused else plain}
      scf.yield %next : f32
    }}"""
    source = function(body, [F(0), F(0)], [F(0)])
    assert np.isnan(execute(source, F(np.inf), F(1))[0])
    assert execute(source, F(1), F(1))[0] == steps
