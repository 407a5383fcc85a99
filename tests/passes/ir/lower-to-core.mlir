// RUN: opt -p lower-to-core
// A transpose is a view, so it only changes the indices of a load.

// CHECK: core.generic (i0 < 3, i1 < 2)
// CHECK-NEXT: %[[T:.*]] = core.load %x[i1, i0]
// CHECK-NEXT: arith.negf %[[T]]
// CHECK-NOT: core.generic

module {
  func.func @main(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
    %t = "stablehlo.transpose"(%x) {permutation = [1, 0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %r = "stablehlo.negate"(%t) : (tensor<3x2xf32>) -> tensor<3x2xf32>
    return %r : tensor<3x2xf32>
  }
}
