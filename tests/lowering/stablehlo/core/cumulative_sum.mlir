// No element walks a window that is as wide as the axis.
// CHECK-NOT: k0 < 5000
// CHECK: core.for
// CHECK-NOT: k0 < 5000
func.func @main(%x: tensor<5000xf32>, %zero: tensor<f32>) -> tensor<5000xf32> {
  %0 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {window_dimensions = array<i64: 5000>, padding = dense<[[4999, 0]]> : tensor<1x2xi64>}
    : (tensor<5000xf32>, tensor<f32>) -> tensor<5000xf32>
  return %0 : tensor<5000xf32>
}
