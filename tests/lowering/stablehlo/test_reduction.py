import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

ARGMAX = """
  %places = stablehlo.iota dim = 1 : tensor<3x700xi32>
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %first = stablehlo.constant dense<0> : tensor<i32>
  %r, %s = stablehlo.reduce(%a init: %least), (%places init: %first) across dimensions = [1]
    : ($a, tensor<3x700xi32>, tensor<f32>, tensor<i32>) -> ($r, $s)
   reducer(%x: tensor<f32>, %y: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %more = stablehlo.compare GT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %same = stablehlo.compare EQ, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %earlier = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %tie = stablehlo.and %same, %earlier : tensor<i1>
    %wins = stablehlo.or %more, %tie : tensor<i1>
    %value = stablehlo.select %wins, %x, %y : tensor<i1>, tensor<f32>
    %place = stablehlo.select %wins, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %value, %place : tensor<f32>, tensor<i32>
  }"""


def region(name, dtype="f32"):
    type = f"tensor<{dtype}>"
    return f"""{{ ^bb0(%x: {type}, %y: {type}):
                   %z = stablehlo.{name} %x, %y : {type}
                   stablehlo.return %z : {type} }}"""


def reduce_window(name, attributes):
    return (
        f'%r = "stablehlo.reduce_window"(%a, %b) ({region(name)}) {{{attributes}}} : ($a, $b) -> $r'
    )


@pytest.mark.parametrize("axes", [[1], [2, 0], []])
def test_the_initial_value_counts_once(gives, whole, axes):
    body = f"""%r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = {axes}
                 : ($a, $b) -> $r"""
    x = whole(3, 600, 2)
    gives(body, [x, np.float32(10)], [x.sum(tuple(axes)) + 10])


def test_an_empty_axis_gives_the_initial_value(gives, whole):
    body = """%r = stablehlo.reduce(%a init: %b) applies stablehlo.maximum across dimensions = [1]
                : ($a, $b) -> $r"""
    gives(body, [whole(2, 0), np.float32(7)], [np.float32([7, 7])])


def test_argmax_takes_the_first_of_equals(gives, whole):
    x = whole(3, 700)
    gives(ARGMAX, [x], [x.max(1), x.argmax(1).astype(np.int32)])


def test_a_reducer_may_widen_its_inputs(gives):
    body = f"""%r = "stablehlo.reduce"(%a, %b) ({region("add", "ui32")})
                 {{dimensions = array<i64: 0>}} : ($a, $b) -> $r"""
    gives(body, [np.uint8([200, 200]), np.uint8(0)], [np.uint32(400)])


def test_pooling_pads_with_the_initial_value(gives, whole):
    attributes = """window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 1, 2>,
                    window_dilations = array<i64: 2, 1>, base_dilations = array<i64: 1, 2>,
                    padding = dense<[[1, 0], [0, 2]]> : tensor<2x2xi64>"""
    x = whole(4, 5)
    padded = np.full((5, 11), -np.inf, np.float32)
    padded[1:, :9:2] = x
    expected = sliding_window_view(padded, (3, 3))[:, ::2, ::2].max((2, 3))
    gives(reduce_window("maximum", attributes), [x, np.float32(-np.inf)], [expected])


@pytest.mark.parametrize("backwards", [False, True])
def test_a_full_window_is_a_scan(gives, whole, backwards):
    """Taken literally, this window would be 10^10 additions."""
    size, step = 100_000, -1 if backwards else 1
    attributes = f"""window_dimensions = array<i64: {size}, 1>,
                     padding = dense<[{[size - 1, 0][::step]}, [0, 0]]> : tensor<2x2xi64>"""
    x = whole(size, 2)
    gives(reduce_window("add", attributes), [x, np.float32(0)], [x[::step].cumsum(0)[::step]])


def test_select_and_scatter_sums_overlapping_windows_and_skips_padding(gives):
    body = f"""
      %r = "stablehlo.select_and_scatter"(%a, %b, %c) ({{
        ^bb0(%x: $c, %y: $c):
          %keeps = stablehlo.compare GE, %x, %y : ($c, $c) -> tensor<i1>
          stablehlo.return %keeps : tensor<i1>
      }}, {region("add")}) {{
        window_dimensions = array<i64: 3>, window_strides = array<i64: 2>,
        padding = dense<[[1, 1]]> : tensor<1x2xi64>
      }} : ($a, $b, $c) -> $r"""
    x, source = np.float32([-5, -1, -7, -3, -3, -9, -8]), np.float32([1, 2, 4, 8])
    gives(body, [x, source, np.float32(100)], [np.float32([0, 3, 0, 4, 0, 0, 8]) + 100])


def test_batch_norm(gives, whole):
    body = """
      %r, %s, %t = "stablehlo.batch_norm_training"(%a, %b, %c)
        {epsilon = 0.5 : f32, feature_index = 1 : i64} : ($a, $b, $c) -> ($a, $b, $b)
      %u = "stablehlo.batch_norm_inference"(%a, %b, %c, %s, %t)
        {epsilon = 0.5 : f32, feature_index = 1 : i64} : ($a, $b, $b, $b, $b) -> $a
      %v, %w, %x = "stablehlo.batch_norm_grad"(%a, %b, %s, %t, %d)
        {epsilon = 0.5 : f32, feature_index = 1 : i64} : ($a, $b, $b, $b, $a) -> ($a, $b, $b)"""
    x, scale, offset, upstream = whole(5, 3), whole(3), whole(3), whole(5, 3)

    def unit(v):
        return (v - v.mean(0)) / np.sqrt(v.var(0) + 0.5)

    nudges = 1e-6 * np.eye(x.size).reshape(-1, *x.shape)
    slopes = [((unit(x + h) - unit(x - h)) * scale * upstream).sum() / 2e-6 for h in nudges]
    y = unit(x) * scale + offset
    gradients = np.float32(slopes).reshape(x.shape), (upstream * unit(x)).sum(0), upstream.sum(0)
    gives(body, [x, scale, offset, upstream], [y, x.mean(0), x.var(0), y, *gradients], 1e-5)


def test_invalid_reductions_are_refused(refuses):
    body = """%r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1]
                : ($a, $b) -> $r"""
    refuses(body, "4xf32 f32", "f32", "dimensions [1] must be distinct axes")
    refuses(body, "4x4xf32 4xf32", "4xf32", "one initial value of rank 0")
    window = reduce_window("add", "window_dimensions = array<i64: 2, 2>")
    refuses(window, "4xf32 f32", "3xf32", "expected 1 window dimensions")
