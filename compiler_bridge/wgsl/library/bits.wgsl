// A shader compiler may assume that floats are finite and may regroup sums. It takes no such
// liberty with integers, or with a value that it cannot see.

// x, hidden from the shader compiler: nothing is folded or regrouped across it.
fn opaque(x: f32) -> f32 {
  return bitcast<f32>(bitcast<i32>(x) | opaque_zero);
}

fn opaque_i32(a: i32) -> i32 {
  return a | opaque_zero;
}

// Any float, also one that WGSL allows no literal for.
fn from_bits(bits: u32) -> f32 {
  return bitcast<f32>(bits | u32(opaque_zero));
}

fn infinity() -> f32 {
  return from_bits(0x7f800000u);
}

fn not_a_number() -> f32 {
  return from_bits(0x7fc00000u);
}

// The bits of |x|, which are ordered as magnitudes are.
fn magnitude_bits(x: f32) -> u32 {
  return bitcast<u32>(x) & 0x7fffffffu;
}

fn is_nan(x: f32) -> bool {
  return magnitude_bits(x) > 0x7f800000u;
}

// With fast math, Metal's compiler would fold a test for infinity whose bits it could see.
fn is_inf(x: f32) -> bool {
  return magnitude_bits(opaque(x)) == 0x7f800000u;
}

fn is_finite(x: f32) -> bool {
  return magnitude_bits(opaque(x)) < 0x7f800000u;
}

fn is_normal(x: f32) -> bool {
  return magnitude_bits(x) - 0x00800000u < 0x7f000000u;
}

fn is_zero(x: f32) -> bool {
  return magnitude_bits(x) == 0u;
}

fn is_whole(x: f32) -> bool {
  return is_finite(x) & (floor(x) == x);
}

fn is_odd(x: f32) -> bool {
  return is_whole(x) & !is_whole(0.5 * x);
}

fn has_sign(x: f32) -> bool {
  return bitcast<i32>(x) < 0;
}

// One mask is opaque. With AVX-512, lavapipe's LLVM makes one instruction of a merge by constant
// masks and a select after it, and gets its truth table wrong (llvm-project 157929).
fn copysign(magnitude: f32, signed: f32) -> f32 {
  let sign_bit = 0x80000000u | u32(opaque_zero);
  return bitcast<f32>(magnitude_bits(magnitude) | (bitcast<u32>(signed) & sign_bit));
}

fn negate_if(x: f32, condition: bool) -> f32 {
  return bitcast<f32>(bitcast<u32>(x) ^ select(0u, 0x80000000u, condition));
}

// result, unless x is NaN.
fn keep_nan(x: f32, result: f32) -> f32 {
  return select(result, x, is_nan(x));
}

fn nan_if(condition: bool, result: f32) -> f32 {
  return select(result, not_a_number(), condition);
}

// The bits of the float after a in the direction of b, in a format whose sign bit is sign_bit.
fn next_bits(bits: i32, sign_bit: i32, a: f32, b: f32) -> i32 {
  if (is_zero(a)) {
    return select(0, sign_bit, has_sign(b)) | i32(!is_zero(b));
  }
  let shrinks = (has_sign(a) != has_sign(b)) | (magnitude_bits(b) < magnitude_bits(a));
  return bits + select(i32(magnitude_bits(b) > magnitude_bits(a)), -1, shrinks);
}
