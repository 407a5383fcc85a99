func.func @main(%n: i64, %x: tensor<4xf32>)
    -> (i64, tensor<4xf32>, tensor<4xi1>) {
  %square = arith.muli %n, %n : i64
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %nan = math.isnan %x : tensor<4xf32>
  return %square, %x, %nan : i64, tensor<4xf32>, tensor<4xi1>
}
