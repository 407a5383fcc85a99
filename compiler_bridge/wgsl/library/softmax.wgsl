// The online softmax of the attention schedules.

// An integer that is ordered as the float is.
fn ordered_bits(x: f32) -> i32 {
  let bits = bitcast<i32>(x);
  return bits ^ ((bits >> 31u) & 0x7fffffff);
}

fn from_ordered_bits(bits: i32) -> f32 {
  return bitcast<f32>(bits ^ ((bits >> 31u) & 0x7fffffff));
}

// The device's own exp2 is least accurate for the weights that count the least.
fn softmax_weight(score: f32, largest: f32) -> f32 {
  let difference = score - largest;
  return keep_nan(difference, exp2(max(difference, -128.0) * 1.442695));
}

// Whether a score of at most `ceiling` may have a weight that is not 0.
fn softmax_may_count(ceiling: f32, largest: f32) -> bool {
  let difference = ceiling - largest;
  return is_nan(difference) | !has_sign(difference) | (magnitude_bits(difference) < 0x43000000u);
}

// The total of the weights is at least 1, unless every score was -inf.
fn softmax_mean(weighted: f32, total: f32) -> f32 {
  return nan_if(is_zero(total) | is_nan(total), weighted / total);
}

fn softmax_mean_or_zero(weighted: f32, total: f32) -> f32 {
  return select(keep_nan(total, weighted / total), 0.0, is_zero(total));
}
