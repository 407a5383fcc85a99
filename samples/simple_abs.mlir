// The smallest program: the absolute value of one number.
func.func @abs(%x: tensor<f32>) -> tensor<f32> {
  %result = math.absf %x : tensor<f32>
  return %result : tensor<f32>
}
