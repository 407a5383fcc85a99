// The x that brings a x closest to b: solve (a' a) x = a' b through the Cholesky factor of a' a.
func.func @least_squares(%a: tensor<64x6xf32>, %b: tensor<64x1xf32>)
    -> (tensor<6x1xf32>, tensor<6x6xf32>) {
  %gram = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0]
      : (tensor<64x6xf32>, tensor<64x6xf32>) -> tensor<6x6xf32>
  %moments = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0]
      : (tensor<64x6xf32>, tensor<64x1xf32>) -> tensor<6x1xf32>
  %factor = stablehlo.cholesky %gram, lower = true : tensor<6x6xf32>

  %y = "stablehlo.triangular_solve"(%factor, %moments) {
    left_side = true, lower = true, unit_diagonal = false,
    transpose_a = #stablehlo<transpose NO_TRANSPOSE>
  } : (tensor<6x6xf32>, tensor<6x1xf32>) -> tensor<6x1xf32>
  %x = "stablehlo.triangular_solve"(%factor, %y) {
    left_side = true, lower = true, unit_diagonal = false,
    transpose_a = #stablehlo<transpose TRANSPOSE>
  } : (tensor<6x6xf32>, tensor<6x1xf32>) -> tensor<6x1xf32>
  return %x, %factor : tensor<6x1xf32>, tensor<6x6xf32>
}
