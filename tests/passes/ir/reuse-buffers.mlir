// RUN: opt -p reuse-buffers
// The third result takes the buffer of the first, which is dead by then.

// CHECK: %[[FIRST:.*]] = core.buffer
// CHECK-NEXT: %[[SECOND:.*]] = core.buffer
// CHECK-NEXT: core.dispatch @{{.*}}(%r0, %[[FIRST]])
// CHECK-NEXT: core.dispatch @{{.*}}(%[[FIRST]], %[[SECOND]])
// CHECK-NEXT: core.dispatch @{{.*}}(%[[SECOND]], %[[FIRST]])

core.module after "assign-buffers" {
  core.kernel @sub_0(%in0_r0: tensor<999xf32>) {
    %r1 = kernel.launch (group < 16, thread < 64) -> tensor<999xf32> attributes {schedule = {kind = "plain", threads = 64, per_thread = 1}} {
    ^bb0(%out0: tensor<999xf32>):
      kernel.let item < 999 = group * 64 + thread guarded
      %0 = core.load %in0_r0[item] : f32
      %1 = core.load %in0_r0[-item + 998] : f32
      %r1_1 = arith.subf %0, %1 : f32
      kernel.store %out0[item], %r1_1
      core.yield
    }
    core.yield %r1
  }
  core.function @main(%r0: tensor<999xf32>) {
    %0 = core.buffer 3996 bytes : tensor<999xf32> attributes {fixed = false}
    %1 = core.buffer 3996 bytes : tensor<999xf32> attributes {fixed = false}
    %2 = core.buffer 3996 bytes : tensor<999xf32> attributes {fixed = false}
    core.dispatch @sub_0(%r0, %0) attributes {flops = 999, bytes = 7992, written = [tensor<999xf32>]}
    core.dispatch @sub_0(%0, %1) attributes {flops = 999, bytes = 7992, written = [tensor<999xf32>]}
    core.dispatch @sub_0(%1, %2) attributes {flops = 999, bytes = 7992, written = [tensor<999xf32>]}
    core.yield %2
  } attributes {result_types = [tensor<999xf32>], inputs = [{name = "r0", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
