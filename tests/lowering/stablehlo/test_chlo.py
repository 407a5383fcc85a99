import numpy as np
import pytest
from scipy import special

X = np.float32([0.125, 0.5, 0.875])


@pytest.mark.parametrize(
    "functions",
    [
        {"asin": np.arcsin, "acos": np.arccos, "atan": np.arctan, "tan": np.tan},
        {"sinh": np.sinh, "cosh": np.cosh, "asinh": np.arcsinh, "atanh": np.arctanh},
        {"erf": special.erf, "erfc": special.erfc, "erf_inv": special.erfinv, "square": np.square},
        {"lgamma": special.gammaln, "digamma": special.digamma, "bessel_i1e": special.i1e},
    ],
    ids=lambda functions: next(iter(functions)),
)
def test_special_functions(gives, functions):
    lines = [
        f"%{r} = chlo.{name} %a : $a -> $a" for r, name in zip("rstu", functions, strict=False)
    ]
    gives("\n".join(lines), [X], [f(X) for f in functions.values()], 1e-5)


def test_functions_of_two_operands(gives):
    body = """%r = chlo.zeta %a, %b : $a, $b -> $a
              %s = chlo.polygamma %a, %b : $a, $b -> $a"""
    n = np.float32([2, 3, 4])
    gives(body, [n, X], [special.zeta(n, X), np.float32(special.polygamma(n, X))], 1e-4)
    gives("%r = chlo.next_after %a, %b : $a, $b -> $a", [X, n], [np.nextafter(X, n)])


def test_high_products_follow_signs(gives):
    body = """%r = chlo.mulhi %a, %a : $a, $a -> $a
              %s = chlo.mulhi %b, %b : $b, $b -> $b"""
    gives(
        body, [np.int8([-128, -1]), np.uint8([128, 255])], [np.int8([64, 0]), np.uint8([64, 254])]
    )


def test_infinities(gives):
    body = """%r = chlo.is_inf %a : $a -> $r
              %s = chlo.is_pos_inf %a : $a -> $r
              %t = chlo.is_neg_inf %a : $a -> $r"""
    x = np.float32([np.inf, -np.inf, np.nan, 1])
    gives(body, [x], [np.isinf(x), np.isposinf(x), np.isneginf(x)])


def test_conjugates_squares_and_constants(gives):
    body = """%r = chlo.conj %a : $a -> $a
              %s = chlo.square %a : $a -> $a
              %t = "chlo.constant_like"(%a) {value = 2.5 : f32} : ($a) -> $t
              %u = chlo.constant dense<[1, 2]> : $u"""
    z = np.complex64([1 + 2j, -3j])
    gives(body, [z], [z.conj(), z * z, np.float32([2.5, 2.5]), np.int32([1, 2])])


def test_broadcasting(gives, whole):
    body = """
      %r = chlo.broadcast_subtract %a, %b : ($a, $b) -> $r
      %s = chlo.broadcast_multiply %b, %r {broadcast_dimensions = array<i64: 0>} : ($b, $r) -> $r
      %t = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction LT>}
        : ($a, $b) -> $t
      %u = chlo.broadcast_select %t, %a, %b : ($t, $a, $b) -> $r"""
    x, y = whole(3, 1), whole(3)
    gives(body, [x, y], [x - y, y[:, None] * (x - y), x < y, np.minimum(x, y)])


def test_top_k_is_stable_and_puts_nan_first(gives):
    body = "%r, %s = chlo.top_k(%a, k = 3) : $a -> ($r, $s)"
    x = np.float32([2, np.nan, 7, 7, 1])
    gives(body, [x], [np.float32([np.nan, 7, 7]), np.int32([1, 2, 3])])


def ragged_dot(numbers):
    return f"""%r = "chlo.ragged_dot"(%a, %b, %c) {{ragged_dot_dimension_numbers =
                 #chlo.ragged_dot<lhs_contracting_dimensions = [1], {numbers}>}}
                 : ($a, $b, $c) -> $r"""


def test_ragged_rows_meet_their_own_group(gives, whole):
    body = ragged_dot(
        "rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]"
    )
    x, w = whole(6, 4), whole(3, 4, 2)
    expected = np.vstack([x[:2] @ w[0], x[2:5] @ w[2], np.float32([[0, 0]])])
    gives(body, [x, w, np.int32([2, 0, 3])], [expected])


def test_a_ragged_contraction_gives_a_result_for_each_group(gives, whole):
    body = ragged_dot("rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]")
    x, y = whole(3, 5), whole(5, 2)
    gives(body, [x, y, np.int64([2, 3])], [np.stack([x[:, :2] @ y[:2], x[:, 2:] @ y[2:]])])


def test_scan_backwards(gives, whole):
    body = """
      %r, %s = chlo.scan (%a) inits (%b) dimension = 1 attributes {is_reverse = true} {
        ^bb0(%x: $b, %carry: $b):
          %sum = stablehlo.add %x, %carry : $b
          stablehlo.return %sum, %sum : $b, $b
      } : ($a, $b) -> ($a, $b)"""
    x, start = whole(2, 5), whole(2)
    gives(body, [x, start], [x[:, ::-1].cumsum(1)[:, ::-1] + start[:, None], x.sum(1) + start])
