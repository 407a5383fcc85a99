// RUN: opt -p keep-float-order
// The driver must not add 1 to the epsilon first.

// CHECK: %[[REST:.*]] = arith.subf
// CHECK: %[[HIDDEN:.*]] = wgsl.call @opaque(%[[REST]])
// CHECK-NEXT: arith.addf %[[HIDDEN]]

core.module after "expand-extended-arithmetic" {
  core.kernel @sub_add_0(%in0_p: tensor<8xf32>) {
    %r = core.generic (i0 < 8) -> tensor<8xf32> {
      %0 = arith.constant 1.0 : f32
      %1 = core.load %in0_p[i0] : f32
      %q = arith.subf %0, %1 : f32
      %2 = arith.constant 1.0e-12 : f32
      %r_1 = arith.addf %q, %2 : f32
      core.yield %r_1
    }
    core.yield %r
  }
  core.function @main(%p: tensor<8xf32>) {
    %r = core.dispatch @sub_add_0(%p) -> tensor<8xf32> attributes {flops = 16, bytes = 64}
    core.yield %r
  } attributes {inputs = [{name = "p", dtype = "f32"}], outputs = [{name = "result0", dtype = "f32"}]}
}
