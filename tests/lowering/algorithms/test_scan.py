import numpy as np
import pytest

from compiler_bridge import compile_mlir

RANDOM = np.random.default_rng(0)


def cumulative(length, op="add", reverse=False):
    """A window as wide as the axis, which is how exporters write a scan."""
    type, edges = f"tensor<2x{length}xi32>", [0, length - 1] if reverse else [length - 1, 0]
    return f"""
    func.func @main(%x: {type}) -> {type} {{
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %0 = "stablehlo.reduce_window"(%x, %zero) ({{
      ^bb0(%a: tensor<i32>, %b: tensor<i32>):
        %1 = stablehlo.{op} %a, %b : tensor<i32>
        stablehlo.return %1 : tensor<i32>
      }}) {{window_dimensions = array<i64: 1, {length}>,
           padding = dense<[[0, 0], {edges}]> : tensor<2x2xi64>}} : ({type}, tensor<i32>) -> {type}
      return %0 : {type}
    }}"""


def test_totals_of_blocks_are_scanned_and_carried(filecheck):
    checks = """
        // CHECK: tensor<2x31xi32>
        // CHECK: core.for
        // CHECK: core.for
    """
    filecheck(cumulative(1024) + checks, ["lower-to-core"], opt_level=0)
    assert len(compile_mlir(cumulative(2**20)).kernels) <= 8


@pytest.mark.parametrize("length", [2, 128, 129, 1024, 5001])
def test_sums(run, length):
    x = RANDOM.integers(-99, 99, (2, length), np.int32)
    np.testing.assert_array_equal(run(cumulative(length), x)[0], x.cumsum(1))


def test_maxima_from_the_end(run):
    x = RANDOM.integers(0, 10**6, (2, 700), np.int32)
    [result] = run(cumulative(700, "maximum", reverse=True), x)
    np.testing.assert_array_equal(result, np.maximum.accumulate(x[:, ::-1], 1)[:, ::-1])
