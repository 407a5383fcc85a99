// WGSL's exp loses two ulps for each unit of its argument, its log has only an absolute bound
// near 1, and its pow has neither negative bases nor exact results. The polynomials here and in
// the other files are minimax fits, rounded one coefficient at a time.

// (e^r - 1 - r) / r^2, for |r| up to 0.35.
fn exp_tail(r: f32) -> f32 {
  let high = 0.008333206 + r * (0.0013933561 + r * 0.00019945917);
  return 0.5 + r * (0.16666667 + r * (0.04166648 + r * high));
}

// x - n ln 2, in two steps of which the first is exact.
fn minus_ln2_times(x: f32, n: f32) -> f32 {
  return opaque(x - n * 0x1.62e4p-1f) - n * 1.4286068e-6;
}

// x * 2^n, for x near 1. It overflows to infinity and underflows to zero.
fn times_power_of_two(x: f32, n: f32) -> f32 {
  let bits = bitcast<i32>(x) + (i32(n) << 23u);
  return bitcast<f32>(select(min(bits, 0x7f800000), 0, bits < 0x00800000));
}

fn exp_finite(x: f32) -> f32 {
  let bounded = clamp(x, -88.0, 89.0);
  let n = round(bounded * 1.442695);
  let r = minus_ln2_times(bounded, n);
  return times_power_of_two(1.0 + (r + r * r * exp_tail(r)), n);
}

fn exp_f32(x: f32) -> f32 {
  return keep_nan(x, exp_finite(x));
}

// e^(x.x + x.y), so close that a result which a float can hold comes out exactly.
fn exp_wide(x: vec2f) -> f32 {
  let bounded = clamp(x.x, -88.0, 89.0);
  let n = round(bounded * 1.442695);
  let low = select(0.0, x.y, bounded == x.x);
  let r = two_sum(minus_ln2_times(bounded, n), low);
  let head = two_sum(1.0, r.x);
  let tail = opaque(head.y + r.y + r.x * r.x * exp_tail(r.x));
  return times_power_of_two(head.x + tail, n);
}

fn exp2_f32(x: f32) -> f32 {
  let bounded = clamp(x, -127.0, 128.0);
  let n = round(bounded);
  let r = opaque(bounded - n) * 0.6931472;
  return keep_nan(x, times_power_of_two(1.0 + (r + r * r * exp_tail(r)), n));
}

// e^x - 1, without the cancellation near 0.
fn expm1(x: f32) -> f32 {
  let bounded = clamp(x, -20.0, 20.0);
  let n = round(bounded * 1.442695);
  let r = minus_ln2_times(bounded, n);
  let scale = times_power_of_two(1.0, n);
  let result = scale * opaque(r + r * r * exp_tail(r)) + opaque(scale - 1.0);
  return keep_nan(x, copysign(select(result, exp_finite(x), x > 20.0), x));
}

// (f, n) such that |x| = (1 + f) * 2^n, with 1 + f between sqrt(1/2) and sqrt(2).
fn log_reduce(x: f32) -> vec2f {
  let magnitude = i32(magnitude_bits(x));
  let bits = select(magnitude, bitcast<i32>(f32(magnitude)) - (149 << 23u), magnitude < 0x00800000);
  let n = (bits - 0x3f3504f3) >> 23u;
  return vec2(opaque(bitcast<f32>(bits - (n << 23u)) - 1.0), f32(n));
}

// log(1 + f), for f from log_reduce.
fn log_reduced(f: f32) -> f32 {
  let high = 0.1418125 + f * (-0.13125022 + f * (0.12879819 + f * -0.07866383));
  let tail = 0.33333316 + f * (-0.25000796 + f * (0.20002297 + f * (-0.16624996 + f * high)));
  return f + f * f * (f * tail - 0.5);
}

// result, unless x is zero, negative, infinite or NaN: then what every logarithm gives.
fn log_limits(x: f32, result: f32) -> f32 {
  let positive = nan_if(has_sign(x), select(x, result, is_finite(x)));
  return select(positive, from_bits(0xff800000u), is_zero(x));
}

fn log_finite(x: f32) -> f32 {
  let reduced = log_reduce(x);
  return reduced.y * 0.6931472 + log_reduced(reduced.x);
}

fn log_f32(x: f32) -> f32 {
  return log_limits(x, log_finite(x));
}

fn log2_f32(x: f32) -> f32 {
  let reduced = log_reduce(x);
  return log_limits(x, reduced.y + log_reduced(reduced.x) * 1.442695);
}

// log |x| as a float and a correction, from the series of 2 atanh(f / (2 + f)).
fn log_wide(x: f32) -> vec2f {
  let reduced = log_reduce(x);
  let f = reduced.x;
  let divisor = two_sum(2.0, f);
  let s = opaque(f / divisor.x);
  let back = two_product(s, divisor.x);
  let s_low = (opaque(f - back.x) - back.y - s * divisor.y) / divisor.x;
  let t = s * s;
  let series = 2.0 / 3.0 + t * (2.0 / 5.0 + t * (2.0 / 7.0 + t * (2.0 / 9.0 + t * (2.0 / 11.0))));
  let head = two_sum(reduced.y * 0x1.62e4p-1f, 2.0 * s);
  let small = head.y + 2.0 * s_low * (1.0 + t) + reduced.y * 1.4286068e-6;
  return two_sum(head.x, opaque(small) + s * t * series);
}

fn log10(x: f32) -> f32 {
  let result = wide_product(log_wide(x), vec2(0.4342945, -1.010305e-8));
  return log_limits(x, result.x + result.y);
}

// log(1 + x), with the rounding error of the sum put back.
fn log1p(x: f32) -> f32 {
  let sum = two_sum(1.0, x);
  let result = log_finite(sum.x) + sum.y / sum.x;
  return select(log_limits(sum.x, result), x, magnitude_bits(x) < 0x33000000u);
}

// |x|^y, with the special cases of C's pow.
fn pow_magnitude(x: f32, y: f32) -> f32 {
  if (is_zero(y) || magnitude_bits(x) == 0x3f800000u) {
    return 1.0;
  }
  if (either_nan(x, y)) {
    return not_a_number();
  }
  if (is_zero(x) || is_inf(x) || is_inf(y)) {
    return select(infinity(), 0.0, (magnitude_bits(x) < 0x3f800000u) != has_sign(y));
  }
  return exp_wide(wide_product(log_wide(x), vec2(clamp(y, -1e12, 1e12), 0.0)));
}

fn pow_f32(x: f32, y: f32) -> f32 {
  let negative = has_sign(x) & is_finite(x) & !is_zero(x);
  let undefined = is_nan(y) & (bitcast<u32>(x) != 0x3f800000u);
  let result = negate_if(pow_magnitude(x, y), has_sign(x) & is_odd(y));
  return nan_if(undefined | (negative & is_finite(y) & !is_whole(y)), result);
}

// x to a whole power n, which as a float may have lost its last bit.
fn pow_whole(x: f32, n: f32, odd: bool) -> f32 {
  return negate_if(pow_magnitude(x, n), has_sign(x) & odd);
}

fn cbrt(x: f32) -> f32 {
  let root = exp_wide(wide_product(log_wide(x), vec2(0.33333334, -9.934108e-9)));
  return select(x, copysign(root, x), is_finite(x) & !is_zero(x));
}
