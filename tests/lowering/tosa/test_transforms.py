import numpy as np
import pytest

from tests.lowering.tosa.programs import normal


def parts(z):
    return z.real.astype(np.float32), z.imag.astype(np.float32)


@pytest.mark.parametrize("inverse", [False, True])
def test_fft2d_is_never_scaled(check, inverse):
    real, imaginary = normal(2, 2, 4, 8)
    z = real + 1j * imaginary
    wanted = np.fft.ifft2(z) * 32 if inverse else np.fft.fft2(z)
    flag = f"{{inverse = {str(inverse).lower()}}}"
    check("fft2d", [real, imaginary], *parts(wanted), attributes=flag)


def test_rfft2d(check):
    x = normal(2, 4, 8)
    check("rfft2d", [x], *parts(np.fft.rfft2(x)))
