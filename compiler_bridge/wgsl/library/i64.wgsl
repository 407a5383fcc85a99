// A 64-bit integer is a vec2i of its low word and its high word. The names are those of arith.

fn i64_extsi(a: i32) -> vec2i {
  return vec2(a, a >> 31u);
}

fn i64_extui(a: i32) -> vec2i {
  return vec2(a, 0);
}

fn i64_trunci(a: vec2i) -> i32 {
  return a.x;
}

fn i64_addi(a: vec2i, b: vec2i) -> vec2i {
  let low = a.x + b.x;
  return vec2(low, a.y + b.y + i32(u32(low) < u32(a.x)));
}

fn i64_subi(a: vec2i, b: vec2i) -> vec2i {
  return vec2(a.x - b.x, a.y - b.y - i32(u32(a.x) < u32(b.x)));
}

fn i64_muli(a: vec2i, b: vec2i) -> vec2i {
  return vec2(a.x * b.x, i32(multiply_high(u32(a.x), u32(b.x))) + a.x * b.y + a.y * b.x);
}

fn i64_andi(a: vec2i, b: vec2i) -> vec2i {
  return a & b;
}

fn i64_ori(a: vec2i, b: vec2i) -> vec2i {
  return a | b;
}

fn i64_xori(a: vec2i, b: vec2i) -> vec2i {
  return a ^ b;
}

fn i64_negate_if(a: vec2i, condition: bool) -> vec2i {
  return select(a, i64_subi(vec2(0), a), condition);
}

fn i64_absi(a: vec2i) -> vec2i {
  return i64_negate_if(a, a.y < 0);
}

fn i64_eq(a: vec2i, b: vec2i) -> bool {
  return all(a == b);
}

fn i64_slt(a: vec2i, b: vec2i) -> bool {
  return select(a.y < b.y, u32(a.x) < u32(b.x), a.y == b.y);
}

fn i64_ult(a: vec2i, b: vec2i) -> bool {
  return select(u32(a.y) < u32(b.y), u32(a.x) < u32(b.x), a.y == b.y);
}

fn i64_minsi(a: vec2i, b: vec2i) -> vec2i {
  return select(b, a, i64_slt(a, b));
}

fn i64_maxsi(a: vec2i, b: vec2i) -> vec2i {
  return select(a, b, i64_slt(a, b));
}

fn i64_minui(a: vec2i, b: vec2i) -> vec2i {
  return select(b, a, i64_ult(a, b));
}

fn i64_maxui(a: vec2i, b: vec2i) -> vec2i {
  return select(a, b, i64_ult(a, b));
}

// The bits that cross between words move in two steps, since no shift may be by 32.
fn i64_shli(a: vec2i, count: i32) -> vec2i {
  let n = u32(count) & 31u;
  let crossing = i32((u32(a.x) >> 1u) >> (31u - n));
  return select(vec2(a.x << n, (a.y << n) | crossing), vec2(0, a.x << n), (count & 32) != 0);
}

fn i64_shrui(a: vec2i, count: i32) -> vec2i {
  let n = u32(count) & 31u;
  let high = i32(u32(a.y) >> n);
  let low = i32(u32(a.x) >> n) | ((a.y << 1u) << (31u - n));
  return select(vec2(low, high), vec2(high, 0), (count & 32) != 0);
}

fn i64_shrsi(a: vec2i, count: i32) -> vec2i {
  let fill = vec2(a.y >> 31u);
  return i64_shrui(a ^ fill, count) ^ fill;
}

fn i64_ctlz(a: vec2i) -> vec2i {
  return vec2(countLeadingZeros(a.y) + select(0, countLeadingZeros(a.x), a.y == 0), 0);
}

fn i64_cttz(a: vec2i) -> vec2i {
  return vec2(countTrailingZeros(a.x) + select(0, countTrailingZeros(a.y), a.x == 0), 0);
}

fn i64_ctpop(a: vec2i) -> vec2i {
  return vec2(countOneBits(a.x) + countOneBits(a.y), 0);
}

// The unsigned quotient in xy and the remainder in zw: long division, unless one word holds all.
fn i64_divide(a: vec2i, b: vec2i) -> vec4i {
  if ((a.y | b.y) == 0) {
    return vec4(i32(u32(a.x) / u32(b.x)), 0, i32(u32(a.x) % u32(b.x)), 0);
  }
  var quotient = vec2(0);
  var rest = a;
  for (var shift = i64_ctlz(b).x - i64_ctlz(a).x; shift >= 0; shift--) {
    let part = i64_shli(b, shift);
    let fits = !i64_ult(rest, part);
    rest = select(rest, i64_subi(rest, part), fits);
    quotient = i64_shli(quotient, 1) | vec2(i32(fits), 0);
  }
  return vec4(quotient, rest);
}

fn i64_divui(a: vec2i, b: vec2i) -> vec2i {
  return i64_divide(a, b).xy;
}

fn i64_remui(a: vec2i, b: vec2i) -> vec2i {
  return i64_divide(a, b).zw;
}

fn i64_divsi(a: vec2i, b: vec2i) -> vec2i {
  return i64_negate_if(i64_divui(i64_absi(a), i64_absi(b)), (a.y ^ b.y) < 0);
}

fn i64_remsi(a: vec2i, b: vec2i) -> vec2i {
  return i64_negate_if(i64_remui(i64_absi(a), i64_absi(b)), a.y < 0);
}

// The unsigned quotient, rounded up or down.
fn i64_divide_rounding(a: vec2i, b: vec2i, up: bool) -> vec2i {
  let result = i64_divide(a, b);
  return i64_addi(result.xy, vec2(i32(up & ((result.z | result.w) != 0)), 0));
}

fn i64_ceildivui(a: vec2i, b: vec2i) -> vec2i {
  return i64_divide_rounding(a, b, true);
}

fn i64_floordivsi(a: vec2i, b: vec2i) -> vec2i {
  let negative = (a.y ^ b.y) < 0;
  return i64_negate_if(i64_divide_rounding(i64_absi(a), i64_absi(b), negative), negative);
}

fn i64_ceildivsi(a: vec2i, b: vec2i) -> vec2i {
  let negative = (a.y ^ b.y) < 0;
  return i64_negate_if(i64_divide_rounding(i64_absi(a), i64_absi(b), !negative), negative);
}

// By squaring. A negative power is 0, unless the base is 1 or -1.
fn i64_ipowi(base: vec2i, exponent: vec2i) -> vec2i {
  var result = vec2(1, 0);
  var square = base;
  for (var rest = i64_absi(exponent); (rest.x | rest.y) != 0; rest = i64_shrui(rest, 1)) {
    result = select(result, i64_muli(result, square), (rest.x & 1) != 0);
    square = i64_muli(square, square);
  }
  return select(result, vec2(0), (exponent.y < 0) & !i64_eq(i64_absi(base), vec2(1, 0)));
}

// From the top `kept` bits, the last of which stands for all that follow it. 31 round to the
// nearest f32, and 24 give an f32 that rounds to the nearest value of a narrower float.
fn i64_uitofp(a: vec2i, kept: i32) -> f32 {
  let dropped = max(64 - kept - i64_ctlz(a).x, 0);
  let top = i64_shrui(a, dropped);
  let inexact = !i64_eq(i64_shli(top, dropped), a);
  return f32(top.x | i32(inexact)) * bitcast<f32>((127 + dropped) << 23u);
}

fn i64_sitofp(a: vec2i, kept: i32) -> f32 {
  return negate_if(i64_uitofp(i64_absi(a), kept), a.y < 0);
}

// Saturating, with 0 for NaN.
fn i64_fptoui(x: f32) -> vec2i {
  let digits = vec2(i32(significand(x)), 0);
  let shift = i32(biased_exponent(x)) - 150;
  let whole = select(i64_shli(digits, shift), i64_shrui(digits, min(-shift, 63)), shift < 0);
  return select(select(whole, vec2(-1), shift > 40), vec2(0), is_nan(x) | has_sign(x));
}

// Saturating, with 0 for NaN.
fn i64_fptosi(x: f32) -> vec2i {
  let limit = i64_addi(vec2(-1, 0x7fffffff), vec2(i32(has_sign(x)), 0));
  return i64_negate_if(i64_minui(i64_fptoui(abs(x)), limit), has_sign(x));
}

fn i64_from_words(low: i32, high: i32) -> vec2i {
  return vec2i(low, high);
}
