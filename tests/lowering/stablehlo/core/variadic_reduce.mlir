// A reducer that picks a pair stays a reduction, which threads can share.
// CHECK: core.reduce (k0 < 5000)
// CHECK: combiner
// CHECK: arith.cmpf oge
// CHECK-NOT: core.for
func.func @main(%keys: tensor<5000xf32>, %tags: tensor<5000xi32>, %key: tensor<f32>,
                %tag: tensor<i32>) -> tensor<i32> {
  %0:2 = stablehlo.reduce(%keys init: %key), (%tags init: %tag) across dimensions = [0]
    : (tensor<5000xf32>, tensor<5000xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
   reducer(%x: tensor<f32>, %y: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %wins = stablehlo.compare GE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %1 = stablehlo.select %wins, %x, %y : tensor<i1>, tensor<f32>
    %2 = stablehlo.select %wins, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %1, %2 : tensor<f32>, tensor<i32>
  }
  return %0#1 : tensor<i32>
}
