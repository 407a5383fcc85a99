// Find the NaNs and the infinities, and replace both with zero.
func.func @scrub(%x: tensor<6xf32>) -> (tensor<6xi1>, tensor<6xi1>, tensor<6xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<6xf32>
  %nan = math.isnan %x : tensor<6xf32>
  %infinite = math.isinf %x : tensor<6xf32>
  %either = arith.ori %nan, %infinite : tensor<6xi1>
  %clean = arith.select %either, %zeros, %x : tensor<6xi1>, tensor<6xf32>
  return %nan, %infinite, %clean : tensor<6xi1>, tensor<6xi1>, tensor<6xf32>
}
