import itertools

import numpy as np
import pytest

RANDOM = np.random.default_rng(0)
MATRICES = "tensor<2x5x5xcomplex<f32>>"


def noise(*shape):
    return (RANDOM.standard_normal(shape) + 1j * RANDOM.standard_normal(shape)).astype(np.complex64)


def cholesky(type, lower):
    return f"""
    func.func @main(%a: {type}) -> {type} {{
      %0 = stablehlo.cholesky %a, lower = {str(lower).lower()} : {type}
      return %0 : {type}
    }}"""


def with_rubbish_in_the_other_triangle(a, lower):
    kept = np.tri(a.shape[-1], dtype=bool)
    return np.where(kept if lower else kept.T, a, np.nan)


def test_elimination_is_a_counted_loop(filecheck):
    checks = """
        // CHECK: core.repeat
        // CHECK-NEXT: core.generic
        // CHECK: math.sqrt
    """
    filecheck(cholesky("tensor<50x50xf32>", True) + checks, ["lower-to-core"])


@pytest.mark.parametrize("lower", [True, False])
def test_cholesky_reads_one_triangle(run, lower):
    x = noise(2, 5, 9)
    a = x @ x.conj().mT
    [factor] = run(cholesky(MATRICES, lower), with_rubbish_in_the_other_triangle(a, lower))
    np.testing.assert_allclose(factor, np.linalg.cholesky(a, upper=not lower), atol=1e-5)


def test_cholesky_of_any_size(run):
    x = RANDOM.standard_normal((40, 90), np.float32)
    [factor] = run(cholesky("tensor<?x?xf32>", True), x @ x.T)
    np.testing.assert_allclose(factor, np.linalg.cholesky(x @ x.T), atol=1e-5)


def test_cholesky_of_an_indefinite_matrix_has_a_nan(run):
    assert np.isnan(run(cholesky("tensor<2x2xf32>", True), np.float32([[1, 2], [2, 1]]))[0][1, 1])


@pytest.mark.parametrize(
    ("left", "lower", "transpose"),
    list(itertools.product([True, False], [True, False], ["NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"])),
)
def test_triangular_solve(run, left, lower, transpose):
    unit = left != lower
    a = (np.tril if lower else np.triu)(noise(2, 5, 5) / 3 + np.eye(5, dtype=np.float32) * 2)
    rhs = noise(2, 5, 3) if left else noise(2, 3, 5)
    sides = f"tensor<{'x'.join(map(str, rhs.shape))}xcomplex<f32>>"
    flags = f"left_side = {left}, lower = {lower}, unit_diagonal = {unit}".lower()
    source = f"""
    func.func @main(%a: {MATRICES}, %b: {sides}) -> {sides} {{
      %0 = "stablehlo.triangular_solve"(%a, %b)
          {{{flags}, transpose_a = #stablehlo<transpose {transpose}>}}
          : ({MATRICES}, {sides}) -> {sides}
      return %0 : {sides}
    }}"""
    [x] = run(source, with_rubbish_in_the_other_triangle(a, lower), rhs)
    if unit:
        a = np.where(np.eye(5), 1, a)
    a = {"NO_TRANSPOSE": a, "TRANSPOSE": a.mT, "ADJOINT": a.conj().mT}[transpose]
    np.testing.assert_allclose(a @ x if left else x @ a, rhs, atol=1e-5)
