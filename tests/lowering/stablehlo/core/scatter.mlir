// Unique indices need no search for repeats.
// CHECK-NOT: core.repeat
// CHECK-NOT: core.for
// CHECK: core.scatter
// CHECK-NOT: core.for
func.func @main(%x: tensor<900xf32>, %at: tensor<500xi32>, %new: tensor<500xf32>)
    -> tensor<900xf32> {
  %0 = "stablehlo.scatter"(%x, %at, %new) ({
  ^bb0(%old: tensor<f32>, %update: tensor<f32>):
    stablehlo.return %update : tensor<f32>
  }) {
    unique_indices = true,
    scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<900xf32>, tensor<500xi32>, tensor<500xf32>) -> tensor<900xf32>
  return %0 : tensor<900xf32>
}
