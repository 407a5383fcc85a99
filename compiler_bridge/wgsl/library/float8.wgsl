// Floats of eight bits, held in an f32. A format is given by its bits of mantissa, the bias of its
// exponent, and the code of its greatest finite number: 0x7f where the code of -0 is its only NaN,
// 0x7e where all ones are NaN, and less where it has infinities too, as in IEEE 754.

fn float8_from_bits(bits: i32, mantissa: i32, bias: i32, greatest: i32) -> f32 {
  let code = bits & 0x7f;
  let normal = bitcast<f32>((code << u32(23 - mantissa)) + ((127 - bias) << 23u));
  let subnormal = f32(code) * bitcast<f32>((128 - bias - mantissa) << 23u);
  let finite = select(normal, subnormal, code < (1 << u32(mantissa)));
  let value = negate_if(select(finite, infinity(), code > greatest), (bits & 0x80) != 0);
  let is_high_nan = code > greatest + i32(greatest < 0x7e);
  return nan_if(select(is_high_nan, (bits & 0xff) == 0x80, greatest == 0x7f), value);
}

// The nearest, ties to even. What is too large becomes infinite, or NaN where nothing is infinite.
fn float8_to_bits(x: f32, mantissa: i32, bias: i32, greatest: i32) -> i32 {
  let dropped = u32(23 - mantissa);
  let rounded = i32(round_bits(magnitude_bits(x), dropped) >> dropped);
  let normal = rounded - ((127 - bias) << u32(mantissa));
  let subnormal = i32(round(abs(x) * bitcast<f32>((126 + bias + mantissa) << 23u)));
  let nearest = select(normal, subnormal, magnitude_bits(x) < u32(128 - bias) << 23u);
  let quiet = select(0, 1 << u32(mantissa - 1), is_nan(x) & (greatest < 0x7e));
  let code = min(nearest, greatest + 1) | quiet;
  return code | select(0, 0x80, has_sign(x) & ((code != 0) | (greatest != 0x7f)));
}

// f8E8M0FNU is an exponent alone: a power of two, with no sign and no zero.
fn exponent_from_bits(bits: i32) -> f32 {
  return nan_if((bits & 0xff) == 0xff, bitcast<f32>(max((bits & 0xff) << 23u, 1 << 22u)));
}

// The nearest, ties upward.
fn exponent_to_bits(x: f32) -> i32 {
  let bits = magnitude_bits(x);
  let code = select(i32((bits + 0x400000u) >> 23u), 0, bits <= 0x400000u);
  return select(min(code, 0xff), 0xff, has_sign(x) | (bits == 0u));
}
