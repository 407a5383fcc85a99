// RUN: opt -p batch-turns
// A cheap loop takes many turns for each read-back, and carries its condition.

// CHECK: core.repeat
// CHECK: core.while %{{.*}} -> (tensor<i1>, tensor<999xf32>)
// CHECK: core.repeat
// CHECK: math.sin
// CHECK: arith.select

core.module after "bound-loops" {
  core.function @main(%x: tensor<999xf32>) {
    %r = core.while %x -> tensor<999xf32> {
    ^bb0(%0: tensor<999xf32>):
      %go = core.generic () -> tensor<i1> {
        %e = core.load %0[0] : f32
        %1 = arith.constant 0.5 : f32
        %go_1 = arith.cmpf ogt, %e, %1 : f32
        core.yield %go_1
      }
      core.yield %go
    } do {
    ^bb0(%0: tensor<999xf32>):
      %b = core.generic (i0 < 999) -> tensor<999xf32> {
        %1 = core.load %0[i0] : f32
        %b_1 = math.sin %1 : f32
        core.yield %b_1
      }
      core.yield %b
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
