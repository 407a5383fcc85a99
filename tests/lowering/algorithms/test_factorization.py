import numpy as np
import pytest
import scipy.linalg

from tests.kernels import arrays

SHAPES = [(3, 3), (40, 37), (4, 6)]


def matrices(rows, columns):
    """An ordinary one, one with a column of zeros, and one whose squares would vanish."""
    [a] = arrays((3, rows, columns))
    a[1, :, 0] = 0
    a[2] *= 2.0**-80
    return a


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-4 * np.abs(expected).max())


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")
@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_lu_pivots_as_lapack_does(run, rows, columns):
    results = f"!a, tensor<3x{min(rows, columns)}xi32>, tensor<3x{rows}xi32>"
    source = f"""!a = tensor<3x{rows}x{columns}xf32>
    func.func @main(%a: !a) -> ({results}) {{
      %r:3 = stablehlo.custom_call @LuDecomposition(%a) : (!a) -> ({results})
      return %r#0, %r#1, %r#2 : {results}
    }}"""
    batch = matrices(rows, columns)
    for a, packed, pivots, order in zip(batch, *run(source, batch), strict=True):
        expected, swaps = scipy.linalg.lu_factor(a)
        assert pivots.tolist() == swaps.tolist()
        assert_close(packed, expected)
        lower = np.tril(packed, -1)[:, : len(swaps)] + np.eye(rows, len(swaps))
        assert_close(lower @ np.triu(packed)[: len(swaps)], a[order])


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_qr_has_lapacks_signs(run, rows, columns):
    count = min(rows, columns)
    source = f"""!a = tensor<3x{rows}x{columns}xf32>
    !q = tensor<3x{rows}x{count}xf32>
    !t = tensor<3x{count}xf32>
    func.func @main(%a: !a) -> (!q, !a) {{
      %r:2 = stablehlo.custom_call @Qr(%a) : (!a) -> (!a, !t)
      %v = stablehlo.slice %r#0 [0:3, 0:{rows}, 0:{count}] : (!a) -> !q
      %q = stablehlo.custom_call @ProductOfElementaryHouseholderReflectors(%v, %r#1)
        : (!q, !t) -> !q
      return %q, %r#0 : !q, !a
    }}"""
    batch = matrices(rows, columns)
    for a, q, packed in zip(batch, *run(source, batch), strict=True):
        expected = np.linalg.qr(a)
        assert_close(q, expected.Q)
        assert_close(np.triu(packed)[:count], expected.R)
