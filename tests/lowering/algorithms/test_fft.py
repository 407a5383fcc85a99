import numpy as np
import pytest

RANDOM = np.random.default_rng(0)


def transform(kind, x, wanted, lengths):
    given, result = (
        f"tensor<{'x'.join(map(str, y.shape))}x{'complex<f32>' if np.iscomplexobj(y) else 'f32'}>"
        for y in (x, wanted)
    )
    return f"""
    func.func @main(%x: {given}) -> {result} {{
      %0 = stablehlo.fft %x, type = {kind}, length = {list(lengths)} : ({given}) -> {result}
      return %0 : {result}
    }}"""


def noise(*shape):
    return RANDOM.standard_normal((*shape, 2), np.float32).view(np.complex64)[..., 0]


def assert_transforms(run, kind, x, wanted, lengths):
    [result] = run(transform(kind, x, wanted, lengths), x)
    np.testing.assert_allclose(result, wanted, rtol=0, atol=1e-6 * np.abs(wanted).max())


def test_there_is_one_pass_for_each_radix_and_no_sine(filecheck):
    x = noise(4096)
    checks = """
        // CHECK-NOT: math.sin
        // CHECK-COUNT-3: core.reduce
        // CHECK-NOT: core.reduce
    """
    filecheck(transform("FFT", x, x, [4096]) + checks, ["lower-to-core"], opt_level=0)


# One pass, mixed radices, a large prime radix, a table of two levels, and Bluestein's method.
@pytest.mark.parametrize("length", [1, 7, 210, 3 * 61, 2048, 67, 2 * 521])
def test_any_length(run, length):
    x = noise(2, length)
    assert_transforms(run, "FFT", x, np.fft.fft(x.astype(complex)), [length])


def test_inverse_over_three_axes(run):
    x = noise(2, 3, 71, 4)
    assert_transforms(run, "IFFT", x, np.fft.ifftn(x.astype(complex), axes=(1, 2, 3)), [3, 71, 4])


@pytest.mark.parametrize("length", [9, 100])
def test_real_transforms(run, length):
    x, half = noise(5, length).real.copy(), noise(5, length // 2 + 1)
    assert_transforms(run, "RFFT", x, np.fft.rfft2(x.astype(float)), x.shape)
    assert_transforms(run, "IRFFT", half, np.fft.irfft2(half.astype(complex), x.shape), x.shape)
