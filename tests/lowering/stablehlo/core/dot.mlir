// Half floats are multiplied and summed in f32, and rounded once.
// CHECK: core.reduce (k0 < 3)
// CHECK-NEXT: core.load %x[i0, k0]
// CHECK-NEXT: core.load %w[k0, i1]
// CHECK: arith.mulf {{.*}} : f32
// CHECK: combiner
// CHECK: arith.truncf
func.func @main(%x: tensor<2x3xf16>, %w: tensor<3x4xf16>) -> tensor<2x4xf16> {
  %0 = stablehlo.dot %x, %w : (tensor<2x3xf16>, tensor<3x4xf16>) -> tensor<2x4xf16>
  return %0 : tensor<2x4xf16>
}
