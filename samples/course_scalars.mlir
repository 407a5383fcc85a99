func.func @main(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %square = arith.mulf %x, %x : f32
  return %square : f32
}
