import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from tests.kernels import kinds
from tests.lowering.tosa.programs import integers, normal, single_op

NAN = np.nan
POOL = "kernel([3, 2]) stride([2, 1]) pad([1, 1, 0, 1])"


def windows(x):
    padded = np.pad(x.astype(float), [(0, 0), (1, 1), (0, 1), (0, 0)], constant_values=NAN)
    return sliding_window_view(padded, (3, 2), (1, 2))[:, ::2]


def test_a_reduction_keeps_its_axis(filecheck):
    checks = """
        // CHECK: core.generic (i0 < 4, i1 < 1)
        // CHECK: core.reduce (k0 < 9)
        // CHECK: arith.maximumf
    """
    source = single_op("reduce_max", [normal(4, 9)], [normal(4, 1)], "axis(1)")
    filecheck(source + checks, ["lower-to-core"])


@pytest.mark.parametrize(
    ("name", "function", "x"),
    [
        ("sum", np.sum, normal(3, 70, 2)),
        ("product", np.prod, normal(3, 5, 2)),
        ("max", np.max, integers(np.int8, 3, 5, 2)),
        ("min", np.min, normal(3, 5, 2)),
        ("all", np.all, normal(9, 2) > 0),
        ("any", np.any, normal(9, 2) > 0),
    ],
)
def test_along_an_axis(check, name, function, x):
    check(f"reduce_{name}", [x], function(x, 1, keepdims=True), attributes="{axis = 1 : i32}")


def test_nan_mode(check):
    x = np.float32([[1, 7, 7], [2, NAN, NAN], [NAN, NAN, NAN], [NAN, -np.inf, -np.inf]])
    ignore = "axis(1) nan_mode(IGNORE)"
    check("reduce_max", [x], np.float32([[7], [NAN], [NAN], [NAN]]), attributes="axis(1)")
    check("reduce_max", [x], np.float32([[7], [2], [NAN], [-np.inf]]), attributes=ignore)
    check("argmax", [x], np.int32([1, 1, 0, 0]), attributes="axis(1)")
    check("argmax", [x], np.int32([1, 0, 0, 1]), attributes=ignore)


def test_argmax_of_a_long_row_is_the_first(check):
    x = integers(np.int8, 3, 5000)
    check("argmax", [x], x.argmax(1).astype(np.int32), attributes="axis(1)")


@pytest.mark.parametrize("x", [normal(2, 5, 4, 3) - 5, integers(np.int8, 1, 5, 4, 2)])
def test_max_pool_never_picks_padding(check, x):
    check("max_pool2d", [x], np.nanmax(windows(x), (4, 5)).astype(x.dtype), attributes=POOL)


def test_average_pool_does_not_count_padding(check):
    x = normal(2, 5, 4, 3)
    operands, wanted = [x, (0.0, "f32"), (0.0, "f32")], np.nanmean(windows(x), (4, 5))
    check("avg_pool2d", operands, wanted.astype(np.float32), attributes=POOL + " acc_type(f32)")
    shapes = [[3, 2], [2, 1], [1, 1, 0, 1]]
    check("avg_pool2d_adaptive", operands + shapes, wanted.astype(np.float32))


def test_quantised_average_rounds_halves_away_from_zero(check):
    x = integers(np.int8, 2, 5, 4, 3)
    mean = np.nanmean(windows(x) - 11, (4, 5))
    wanted = np.clip(np.trunc(mean + np.copysign(0.5, mean)) + 100, -128, 127).astype(np.int8)
    check("avg_pool2d", [x, (11, "i8"), (100, "i8")], wanted, attributes=POOL + " acc_type(i32)")


def test_reductions_of_one_axis_after_another_are_one_kernel(run):
    source = """func.func @main(%x: tensor<20x3x30xf32>) -> tensor<1x3x1xf32> {
      %0 = tosa.reduce_sum %x {axis = 2 : i32} : (tensor<20x3x30xf32>) -> tensor<20x3x1xf32>
      %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<20x3x1xf32>) -> tensor<1x3x1xf32>
      return %1 : tensor<1x3x1xf32>
    }"""
    x = (np.arange(1800, dtype=np.float32) % 7).reshape(20, 3, 30)
    assert len(kinds(source)) == 1
    np.testing.assert_array_equal(run(source, x)[0], x.sum((0, 2), keepdims=True))
    mixed = source.replace("reduce_sum %0", "reduce_max %0")
    np.testing.assert_array_equal(run(mixed, x)[0].ravel(), x.sum(2).max(0))
