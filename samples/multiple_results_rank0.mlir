// Two rank-0 tensors in, two out.
func.func @multiple_results(%a: tensor<f32>, %b: tensor<f32>)
    -> (tensor<f32>, tensor<f32>) {
  %abs_a = math.absf %a : tensor<f32>
  %abs_b = math.absf %b : tensor<f32>
  return %abs_a, %abs_b : tensor<f32>, tensor<f32>
}
