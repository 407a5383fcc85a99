// RUN: opt -p assign-buffers
// A result becomes a buffer that its dispatch writes.

// CHECK: %[[OUT:.*]] = core.buffer 32 bytes
// CHECK-NEXT: core.dispatch @{{.*}}(%x, %[[OUT]])
// CHECK-NEXT: core.yield %[[OUT]]

core.module after "hide-constant-errors" {
  core.kernel @neg_0(%in0_x: tensor<8xf32>) {
    %r = kernel.launch (group < 1, thread < 8) -> tensor<8xf32> attributes {schedule = {kind = "parallel", threads = 8, per_thread = 1}} {
    ^bb0(%out0: tensor<8xf32>):
      %0 = core.load %in0_x[thread] : f32
      %r_1 = arith.negf %0 : f32
      kernel.store %out0[thread], %r_1
      core.yield
    }
    core.yield %r
  }
  core.function @main(%x: tensor<8xf32>) {
    %r = core.dispatch @neg_0(%x) -> tensor<8xf32> attributes {flops = 8, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
