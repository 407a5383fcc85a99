// RUN: opt -p hide-constant-errors
// WGSL rejects a literal divisor of 0.

// CHECK: %[[ZERO:.*]] = wgsl.call @opaque_i32
// CHECK-NEXT: arith.divsi %{{.*}}, %[[ZERO]]

core.module after "lower-storage" {
  core.kernel @div_0(%in0_x: tensor<8xi32>) {
    %r = kernel.launch (group < 1, thread < 8) -> tensor<8xi32> attributes {schedule = {kind = "parallel", threads = 8, per_thread = 1}} {
    ^bb0(%out0: tensor<8xi32>):
      %0 = core.load %in0_x[thread] : i32
      %1 = arith.constant 0 : i32
      %r_1 = arith.divsi %0, %1 : i32
      kernel.store %out0[thread], %r_1
      core.yield
    }
    core.yield %r
  }
  core.function @main(%x: tensor<8xi32>) {
    %r = core.dispatch @div_0(%x) -> tensor<8xi32> attributes {flops = 8, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "i32"}], outputs = [{name = "result0", dtype = "i32"}]}
}
