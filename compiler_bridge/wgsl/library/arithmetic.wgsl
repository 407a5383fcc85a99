// Division, square root, remainder and rounding as IEEE 754 has them.

// Whether fma rounds once on this device. WGSL also lets it round the product.
fn fma_is_fused() -> bool {
  let x = opaque(0x1.001p0f);
  return fma(x, x, -0x1.002p0f) != 0.0;
}

// A device's quotient may be 2.5 ulps off, which shows in floor(49 / 49). The exact remainder
// corrects it. Both operands are scaled first if that remainder or 1 / b would underflow.
fn divide(a: f32, b: f32) -> f32 {
  let scale = select(select(1.0f, 0.25f, abs(b) > 0x1p126f), 0x1p40f, abs(a) < 0x1p-80f);
  let x = opaque(a * scale);
  let y = opaque(b * scale);
  let rough = x / y;
  let refined = fma(fma(-rough, y, x), 1.0 / y, rough);
  return select(rough, refined, fma_is_fused() & is_normal(refined));
}

// A device's root may be a few ulps off. The exact remainder corrects it.
fn sqrt_f32(x: f32) -> f32 {
  let rough = opaque(sqrt(x));
  let refined = fma(fma(-rough, rough, x), 0.5 / rough, rough);
  return nan_if(x < 0.0, select(rough, refined, fma_is_fused() & is_normal(refined)));
}

// Mesa takes this root for never negative, but that of -0 is -inf.
fn rsqrt(x: f32) -> f32 {
  return opaque(inverseSqrt(x));
}

// a * b + c with the product unrounded.
fn fma_f32(a: f32, b: f32, c: f32) -> f32 {
  if (fma_is_fused()) {
    return fma(a, b, c);
  }
  let product = two_product(a, b);
  let sum = two_sum(product.x, c);
  let exact = sum.x + opaque(sum.y + product.y);
  return select(sum.x, exact, is_normal(exact));
}

// sqrt(x * x + y * y), without overflow or underflow on the way.
fn hypot(x: f32, y: f32) -> f32 {
  let larger = max(abs(x), abs(y));
  let scale = select(select(1.0f, 0x1p90f, larger < 0x1p-50f), 0x1p-70f, larger > 0x1p50f);
  let a = opaque(x * scale);
  let b = opaque(y * scale);
  return select(divide(sqrt_f32(a * a + b * b), scale), infinity(), is_inf(x) | is_inf(y));
}

// |x| is significand(x) * 2 ^ (biased_exponent(x) - 150).
fn biased_exponent(x: f32) -> u32 {
  return max(magnitude_bits(x) >> 23u, 1u);
}

fn significand(x: f32) -> u32 {
  return magnitude_bits(x) - ((biased_exponent(x) - 1u) << 23u);
}

// The exact remainder of a / b, with the sign of a: long division, eight bits at a time.
fn fmod(a: f32, b: f32) -> f32 {
  if (!is_finite(a) || is_nan(b) || is_zero(b)) {
    return not_a_number();
  }
  if (magnitude_bits(a) < magnitude_bits(b)) {
    return a;
  }
  let exponent = biased_exponent(b);
  var rest = significand(a) % significand(b);
  for (var left = biased_exponent(a) - exponent; left > 0u; left -= min(left, 8u)) {
    rest = (rest << min(left, 8u)) % significand(b);
  }
  let shift = min(countLeadingZeros(rest) - 8u, exponent - 1u);
  let bits = (rest << shift) + ((exponent - 1u - shift) << 23u);
  return copysign(bitcast<f32>(select(bits, 0u, rest == 0u)), a);
}

// WGSL's round sends ties to even.
fn round_half_away(x: f32) -> f32 {
  let whole = floor(abs(x));
  return copysign(whole + f32(opaque(abs(x) - whole) >= 0.5), x);
}
