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
