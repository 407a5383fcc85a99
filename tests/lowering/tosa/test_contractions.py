import numpy as np
import pytest

from tests.lowering.tosa.programs import integers, normal, single_op

NO_ZERO_POINTS = [(0.0, "f32"), (0.0, "f32")]
WINDOW = "pad([1, 2, 0, 1]) stride([2, 1]) dilation([1, 2]) acc_type(f32)"


def convolved(x, weight, pads, strides, dilations):
    """Adds a shifted copy of the input for each tap."""
    x = np.pad(x, [(0, 0), *pads, (0, 0)])
    total = 0
    for tap in np.ndindex(weight.shape[1:-1]):
        axes = zip(tap, x.shape[1:], weight.shape[1:], strides, dilations, strict=False)
        view = [slice(k * d, n - (size - 1 - k) * d, s) for k, n, size, s, d in axes]
        total = total + x[:, *view] @ weight[:, *tap].T
    return total


def windowed(x, weight):
    return convolved(x, weight, [(1, 2), (0, 1)], [2, 1], [1, 2])


def test_a_convolution_is_a_sum_of_products(filecheck):
    x, weight, bias = normal(1, 6, 6, 2), normal(4, 3, 2, 2), normal(4)
    source = single_op("conv2d", [x, weight, bias, *NO_ZERO_POINTS], [windowed(x, weight)], WINDOW)
    checks = """
        // CHECK: core.reduce
        // CHECK-COUNT-2: core.load
        // CHECK-NEXT: arith.mulf
        // CHECK-NEXT: arith.addf
    """
    filecheck(source + checks, ["lower-to-core"])


@pytest.mark.parametrize("biases", [1, 5])
def test_conv2d(check, biases):
    x, weight, bias = normal(2, 8, 7, 3), normal(5, 3, 2, 3), normal(biases)
    wanted = windowed(x, weight) + bias
    check("conv2d", [x, weight, bias, *NO_ZERO_POINTS], wanted, attributes=WINDOW)


def test_padding_of_a_quantised_convolution_is_the_zero_point(check):
    x, weight, bias = (
        integers(np.int8, 1, 4, 5, 3),
        integers(np.int8, 2, 3, 2, 3),
        np.int32([9, -9]),
    )
    wanted = windowed(x.astype(np.int32) + 128, weight.astype(np.int32) - 3) + bias
    window = WINDOW.replace("f32", "i32")
    check("conv2d", [x, weight, bias, (-128, "i8"), np.int8([3])], wanted, attributes=window)
    older = " {quantization_info = #tosa.conv_quant<input_zp = -128, weight_zp = 3>}"
    check("conv2d", [x, weight, bias], wanted, attributes=window + older)


def test_conv3d(check):
    x, weight, bias = normal(1, 4, 5, 3, 2), normal(3, 2, 3, 1, 2), normal(3)
    wanted = convolved(x, weight, [(1, 0), (0, 0), (0, 2)], [1, 2, 1], [2, 1, 1]) + bias
    window = "pad([1, 0, 0, 0, 0, 2]) stride([1, 2, 1]) dilation([2, 1, 1])"
    check("conv3d", [x, weight, bias, *NO_ZERO_POINTS], wanted, attributes=window)


def test_depthwise_with_a_multiplier(check):
    x, weight, bias = normal(2, 6, 5, 3), normal(3, 2, 3, 2), normal(6)
    full = np.einsum("yxcm,cd->cmyxd", weight, np.eye(3, dtype=np.float32)).reshape(6, 3, 2, 3)
    wanted = windowed(x, full) + bias
    check("depthwise_conv2d", [x, weight, bias, *NO_ZERO_POINTS], wanted, attributes=WINDOW)


def test_transpose_conv2d_with_edges_added_and_cut(check):
    x, weight, bias = normal(2, 3, 4, 2), normal(3, 3, 2, 2), normal(3)
    whole = np.zeros((2, 7, 11, 3), np.float32)
    for row, column in np.ndindex(3, 2):
        whole[:, row : row + 5 : 2, column : column + 10 : 3] += x @ weight[:, row, column].T
    wanted = np.pad(whole, [(0, 0), (1, 0), (0, 2), (0, 0)])[:, :-2, 1:] + bias
    window = "out_pad([1, -2, -1, 2]) stride([2, 3])"
    check("transpose_conv2d", [x, weight, bias, *NO_ZERO_POINTS], wanted, attributes=window)


def test_matrix_products(check):
    a, b = normal(2, 3, 5), normal(2, 5, 4)
    check("matmul", [a, b, *NO_ZERO_POINTS], a @ b)
    check("matmul_t", [a, b[:1].mT.copy(), *NO_ZERO_POINTS], a @ b[:1])
    check("fully_connected", [a[0], b[0].T.copy(), b[1, 0]], a[0] @ b[0] + b[1, 0])
    a, b = integers(np.int8, 1, 3, 5), integers(np.int8, 1, 5, 4)
    check("matmul", [a, b, (1, "i8"), (-2, "i8")], (a.astype(np.int32) - 1) @ (b + np.int32(2)))


def test_half_precision_sums_in_f32(check):
    ones = np.ones((1, 1, 3000), np.float16)
    check("matmul", [ones, ones.mT], np.float16([[[3000]]]), tolerance=0)


def test_a_window_larger_than_the_input_is_refused(refusal):
    operands = [normal(1, 2, 2, 1), normal(1, 9, 9, 1), normal(1)]
    [error] = refusal(single_op("conv2d", operands, operands[:1], WINDOW))
    assert "larger than the padded input" in error.message
