// One generation of Conway's Game of Life.
func.func @generation(%alive: tensor<96x128xi1>) -> tensor<96x128xi1> {
  %cells = stablehlo.convert %alive : (tensor<96x128xi1>) -> tensor<96x128xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>

  // The living cells in each 3 x 3 block, the middle one included.
  %crowd = "stablehlo.reduce_window"(%cells, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 3, 3>, padding = dense<1> : tensor<2x2xi64>}
      : (tensor<96x128xi32>, tensor<i32>) -> tensor<96x128xi32>

  %threes = stablehlo.constant dense<3> : tensor<96x128xi32>
  %fours = stablehlo.constant dense<4> : tensor<96x128xi32>
  %three = stablehlo.compare EQ, %crowd, %threes
      : (tensor<96x128xi32>, tensor<96x128xi32>) -> tensor<96x128xi1>
  %four = stablehlo.compare EQ, %crowd, %fours
      : (tensor<96x128xi32>, tensor<96x128xi32>) -> tensor<96x128xi1>
  %stays = stablehlo.and %alive, %four : tensor<96x128xi1>
  %next = stablehlo.or %three, %stays : tensor<96x128xi1>
  return %next : tensor<96x128xi1>
}
