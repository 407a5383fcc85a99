func.func @main(%m: tensor<3x4xf32>) -> tensor<3xf32> {
  %start = arith.constant 0.0 : f32
  %starts = tensor.splat %start : tensor<3xf32>
  %rows = linalg.reduce { arith.addf }
      ins(%m : tensor<3x4xf32>) outs(%starts : tensor<3xf32>)
      dimensions = [1]
  return %rows : tensor<3xf32>
}
