// A long axis is sorted by workgroups, and no element is ranked against all the others.
// CHECK-NOT: k0 < 4096
// CHECK: kernel.launch
// CHECK-NOT: k0 < 4096
func.func @main(%x: tensor<4096xi32>) -> tensor<4096xi32> {
  %0 = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %before = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (tensor<4096xi32>) -> tensor<4096xi32>
  return %0 : tensor<4096xi32>
}
