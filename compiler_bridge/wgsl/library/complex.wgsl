// A complex number is a vec2f of its real part and its imaginary part. The names are those of
// the complex dialect. The inverse functions follow Kahan, so the sign of zero picks the branch.

fn complex_create(real: f32, imaginary: f32) -> vec2f {
  return vec2(real, imaginary);
}

fn complex_re(z: vec2f) -> f32 {
  return z.x;
}

fn complex_im(z: vec2f) -> f32 {
  return z.y;
}

fn complex_add(a: vec2f, b: vec2f) -> vec2f {
  return a + b;
}

fn complex_sub(a: vec2f, b: vec2f) -> vec2f {
  return a - b;
}

fn complex_mul(a: vec2f, b: vec2f) -> vec2f {
  return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

fn complex_neg(z: vec2f) -> vec2f {
  return -z;
}

fn complex_conj(z: vec2f) -> vec2f {
  return vec2(z.x, -z.y);
}

fn complex_eq(a: vec2f, b: vec2f) -> bool {
  return ordered_eq(a.x, b.x) & ordered_eq(a.y, b.y);
}

fn complex_neq(a: vec2f, b: vec2f) -> bool {
  return !complex_eq(a, b);
}

fn complex_is_zero(z: vec2f) -> bool {
  return is_zero(z.x) & is_zero(z.y);
}

fn complex_abs(z: vec2f) -> f32 {
  return hypot(z.x, z.y);
}

fn complex_angle(z: vec2f) -> f32 {
  return atan2_f32(z.y, z.x);
}

fn larger_part(z: vec2f) -> f32 {
  return bitcast<f32>(max(magnitude_bits(z.x), magnitude_bits(z.y)));
}

// Opaque, or NVIDIA's driver moves the factor out of the sums that it keeps from overflowing.
fn scale_parts(z: vec2f, factor: f32) -> vec2f {
  return vec2(opaque(z.x * factor), opaque(z.y * factor));
}

fn divide_parts(z: vec2f, divisor: f32) -> vec2f {
  return vec2(divide(z.x, divisor), divide(z.y, divisor));
}

// Smith's division, which squares nothing. Parts near overflow are halved first.
fn complex_div(a: vec2f, b: vec2f) -> vec2f {
  if (complex_is_zero(b)) {
    return divide_parts(a, abs(b.x));
  }
  let scale = select(1.0f, 0.5f, max(larger_part(a), larger_part(b)) > 0x1p126f);
  let turn = abs(b.x) < abs(b.y);
  let top = scale_parts(select(a, vec2(a.y, -a.x), turn), scale);
  let bottom = scale_parts(select(b, vec2(b.y, -b.x), turn), scale);
  let ratio = divide(bottom.y, bottom.x);
  let scaled = vec2(top.x + top.y * ratio, top.y - top.x * ratio);
  return divide_parts(scaled, bottom.x + bottom.y * ratio);
}

fn complex_sign(z: vec2f) -> vec2f {
  let scaled = scale_parts(z, select(1.0f, 0.5f, larger_part(z) > 0x1p126f));
  return select(divide_parts(scaled, complex_abs(scaled)), z, complex_is_zero(z));
}

fn complex_sqrt(z: vec2f) -> vec2f {
  if (is_inf(z.y) || complex_is_zero(z)) {
    return vec2(abs(z.y), z.y);
  }
  let scale = select(4.0f, 0.5f, larger_part(z) > 1.0);
  let scaled = scale_parts(z, scale * scale);
  let larger = sqrt_f32(0.5 * (abs(scaled.x) + complex_abs(scaled))) / scale;
  let smaller = divide(abs(z.y), 2.0 * larger);
  let root = select(vec2(larger, smaller), vec2(smaller, larger), has_sign(z.x));
  return vec2(root.x, copysign(root.y, z.y));
}

fn complex_rsqrt(z: vec2f) -> vec2f {
  return complex_div(vec2(1.0, 0.0), complex_sqrt(z));
}

fn complex_cbrt(z: vec2f) -> vec2f {
  return cbrt(complex_abs(z)) * cos_sin(complex_angle(z) / 3.0);
}

// a * b, but a zero b wins over an infinite or undefined a.
fn times_or_zero(a: f32, b: f32) -> f32 {
  return select(a * b, negate_if(b, has_sign(a)), is_zero(b));
}

fn complex_exp(z: vec2f) -> vec2f {
  // e^x alone can overflow where its products do not.
  let excess = select(0.0, 0.5 * z.x, z.x > 88.0);
  let size = exp_f32(select(z.x, excess, z.x > 88.0));
  let point = cos_sin(z.y);
  let rest = exp_f32(excess);
  let real = opaque(size * point.x) * rest;
  let imaginary = times_or_zero(rest, opaque(times_or_zero(size, point.y)));
  return select(vec2(real, imaginary), vec2(0.0), is_inf(z.x) & has_sign(z.x));
}

fn complex_expm1(z: vec2f) -> vec2f {
  let power = complex_exp(z);
  let sine = sin_f32(0.5 * z.y);
  let near = expm1(z.x) * cos_f32(z.y) - 2.0 * sine * sine;
  return vec2(select(power.x - 1.0, near, abs(z.x) < 1.0), power.y);
}

fn complex_log(z: vec2f) -> vec2f {
  let larger = larger_part(z);
  let smaller = min(abs(z.x), abs(z.y));
  let near = 0.5 * log1p(smaller * smaller - one_minus_square(larger));
  let huge = larger > 0x1p126f;
  let size = complex_abs(scale_parts(z, select(1.0f, 0.5f, huge)));
  let far = log_f32(size) + select(0.0f, 0.6931472f, huge);
  return vec2(select(far, near, ordered_lt(abs(larger - 1.0), 0.5)), complex_angle(z));
}

fn complex_log1p(z: vec2f) -> vec2f {
  let far = complex_log(vec2(1.0 + z.x, z.y));
  let near = 0.5 * log1p(z.x * (2.0 + z.x) + z.y * z.y);
  return vec2(select(far.x, near, larger_part(z) < 0.5), far.y);
}

// Small whole powers are products, so that i^2 is -1 exactly.
fn complex_pow(z: vec2f, w: vec2f) -> vec2f {
  if (is_zero(w.y) && is_whole(w.x) && abs(w.x) <= 64.0) {
    var result = vec2(1.0f, 0.0f);
    var square = z;
    if (w.x < 0.0) {
      square = complex_div(result, z);
    }
    for (var rest = u32(abs(w.x)); rest != 0u; rest >>= 1u) {
      result = select(result, complex_mul(result, square), (rest & 1u) != 0u);
      square = complex_mul(square, square);
    }
    return result;
  }
  if (complex_is_zero(z) && w.x > 0.0) {
    return vec2(0.0);
  }
  return complex_exp(complex_mul(w, complex_log(z)));
}

fn complex_sinh(z: vec2f) -> vec2f {
  let point = cos_sin(z.y);
  return vec2(times_or_zero(point.x, sinh_f32(z.x)), times_or_zero(cosh_f32(z.x), point.y));
}

fn complex_cosh(z: vec2f) -> vec2f {
  let point = cos_sin(z.y);
  let imaginary = select(times_or_zero(sinh_f32(z.x), point.y), z.x, is_zero(z.x));
  return vec2(cosh_f32(z.x) * point.x, imaginary);
}

fn complex_tanh(z: vec2f) -> vec2f {
  let point = cos_sin(z.y);
  if (ordered_gt(abs(z.x), 10.0)) {
    let fading = times_or_zero(4.0 * point.x * point.y, exp_f32(-2.0 * abs(z.x)));
    return vec2(nan_if(is_finite(z.x) & !is_finite(z.y), copysign(1.0, z.x)), fading);
  }
  let s = sinh_f32(z.x);
  return divide_parts(vec2(s * cosh_f32(z.x), point.x * point.y), s * s + point.x * point.x);
}

fn complex_sin(z: vec2f) -> vec2f {
  return complex_sinh(z.yx).yx;
}

fn complex_cos(z: vec2f) -> vec2f {
  return complex_cosh(vec2(-z.y, z.x));
}

fn complex_tan(z: vec2f) -> vec2f {
  return complex_tanh(z.yx).yx;
}

// The real part of asin z, the real part of acos z, and the imaginary part of asin z.
fn complex_arcs(z: vec2f) -> vec3f {
  if (larger_part(z) > 1e8) {
    let height = copysign(complex_log(z).x + 0.6931472, z.y);
    return vec3(atan2_f32(z.x, abs(z.y)), atan2_f32(abs(z.y), z.x), height);
  }
  let below = complex_sqrt(vec2(1.0 - z.x, -z.y));
  let above = complex_sqrt(vec2(1.0 + z.x, z.y));
  let height = asinh_f32(below.x * above.y - below.y * above.x);
  let arcsine = atan2_f32(z.x, below.x * above.x - below.y * above.y);
  return vec3(arcsine, 2.0 * atan2_f32(below.x, above.x), copysign(height, z.y));
}

fn complex_asin(z: vec2f) -> vec2f {
  return complex_arcs(z).xz;
}

fn complex_acos(z: vec2f) -> vec2f {
  return complex_conj(complex_arcs(z).yz);
}

fn complex_asinh(z: vec2f) -> vec2f {
  return complex_asin(z.yx).yx;
}

fn complex_acosh(z: vec2f) -> vec2f {
  let arcs = complex_arcs(z);
  return vec2(abs(arcs.z), copysign(arcs.y, z.y));
}

fn complex_atanh(z: vec2f) -> vec2f {
  if (larger_part(z) > 1e8) {
    let real = select(complex_div(vec2(1.0, 0.0), z).x, 0.0, is_inf(z.x) | is_inf(z.y));
    return vec2(copysign(real, z.x), keep_nan(z.y, copysign(1.5707964, z.y)));
  }
  let a = abs(z.x);
  let gap = hypot(1.0 - a, z.y);
  let near_pole = 0.5 * (0.6931472 - log_f32(gap));
  let real = select(0.25 * log1p(4.0 * a / (gap * gap)), near_pole, gap < 1e-8);
  return vec2(copysign(real, z.x), 0.5 * atan2_f32(2.0 * z.y, one_minus_square(a) - z.y * z.y));
}

fn complex_atan(z: vec2f) -> vec2f {
  return complex_atanh(z.yx).yx;
}

// -i log((x + i y) / sqrt(x^2 + y^2))
fn complex_atan2(y: vec2f, x: vec2f) -> vec2f {
  let radius = complex_sqrt(complex_mul(x, x) + complex_mul(y, y));
  let logarithm = complex_log(complex_div(vec2(x.x - y.y, x.y + y.x), radius));
  return vec2(logarithm.y, -logarithm.x);
}
