// RUN: opt -p lower-constant-lookups
// A small table that data indexes is stored in a variable.

// CHECK-NOT: core.constant
// CHECK: %t = kernel.alloc private : tensor<3xf32>
// CHECK: kernel.store %t[0]
// CHECK: core.load %t[

core.module after "replace-push-constants" {
  core.kernel @min_max_0(%in0_i: tensor<i32>) {
    %t = core.constant dense<[1.0, 5.0, 2.0]> : tensor<3xf32>
    %r = core.generic () -> tensor<f32> {
      %0 = core.load %in0_i[0] : i32
      %k = arith.extsi %0 : i32 to i64
      %1 = arith.constant 2147483647 : i64
      %2 = arith.minsi %k, %1 : i64
      %3 = arith.constant -2147483648 : i64
      %4 = arith.maxsi %2, %3 : i64
      %5 = arith.trunci %4 : i64 to i32
      %r_1 = core.load %t[%5] : f32
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%i: tensor<i32>) {
    %r = core.dispatch @min_max_0(%i) -> tensor<f32> attributes {flops = 2, bytes = 8}
    core.yield %r
  } attributes {inputs = [{name = "i", dtype = "i32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
