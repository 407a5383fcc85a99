// RUN: opt -p bound-loops
// The kernel's loop may not end, so it runs in turns over a tensor of state.

// CHECK: core.while %{{.*}} -> tensor<4xi32>
// CHECK: core.generic () -> tensor<i1>
// CHECK: core.generic (i0 < 4) -> tensor<4xi32>
// CHECK: core.while
// CHECK: math.sin

core.module after "thread-loops" {
  core.function @main(%x: f32) {
    %r = core.generic () -> tensor<f32> {
      %0 = arith.constant 0.5 : f32
      %r_1 = core.while %x -> f32 {
      ^bb0(%1: f32):
        %go = arith.cmpf ogt, %1, %0 : f32
        core.yield %go
      } do {
      ^bb0(%1: f32):
        %b = math.sin %1 : f32
        core.yield %b
      }
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
