func.func @main(%x: tensor<7xf32>) -> tensor<7xf32> {
  %threes = arith.constant dense<3.0> : tensor<7xf32>
  %y = arith.mulf %x, %threes : tensor<7xf32>
  return %y : tensor<7xf32>
}
