// The entropy of each row of counts, -sum(p * log(p)). It has a bug.
func.func @entropy(%counts: tensor<3x4xf32>) -> tensor<3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %total = stablehlo.reduce(%counts init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<3x4xf32>, tensor<f32>) -> tensor<3xf32>
  %totals = stablehlo.broadcast_in_dim %total, dims = [0] : (tensor<3xf32>) -> tensor<3x4xf32>
  %p = stablehlo.divide %counts, %totals : tensor<3x4xf32>
  %log = stablehlo.log %p : tensor<3x4xf32>
  %terms = stablehlo.multiply %p, %log : tensor<3x4xf32>
  %sum = stablehlo.reduce(%terms init: %zero) applies stablehlo.add across dimensions = [1]
      : (tensor<3x4xf32>, tensor<f32>) -> tensor<3xf32>
  %entropy = stablehlo.negate %sum : tensor<3xf32>
  return %entropy : tensor<3xf32>
}
