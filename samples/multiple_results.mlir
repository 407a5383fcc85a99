// Two arguments in, two results out.
func.func @multiple_results(%a: tensor<2xf32>, %b: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>) {
  %abs_a = math.absf %a : tensor<2xf32>
  %abs_b = math.absf %b : tensor<2xf32>
  return %abs_a, %abs_b : tensor<2xf32>, tensor<2xf32>
}
