// CHECK: core.load %rows[i0]
// CHECK: arith.constant 8
// CHECK: arith.minsi
// CHECK: %[[ROW:.*]] = arith.maxsi
// CHECK: core.load %x[bounded(%[[ROW]], 0, 8), i1]
func.func @main(%x: tensor<9x4xf32>, %rows: tensor<3xi32>) -> tensor<3x4xf32> {
  %0 = "stablehlo.gather"(%x, %rows) {
    slice_sizes = array<i64: 1, 4>,
    dimension_numbers = #stablehlo.gather<
      offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
  } : (tensor<9x4xf32>, tensor<3xi32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}
