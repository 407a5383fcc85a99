// Groups become an axis that both loads share, as in a batched matmul.
// CHECK: core.generic (i0 < 1, i1 < 2, i2 < 3, i3 < 4)
// CHECK: core.reduce (k0 < 2, k1 < 3)
// CHECK-NEXT: core.load %x[0, i1 * 2 + k0, i3 * 2 + k1]
// CHECK-NEXT: core.load %w[i1 * 3 + i2, k0, k1]
// CHECK-NEXT: arith.mulf
func.func @main(%x: tensor<1x4x9xf32>, %w: tensor<6x2x3xf32>) -> tensor<1x6x4xf32> {
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
    window = {stride = [2]} {feature_group_count = 2, batch_group_count = 1}
    : (tensor<1x4x9xf32>, tensor<6x2x3xf32>) -> tensor<1x6x4xf32>
  return %0 : tensor<1x6x4xf32>
}
