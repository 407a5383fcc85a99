"""How the ops' attributes reach the shared algorithms, which have tests of their own."""

import numpy as np
import pytest


def sort(comparison, attributes=""):
    return f"""%r = "stablehlo.sort"(%a) ({{
                 ^bb0(%x: tensor<f32>, %y: tensor<f32>):
                   %before = stablehlo.compare {comparison}
                     : (tensor<f32>, tensor<f32>) -> tensor<i1>
                   stablehlo.return %before : tensor<i1>
               }}) {{{attributes}}} : ($a) -> $a"""


def test_sort_takes_the_last_axis_unless_told(gives, whole):
    x = whole(4, 5)
    gives(sort("LT, %y, %x"), [x], [-np.sort(-x)])
    gives(sort("LT, %x, %y, TOTALORDER", "dimension = -2"), [x], [np.sort(x, 0)])


def test_a_bare_float_comparison_loses_no_element_to_nan(gives):
    x = np.float32([3, np.nan, 1, 2, np.nan, 0])
    gives(sort("LT, %x, %y"), [x], [np.sort(x)])


def test_the_four_fourier_transforms(gives, whole):
    body = """%r = stablehlo.fft %a, type = RFFT, length = [3, 5] : ($a) -> $r
              %s = stablehlo.fft %r, type = IRFFT, length = [3, 5] : ($r) -> $a
              %t = stablehlo.fft %r, type = FFT, length = [3] : ($r) -> $r
              %u = "stablehlo.fft"(%t) {fft_type = #stablehlo<fft_type IFFT>,
                                        fft_length = array<i64: 3>} : ($r) -> $r"""
    x = whole(2, 3, 5)
    spectrum = np.fft.rfft2(x)
    gives(body, [x], [spectrum, x, np.fft.fft(spectrum), spectrum], 1e-4)


def test_cholesky_is_upper_unless_told_and_a_solve_can_take_the_adjoint(gives):
    body = """%r = stablehlo.cholesky %a : $a
              %s = stablehlo.cholesky %a, lower = true : $a
              %t = "stablehlo.triangular_solve"(%s, %a) {left_side = false, lower = true,
                unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>}
                : ($a, $a) -> $a"""
    factor = np.complex64([[2, 0], [1 + 1j, 3]])
    gives(body, [factor @ factor.conj().T], [factor.conj().T, factor, factor], 1e-5)


def test_a_state_of_words_and_float_output_hold_the_same_bits(run):
    source = """
      func.func @main(%wide: tensor<2xui64>, %words: tensor<4xui32>)
          -> (tensor<2xui64>, tensor<6xui32>, tensor<4xui32>, tensor<6xf32>) {
        %0:2 = stablehlo.rng_bit_generator %wide, algorithm = PHILOX
          : (tensor<2xui64>) -> (tensor<2xui64>, tensor<6xui32>)
        %1:2 = stablehlo.rng_bit_generator %words, algorithm = DEFAULT
          : (tensor<4xui32>) -> (tensor<4xui32>, tensor<6xf32>)
        return %0#0, %0#1, %1#0, %1#1
          : tensor<2xui64>, tensor<6xui32>, tensor<4xui32>, tensor<6xf32>
      }"""
    state = np.uint64([2**40 + 1, 7])
    following, bits, words, floats = run(source, state, state.view(np.uint32))
    assert following.tolist() == words.view(np.uint64).tolist() == [2**40 + 1, 9]
    assert bits.tolist() == floats.view(np.uint32).tolist()


@pytest.mark.parametrize(
    ("distribution", "dtype", "mean", "variance"),
    [("UNIFORM", "f32", 4, 16 / 12), ("UNIFORM", "i32", 3.5, 15 / 12), ("NORMAL", "f32", 2, 36)],
)
def test_rng_has_the_moments_of_its_distribution(run, distribution, dtype, mean, variance):
    source = f"""
      func.func @main(%a: tensor<{dtype}>, %b: tensor<{dtype}>) -> tensor<40000x{dtype}> {{
        %shape = stablehlo.constant dense<40000> : tensor<1xi64>
        %r = stablehlo.rng %a, %b, %shape, distribution = {distribution}
          : (tensor<{dtype}>, tensor<{dtype}>, tensor<1xi64>) -> tensor<40000x{dtype}>
        return %r : tensor<40000x{dtype}>
      }}"""
    (x,) = run(source, *(np.array(n, dtype[0] + "4") for n in (2, 6)))
    assert abs(x.mean() - mean) < 4 * np.sqrt(variance / x.size)
    assert x.var() == pytest.approx(variance, rel=0.03)
