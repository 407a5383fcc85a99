// Each level of the scan once doubled the expression for its length, so this never compiled.
func.func @main(%bins: tensor<?xi32>, %at: tensor<?x?x?x?x1xi32>, %weights: tensor<?x?x?x?xi32>) -> tensor<?xi32> {
  %0 = "stablehlo.scatter"(%bins, %at, %weights) <{scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 4>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<?xi32>, tensor<?x?x?x?x1xi32>, tensor<?x?x?x?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
