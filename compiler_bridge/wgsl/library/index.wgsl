// Rounded down, for an index that may be negative.
fn index_quotient(a: i32, b: i32) -> i32 {
  let q = a / b;
  return q - i32((q * b != a) & ((a ^ b) < 0));
}

fn index_remainder(a: i32, b: i32) -> i32 {
  return a - b * index_quotient(a, b);
}
