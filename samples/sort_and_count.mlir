// Sort the sums of pairs of random numbers, and count them into 32 bins from -2 to 2.
func.func @sort_and_count(%a: tensor<4096xf32>, %b: tensor<4096xf32>)
    -> (tensor<32xi32>, tensor<4096xf32>) {
  %x = stablehlo.add %a, %b : tensor<4096xf32>
  %sorted = "stablehlo.sort"(%x) ({
  ^bb0(%left: tensor<f32>, %right: tensor<f32>):
    %less = stablehlo.compare LT, %left, %right : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) {dimension = 0 : i64, is_stable = true} : (tensor<4096xf32>) -> tensor<4096xf32>

  %per_unit = stablehlo.constant dense<8.0> : tensor<4096xf32>
  %middle = stablehlo.constant dense<16> : tensor<4096xi32>
  %scaled = stablehlo.multiply %x, %per_unit : tensor<4096xf32>
  %floored = stablehlo.floor %scaled : tensor<4096xf32>
  %offsets = stablehlo.convert %floored : (tensor<4096xf32>) -> tensor<4096xi32>
  %bins = stablehlo.add %offsets, %middle : tensor<4096xi32>

  %zeros = stablehlo.constant dense<0> : tensor<32xi32>
  %ones = stablehlo.constant dense<1> : tensor<4096xi32>
  %counts = "stablehlo.scatter"(%zeros, %bins, %ones) ({
  ^bb0(%count: tensor<i32>, %one: tensor<i32>):
    %more = stablehlo.add %count, %one : tensor<i32>
    stablehlo.return %more : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<32xi32>, tensor<4096xi32>, tensor<4096xi32>) -> tensor<32xi32>
  return %counts, %sorted : tensor<32xi32>, tensor<4096xf32>
}
