// RUN: opt -p thread-loops
// Each element depends on itself alone, so each thread takes all the steps.

// CHECK-NOT: core.repeat
// CHECK: core.generic (i0 < 8)
// CHECK: core.for
// CHECK-NEXT: math.cos
// CHECK-NOT: core.generic

core.module after "lower-to-core" {
  core.function @main(%x: tensor<8xf32>) {
    %0 = core.generic () -> tensor<i32> {
      %1 = arith.constant 0 : i32
      core.yield %1
    }
    %1, %r = core.repeat (50) iter_args(%2 = %0, %3 = %x) -> (tensor<i32>, tensor<8xf32>) {
      %b = core.generic (i0 < 8) -> tensor<8xf32> {
        %4 = core.load %3[i0] : f32
        %b_1 = math.cos %4 : f32
        core.yield %b_1
      }
      %4 = core.generic () -> tensor<i32> {
        %5 = core.load %2[] : i32
        %6 = arith.constant 1 : i32
        %7 = arith.addi %5, %6 : i32
        core.yield %7
      }
      core.yield %4, %b
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
