import numpy as np
import pytest

from tests.kernels import arrays, assert_close, module


def transposed_convolution(x_shape, w_shape, stride, before, after):
    """The source, for channels first and one spatial axis."""
    length = (x_shape[2] - 1) * stride + 1 + before + after - w_shape[2] + 1

    def build(f, x, w):
        text = (
            f"stablehlo.convolution({x.name}, {w.name}) dim_numbers = [b, f, 0]x[o, i, 0]->"
            f"[b, f, 0], window = {{pad = [[{before}, {after}]], lhs_dilate = [{stride}]}} "
            "{batch_group_count = 1 : i64, feature_group_count = 1 : i64}"
        )
        return f.op(text, [x, w], (x_shape[0], w_shape[0], length))

    return module(build, x_shape, w_shape)


def test_each_phase_sums_only_its_own_taps(filecheck):
    checks = """
    // CHECK: core.generic (i0 < 2, i1 < 7, i2 < 6, i2_1 < 4)
    // CHECK: core.reduce (k0 < 5, k1 < 2)
    // CHECK-NOT: arith.cmpi eq
    """
    filecheck(
        transposed_convolution((2, 5, 6), (7, 5, 8), 4, 5, 5) + checks, ["skip-inserted-zeros"]
    )


@pytest.mark.parametrize(
    ("channels", "window", "stride", "before", "after"),
    [
        (24, 4, 2, 2, 2),
        (24, 3, 2, 1, 2),
        (3, 7, 3, 4, 4),
        (3, 2, 2, 1, 1),
        (3, 2, 4, 1, 3),
        (1, 2, 2, 1, 1),
        (3, 3, 2, 1, 1),
    ],
)
def test_the_sums_are_unchanged(run, channels, window, stride, before, after):
    x, w = arrays((2, channels, 36), (17, channels, window))
    spread = np.zeros((2, channels, 35 * stride + 1), np.float32)
    spread[..., ::stride] = x
    padded = np.pad(spread, [(0, 0), (0, 0), (before, after)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, window, 2)
    source = transposed_convolution(x.shape, w.shape, stride, before, after)
    assert_close(run(source, x, w)[0], np.einsum("bcik,ock->boi", windows, w))
