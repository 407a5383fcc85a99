"""The CPU engine's arithmetic against NumPy and SciPy, and its threads and loops."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from playwright.sync_api import Error
from scipy import special

from compiler_bridge.ir.dense import representable
from compiler_bridge.ir.folding import fold
from tests.cpu.engine import CpuEngine

RANDOM = np.random.default_rng(0)
REALS = np.concatenate([RANDOM.normal(size=200) * scale for scale in (1e-6, 0.5, 4, 20)])
UNARY = {
    "math.erf": special.erf,
    "math.erfc": special.erfc,
    "core.erf_inv": special.erfinv,
    "core.lgamma": special.gammaln,
    "core.digamma": special.digamma,
    "core.bessel_i1e": special.i1e,
    "math.roundeven": np.rint,
    "math.expm1": np.expm1,
}
COMPLEX = ["sqrt", "exp", "expm1", "log", "log1p", "sin", "cos", "tan", "tanh"]
INTEGER = "addi muli divsi divui remsi ceildivsi floordivsi shli shrsi shrui maxui minsi xori"


@pytest.fixture(scope="module")
def cpu(browser):
    with browser.new_page() as page:
        yield CpuEngine(page)


def elementwise(name, dtype, arity=1):
    type_, names = f"tensor<?x{dtype}>", ["%a", "%b"][:arity]
    return f"""func.func @main({", ".join(f"{x}: {type_}" for x in names)}) -> {type_} {{
      %r = {name} {", ".join(names)} : {type_}
      return %r : {type_}
    }}"""


@pytest.mark.parametrize("name", UNARY)
def test_f64_functions_have_twelve_digits(cpu, name):
    x = np.append(REALS, [0.5, 1.5, 2.5, np.nan])
    floor = 1e-13 if "gamma" in name else 1e-300
    assert_allclose(cpu(elementwise(name, "f64"), x)[0], UNARY[name](x), 1e-12, floor)


def test_zeta_and_polygamma(cpu):
    order, x = RANDOM.integers(2, 9, 200).astype(float), RANDOM.uniform(0.1, 30, 200)
    [zeta], [polygamma] = (
        cpu(elementwise(f"core.{name}", "f64", 2), order, x) for name in ("zeta", "polygamma")
    )
    assert_allclose(zeta, special.zeta(order, x), 1e-12)
    assert_allclose(polygamma, special.polygamma(order.astype(int), x), 1e-12)


@pytest.mark.parametrize("name", COMPLEX)
def test_complex_functions(cpu, name):
    z = REALS[200:] + 1j * RANDOM.permutation(REALS[200:])
    [found] = cpu(elementwise(f"complex.{name}", "complex<f64>"), z)
    assert_allclose(found, getattr(np, name)(z), 1e-12)


@pytest.mark.parametrize("bits", [8, 32, 64])
@pytest.mark.parametrize("name", INTEGER.split())
def test_integers_are_those_of_the_constant_folder(cpu, name, bits):
    dtype, name = f"i{bits}", f"arith.{name}"
    edges = [representable(x, dtype) for x in (0, 1, -1, 7, -7, bits, 2 ** (bits - 1), 3**40)]
    a, b = (grid.ravel().tolist() for grid in np.meshgrid(edges, edges))
    wanted = [fold(name, pair, [dtype] * 2, [dtype], {})[0] for pair in zip(a, b, strict=True)]
    assert cpu(elementwise(name, dtype, 2), a, b)[0].tolist() == wanted


def test_a_long_sum_keeps_its_low_bits(cpu):
    source = """func.func @main(%x: tensor<?xf32>, %zero: tensor<f32>) -> tensor<f32> {
      %sum = linalg.reduce { arith.addf } ins(%x : tensor<?xf32>) outs(%zero : tensor<f32>)
        dimensions = [0]
      return %sum : tensor<f32>
    }"""
    assert_allclose(cpu(source, np.full(10**6, 0.1), 5)[0], 1e5 + 5, 2e-5)


def test_a_loop_that_swaps_its_values(cpu):
    source = """func.func @main(%x: tensor<2xi64>) -> tensor<2xi64> {
      %r = tensor.generate {
      ^body(%i: index):
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c90 = arith.constant 90 : index
        %first = tensor.extract %x[%i] : tensor<2xi64>
        %end:2 = scf.for %k = %c0 to %c90 step %c1
            iter_args(%a = %first, %b = %first) -> (i64, i64) {
          %sum = arith.addi %a, %b : i64
          scf.yield %sum, %a : i64, i64
        }
        tensor.yield %end#0 : i64
      } : tensor<2xi64>
      return %r : tensor<2xi64>
    }"""
    assert cpu(source, [1, -1])[0].tolist() == [7540113804746346429, -7540113804746346429]


TREE_SUM = """!tile = memref<8xi32, #gpu.address_space<workgroup>>
func.func @main(%x: memref<2x8xi32>, %sums: memref<2xi32>, %total: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%g, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
      threads(%t, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1) workgroup(%tile : !tile) {
    %own = memref.load %x[%g, %t] : memref<2x8xi32>
    memref.store %own, %tile[%t] : !tile
    scf.for %round = %c0 to %c3 step %c1 {
      gpu.barrier
      %half = arith.shrui %c4, %round : index
      %active = arith.cmpi ult, %t, %half : index
      scf.if %active {
        %u = arith.addi %t, %half : index
        %p = memref.load %tile[%t] : !tile
        %q = memref.load %tile[%u] : !tile
        %s = arith.addi %p, %q : i32
        memref.store %s, %tile[%t] : !tile
      }
    }
    gpu.barrier
    %sum = memref.load %tile[%c0] : !tile
    memref.store %sum, %sums[%g] : memref<2xi32>
    %old = memref.atomic_rmw addi %own, %total[%c0] : (i32, memref<1xi32>) -> i32
    gpu.terminator
  }
  return
}"""


def test_threads_with_barriers_in_a_loop_and_an_atomic(cpu):
    sums, total = cpu(TREE_SUM, np.arange(16).reshape(2, 8), [0, 0], [0])
    assert_array_equal([*sums, *total], [28, 92, 120])


def test_sizes_that_differ_are_refused(cpu):
    with pytest.raises(Error, match=r"line 2: .*\(a\) is 2 and .*\(b\) is 3"):
        cpu(elementwise("arith.addf", "f32", 2), [1, 2], [1, 2, 3])


def test_four_bit_integers_and_eight_bit_floats_wrap_and_round(cpu):
    assert cpu(elementwise("stablehlo.add", "ui4", 2), [9, 15], [3, 2])[0].tolist() == [12, 1]
    assert cpu(elementwise("arith.addi", "i4", 2), [7, -8], [1, 3])[0].tolist() == [-8, -5]
    assert cpu(elementwise("arith.addf", "f8E4M3FN", 2), [16], [1.5])[0].tolist() == [18]


def test_sums_of_products_over_two_axes_at_any_stride(cpu):
    source = """func.func @main(%a: tensor<?x3x4xf32>, %b: tensor<4x5x3xf32>) -> tensor<?x5xf32> {
      %c = stablehlo.dot_general %a, %b, contracting_dims = [1, 2] x [2, 0]
        : (tensor<?x3x4xf32>, tensor<4x5x3xf32>) -> tensor<?x5xf32>
      return %c : tensor<?x5xf32>
    }"""
    a, b = RANDOM.integers(-9, 9, (2, 3, 4)), RANDOM.integers(-9, 9, (4, 5, 3))
    assert_array_equal(cpu(source, a, b)[0], np.einsum("ijk,klj->il", a, b))
