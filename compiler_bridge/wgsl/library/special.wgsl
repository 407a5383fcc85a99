// The special functions, none of which WGSL has.

// Beyond 1 the polynomial is log erfc, so that exp's error hardly shows.
fn erf_finite(x: f32) -> f32 {
  let a = min(abs(x), 4.0);
  let s = a * a;
  let high = -0.026855126 + s * (0.005190734 + s * (-0.00080307614 + s * 7.920368e-5));
  let near = a * (1.1283792 + s * (-0.3761263 + s * (0.11283618 + s * high)));
  let t = a - 1.0;
  let tail = -0.04056361 + t * (0.008459877 + t * -0.00092713087);
  let far = 1.0 - exp(-1.8496058 + t * (-2.638945 + t * (-0.8433673 + t * tail)));
  return copysign(select(far, near, a < 1.0), x);
}

fn erf(x: f32) -> f32 {
  return keep_nan(x, erf_finite(x));
}

// The polynomial is (1 + 2 a) e^(a^2) erfc(a), which stays between 1 and 1.3.
fn erfc(x: f32) -> f32 {
  let a = min(abs(x), 10.0);
  let t = (a - 2.0) / (a + 2.0);
  var p = 0.0013140799 + t * (-0.0012379728 + t * -0.00040456344);
  p = 0.1640546 + t * (-0.05420747 + t * (-0.008057982 + t * (0.008640233 + t * p)));
  p = 1.2769784 + t * (-0.092763916 + t * (-0.16603096 + t * p));
  let square = two_product(a, a);
  let gaussian = exp_finite(-square.x) * (1.0 - square.y);
  let result = gaussian * divide(p, 1.0 + 2.0 * a);
  return keep_nan(x, select(select(result, 2.0 - result, x < 0.0), 1.0 - erf_finite(x), a < 0.25));
}

// Polynomials in -log(1 - x^2) and, for the tails, in its root: the form that Giles proposed.
fn erf_inv(x: f32) -> f32 {
  let w = -log_finite(one_minus_square(x));
  var p: f32;
  if (w < 5.0) {
    let t = w - 2.5;
    p = -3.5221578e-6 + t * (4.6020998e-7 + t * (2.806422e-8 + t * -8.258577e-9));
    p = -0.0012527547 + t * (0.00021857176 + t * (-4.9444097e-6 + t * p));
    p = 1.5014094 + t * (0.24664028 + t * (-0.0041776625 + t * p));
  } else {
    let t = sqrt(w) - 3.0;
    p = 0.0013495291 + t * (9.864567e-5 + t * -0.00019757106);
    p = -0.007623023 + t * (0.005736682 + t * (-0.0036714762 + t * p));
    p = 2.8329768 + t * (1.0016742 + t * (0.009440073 + t * p));
  }
  let result = copysign(select(p * x, infinity(), magnitude_bits(x) == 0x3f800000u), x);
  return nan_if(magnitude_bits(x) > 0x3f800000u, result);
}

// The polynomial is the function over a / (1 + a)^1.5, which it resembles at both ends.
fn bessel_i1e(x: f32) -> f32 {
  let a = abs(x);
  let near = min(a, 1e10);
  let t = (near - 5.0) / (near + 5.0);
  var p = -0.007661835 + t * (-0.014440141 + t * (0.0013659294 + t * 0.0024918548));
  p = -0.020139106 + t * (-0.073681 + t * (0.018056395 + t * (0.039836865 + t * p)));
  p = 0.1586572 + t * (-0.117561325 + t * (-0.03365059 + t * (0.116264544 + t * p)));
  p = 0.098478995 + t * (-0.019385222 + t * (-0.08389668 + t * p));
  p = 0.48197803 + t * (-0.14777166 + t * p);
  return keep_nan(x, copysign(p * (near / (1.0 + near)) * inverseSqrt(1.0 + a), x));
}

// log gamma(2 + t), for |t| up to 1/2.
fn lgamma_near_two(t: f32) -> f32 {
  var p = -0.0010827809 + t * (0.0005854505 + t * (-0.00045956203 + t * -4.4910466e-5));
  p = 0.020581404 + t * (-0.007402334 + t * (0.0028785355 + t * p));
  return t * (0.42278433 + t * (0.32246703 + t * (-0.06735147 + t * p)));
}

// Stirling's series from 8 on. Below, gamma(x + 1) = x gamma(x) leads to the polynomial.
fn lgamma_positive(x: f32) -> f32 {
  if (x >= 8.0) {
    let r = 1.0 / x;
    let series = r * (1.0 / 12.0 - r * r * (1.0 / 360.0 - r * r / 1260.0));
    return (x - 0.5) * opaque(log_finite(x) - 1.0) + (0.41893853 + series);
  }
  let n = round(x);
  let t = opaque(x - n);
  if (n < 2.0) {
    return lgamma_near_two(t) - log1p(t) - select(0.0, log_finite(x), n == 0.0);
  }
  var factors = 1.0f;
  for (var k = 2.0f; k < n; k += 1.0) {
    factors *= t + k;
  }
  return lgamma_near_two(t) + log_finite(factors);
}

// Whether x is one of 0, -1, -2 and so on.
fn is_gamma_pole(x: f32) -> bool {
  return is_whole(x) & (has_sign(x) | is_zero(x));
}

fn lgamma(x: f32) -> f32 {
  if (!is_finite(x) || is_gamma_pole(x)) {
    return keep_nan(x, infinity());
  }
  let positive = lgamma_positive(abs(x));
  if (x > 0.0 || x > -1e-8) {
    return positive;
  }
  return -log_finite(cos_sin_pi(x).y * x * 0.31830987) - positive;
}

// The asymptotic series from 8 on. Below, digamma(x + 1) = digamma(x) + 1 / x leads to a
// polynomial from 1 to 2, out of which the root is factored.
fn digamma_positive(x: f32) -> f32 {
  if (x >= 8.0) {
    let s = 1.0 / (x * x);
    return log_f32(x) - (0.5 / x + s * (1.0 / 12.0 - s * (1.0 / 120.0 - s / 252.0)));
  }
  let f = opaque(x - floor(x));
  var steps = select(0.0, -1.0 / x, x < 1.0);
  for (var k = 1.0f; k < floor(x); k += 1.0) {
    steps += 1.0 / (f + k);
  }
  let t = f - 0.5;
  var p = 0.0020899796 + t * (-8.861307e-5 + t * (0.0003568485 + t * -0.0014693724));
  p = -0.06280796 + t * (0.017936239 + t * (-0.006032955 + t * p));
  p = 1.4265838 + t * (0.31561473 + t * p);
  return (opaque(f - 0x1.d8b618p-2f) - 1.243815e-8) * p / (1.0 + f) + steps;
}

fn digamma(x: f32) -> f32 {
  if (is_nan(x) || is_gamma_pole(x) || (has_sign(x) && is_inf(x))) {
    return not_a_number();
  }
  let point = cos_sin_pi(x);
  let reflection = select(0.0, 3.1415927 * point.x / point.y, x < 0.0);
  return digamma_positive(select(x, 1.0 - x, x < 0.0)) - reflection;
}

// Hurwitz's zeta for q > 0: nine terms, and Euler and Maclaurin's formula for the rest.
fn zeta_positive(s: f32, q: f32) -> f32 {
  var sum = 0.0f;
  var term = 0.0f;
  for (var k = 0; k <= 9; k++) {
    sum += term;
    term = pow_magnitude(q + f32(k), -s);
  }
  let a = q + 9.0;
  let r = 1.0 / (a * a);
  var series = 1.0 - (s + 7.0) * (s + 8.0) * r / 39.6;
  series = 1.0 - (s + 5.0) * (s + 6.0) * r / 40.0 * series;
  series = 1.0 - (s + 3.0) * (s + 4.0) * r / 42.0 * series;
  series = 1.0 - (s + 1.0) * (s + 2.0) * r / 60.0 * series;
  let correction = select(term * (0.5 + s / (12.0 * a) * series), 0.0, term == 0.0);
  return sum + (pow_magnitude(a, 1.0 - s) / (s - 1.0) + correction);
}

fn zeta(s: f32, q: f32) -> f32 {
  if (either_nan(s, q) || s < 1.0) {
    return not_a_number();
  }
  if (s == 1.0) {
    return infinity();
  }
  if (q > 0.0) {
    return zeta_positive(s, q);
  }
  if (!is_whole(s) || !is_finite(q) || is_whole(q)) {
    return nan_if(!is_whole(s) | is_odd(s), infinity());
  }
  // The terms with a negative base are the difference of two sums with a positive one.
  let negative = zeta_positive(s, ceil(q) - q) - zeta_positive(s, 1.0 - q);
  return zeta_positive(s, q - floor(q)) + negate_if(negative, is_odd(s));
}

fn polygamma(n: f32, x: f32) -> f32 {
  if (!is_whole(n) || n < 0.0) {
    return not_a_number();
  }
  if (n == 0.0) {
    return digamma(x);
  }
  var result = zeta(n + 1.0, x);
  for (var k = 2.0f; k <= min(n, 64.0); k += 1.0) {
    result *= k;
  }
  return negate_if(result, !is_odd(n));
}
