// A special function is one scalar op, and an implicit broadcast is an index.
// CHECK: core.lgamma
// CHECK: core.generic (i0 < 2, i1 < 3)
// CHECK-NEXT: core.load %x[i0, i1]
// CHECK-NEXT: core.load %{{.*}}[i1]
// CHECK-NEXT: arith.addf
func.func @main(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = chlo.lgamma %y : tensor<3xf32> -> tensor<3xf32>
  %1 = chlo.broadcast_add %x, %0 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
