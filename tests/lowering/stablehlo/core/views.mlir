// Views and sharding annotations leave only an index behind.
// CHECK: core.generic (i0 < 2)
// CHECK-NEXT: core.load %x[i0, 2]
// CHECK-NOT: core.generic
func.func @main(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.slice %0 [2:3, 0:2] : (tensor<3x2xf32>) -> tensor<1x2xf32>
  %2 = stablehlo.reshape %1 : (tensor<1x2xf32>) -> tensor<2xf32>
  %3 = sdy.sharding_constraint %2 <@mesh, [{"x"}]> : tensor<2xf32>
  return %3 : tensor<2xf32>
}
