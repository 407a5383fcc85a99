import numpy as np
import pytest


def test_dot_general_orders_batch_then_left_then_right(gives, whole):
    body = """%r = stablehlo.dot_general %a, %b, batching_dims = [2, 0] x [0, 3],
                contracting_dims = [1] x [2], precision = [HIGHEST, HIGHEST] : ($a, $b) -> $r"""
    x, y = whole(2, 5, 3, 4), whole(3, 6, 5, 2)
    gives(body, [x, y], [np.einsum("bkam,ankb->abmn", x, y)])


def test_generic_syntax_and_outer_products(gives, whole):
    body = """%r = "stablehlo.dot_general"(%a, %b) <{dot_dimension_numbers = #stablehlo.dot<>}>
                : ($a, $b) -> $r"""
    x, y = whole(3), whole(4)
    gives(body, [x, y], [np.outer(x, y)])


def test_dot_takes_vectors_and_matrices(gives, whole):
    body = """%r = stablehlo.dot %a, %b : ($a, $b) -> $r
              %s = stablehlo.dot %b, %b, precision = [DEFAULT, DEFAULT] : ($b, $b) -> $s"""
    x, y = whole(3, 4, dtype=np.complex64) * 1j, whole(4, dtype=np.complex64) + 2j
    gives(body, [x, y], [x @ y, y @ y])


def test_narrow_operands_widen_by_their_own_sign(gives):
    x, y = np.uint8([[200, 255]]), np.int8([[-128], [100]])
    gives("%r = stablehlo.dot %a, %b : ($a, $b) -> $r", [x, y], [np.int32([[-100]])])


def test_f16_is_summed_in_f32(gives):
    ones = np.ones(3000, np.float16)
    gives("%r = stablehlo.dot %a, %a : ($a, $a) -> $r", [ones], [np.float16(3000)])


def test_booleans_are_summed_by_or(gives):
    x = np.bool_([[1, 1], [0, 0]])
    gives("%r = stablehlo.dot %a, %b : ($a, $b) -> $r", [x, x.T], [x @ x.T])


@pytest.mark.parametrize("equation", ["bij,bkj->kbi", "...ij,...kj->...ik", "bij,bkj"])
def test_einsum(gives, whole, equation):
    x, y = whole(2, 3, 4), whole(2, 5, 4)
    body = f'%r = stablehlo.einsum %a, %b, config = "{equation}" : ($a, $b) -> $r'
    gives(body, [x, y], [np.einsum(equation, x, y)])


def test_unary_einsum(gives, whole):
    x = whole(3, 3, 2)
    body = '%r = stablehlo.unary_einsum %a, config = "iij->j" : ($a) -> $r'
    gives(body, [x], [np.einsum("iij->j", x)])


def test_bad_dimension_numbers_are_refused(refuses):
    body = "%r = stablehlo.dot_general %a, %a, contracting_dims = [2] x [0] : ($a, $a) -> $r"
    refuses(body, "2x2xf32", "2x2xf32", "contracting dimensions of the lhs [2]")


def convolve(x, w, stride=1, pad=(0, 0), lhs_dilate=1, rhs_dilate=1, reverse=False):
    """The specification's definition in one spatial dimension, for the layouts [b, f, 0]."""
    length = (x.shape[2] - 1) * lhs_dilate + 1
    margin = max(0, *pad)
    spread = np.zeros((*x.shape[:2], length + 2 * margin), x.dtype)
    spread[..., margin : margin + length : lhs_dilate] = x
    padded = spread[..., margin - pad[0] : margin + length + pad[1]]
    reach = (w.shape[2] - 1) * rhs_dilate + 1
    windows = np.lib.stride_tricks.sliding_window_view(padded, reach, 2)[
        ..., ::stride, ::rhs_dilate
    ]
    return np.einsum("bfpk,ofk->bop", windows, w[..., ::-1] if reverse else w)


def convolution(window="", features=1, batches=1, layouts="[b, f, 0]x[o, i, 0]->[b, f, 0]"):
    return (
        f"%r = stablehlo.convolution(%a, %b) dim_numbers = {layouts}, window = {{{window}}} "
        f"{{feature_group_count = {features}, batch_group_count = {batches}}} : ($a, $b) -> $r"
    )


@pytest.mark.parametrize(
    "window",
    [
        {"stride": 2, "pad": [2, 1]},
        {"pad": [-1, 3], "rhs_dilate": 2},
        {"lhs_dilate": 3, "pad": [2, 2], "stride": 2, "reverse": True},
    ],
)
def test_convolution_windows(gives, whole, window):
    x, w = whole(2, 3, 7), whole(4, 3, 3)
    text = ", ".join(f"{name} = [{value}]".lower() for name, value in window.items())
    gives(convolution(text), [x, w], [convolve(x, w, **window)])


@pytest.mark.parametrize("filters", [2, 6])
def test_feature_groups(gives, whole, filters):
    x, w = whole(2, 4, 5), whole(filters, 2, 2)
    expected = np.hstack(list(map(convolve, np.split(x, 2, 1), np.split(w, 2))))
    gives(convolution(features=2), [x, w], [expected])


def test_batch_groups(gives, whole):
    x, w = whole(4, 3, 5), whole(6, 3, 2)
    expected = np.hstack(list(map(convolve, np.split(x, 2), np.split(w, 2))))
    gives(convolution(batches=2), [x, w], [expected])


def test_each_tensor_has_its_own_layout(gives, whole):
    x, w = whole(2, 3, 7), whole(4, 3, 3)
    body = convolution(layouts="[0, b, f]x[i, 0, o]->[f, 0, b]")
    gives(body, [x.transpose(2, 0, 1), w.transpose(1, 2, 0)], [convolve(x, w).transpose(1, 2, 0)])


def test_dynamic_convolution_with_raw_dimension_numbers(gives, whole):
    body = """
      %padding = stablehlo.constant dense<[[1, 2]]> : tensor<1x2xi64>
      %r = "stablehlo.dynamic_conv"(%a, %b, %padding) {
        dimension_numbers = #stablehlo.conv<raw
          input_batch_dimension = 0, input_feature_dimension = 1, input_spatial_dimensions = [2],
          kernel_input_feature_dimension = 1, kernel_output_feature_dimension = 0,
          kernel_spatial_dimensions = [2], output_batch_dimension = 0,
          output_feature_dimension = 1, output_spatial_dimensions = [2]>,
        feature_group_count = 1 : i64, batch_group_count = 1 : i64
      } : ($a, $b, tensor<1x2xi64>) -> $r"""
    x, w = whole(1, 2, 4), whole(2, 2, 3)
    gives(body, [x, w], [convolve(x, w, pad=(1, 2))])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (convolution(features=2), "has 2 features, but the kernel takes 4"),
        (convolution(features=3), "3 groups do not divide"),
        (convolution("stride = [0]"), "must be positive"),
        (convolution(layouts="[b, f, 1]x[o, i, 0]->[b, f, 0]"), "the input's layout must name"),
    ],
)
def test_invalid_convolutions_are_refused(refuses, body, words):
    refuses(body, "1x2x4xf32 4x2x3xf32", "1x4x2xf32", words)
