// WGSL defines these by formulas that cancel near 0 and overflow early.

// A polynomial near 0. Further out exp's error hardly shows, and its argument is kept in range.
fn tanh_finite(x: f32) -> f32 {
  let a = min(abs(x), 10.0);
  let s = a * a;
  let high = -0.05374735 + s * (0.020661386 + s * -0.005727713);
  let near = a + a * s * (-0.33333287 + s * (0.13331547 + s * high));
  let far = 1.0 - 2.0 / (exp2(a * 2.88539) + 1.0);
  return copysign(select(far, near, a < 0.625), x);
}

fn tanh_f32(x: f32) -> f32 {
  return keep_nan(x, tanh_finite(x));
}

// e^x / 2, which is still finite for a while after e^x is not.
fn half_exp(x: f32) -> f32 {
  let root = exp_f32(0.5 * x);
  return opaque(0.5 * root) * root;
}

fn sinh_f32(x: f32) -> f32 {
  let t = expm1(abs(x));
  return copysign(select(0.5 * (t + t / (t + 1.0)), half_exp(abs(x)), abs(x) > 80.0), x);
}

fn cosh_f32(x: f32) -> f32 {
  let t = exp_f32(abs(x));
  return select(0.5 * t + 0.5 / t, half_exp(abs(x)), abs(x) > 80.0);
}

fn asinh_f32(x: f32) -> f32 {
  let a = abs(x);
  let near = log1p(a + a * a / (1.0 + sqrt_f32(a * a + 1.0)));
  return copysign(select(near, log_f32(a) + 0.6931472, a > 1e4), x);
}

fn acosh_f32(x: f32) -> f32 {
  let t = opaque(x - 1.0);
  let near = log1p(t + sqrt_f32(t * (x + 1.0)));
  return nan_if(x < 1.0, select(near, log_f32(x) + 0.6931472, x > 1e4));
}

fn atanh_f32(x: f32) -> f32 {
  let a = abs(x);
  return nan_if(a > 1.0, copysign(0.5 * log1p(divide(2.0 * a, 1.0 - a)), x));
}
