// WGSL's sin and cos promise eleven bits, and only within pi. Its atan promises twelve.

// The binary fraction of 2 / pi, after one word of zeros.
fn two_over_pi_word(index: u32) -> u32 {
  let early = vec4(0u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u);
  let late = vec4(0xf534ddc0u, 0xdb629599u, 0x3c439041u, 0xfe5163abu);
  return select(early, late, index > 3u)[index & 3u];
}

fn two_over_pi_bits(start: u32) -> u32 {
  let words = vec2(two_over_pi_word((start >> 5u) + 1u), two_over_pi_word(start >> 5u));
  return u32(i64_shli(vec2i(words), i32(start & 31u)).y);
}

// The reduction of Payne and Hanek: of 2 / pi, only the 96 bits that bear on |x| * 2 / pi
// modulo 4 are multiplied, in integers.
fn reduce_large_angle(x: f32) -> vec2f {
  let start = biased_exponent(x) - 120u;
  let digits = significand(x);
  let upper = vec2(two_over_pi_bits(start + 32u), two_over_pi_bits(start));
  let carried = multiply_high(digits, two_over_pi_bits(start + 64u));
  let turns = i64_addi(i64_muli(vec2i(upper), vec2(i32(digits), 0)), vec2(i32(carried), 0));
  let rest = i64_sitofp(i64_shli(turns, 2), 31);
  return vec2(rest * (1.5707964 * 0x1p-64f), f32((turns.y + 0x20000000) >> 30u));
}

// (r, n) such that |x| = r + n pi / 2 modulo 2 pi, with |r| up to pi / 4.
fn reduce_angle(x: f32) -> vec2f {
  let a = abs(x);
  if (a > 256.0) {
    return reduce_large_angle(a);
  }
  let n = round(a * 0.63661975);
  let r = opaque(opaque(a - n * 0x1.922p0f) + n * 0x1.2aeep-18f) + n * 0x1.e973dcp-35f;
  return vec2(r, n);
}

// The cosine and the sine of r + n pi / 2, for |r| up to pi / 4.
fn turned(r: f32, n: i32) -> vec2f {
  let s = r * r;
  let cosine = 1.0 + s * (-0.5 + s * (0.041666646 + s * (-0.0013887299 + s * 2.443021e-5)));
  let sine = r + r * s * (-0.16666655 + s * (0.008332184 + s * -0.00019516995));
  let point = select(vec2(cosine, sine), vec2(sine, cosine), (n & 1) != 0);
  return vec2(negate_if(point.x, ((n + 1) & 2) != 0), negate_if(point.y, (n & 2) != 0));
}

fn cos_sin(x: f32) -> vec2f {
  let reduced = reduce_angle(x);
  let point = turned(reduced.x, i32(reduced.y));
  let signed = vec2(point.x, negate_if(point.y, has_sign(x)));
  return select(vec2(not_a_number()), signed, is_finite(x));
}

// The cosine and the sine of pi x, whose reduction is exact.
fn cos_sin_pi(x: f32) -> vec2f {
  let within_turn = opaque(x - 2.0 * round(0.5 * x));
  let n = round(2.0 * within_turn);
  return turned(3.1415927 * opaque(within_turn - 0.5 * n), i32(n));
}

fn sin_f32(x: f32) -> f32 {
  return cos_sin(x).y;
}

fn cos_f32(x: f32) -> f32 {
  return cos_sin(x).x;
}

fn tan_f32(x: f32) -> f32 {
  let point = cos_sin(x);
  return divide(point.y, point.x);
}

// atan(t), for t from 0 to 1.
fn atan_reduced(t: f32) -> f32 {
  let s = t * t;
  let high = -0.07595243 + s * (0.043720145 + s * (-0.016680365 + s * 0.0029986976));
  let tail = -0.3333318 + s * (0.19994394 + s * (-0.14216149 + s * (0.10686147 + s * high)));
  return t + t * s * tail;
}

fn atan2_f32(y: f32, x: f32) -> f32 {
  let smaller = min(magnitude_bits(x), magnitude_bits(y));
  let larger = max(magnitude_bits(x), magnitude_bits(y));
  let ratio = divide(bitcast<f32>(smaller), bitcast<f32>(max(larger, 0x00800000u)));
  var angle = atan_reduced(select(ratio, 1.0, smaller == 0x7f800000u));
  angle = select(angle, 1.5707964 - angle, magnitude_bits(y) > magnitude_bits(x));
  angle = select(angle, 3.1415927 - angle, has_sign(x));
  return nan_if(either_nan(x, y), copysign(angle, y));
}

fn atan_f32(x: f32) -> f32 {
  return atan2_f32(x, 1.0);
}

// 1 - x^2, without the cancellation near 1.
fn one_minus_square(x: f32) -> f32 {
  return opaque(1.0 - x) * opaque(1.0 + x);
}

fn asin_f32(x: f32) -> f32 {
  return atan2_f32(x, sqrt_f32(one_minus_square(x)));
}

fn acos_f32(x: f32) -> f32 {
  return atan2_f32(sqrt_f32(one_minus_square(x)), x);
}
