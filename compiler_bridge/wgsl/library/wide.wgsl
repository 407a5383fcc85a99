// A wide number is a float and a much smaller correction, in a vec2. Every step is opaque,
// since to a compiler that regroups sums the correction is zero.

// a + b, exactly, as a float and its rounding error.
fn two_sum(a: f32, b: f32) -> vec2f {
  let x = opaque(a);
  let y = opaque(b);
  let sum = opaque(x + y);
  let from_y = opaque(sum - x);
  return vec2(sum, opaque(opaque(x - opaque(sum - from_y)) + opaque(y - from_y)));
}

// x as two floats of twelve bits, whose products are exact.
fn split_float(x: f32) -> vec2f {
  let high = bitcast<f32>(bitcast<u32>(x) & 0xfffff000u);
  return vec2(high, opaque(x - high));
}

// a * b, exactly, as a float and its rounding error.
fn two_product(a: f32, b: f32) -> vec2f {
  let product = opaque(a * b);
  let x = split_float(a);
  let y = split_float(b);
  let error = opaque(opaque(opaque(x.x * y.x - product) + x.x * y.y) + x.y * y.x);
  return vec2(product, opaque(error + x.y * y.y));
}

// The product of two numbers that are each a float and a correction.
fn wide_product(a: vec2f, b: vec2f) -> vec2f {
  let product = two_product(a.x, b.x);
  return vec2(product.x, opaque(product.y + (a.x * b.y + a.y * b.x)));
}
