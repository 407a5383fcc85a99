// One layer of a neural network: relu(x @ weights + bias).
func.func @fullyconnected(%x: tensor<2x4xf32>) -> tensor<2x3xf32> {
  %weights = stablehlo.constant dense<[[ 0.5, -1.0,  0.25],
                                       [ 1.5,  0.5, -0.75],
                                       [-0.5,  2.0,  1.0 ],
                                       [ 1.0,  0.0, -2.0 ]]> : tensor<4x3xf32>
  %bias = stablehlo.constant dense<[0.5, -1.0, 2.0]> : tensor<3xf32>
  %zeros = stablehlo.constant dense<0.0> : tensor<2x3xf32>

  %product = stablehlo.dot_general %x, %weights, contracting_dims = [1] x [0]
      : (tensor<2x4xf32>, tensor<4x3xf32>) -> tensor<2x3xf32>
  %biases = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %sum = stablehlo.add %product, %biases : tensor<2x3xf32>
  %result = stablehlo.maximum %sum, %zeros : tensor<2x3xf32>
  return %result : tensor<2x3xf32>
}
