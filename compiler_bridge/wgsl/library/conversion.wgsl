// Conversions between numbers, and the floats that are narrower than f32.

// Saturating, with 0 for NaN. WGSL's own conversion stops at 2147483520.
fn f32_to_i32(x: f32) -> i32 {
  let result = select(i32(max(x, -0x1p31f)), 0x7fffffff, x >= 0x1p31f);
  return select(result, 0, is_nan(x));
}

// Saturating, with 0 for NaN.
fn f32_to_u32(x: f32) -> i32 {
  let result = select(i32(u32(max(x, 0.0))), -1, x >= 0x1p32f);
  return select(result, 0, is_nan(x));
}

// From two exact halves, since SwiftShader's own conversion rounds twice.
fn u32_to_f32(a: i32) -> f32 {
  return f32(u32(a) >> 16u) * 65536.0 + f32(a & 0xffff);
}

// bits, with the lowest `dropped` of them rounded away, ties to even.
fn round_bits(bits: u32, dropped: u32) -> u32 {
  let mask = (1u << dropped) - 1u;
  return (bits + (mask >> 1u) + ((bits >> dropped) & mask & 1u)) & ~mask;
}

fn quantize_to_bf16(x: f32) -> f32 {
  return keep_nan(x, bitcast<f32>(round_bits(bitcast<u32>(x), 16u)));
}

// The nearest f16, ties to even. WGSL's quantizeToF16 may round either way, and is undefined
// past 65504. Below 2^-14, f16 counts in steps of 2^-24.
fn quantize_to_f16(x: f32) -> f32 {
  let bits = round_bits(magnitude_bits(x), 13u);
  let normal = bitcast<f32>(select(bits, 0x7f800000u, bits >= 0x47800000u));
  let subnormal = round(abs(x) * 0x1p24f) * 0x1p-24f;
  return keep_nan(x, copysign(select(normal, subnormal, bits < 0x38800000u), x));
}

enable f16;
// A runtime sets this if the device's conversion rounds ties to even, keeps subnormals and
// overflows to infinity. WGSL promises none of the three.
override EXACT_F16: bool = false;
// NVIDIA's driver folds f32(f16(x)) to x, but not with a factor that it cannot see between.
fn quantize_with_shader_f16(x: f32) -> f32 {
  if EXACT_F16 {
    return f32(f16(x) * f16(opaque(1.0)));
  }
  return quantize_to_f16(x);
}

// The bits of an f16 that is held in an f32.
fn f16_to_bits(x: f32) -> i32 {
  let magnitude = i32(magnitude_bits(x));
  let normal = (magnitude >> 13u) - select(224 << 10u, 112 << 10u, is_finite(x));
  let bits = select(normal, i32(abs(x) * 0x1p24f), magnitude < 0x38800000);
  // A NaN must stay one, even if all that marked it was in the bits that are dropped.
  let quiet = select(0, 0x200, is_nan(x) & (bits == 0x7c00));
  return bits | quiet | select(0, 0x8000, has_sign(x));
}

fn f16_from_bits(bits: i32) -> f32 {
  let magnitude = bits & 0x7fff;
  let bias = select(224 << 23u, 112 << 23u, magnitude < 0x7c00);
  let normal = bitcast<f32>((magnitude << 13u) + bias);
  let value = select(normal, f32(magnitude) * 0x1p-24f, magnitude < 0x400);
  return negate_if(value, (bits & 0x8000) != 0);
}

// The two f16 of a word.
fn f16_pair(word: i32) -> vec2f {
  return unpack2x16float(u32(word));
}

// A word of two values that are f16 already, so that nothing is left to round. pack2x16float is
// defined for finite values alone, and SwiftShader's makes NaN of an infinity.
fn f16_word(low: f32, high: f32) -> i32 {
  if is_finite(low + high) {
    return i32(pack2x16float(vec2f(low, high)));
  }
  return f16_to_bits(low) | (f16_to_bits(high) << 16u);
}

fn bf16_to_bits(x: f32) -> i32 {
  return bitcast<i32>(x) >> 16u;
}

fn bf16_from_bits(bits: i32) -> f32 {
  return bitcast<f32>(bits << 16u);
}

// The bits of the f64 that equals x.
fn f64_to_bits(x: f32) -> vec2i {
  let shift = countLeadingZeros(significand(x)) - 8u;
  let bits = i32((significand(x) << shift) + ((biased_exponent(x) - 1u - shift) << 23u));
  let high = select((bits >> 3u) + select(1792 << 20u, 896 << 20u, is_finite(x)), 0, is_zero(x));
  return vec2(bits << 29u, high | (bitcast<i32>(x) & (-1 << 31u)));
}

// The f32 nearest to the f64 that has these bits; zero where that would be subnormal.
fn f64_from_bits(bits: vec2i) -> f32 {
  let high = bits.y & 0x7fffffff;
  let low = round_bits((u32(bits.x) >> 1u) | (u32(bits.x) & 1u), 28u) >> 28u;
  let normal = (u32(high - (896 << 20u)) << 3u) + low;
  let bounded = select(select(normal, 0u, high < (897 << 20u)), 0x7f800000u, high >= (1151 << 20u));
  let value = negate_if(bitcast<f32>(bounded), bits.y < 0);
  return nan_if((high | i32(bits.x != 0)) > 0x7ff00000, value);
}

// The bits of a float without its sign, rounded as if it had fewer: `dropped` fewer in its
// mantissa, and no finite values but those from `least` to `greatest`.
fn reduce_precision_bits(bits: i32, dropped: i32, least: i32, greatest: i32, infinite: i32) -> i32 {
  let rounded = i32(round_bits(u32(bits), u32(dropped)));
  let result = select(select(rounded, 0, rounded < least), infinite, rounded > greatest);
  return select(result, bits, bits >= infinite);
}
