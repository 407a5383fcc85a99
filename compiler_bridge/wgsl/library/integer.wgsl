// The 32-bit integer ops that WGSL lacks.

// Not `%`, which has been wrong for negative operands on NVIDIA through naga.
fn i32_remsi(a: i32, b: i32) -> i32 {
  return a - b * (a / b);
}

fn i32_floordivsi(a: i32, b: i32) -> i32 {
  return a / b - i32((i32_remsi(a, b) != 0) & ((a ^ b) < 0));
}

fn i32_ceildivsi(a: i32, b: i32) -> i32 {
  return a / b + i32((i32_remsi(a, b) != 0) & ((a ^ b) >= 0));
}

fn i32_ceildivui(a: i32, b: i32) -> i32 {
  return i32(u32(a) / u32(b)) + i32(u32(a) % u32(b) != 0u);
}

// By squaring. A negative power is 0, unless the base is 1 or -1.
fn i32_ipowi(base: i32, exponent: i32) -> i32 {
  var result = 1;
  var square = base;
  for (var rest = u32(abs(exponent)); rest != 0u; rest >>= 1u) {
    result *= select(1, square, (rest & 1u) != 0u);
    square *= square;
  }
  return select(result, 0, (exponent < 0) & (abs(base) != 1));
}

// The high word of a * b, from 16-bit digits.
fn multiply_high(a: u32, b: u32) -> u32 {
  let first = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
  return (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u);
}

// A word of four bytes, the first in its lowest bits.
fn i8_word(a: i32, b: i32, c: i32, d: i32) -> i32 {
  return (a & 0xff) | ((b & 0xff) << 8u) | ((c & 0xff) << 16u) | (d << 24u);
}

// total, with the dot product of the bytes of `left` and those of each lane of `right`.
fn dot_i8(left: i32, right: vec4i, total: vec4i) -> vec4i {
  let a = u32(left);
  let b = vec4u(right);
  let low = vec2(dot4I8Packed(a, b.x), dot4I8Packed(a, b.y));
  return total + vec4(low, dot4I8Packed(a, b.z), dot4I8Packed(a, b.w));
}

fn dot_ui8(left: i32, right: vec4i, total: vec4i) -> vec4i {
  let a = u32(left);
  let b = vec4u(right);
  let low = vec2(dot4U8Packed(a, b.x), dot4U8Packed(a, b.y));
  let dots = vec4(low, dot4U8Packed(a, b.z), dot4U8Packed(a, b.w));
  return total + vec4i(dots);
}
