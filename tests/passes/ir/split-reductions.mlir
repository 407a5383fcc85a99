// RUN: opt -p split-reductions
// One long sum becomes many short ones, and a sum of those.

// CHECK: %[[PARTS:.*]] = core.generic (i0 < [[COUNT:[0-9]+]])
// CHECK: core.load %x[
// CHECK: core.generic ()
// CHECK: core.reduce (k0 < [[COUNT]])
// CHECK-NEXT: core.load %[[PARTS]][k0]

core.module after "pack-operands" {
  core.function @main(%x: tensor<1048576xf32>) {
    %r = core.generic () -> tensor<f32> {
      %0 = arith.constant 0.0 : f32
      %r_1 = core.reduce (k0 < 1048576) iter_args(%1 = %0) -> f32 {
        %2 = core.load %x[k0] : f32
        %3 = arith.addf %1, %2 : f32
        core.yield %3
      } combiner {
      ^bb0(%2: f32, %3: f32):
        %4 = arith.addf %2, %3 : f32
        core.yield %4
      }
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
