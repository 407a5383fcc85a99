// RUN: opt -p outline-kernels
// A `?` size reaches its kernel as a push constant.

// CHECK: core.kernel @[[NAME:[a-z_0-9]+]](
// CHECK-NEXT: %[[WORD:.*]] = hal.interface.constant.load[0]
// CHECK-NEXT: core.size s0 = %[[WORD]]
// CHECK: core.function @main
// CHECK-NEXT: core.dispatch @[[NAME]](%x) push_constants(s0)

core.module after "split-reductions" sizes(s0 in [0, 1073741824]) {
  core.function @main(%x: tensor<{s0}xf32>) sizes(s0 = %x[0]) {
    %r = core.generic (i0 < s0) -> tensor<{s0}xf32> {
      %0 = core.load %x[i0] : f32
      %r_1 = arith.negf %0 : f32
      core.yield %r_1
    }
    core.yield %r
  } attributes {inputs = [{name = "x", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
