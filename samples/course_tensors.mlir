func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %positive = arith.maximumf %x, %zeros : tensor<8xf32>
  return %positive : tensor<8xf32>
}
