// A loop that only counts needs no read-back.
// CHECK-NOT: core.while
// CHECK: core.repeat
func.func @main(%x: tensor<500xf32>) -> tensor<500xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %ten = stablehlo.constant dense<10> : tensor<i32>
  %0:2 = stablehlo.while(%i = %zero, %y = %x) : tensor<i32>, tensor<500xf32>
  cond {
    %more = stablehlo.compare LT, %i, %ten : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %z = stablehlo.reverse %y, dims = [0] : tensor<500xf32>
    stablehlo.return %next, %z : tensor<i32>, tensor<500xf32>
  }
  return %0#1 : tensor<500xf32>
}
