// WGSL promises nothing of a comparison, a minimum or a maximum that meets NaN.

fn either_nan(a: f32, b: f32) -> bool {
  return is_nan(a) | is_nan(b);
}

fn neither_nan(a: f32, b: f32) -> bool {
  return !either_nan(a, b);
}

fn ordered_eq(a: f32, b: f32) -> bool {
  return (a == b) & !either_nan(a, b);
}

fn unordered_eq(a: f32, b: f32) -> bool {
  return (a == b) | either_nan(a, b);
}

fn ordered_ne(a: f32, b: f32) -> bool {
  return (a != b) & !either_nan(a, b);
}

fn unordered_ne(a: f32, b: f32) -> bool {
  return (a != b) | either_nan(a, b);
}

fn ordered_lt(a: f32, b: f32) -> bool {
  return (a < b) & !either_nan(a, b);
}

fn unordered_lt(a: f32, b: f32) -> bool {
  return (a < b) | either_nan(a, b);
}

fn ordered_le(a: f32, b: f32) -> bool {
  return (a <= b) & !either_nan(a, b);
}

fn unordered_le(a: f32, b: f32) -> bool {
  return (a <= b) | either_nan(a, b);
}

fn ordered_gt(a: f32, b: f32) -> bool {
  return (a > b) & !either_nan(a, b);
}

fn unordered_gt(a: f32, b: f32) -> bool {
  return (a > b) | either_nan(a, b);
}

fn ordered_ge(a: f32, b: f32) -> bool {
  return (a >= b) & !either_nan(a, b);
}

fn unordered_ge(a: f32, b: f32) -> bool {
  return (a >= b) | either_nan(a, b);
}

// The larger, with -0 below +0; NaN if either is. As signed integers, floats keep their order
// unless both are negative. As unsigned ones, a negative NaN is above all else.
fn maximum(a: f32, b: f32) -> f32 {
  let high = max(bitcast<i32>(a), bitcast<i32>(b));
  let larger = select(high, min(bitcast<i32>(a), bitcast<i32>(b)), high < 0);
  let top = max(bitcast<u32>(a), bitcast<u32>(b));
  return bitcast<f32>(select(u32(larger), top, top > 0xff800000u));
}

// The smaller, with -0 below +0; NaN if either is. As unsigned integers, floats have the reverse
// order unless both are positive. As signed ones, a positive NaN is above all else.
fn minimum(a: f32, b: f32) -> f32 {
  let high = max(bitcast<u32>(a), bitcast<u32>(b));
  let smaller = select(high, min(bitcast<u32>(a), bitcast<u32>(b)), high < 0x80000000u);
  let top = max(bitcast<i32>(a), bitcast<i32>(b));
  return bitcast<f32>(select(i32(smaller), top, top > 0x7f800000));
}

// The larger; a NaN is passed over.
fn maximum_number(a: f32, b: f32) -> f32 {
  return maximum(select(a, b, is_nan(a)), select(b, a, is_nan(b)));
}

// The smaller; a NaN is passed over.
fn minimum_number(a: f32, b: f32) -> f32 {
  return minimum(select(a, b, is_nan(a)), select(b, a, is_nan(b)));
}
